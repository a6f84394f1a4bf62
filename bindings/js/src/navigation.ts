import { Room } from "./calls.js";
import { bit, float, handle, object, whole } from "./check.js";
import { choice, encode, encodeAll, encodeVertices, f32, flag, id, nonzero, u32, vec3 } from "./codec.js";
import { type DebugShape, readShapes } from "./debug.js";
import { Ground, type GroundOptions, groundDef } from "./ground.js";
import { findKind } from "./kinds.js";
import { DunlinArea, DunlinCost, DunlinLink } from "./native/layouts.js";
import { CROSSING, SHAPE } from "./native/names.js";
import { Navmesh } from "./navmesh.js";
import { Resource } from "./resource.js";
import { type Route, readRoute } from "./route.js";
import { type Round, type Shape, splitShape } from "./shape.js";
import { renamed, struct } from "./struct.js";
import type { Point, Vec3 } from "./types.js";

interface Priced {
  /** Routes count each length of it as this many. The default is 1. */
  cost?: number;
  /** The kinds that pay another cost. `Infinity` closes it to a kind. */
  costs?: Readonly<Record<string, number>>;
}

/** A place that routes prefer or shun. */
export type Area = Extract<
  Shape,
  { shape: Round | "box" | "polygon" | "capsule" | "prism" | "turned_box" | "material" }
> &
  Priced;

/** Stands for every drop and jump that was found in the ground. */
export const FOUND_LINK: bigint = 0xffff_ffffn;

/** A jump, a ladder or a teleporter. */
export interface Link extends Priced {
  /** One end. */
  from: Point;
  /** The other. */
  to: Point;
  /** True if it does not lead back. */
  oneWay?: boolean;
  /** At top speed through anything (the default), in no time, at `agent.finishLink()`, or on an arc. */
  crossing?: (typeof CROSSING)[number];
  /** Agents cross anywhere in a band this wide, side by side. The default is 0. */
  width?: number;
  /** True if no route takes it until it is opened. */
  closed?: boolean;
}

const areaDef = struct(DunlinArea, {
  shape: choice(SHAPE),
  radius: f32,
  cost: nonzero,
  angle: f32,
  bottom: f32,
  top: f32,
  material: u32,
});
const linkDef = struct(
  DunlinLink,
  {
    from: vec3,
    to: vec3,
    isOneWay: renamed("oneWay", flag),
    crossing: choice(CROSSING),
    cost: nonzero,
    width: f32,
    isClosed: renamed("closed", flag),
  },
  ["from", "to"],
);
const kindCost = struct(DunlinCost, { kind: u32, cost: f32 }, ["cost"]);

/** A world's routes, and what shapes them. */
export class Navigation {
  readonly #world: Resource;

  /** @internal */
  constructor(world: Resource) {
    this.#world = world;
  }

  /** Finds the shortest route for a kind at once, with its radius and costs. */
  findRoute(kind: string, from: Point, to: Point): Route | null {
    const ends = [encode(vec3, from, "from"), encode(vec3, to, "to")] as const;
    return readRoute(this.#world, "route_find", findKind(this.#world, kind), ...ends);
  }

  /** The nearest place that a kind can reach and that is hidden from a threat. */
  findCover(kind: string, from: Point, threat: Point, within: number): Vec3 | null {
    const world = this.#world;
    const asked = [
      encode(vec3, from, "from"),
      encode(vec3, threat, "threat"),
      float(within, "within"),
    ] as const;
    const isFound = new Room(flag.size);
    const place = world.get(vec3, "cover_find", findKind(world, kind), ...asked, isFound);
    return flag.read(world.engine.view, isFound.address) ? place : null;
  }

  /** Where a body of this kind may be, to ask about places. It needs a 2D world, or ground. */
  navmesh(kind: string): Navmesh {
    return new Navmesh(this.#world, findKind(this.#world, kind));
  }

  /** Sets how many nodes searches take in a step, on average. The default is 16,000. */
  setPlanningBudget(nodes: number): void {
    this.#world.call("world_set_planning_budget", whole(nodes, "nodes"));
  }

  /** How many requests for routes wait for the planner. */
  get waitingRoutes(): number {
    return this.#world.get(u32, "world_waiting_routes");
  }

  /** Adds an area, and gives its handle. */
  addArea(area: Area): bigint {
    const { costs, ...shape } = object(area, "area");
    const { settings, points } = splitShape(this.#world, shape, "area");
    return this.#world.get(
      id,
      "area_add",
      encode(areaDef, settings, "area"),
      ...points,
      ...this.#encodeCosts(costs),
    );
  }

  /** Removes an area. */
  removeArea(area: bigint): void {
    this.#world.call("area_remove", handle(area, "area"));
  }

  /** Adds a link, and gives its handle. */
  addLink(link: Link): bigint {
    const { costs, ...settings } = object(link, "link");
    return this.#world.get(id, "link_add", encode(linkDef, settings, "link"), ...this.#encodeCosts(costs));
  }

  /** A link's settings, but for the costs of single kinds. */
  getLink(link: bigint): Required<Omit<Link, "costs">> {
    return this.#world.get(linkDef, "link_get", handle(link, "link"));
  }

  /** Lets routes take a link, or not. Agents that are on it go on across. */
  setLinkOpen(link: bigint, isOpen: boolean): void {
    this.#world.call("link_set_open", handle(link, "link"), bit(isOpen, "isOpen"));
  }

  /** Removes a link. Agents that are on it go on across. */
  removeLink(link: bigint): void {
    this.#world.call("link_remove", handle(link, "link"));
  }

  /** Makes all agents of an open 3D world walk on these triangles. */
  setGround(ground: GroundOptions): void;
  /**
   * Takes a copy of this ground. If its settings are those of the last, agents ride along with pieces that have
   * moved, and those whose floor is gone fall. Any other ground is another level.
   */
  setGround(ground: Ground): void;
  setGround(ground: GroundOptions | Ground): void {
    if (ground instanceof Ground) {
      ground.giveTo(this.#world);
      return;
    }
    const { vertices, indices, ...settings } = object(ground, "ground");
    this.#world.call(
      "ground_set",
      encode(groundDef, settings, "ground"),
      ...encodeVertices(vertices, "vertices"),
      ...encodeAll(u32, indices, "indices"),
    );
  }

  /** Copies the world's ground, which costs next to nothing. The copy is baked for each of its kinds. */
  copyGround(): Ground {
    const address = this.#world.get(u32, "baked_ground_from_world");
    return new Ground(new Resource(this.#world.engine, "baked_ground", address));
  }

  /** The place to stand on the ground that is nearest to a point. */
  nearestGround(point: Point): Vec3 {
    return this.#world.get(vec3, "ground_nearest", encode(vec3, point, "point"));
  }

  /** The cells in which a kind found its routes in the last step. */
  meshShapes(kind: string): DebugShape[] {
    return readShapes(this.#world, "mesh_shapes", findKind(this.#world, kind));
  }

  /** The borders between the tiles of a kind's navigation mesh. */
  meshTileShapes(kind: string): DebugShape[] {
    return readShapes(this.#world, "mesh_tile_shapes", findKind(this.#world, kind));
  }

  #encodeCosts(costs: Priced["costs"] = {}) {
    const items = Object.entries(object(costs, "costs")).map(([name, cost]) => ({
      kind: findKind(this.#world, name),
      cost,
    }));
    return encodeAll(kindCost, items, "costs");
  }
}
