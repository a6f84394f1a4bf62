// Times FLOCK beside yuka in one process, and reading all agents back beside the step. It only reports.
// usage: node bench/flock.js [AGENTS] [ROUNDS]

import { cpus } from "node:os";
import { init, World } from "dunlin-js";
import * as yuka from "yuka";

const [agents = 10_000, rounds = 5] = process.argv.slice(2).map(Number);
const TICKS = 22;
const DT = 1 / 60;
const VIEW = 5;
/** This gives each agent 20 neighbors. */
const side = Math.sqrt((agents * Math.PI * VIEW ** 2) / 20);

function dunlinFlock() {
  const world = new World({ size: [side, side], edges: "wrap", seed: 1 });
  const behaviors = [{ type: "separation", radius: 2 }, { type: "alignment" }, { type: "cohesion" }];
  world.kinds.define({ bird: { maxSpeed: 4, maxForce: 8, view: { range: VIEW }, behaviors } });
  world.agents.spawnMany("bird", agents, { speed: 2 });
  return world;
}

/** Gives the step of a flock that starts as ours does. Yuka's own rules see no neighbors across an edge. */
function yukaFlock(cells) {
  const world = dunlinFlock();
  const start = world.agents.read();
  world.dispose();
  const manager = new yuka.EntityManager();
  manager.spatialIndex = new yuka.CellSpacePartitioning(side, 1, side, cells, 1, cells);
  for (let nth = 0; nth < start.count; nth++) {
    const bird = new yuka.Vehicle();
    Object.assign(bird, { maxSpeed: 4, maxForce: 8, neighborhoodRadius: VIEW, updateNeighborhood: true });
    // Turning is work that FLOCK does not ask for.
    bird.updateOrientation = false;
    bird.position.set(start.position(nth, 0) - side / 2, 0, start.position(nth, 1) - side / 2);
    bird.velocity.set(start.velocity(nth, 0), 0, start.velocity(nth, 1));
    bird.steering.add(new yuka.SeparationBehavior());
    bird.steering.add(new yuka.AlignmentBehavior());
    bird.steering.add(new yuka.CohesionBehavior());
    manager.add(bird);
  }
  return () => {
    manager.update(DT);
    for (const { position } of manager.entities) {
      position.x -= side * Math.round(position.x / side);
      position.z -= side * Math.round(position.z / side);
    }
  };
}

/** In nanoseconds for each agent. */
function time(work) {
  const began = performance.now();
  work();
  return ((performance.now() - began) * 1e6) / agents;
}

const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];

/** Each of yuka's queries tests every cell, so cells as small as the view are not its best. */
function bestCells() {
  const trials = [6, 9, 12, 16, 20, 28, 40].map((cells) => {
    const step = yukaFlock(cells);
    // The first step fills the index.
    step();
    return { cells, cost: Math.min(time(step), time(step), time(step)) };
  });
  console.log(
    `yuka by cells to a side: ${trials.map(({ cells, cost }) => `${cells}: ${cost.toFixed(0)}`).join(", ")}`,
  );
  return trials.reduce((best, trial) => (trial.cost < best.cost ? trial : best)).cells;
}

/** Runs the first ticks of a new flock, with `between` after each. */
function runDunlin(between = () => {}) {
  const world = dunlinFlock();
  const [motions, poses] = [world.agents.read(), world.agents.poses()];
  const ticks = Array.from({ length: TICKS }, () => ({
    step: time(() => world.step(DT)),
    poses: time(() => world.agents.poses(poses)),
    read: time(() => world.agents.read(motions)),
    other: time(between),
  }));
  world.dispose();
  return ticks;
}

await init();
console.log(
  `FLOCK, ${agents} agents, ns for each agent and step; node ${process.version}, ${cpus()[0].model}`,
);
// V8 optimizes WebAssembly only once it is hot.
for (let warmUp = 0; warmUp < 10; warmUp++) runDunlin();
const cells = bestCells();
const mixed = Array.from({ length: rounds }, () => runDunlin(yukaFlock(cells))).flat();
const alone = Array.from({ length: rounds }, () => runDunlin()).flat();

const peer = median(mixed.map((tick) => tick.other));
console.log(`yuka, ${cells} cells to a side: ${peer.toFixed(0)}`);
for (const [label, ticks] of [
  ["tick by tick with yuka", mixed],
  ["alone", alone],
]) {
  const [step, poses, read] = ["step", "poses", "read"].map((part) =>
    median(ticks.map((tick) => tick[part])),
  );
  const share = (part) => `${part.toFixed(2)}, ${((100 * part) / step).toFixed(1)}% of the step`;
  console.log(
    `dunlin-js, ${label}: step ${step.toFixed(1)}, ${(peer / step).toFixed(1)} times as fast; poses ${share(poses)}; motions ${share(read)}`,
  );
}
