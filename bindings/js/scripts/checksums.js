// Fails unless each scene gives the checksum that `dunlin run SCENE --ticks TICKS --json` prints.

import { readFileSync } from "node:fs";
import { init, World } from "dunlin-js";

const args = process.argv.slice(2);
if (args.length === 0 || args.length % 3 !== 0) {
  console.error("usage: checksums.js SCENE TICKS CHECKSUM [SCENE TICKS CHECKSUM ...]");
  process.exit(2);
}

await init();
for (let at = 0; at < args.length; at += 3) {
  const [scene, ticks, expected] = args.slice(at);
  const world = World.fromScene(readFileSync(scene, "utf8"), scene);
  for (let tick = 0; tick < Number(ticks); tick++) world.stepScene();
  const checksum = world.checksum();
  console.log(
    `${scene}, ${ticks} ticks: ${checksum}${checksum === expected ? "" : `, but expected ${expected}`}`,
  );
  if (checksum !== expected) process.exitCode = 1;
  world.dispose();
}
