import { Agents } from "./agents.js";
import { float, whole, wide } from "./check.js";
import { choice, encode, encodeAll, encodeText, flag, u32, u64, vec3 } from "./codec.js";
import { type DebugShape, readShapes } from "./debug.js";
import { refuse } from "./error.js";
import { readEvents, type WorldEvent } from "./events.js";
import { Fog } from "./fog.js";
import { readInfo, type WorldInfo } from "./info.js";
import { Kinds } from "./kinds.js";
import { loadScene, type SceneOptions } from "./loader.js";
import { DunlinWorldDef } from "./native/layouts.js";
import { EDGES, MOVES, SPACE } from "./native/names.js";
import { Navigation } from "./navigation.js";
import { Obstacles } from "./obstacles.js";
import { Hits, type Probe } from "./probes.js";
import { create, Resource } from "./resource.js";
import { Snapshot } from "./snapshot.js";
import { renamed, struct } from "./struct.js";
import { Tiles } from "./tiles.js";
import type { Point } from "./types.js";

/** An empty world. With no options it is an open plane. */
export interface WorldOptions {
  /** A plane, space with y up, or a grid on which agents move in turns. */
  space?: WorldInfo["space"];
  /** The world is the box from the origin to here. Off tiles it needs `edges` too. */
  size?: Point;
  /** What happens at its sides. The default is `"open"`, but tiles are always walled. */
  edges?: WorldInfo["edges"];
  /** The moves on tiles. The default is `"eight"`, which cuts no corners. */
  moves?: (typeof MOVES)[number];
  /** Decides every random choice. */
  seed?: number | bigint;
}

const worldDef = struct(DunlinWorldDef, {
  space: choice(SPACE),
  edges: choice(EDGES),
  moves: choice(MOVES),
  seed: u64,
  extent: renamed("size", vec3),
});

/** A 2D, 3D or tile world. It lives in the engine's memory, so dispose of it when you are done. */
export class World {
  /** Its kinds of agent. */
  readonly kinds: Kinds;
  /** Its agents. */
  readonly agents: Agents;
  /** Its obstacles, unless it is of tiles. */
  readonly obstacles: Obstacles;
  /** Its routes, areas, links and ground. */
  readonly navigation: Navigation;
  /** Its map, if it is of tiles. */
  readonly tiles: Tiles;
  readonly #world: Resource;

