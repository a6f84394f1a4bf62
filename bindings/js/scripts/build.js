// Makes dist/: the compiled source, the engine, the licenses, and the demo with its gallery.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

// Without the builds for one space, the whole one stands in for them, so that `dunlin-js/2d` still works.
const [wasm, flat = wasm, solid = wasm, tiles = wasm] = process.argv.slice(2);
const engines = { dunlin: wasm, "dunlin-2d": flat, "dunlin-3d": solid, "dunlin-tiles": tiles };
if (!wasm || !Object.values(engines).every(existsSync)) {
  console.error("usage: npm run build -- PATH/TO/dunlin_c.wasm [2D.wasm 3D.wasm TILES.wasm]");
  process.exit(2);
}

const home = join(import.meta.dirname, "..");
const repository = join(home, "../..");
const dist = join(home, "dist");
const gallery = join(repository, "crates/dunlin-cli/scenes");
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");

rmSync(dist, { recursive: true, force: true });
execFileSync(process.execPath, [tsc, "-p", home], { stdio: "inherit" });
for (const [name, file] of Object.entries(engines)) {
  cpSync(file, join(dist, `${name}.wasm`), { dereference: true });
}
for (const license of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  cpSync(join(repository, license), join(dist, license));
}

cpSync(join(home, "src/demo/index.html"), join(dist, "demo/index.html"));
const names = readdirSync(gallery).flatMap((file) => /^(.*)\.toml$/.exec(file)?.[1] ?? []);
for (const name of names) {
  cpSync(join(gallery, `${name}.toml`), join(dist, `demo/scenes/${name}.toml`));
}
// A static server need not list a folder.
writeFileSync(join(dist, "demo/scenes/index.json"), JSON.stringify(names.sort()));
