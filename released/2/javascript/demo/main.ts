// The page: its controls, and the loop of frames. The address names the scene, as in `#flock`.

import { init, type KindInfo } from "../index.js";
import { drawMarker } from "./markers.js";
import { Show } from "./show.js";

const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const penOf = (canvas: HTMLCanvasElement) => canvas.getContext("2d") as CanvasRenderingContext2D;

const stage = element<HTMLCanvasElement>("stage");
const picker = element<HTMLSelectElement>("scene");
const paused = element<HTMLInputElement>("paused");
const reasons = element<HTMLInputElement>("reasons");

let show: Show | undefined;
let pointerAt: [number, number] | undefined;
let lastFrame = 0;

function report(error: unknown): void {
  element("error").textContent = `${error}`;
}

async function fetchText(file: string): Promise<string> {
  const response = await fetch(`scenes/${file}`);
  if (!response.ok) throw new Error(`cannot fetch ${file}: status ${response.status}`);
  return response.text();
}

function legendEntry({ name, color }: KindInfo, kind: number): HTMLElement {
  const icon = Object.assign(document.createElement("canvas"), { width: 24, height: 24 });
  drawMarker(penOf(icon), kind, color, [11, 12], 0, 8);
  const entry = document.createElement("li");
  entry.append(icon, name);
  return entry;
}

function restart(): void {
  show?.world.dispose();
  show &&= new Show(show.text, show.frame);
}

async function openScene(): Promise<void> {
  const asked = location.hash.slice(1);
  const name = Array.from(picker.options).some((option) => option.value === asked)
    ? asked
    : "predator_and_prey";
  picker.value = name;
  element("error").textContent = "";
  const text = await fetchText(`${name}.toml`);
  // Another was picked while this one loaded.
  if (picker.value !== name) return;
  const next = new Show(text);
  show?.world.dispose();
  show = next;
  document.title = `Dunlin: ${name}`;
  element("about").textContent = /^(#.*\r?\n)*/.exec(text)?.[0].replace(/^# ?/gm, "") ?? "";
  element("hint").textContent = show.pointer.hint;
  element("legend").replaceChildren(...show.kinds.map(legendEntry));
}

function runFrame(seconds: number): void {
  if (show?.isOver) restart();
  if (!show) return;
  const [width, height] = [stage.clientWidth, stage.clientHeight].map((side) =>
    Math.max(1, Math.round(side * devicePixelRatio)),
  );
  if (stage.width !== width || stage.height !== height) Object.assign(stage, { width, height });
  if (!paused.checked) show.advance(seconds, pointerAt && show.camera(stage).unproject(pointerAt));
  show.draw(penOf(stage), reasons.checked);
  const { agentCount, ticks } = show.world.info();
  element("status").textContent = `${agentCount} agents, tick ${ticks}`;
}

function onFrame(now: number): void {
  requestAnimationFrame(onFrame);
  try {
    runFrame((now - lastFrame) / 1000);
  } catch (error) {
    show?.world.dispose();
    show = undefined;
    report(error);
  }
  lastFrame = now;
}

async function start(): Promise<void> {
  const [index] = await Promise.all([fetchText("index.json"), init()]);
  picker.append(...JSON.parse(index).map((name: string) => new Option(name.replaceAll("_", " "), name)));
  paused.checked = matchMedia("(prefers-reduced-motion: reduce)").matches;
  picker.onchange = () => location.assign(`#${picker.value}`);
  window.onhashchange = () => openScene().catch(report);
  element("restart").onclick = restart;
  stage.onpointerdown = stage.onpointermove = ({ offsetX, offsetY }) => {
    pointerAt = [offsetX * devicePixelRatio, offsetY * devicePixelRatio];
  };
  stage.onpointerleave = () => {
    pointerAt = undefined;
  };
  requestAnimationFrame(onFrame);
  await openScene();
}

start().catch(report);
