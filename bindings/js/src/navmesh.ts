import { handle } from "./check.js";
import { choice, encode, encodeAll, f32, flag, u32, u64, vec3 } from "./codec.js";
import { DunlinNavmeshQuery } from "./native/layouts.js";
import { NAVMESH } from "./native/names.js";
import { type Contact, contact } from "./obstacles.js";
import type { Resource } from "./resource.js";
import { type Route, readRoute } from "./route.js";
import { struct } from "./struct.js";
import type { Point, Vec3 } from "./types.js";

const query = struct(
  DunlinNavmeshQuery,
  { type: choice(NAVMESH), seed: u64, kind: u32, from: vec3, vector: vec3, within: f32 },
  ["seed", "from", "vector", "within"],
);

/**
 * Where the center of a body of one kind may be. Each call asks the world as it is then. One that starts where
 * the body cannot stand starts from the nearest place where it can.
 */
export class Navmesh {
  readonly #world: Resource;
  readonly #kind: number;

  /** @internal */
  constructor(world: Resource, kind: number) {
    this.#world = world;
    this.#kind = kind;
  }

  /** The nearest place to stand, unless that is further than `within`. */
  nearest(point: Point, within: number): Vec3 | null {
    return this.#ask("nearest", point, { within })?.position ?? null;
  }

  /** A place to which there is a way, at most `within` away as seen from above. The same seed gives the same one. */
  randomPlace(from: Point, within: number, seed: number | bigint): Vec3 | null {
    return this.#ask("random_place", from, { within, seed })?.position ?? null;
  }

  /** The edge that stops a straight walk, if one does. The walk stays on its own floor. */
  ray(from: Point, to: Point): Contact | null {
    return this.#ask("ray", from, { vector: to });
  }

  /** The nearest edge of the floor, unless that is further than `within`. */
  nearestEdge(point: Point, within: number): Contact | null {
    return this.#ask("nearest_edge", point, { within });
  }

  /** Where a move ends that slides along walls and follows the floor, as a player's does. */
  slide(from: Point, offset: Point): Vec3 {
    return (this.#ask("slide", from, { vector: offset }) as Contact).position;
  }

  /** The cheapest route to any of `goals`, or null if none can be reached. */
  routeToAny(from: Point, goals: readonly Point[]): Route | null {
    const places = [encode(vec3, from, "from"), ...encodeAll(vec3, goals, "goals")] as const;
    return readRoute(this.#world, "navmesh_route_to_any", this.#kind, ...places);
  }

  /** Whether routes can take a link: it is open, and has a place to stand near each end. */
  hasLink(link: bigint): boolean {
    return this.#world.get(flag, "navmesh_has_link", this.#kind, handle(link, "link"));
  }

  #ask(
    type: (typeof NAVMESH)[number],
    from: Point,
    own: { vector?: Point; within?: number; seed?: number | bigint },
  ) {
    const all = { type, kind: this.#kind, from, vector: [0, 0], within: 0, seed: 0, ...own };
    return this.#world.get(contact, "navmesh_query", encode(query, all, "query"));
  }
}