  /** Makes an empty world. Await `init()` first. */
  constructor(options?: WorldOptions);
  /** @internal */
  constructor(made: Resource);
  constructor(source: WorldOptions | Resource = {}) {
    this.#world =
      source instanceof Resource
        ? source
        : create("world", "world_create", encode(worldDef, source, "options"));
    this.kinds = new Kinds(this.#world);
    this.agents = new Agents(this.#world);
    this.obstacles = new Obstacles(this.#world);
    this.navigation = new Navigation(this.#world);
    this.tiles = new Tiles(this.#world);
  }

  /**
   * Makes the world of a scene's text, with its level, kinds and agents. The level must be a `layout`.
   *
   * @param name What messages call the scene.
   */
  static fromScene(text: string, name?: string): World;
  /** The same with the files of a `map`, or with behaviors of the game's own. */
  static fromScene(text: string, name: string, options: SceneOptions): World;
  static fromScene(text: string, name = "scene", options?: SceneOptions): World {
    const scene = [encodeText(name, "name"), encodeText(text, "text")] as const;
    return new World(
      options === undefined ? create("world", "world_from_text", ...scene) : loadScene(...scene, options),
    );
  }

  /** Describes the world. */
  info(): WorldInfo {
    return readInfo(this.#world);
  }

  /** What was guessed or left out in reading the level. */
  warnings(): string[] {
    return this.#world.text("world_warnings").split("\n").filter(Boolean);
  }

  /** Moves the world on by `seconds`, or on tiles by one turn whatever they are. */
  step(seconds: number): void {
    this.#world.step("world_step", float(seconds, "seconds"));
  }

  /** Makes one tick of the scene, at its tick rate and with its doors, noises and orders. */
  stepScene(): void {
    this.#world.step("world_step_scene");
  }

  /** The first half of a step: sets every velocity and moves nobody. Follow it with `advance` or `agents.write`. */
  plan(seconds: number): void {
    this.#world.step("world_plan", float(seconds, "seconds"));
  }

  /** The second half of a step: moves every agent at its velocity. */
  advance(seconds: number): void {
    this.#world.call("world_advance", float(seconds, "seconds"));
  }

  /** The events of the last step, in an order that is the same on every machine. */
  events(): WorldEvent[] {
    return readEvents(this.#world);
  }

  /** Makes a noise that carries `range` far. Agents with a watch hear it in the next step. */
  makeNoise(position: Point, range: number): void {
    this.#world.call("noise_make", encode(vec3, position, "position"), float(range, "range"));
  }

  /** Whether nothing that blocks sight is between two places. */
  hasLineOfSight(from: Point, to: Point): boolean {
    return this.#world.get(flag, "line_of_sight", encode(vec3, from, "from"), encode(vec3, to, "to"));
  }

  /** The number of a team that the scene names. */
  teamNamed(name: string): number | null {
    return this.#world.get(u32, "team_named", encodeText(name, "name")) || null;
  }

  /** The scene's name for a team, if it has one. */
  teamName(team: number): string | null {
    return this.#world.text("team_name", whole(team, "team")) || null;
  }

  /**
   * Tests many shapes against bodies at once.
   *
   * @param reuse An earlier result, to be filled and returned again.
   */
  probe(probes: readonly Probe[], reuse?: Hits): Hits {
    return Hits.find(this.#world, probes, reuse);
  }

  /** Makes a grid of square cells over a box, in which nothing is seen yet. */
  createFog(min: Point, max: Point, cellSize: number): Fog {
    return new Fog(this.#world, min, max, cellSize);
  }

  /** Makes `fog` show what a team sees now. */
  reveal(team: number, fog: Fog): void {
    if (!(fog instanceof Fog)) refuse("fog", "what world.createFog() gave", typeof fog);
    fog.revealIn(this.#world, team);
  }

  /** The ground, areas, obstacles and links, or the tiles that are not plain floor. */
  levelShapes(): DebugShape[] {
    return readShapes(this.#world, "level_shapes");
  }

  /**
   * Moves the origin of a world with open edges to `offset`, which is subtracted from every position. Handles
   * stay. The grids of fields, and a scene's coming noises and orders, do not move.
   */
  shiftOrigin(offset: Point): void {
    this.#world.call("world_shift_origin", encode(vec3, offset, "offset"));
  }

  /**
   * Turns on level of detail: agents who are not within `distance` of any of `points` think only once in
   * `interval` seconds, which is at most 0.5. No points turn it off. It changes the simulation. Not on tiles.
   */
  setFocus(points: readonly Point[], distance: number, interval = 0.1): void {
    const encoded = encodeAll(vec3, points, "points");
    this.#world.call("world_set_focus", ...encoded, float(distance, "distance"), float(interval, "interval"));
  }

  /** How many agents are asleep, and so cost next to nothing. It is no part of the state, and 0 on tiles. */
  get sleepers(): number {
    return this.#world.get(u32, "world_sleepers");
  }

  /** Sets the seed of all random choices from now on. */
  setSeed(seed: number | bigint): void {
    this.#world.call("world_set_seed", wide(seed, "seed"));
  }

  /** A hash of the world's state as 16 hexadecimal digits, the same on every machine and in every language. */
  checksum(): string {
    return this.#world.get(u64, "world_checksum").toString(16).padStart(16, "0");
  }

  /** Takes a snapshot, which copies the agents and shares the level. */
  snapshot(): Snapshot {
    return new Snapshot(this.#world);
  }

  /** Makes the world what it was. From there the same calls give the same bits and the same handles. */
  restore(snapshot: Snapshot): void {
    if (!(snapshot instanceof Snapshot)) refuse("snapshot", "what world.snapshot() gave", typeof snapshot);
    snapshot.restoreTo(this.#world);
  }

  /** The world's whole state as bytes, which are the same on every machine. */
  save(): Uint8Array {
    return this.#world.bytes("world_save");
  }

  /** Loads what `save` gave into a world that was made in the same way as the one that saved it. */
  load(bytes: Uint8Array): void {
    if (!(bytes instanceof Uint8Array)) refuse("bytes", "a Uint8Array", typeof bytes);
    this.#world.call("world_load", bytes, bytes.length);
  }

  /** Frees the world. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#world.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
