// Several builds of the engine in one process, and the scenes to compare them on.

import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const gallery = join(import.meta.dirname, "../../../crates/dunlin-cli/scenes");

/** The gallery, as pairs of a name and a text. */
export const scenes = readdirSync(gallery).map((file) => [
  basename(file, ".toml"),
  readFileSync(join(gallery, file), "utf8"),
]);

/** The package's exports, running on this .wasm file. */
export const loadBuild = (wasm) => loadEntry("index.js", wasm);

/** The exports of a module of dist/. A copy of the package holds one engine, so each call makes its own. */
export async function loadEntry(entry, wasm) {
  const copy = mkdtempSync(join(tmpdir(), "dunlin-js-"));
  try {
    cpSync(join(import.meta.dirname, "../dist"), copy, { recursive: true });
    writeFileSync(join(copy, "package.json"), '{ "type": "module" }');
    const dunlin = await import(pathToFileURL(join(copy, entry)).href);
    await dunlin.init(wasm);
    return dunlin;
  } finally {
    rmSync(copy, { recursive: true });
  }
}
