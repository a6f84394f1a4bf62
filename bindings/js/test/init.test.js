import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const url = new URL(import.meta.resolve("dunlin-js/dunlin.wasm"));
const bytes = readFileSync(url);

/** Each query gives another copy of the module, with no engine loaded. */
const unloaded = (copy) => import(`../dist/init.js?${copy}`);

test("the engine loads from every sort of source", async () => {
  const sources = [
    url,
    url.href,
    fileURLToPath(url),
    bytes,
    new Response(bytes),
    new WebAssembly.Module(bytes),
  ];
  for (const [nth, source] of sources.entries()) {
    const { init, simulationVersion } = await unloaded(nth);
    await init(source);
    assert.ok(simulationVersion() >= 1);
  }
});

test("a load that failed says why, and can be tried again", async () => {
  const { init, loadedEngine } = await unloaded("failing");
  assert.throws(loadedEngine, { code: "failed", message: /await init/ });
  await assert.rejects(init(new Response("", { status: 404 })), { code: "failed", message: /404/ });
  await assert.rejects(init(bytes.subarray(0, 8)), { code: "failed", message: /not Dunlin/ });
  const [first, second] = await Promise.all([init().then(loadedEngine), init().then(loadedEngine)]);
  assert.equal(first, second);
});
