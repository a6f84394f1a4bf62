import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DunlinError, init, World } from "dunlin-js";

await init();

export const repositoryFile = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
export const galleryScene = (name) =>
  World.fromScene(repositoryFile(`crates/dunlin-cli/scenes/${name}.toml`));

/** A walled square of side 40, with the kinds `walker`, which goes to its goal, and `stone`, which does nothing. */
export function yard() {
  const world = new World({ size: [40, 40], edges: "walls", seed: 3 });
  world.kinds.define({ walker: { maxSpeed: 5, behaviors: [{ type: "navigate" }] }, stone: {} });
  return world;
}

/** Steps at 20 Hz, and gives all events. */
export function run(world, ticks) {
  return Array.from({ length: ticks }, () => {
    world.step(0.05);
    return world.events();
  }).flat();
}

export function assertNear(actual, expected, tolerance = 1e-3) {
  const [ours, theirs] = [[actual].flat(), [expected].flat()];
  const isNear = theirs.every((part, axis) => Math.abs(ours[axis] - part) <= tolerance);
  assert.ok(isNear, `${actual} is not within ${tolerance} of ${expected}`);
}

export function assertRefused(action, code, message = /./) {
  assert.throws(
    action,
    (error) => error instanceof DunlinError && error.code === code && message.test(error.message),
    `${action}`,
  );
}
