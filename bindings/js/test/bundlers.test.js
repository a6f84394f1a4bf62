// Runs the manual's code and the three.js example in Chromium, from the tarball, through bundlers with no settings.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import webpack from "webpack";
import { home, manualBlocks, newPage, project, screenshot, site } from "./project.js";

const PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>';
const [quickStart] = manualBlocks("js");
const [printed] = manualBlocks("text");
let games = 0;

cpSync(join(home, "node_modules/three"), join(project, "node_modules/three"), { recursive: true });

/** Makes a folder of the project, with a page that runs this code. */
function game(code) {
  const name = `game${games++}`;
  mkdirSync(join(project, name));
  writeFileSync(join(project, name, "index.html"), PAGE);
  writeFileSync(join(project, name, "main.js"), code);
  return name;
}

/** Opens a page, and gives the first line that it prints or its first error. */
async function firstLine(url) {
  const { page } = await newPage();
  const line = new Promise((resolve) => {
    page.on("console", (message) => message.type() === "log" && resolve(`${message.text()}\n`));
    page.on("pageerror", (error) => resolve(error.message));
    page.on("response", (response) => response.status() >= 400 && resolve(`${response.url()} is missing`));
  });
  await page.goto(url);
  return line.finally(() => page.close());
}

async function viteDev(vite, name) {
  const { createServer } = await import(vite);
  const cacheDir = join(project, "node_modules/.vite", name);
  const server = await createServer({
    root: join(project, name),
    cacheDir,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  try {
    const line = await firstLine((await server.listen()).resolvedUrls.local[0]);
    const wasMoved = readdirSync(join(cacheDir, "deps")).some((file) => file.startsWith("dunlin-js"));
    assert.ok(wasMoved, "Vite should have moved the package away from its .wasm file");
    return line;
  } finally {
    await server.close();
  }
}

async function viteBuild(vite, name) {
  const { build } = await import(vite);
  await build({ root: join(project, name), base: "./", logLevel: "error" });
}

async function webpackBuild(mode, name) {
  const [context, path] = [join(project, name), join(project, name, "dist")];
  const stats = await promisify(webpack)({ mode, context, entry: "./main.js", output: { path } });
  assert.deepEqual(stats.compilation.errors, []);
  writeFileSync(join(path, "index.html"), PAGE.replace('type="module"', "defer"));
}

const builders = {
  "vite build 6": (name) => viteBuild("vite6", name),
  "vite build 7": (name) => viteBuild("vite7", name),
  "webpack for development": (name) => webpackBuild("development", name),
  "webpack for production": (name) => webpackBuild("production", name),
};

for (const [entry, wasm] of [
  ["dunlin-js", "dunlin.wasm"],
  ["dunlin-js/2d", "dunlin-2d.wasm"],
]) {
  const code = quickStart.replace('"dunlin-js"', `"${entry}"`);

  for (const version of [6, 7]) {
    test(`the quick start runs on ${entry} under vite dev ${version}`, async () => {
      assert.equal(await viteDev(`vite${version}`, game(code)), printed);
    });
  }

  for (const [builder, build] of Object.entries(builders)) {
    test(`the quick start runs on ${entry} from ${builder}, which ships only ${wasm}`, async () => {
      const name = game(code);
      await build(name);
      assert.equal(await firstLine(`${site}/${name}/dist/index.html`), printed);
      const dist = join(project, name, "dist");
      const shipped = readdirSync(dist, { recursive: true }).filter((file) => file.endsWith(".wasm"));
      assert.equal(shipped.length, 1, `${shipped}`);
      assert.ok(readFileSync(join(dist, shipped[0])).equals(readFileSync(join(home, "dist", wasm))));
    });
  }
}

test("a wrong URL under vite dev is not blamed on the browser", async () => {
  const name = game('import { init } from "dunlin-js"; init("/elsewhere/dunlin.wasm");');
  assert.match(await viteDev("vite7", name), /from \/elsewhere\/dunlin.wasm: it is a web page/);
});

test("the manual's agent walks across the game's own three.js level", async () => {
  const name = game(manualBlocks("ts")[0]);
  await viteBuild("vite7", name);
  assert.equal(await firstLine(`${site}/${name}/dist/index.html`), manualBlocks("console")[0]);
});

/** Runs in the page, after three.js has drawn. Agents are its only bright orange: where is their middle? */
async function middleOfAgents() {
  await new Promise(requestAnimationFrame);
  const stage = document.getElementById("stage");
  const pen = new OffscreenCanvas(stage.width, stage.height).getContext("2d");
  pen.drawImage(stage, 0, 0);
  const { data } = pen.getImageData(0, 0, stage.width, stage.height);
  let [across, down, count] = [0, 0, 0];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (data[4 * pixel] - data[4 * pixel + 2] < 100) continue;
    across += pixel % stage.width;
    down += Math.floor(pixel / stage.width);
    count++;
  }
  return [across / count, down / count];
}

test("the three.js example's crowd climbs to a terrace, and comes down to a click", async () => {
  cpSync(join(home, "examples/three"), join(project, "three"), { recursive: true });
  await viteBuild("vite7", "three");
  const { page, problems } = await newPage();
  const shows = (text) => page.waitForSelector(`#status::-p-text(${text})`);
  const assertCrowdAt = async (x, y) => {
    const [across, down] = await page.evaluate(middleOfAgents);
    assert.ok(Math.hypot(across - x, down - y) < 50, `the crowd is drawn at ${across}, ${down}`);
  };
  // The walk takes most of a minute by the page's clock.
  await page.evaluateOnNewDocument(() => {
    const now = performance.now.bind(performance);
    performance.now = () => 30 * now();
  });
  await page.goto(`${site}/three/dist/index.html`);
  await shows("120 upstairs, 120 arrived");
  await screenshot(page, "three");
  await assertCrowdAt(300, 200);
  await page.mouse.click(500, 500);
  await shows(", 0 upstairs, 120 arrived");
  await assertCrowdAt(500, 500);
  assert.deepEqual(problems, []);
});
