import { init, World } from "dunlin-js";

async function main() {
  await init();
  const world = new World({ size: [80, 60], edges: "walls", seed: 7 });
  world.obstacles.add({ shape: "box", min: [30, 10], max: [34, 50] });
  world.kinds.define({
    hero: {},
    zombie: { maxSpeed: 3, avoid: true, behaviors: [{ type: "navigate", distance: 4 }] },
  });

  const hero = world.agents.spawn("hero", { position: [60, 30] });
  world.agents.spawnMany("zombie", 10, { area: { min: [2, 2], max: [20, 58] }, goal: hero.id });

  const arrived = new Set();
  let motions = world.agents.read();
  for (let frame = 0; frame < 60 * 40; frame++) {
    world.step(1 / 60);
    motions = world.agents.read(motions); // Draw each at motions.position(nth, axis).
    for (const event of world.events()) {
      if (event.type === "arrived") arrived.add(event.agent);
    }
  }
  console.log(`${arrived.size} zombies have reached the hero`);
  world.dispose();
}

main();
await init();
const cave = World.fromScene(`
  world = { space = "tiles", layout = ["A.#..", "....B"] }
  kinds.orc.behaviors = [{ type = "chase", target = "B" }]
  agents = [{ kind = "orc", name = "Grub", position = "A" }]
`);
for (let turn = 0; turn < 5; turn++) cave.stepScene();
console.log(cave.agents.named("Grub")?.position);
cave.dispose();
const files = { "maps/hall.txt": "A.#..\n....B" };
const hall = World.fromScene(`world.map = "maps/hall.txt"`, "hall.toml", { files });
console.log(hall.info().size);
hall.dispose();
const field = new World();
field.kinds.defineBehavior({
  name: "dash",
  stateLength: 1,
  // Runs east for a second, then rests for one.
  steer(batch) {
    for (let nth = 0; nth < batch.count; nth++) {
      const clock = (batch.state(nth, 0) + batch.dt) % 2;
      batch.setState(nth, 0, clock);
      batch.matchVelocity(nth, [clock < 1 ? batch.maxSpeed(nth) : 0, 0]);
    }
  },
});
field.kinds.define(`kinds.hare = { max_speed = 3, max_force = 30, behaviors = [{ type = "dash" }] }`);
const hare = field.agents.spawn("hare", { position: [0, 0] });
for (let frame = 0; frame < 60 * 4; frame++) field.step(1 / 60);
console.log(`the hare has run ${Math.round(hare.position[0])}`);
field.dispose();
