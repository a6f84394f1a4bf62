// Tests what a user gets: the tarball, installed in an empty project, under node and in Chromium.
// With SCREENSHOTS set to a folder, a picture of each scene is left there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFile, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { galleryScene, repositoryFile } from "./support.js";

const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript" };
const home = join(import.meta.dirname, "..");
const project = mkdtempSync(join(tmpdir(), "dunlin-js-"));
const installed = join(project, "node_modules/dunlin-js");
const output = (command, ...args) => execFileSync(command, args, { cwd: project, encoding: "utf8" });

const server = createServer((request, response) => {
  const file = join(installed, new URL(request.url, "http://127.0.0.1").pathname);
  readFile(file, (error, content) => {
    response.writeHead(error ? 404 : 200, { "content-type": MEDIA_TYPES[extname(file)] ?? "text/plain" });
    response.end(content);
  });
});
const problems = [];
let browser;
let page;

before(async () => {
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  const tarball = output("npm", "pack", "--silent", home).trim();
  output("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    pipe: true,
    defaultViewport: { width: 1000, height: 700 },
    args: [
      // Chromium's sandbox does not start as root.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      "--disable-background-networking",
      "--disable-component-update",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  page = await browser.newPage();
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(project, { recursive: true });
});

const shownError = () => page.$eval("#error", (error) => error.textContent);

async function open(scene) {
  await page.mouse.move(0, 0);
  await page.goto(`http://127.0.0.1:${server.address().port}/dist/demo/index.html#${scene}`);
  const isOpen = (title) => document.title === title || document.getElementById("error").textContent;
  await page.waitForFunction(isOpen, {}, `Dunlin: ${scene}`);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await shownError(), "", scene);
}

const tick = () => page.$eval("#status", (status) => Number(status.textContent.split("tick ")[1]));

/** Waits for so many ticks, and fails if the page shows an error instead. */
async function play(ticks) {
  const isDone = (until) =>
    document.getElementById("error").textContent ||
    Number(document.getElementById("status").textContent.split("tick ")[1]) >= until;
  await page.waitForFunction(isDone, {}, (await tick()) + ticks);
  assert.equal(await shownError(), "", await page.title());
}

/** Runs in the page. Agents are the only bright and colorful pixels: is their middle this near to a point? */
function agentsAreNear(x, y, distance) {
  const stage = document.getElementById("stage");
  const { data } = stage.getContext("2d").getImageData(0, 0, stage.width, stage.height);
  let [across, down, count] = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
    if (data[at + 3] < 255 || Math.max(red, green, blue) - Math.min(red, green, blue) < 70) continue;
    across += (at / 4) % stage.width;
    down += at / 4 / stage.width;
    count++;
  }
  const { left, top } = stage.getBoundingClientRect();
  return Math.hypot(left + across / count - x, top + down / count - y) < distance;
}

test("the manual's code passes tsc and prints what the manual says", () => {
  const manual = repositoryFile("docs/javascript.md");
  const blocks = (language) =>
    Array.from(
      manual.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm")),
      ([, code]) => code,
    ).join("");
  writeFileSync(join(project, "manual.ts"), blocks("js"));
  const tsc = join(home, "node_modules/typescript/bin/tsc");
  output(process.execPath, tsc, "--strict", "--target", "es2022", "--module", "nodenext", "manual.ts");
  assert.equal(output(process.execPath, "manual.js"), blocks("text"));
});

test("the demo draws every scene of the gallery, with the pointer and without", async () => {
  const gallery = readdirSync(join(home, "../../crates/dunlin-cli/scenes")).map((file) =>
    file.replace(".toml", ""),
  );
  await open(gallery[0]);
  assert.deepEqual(await page.$$eval("option", (all) => all.map((option) => option.value)), gallery.sort());
  await page.click("#reasons");
  for (const scene of gallery) {
    await open(scene);
    await page.mouse.move(600, 300);
    await play(2);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${scene}.png`) });
    await page.mouse.move(0, 0);
    await play(1);
    assert.ok(await page.evaluate(agentsAreNear, 500, 350, 700), `${scene} shows no agent`);
  }
  await page.click("#reasons");
  assert.deepEqual(problems, []);
});

for (const scene of ["arrive", "pursue", "tile_pack", "building"]) {
  test(`the agents of ${scene} follow the pointer`, async () => {
    await open(scene);
    for (const x of [380, 620]) {
      await page.mouse.move(x, 370);
      await page.waitForFunction(agentsAreNear, { polling: 200, timeout: 60_000 }, x, 370, 70);
      assert.equal(await shownError(), "");
    }
  });
}

test("the controls pick, pause and restart a scene", async () => {
  await open("arrive");
  await page.select("#scene", "maze");
  await page.waitForFunction(() => document.title === "Dunlin: maze");
  await page.click("#paused");
  await page.click("#restart");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await tick(), 0);
  await page.click("#paused");
  await play(1);
});

test("Chromium gives node's checksum", async () => {
  await open("arrive");
  const checksum = await page.evaluate(async () => {
    const { World } = await import("../index.js");
    const world = World.fromScene(await (await fetch("scenes/flock.toml")).text());
    for (let tick = 0; tick < 100; tick++) world.stepScene();
    return world.checksum();
  });
  const world = galleryScene("flock");
  for (let tick = 0; tick < 100; tick++) world.stepScene();
  assert.equal(checksum, world.checksum());
});
