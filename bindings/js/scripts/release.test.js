// What only the builds for release can be held to. `.ci/npm` runs it, with PLAIN_WASM set to the engine as
// `.ci/run` tests it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { loadBuild, loadEntry, scenes } from "./builds.js";

const SPACES = ["2d", "3d", "tiles"];

const shipped = (name) => fileURLToPath(import.meta.resolve(`dunlin-js/${name}`));
const whole = await loadEntry("index.js");
const only = {};
for (const space of SPACES) only[space] = await loadEntry(`only-${space}.js`);

test("no download is larger than the manual says", (context) => {
  const manual = readFileSync(new URL("../../../docs/javascript.md", import.meta.url), "utf8");
  const rows = [...manual.matchAll(/^\|.*`(dunlin\S*\.wasm)` \| ([\d,]+) kB \|/gm)];
  assert.equal(rows.length, 1 + SPACES.length);
  for (const [, name, most] of rows) {
    const size = brotliCompressSync(readFileSync(shipped(name))).length / 1000;
    context.diagnostic(`${name}: ${size} kB with Brotli`);
    assert.ok(size <= Number(most.replace(",", "")), `${name} has grown to ${size} kB`);
  }
});

test("every build gives the checksums of the tested engine, in every scene of the gallery", async () => {
  const plain = await loadBuild(process.env.PLAIN_WASM);
  for (const [name, text] of scenes) {
    const { space } = plain.World.fromScene(text).info();
    const [expected, ...found] = [plain, whole, only[space]].map(({ World }) => {
      const world = World.fromScene(text);
      for (let tick = 0; tick < 150; tick++) world.stepScene();
      world.load(world.save());
      for (let tick = 0; tick < 150; tick++) world.stepScene();
      return world.checksum();
    });
    assert.deepEqual(found, [expected, expected], name);
  }
});

test("a build for one space refuses level files and other spaces, and names the way out", () => {
  for (const [own, { World }] of Object.entries(only)) {
    const read = () => World.fromScene(`world = { space = "${own}", map = "level.json" }`);
    assert.throws(read, { code: "bad_scene", message: /reads no level files.*whole build/s });
    for (const space of SPACES.filter((space) => space !== own)) {
      const create = () => World.fromScene(`world = { space = "${space}" }`);
      assert.throws(create, { message: /another space.*whole build/s });
    }
  }
  assert.throws(() => new only["2d"].Ground({ radius: 0.5 }), { code: "unsupported" });
});

test("the 3D build loads ground that the whole one baked", () => {
  const baked = new whole.Ground({ radius: 0.5 });
  baked.setPieces([{ type: "heightmap", piece: 0, heights: [2, 2, 2, 2], columns: 2, spacing: [9, 9] }]);
  const world = new only["3d"].World({ space: "3d" });
  world.navigation.setGround(only["3d"].Ground.load(baked.save()));
  assert.deepEqual(world.navigation.nearestGround([4, 9, 4]), [4, 2, 4]);
});
