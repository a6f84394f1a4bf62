// No use of the package reads freed or moved memory, and a call that is refused changes nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { init, World } from "dunlin-js";
import { loadedEngine } from "../dist/init.js";
import { assertRefused, run, yard } from "./support.js";

const memorySize = () => loadedEngine().view.byteLength;

test("arrays outlive the growth of memory", () => {
  const world = yard();
  const ids = world.agents.spawnMany("stone", 50);
  const motions = world.agents.read();
  const held = { ids, data: motions.data, saved: world.save() };
  const copy = structuredClone(held);
  const before = memorySize();
  const crowd = yard();
  crowd.agents.spawnMany("stone", 100_000);
  assert.ok(memorySize() > before);
  assert.deepEqual(held, copy);
  assert.equal(world.agents.read(motions), motions);
  assert.deepEqual(held, copy);
  // These lists outgrow the room that there is for them.
  const all = crowd.agents.read();
  assert.equal(new Set(Array.from({ length: all.count }, (_, nth) => all.id(nth))).size, 100_000);
  assert.equal(crowd.agents.find({ center: [0, 0] }).length, 100_000);
  crowd.dispose();
});

test("arrays that no longer fit are replaced", () => {
  const world = yard();
  const none = world.agents.read();
  world.agents.spawn("stone", { position: [1, 2] });
  const one = world.agents.read(none);
  assert.deepEqual([none.count, one.count], [0, 1]);
  structuredClone(one.data, { transfer: [one.data.buffer] });
  assert.equal(world.agents.read(one).position(0, 1), 2);
});

test("use after dispose throws", () => {
  const world = yard();
  const agent = world.agents.spawn("stone");
  const [kept, dropped] = [world.snapshot(), world.snapshot()];
  dropped[Symbol.dispose]();
  assertRefused(() => world.restore(dropped), "disposed");
  world[Symbol.dispose]();
  world.dispose();
  // It may be given the same address.
  const heir = yard();
  for (const use of [
    () => world.step(1),
    () => agent.position,
    () => world.agents.read(),
    () => world.restore(kept),
  ]) {
    assertRefused(use, "disposed");
  }
  heir.restore(kept);
  assert.ok(heir.agents.has(agent.id));
});

test("a world that is forgotten is freed, but not while an agent of it is held", async (context) => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const agent = yard().agents.spawn("stone", { position: [1, 2] });
  const invoke = context.mock.method(loadedEngine(), "invoke");
  const wasFreed = () => invoke.mock.calls.some((call) => call.arguments[0] === "world_destroy");
  for (let tries = 0; tries < 100 && !wasFreed(); tries++) {
    new World();
    collect();
    await setTimeout(10);
  }
  assert.ok(wasFreed());
  assert.deepEqual(agent.position, [1, 2, 0]);
});

test("a stale handle does not reach the agent that took its index", () => {
  const world = yard();
  const gone = world.agents.spawn("stone");
  gone.remove();
  run(world, 1);
  const heir = world.agents.spawn("stone");
  assert.equal(heir.index, gone.index);
  assert.deepEqual([world.agents.has(gone.id), world.agents.has(heir.id)], [false, true]);
  for (const use of [
    () => gone.position,
    () => gone.remove(),
    () => world.agents.get(gone.id),
    () => heir.canSee(gone.id),
  ]) {
    assertRefused(use, "stale");
  }
});

test("bad arguments are refused and change nothing", () => {
  const world = yard();
  const { agents, obstacles, navigation } = world;
  const agent = agents.spawn("walker");
  const body = {
    ids: BigUint64Array.of(agent.id),
    positions: new Float32Array(3),
    velocities: new Float32Array(3),
  };
  const before = world.checksum();
  const uses = [
    ...[Number.NaN, Infinity, -1, "1", null, undefined, 1n].map((seconds) => () => world.step(seconds)),
    ...[-1, 1.5, Number.NaN, 2 ** 32, 2 ** 32 - 1, "3"].map(
      (count) => () => agents.spawnMany("stone", count),
    ),
    ...[[Number.NaN, 0], [1e39, 0], [1], [1, 2, 3, 4], ["1", 2], "12", { x: 1, y: 2 }, null].map(
      (position) => () => Object.assign(agent, { position }),
    ),
    ...[-1, 0.5, 2 ** 53, 2n ** 64n].map((tag) => () => Object.assign(agent, { tag })),
    ...[Number(agent.id), agent.id + 2n ** 64n, agent, undefined].map((id) => () => agents.has(id)),
    ...["walker", 1, agent, undefined, { nearest: "nobody" }].map(
      (goal) => () => Object.assign(agent, { goal }),
    ),
    () => agents.spawn("nobody"),
    () => agents.spawn("stone\0"),
    () => agents.spawn("stone", { postion: [1, 1] }),
    () => agents.spawn("stone", { area: { min: [1, 1] } }),
    () => agents.find({ radius: 1 }),
    () => agents.write({ ...body, positions: new Float32Array(2) }),
    () => agents.write({ ...body, velocities: new Float32Array([Number.NaN, 0, 0]) }),
    () => agents.order(agent.id, { goal: [1, 1] }),
    () => obstacles.add({ shape: "cone" }),
    () => obstacles.add({ shape: "ball", center: [1, 1] }),
    () => obstacles.add({ shape: "box", min: [1, 1] }),
    () => navigation.addLink({ from: [1, 1] }),
    () => navigation.addArea({ shape: "ball", center: [1, 1], radius: 1, cost: 0 }),
    () => world.restore({}),
    () => world.load([1, 2]),
    () => new World({ space: "4d" }),
    () => new World(null),
  ];
  for (const use of uses) assertRefused(use, "invalid");
  assert.equal(world.checksum(), before);
});

test("a mistake in a scene gives its name and line", () => {
  assertRefused(() => World.fromScene("seed = 1\nsede = 2", "cave.toml"), "bad_scene", /cave\.toml:2/);
  assertRefused(() => World.fromScene("[world]\nmap = 'cave.map'"), "bad_scene", /cave\.map/);
});

test("after a trap old worlds throw, and init starts afresh", async () => {
  const world = yard();
  const snapshot = world.snapshot();
  assertRefused(() => loadedEngine().call("world_step", 2 ** 32 - 4096, 1), "failed", /init/);
  assertRefused(() => new World(), "failed");
  await init();
  assertRefused(() => world.step(1), "failed");
  world.dispose();
  const fresh = yard();
  assertRefused(() => fresh.restore(snapshot), "stale");
  assert.equal(fresh.agents.spawn("stone").kind, "stone");
});
