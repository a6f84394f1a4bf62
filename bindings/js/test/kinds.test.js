// Kinds as objects are the kinds of scene files: all of them, and with the same effect.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "dunlin-js";
import { behaviors, car, flyer, incomplete, kind3d, tileBehaviors, tileKind } from "./every-setting.js";
import { assertRefused, run, yard } from "./support.js";

function stage(space, subject) {
  const world = new World({ space, size: [20, 20, 20], edges: "walls" });
  world.kinds.define({ other: {} });
  world.agents.spawn("other").name = "star";
  world.kinds.define({ subject });
  return [world, world.agents.spawn("subject")];
}

test("the engine runs every behavior in 2D", () => {
  for (const behavior of behaviors) {
    const [world, agent] = stage("2d", { behaviors: [behavior] });
    run(world, 2);
    assert.deepEqual(
      agent.explain().map((part) => part.behavior),
      [behavior.type],
    );
  }
});

test("the engine takes every behavior on tiles", () => {
  const [world, agent] = stage("tiles", { behaviors: tileBehaviors });
  const start = agent.position;
  run(world, 3);
  assert.notDeepEqual(agent.position, start);
});

test("the engine takes every setting", () => {
  for (const [space, kind, radius] of [
    ["3d", kind3d, 0.25],
    ["3d", flyer, 0.5],
    ["2d", car, 0.5],
    ["tiles", tileKind, 0.5],
  ]) {
    const [world] = stage(space, kind);
    assert.deepEqual(world.kinds.list()[1], {
      name: "subject",
      radius,
      maxSpeed: 2,
      viewRange: 6,
      viewAngle: 180,
      color: "#ff6347",
    });
  }
});

test("an object and its text give the same run", () => {
  const checksums = [
    {
      bird: {
        maxSpeed: 3,
        behaviors: [{ type: "seek", target: new Float32Array([9, 4, 0]) }],
        drag: undefined,
      },
    },
    "[kinds.bird]\nmax_speed = 3\nbehaviors = [{ type = 'seek', target = [9, 4] }]",
    { bird: { maxSpeed: 3 } },
  ].map((kinds) => {
    const world = yard();
    world.kinds.define(kinds);
    world.agents.spawnMany("bird", 10);
    run(world, 10);
    return world.checksum();
  });
  assert.equal(checksums[0], checksums[1]);
  assert.notEqual(checksums[0], checksums[2]);
});

test("names keep their case and their odd characters", () => {
  const world = new World();
  const name = 'bigWolf "é🐺"].\\';
  world.kinds.define({ [name]: {}, hare: { watch: { fear: { [name]: 2 } } } });
  assert.equal(world.agents.spawn(name, { position: [0, 0] }).kind, name);
});

test("a mistake names its key and changes nothing", () => {
  const world = yard();
  const before = world.kinds.list();
  assertRefused(() => world.kinds.define({ fine: {}, walker: { maxSped: 1 } }), "bad_scene", /max_speed/);
  assertRefused(() => world.kinds.define({ walker: { radius: Number.NaN } }), "bad_scene", /radius/);
  assertRefused(() => world.kinds.define({ walker: { radius: null } }), "invalid", /radius/);
  assertRefused(
    () => world.kinds.define({ walker: { behaviors: [{ ...incomplete, target: [0, 0] }] } }),
    "bad_scene",
    /threat/,
  );
  assert.deepEqual(world.kinds.list(), before);
});
