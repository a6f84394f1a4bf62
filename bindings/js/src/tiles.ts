import { Room } from "./calls.js";
import { bit, float, list, onlyKeys, whole } from "./check.js";
import { encode, encodeAll, flag, idOrNull, u32, vec3 } from "./codec.js";
import { DunlinReachedTile, DunlinTile } from "./native/layouts.js";
import type { Resource } from "./resource.js";
import { struct } from "./struct.js";
import type { AgentId, Point, Vec3 } from "./types.js";
import { toWhom, type Whom, whomDef } from "./whom.js";

/** One tile. */
export interface Tile {
  /** Who stands on it. */
  agent: AgentId | null;
  /** The turns that it takes to enter, up to 255, or 0 for wall. */
  cost: number;
  /** Whether it blocks sight. */
  isOpaque: boolean;
}

/** A tile on which an agent can end. */
export interface ReachedTile {
  /** Its column and line. */
  tile: Vec3;
  /** The movement points that it takes to get there. */
  points: number;
}

/** @internal */
export const reachedTile = struct(DunlinReachedTile, { tile: vec3, points: u32 });
const tileState = struct(DunlinTile, { agent: idOrNull, cost: u32, isOpaque: flag });

/** The map of a tile world. */
export class Tiles {
  readonly #world: Resource;

  /** @internal */
  constructor(world: Resource) {
    this.#world = world;
  }

  /** Where to draw a tile: its middle, in a plane where tiles that share a side are 1 apart. */
  center(tile: Point): Vec3 {
    return this.#world.get(vec3, "tile_center", encode(vec3, tile, "tile"));
  }

  /** The tile under a point of that plane, as for a click. It may be off the map. */
  at(point: Point): Vec3 {
    return this.#world.get(vec3, "tile_at", encode(vec3, point, "point"));
  }

  /** Makes the move to a neighbor take up to 255 turns more, or with `null` forbids it. */
  setToll(from: Point, to: Point, toll: number | null): void {
    const ends = [encode(vec3, from, "from"), encode(vec3, to, "to")] as const;
    this.#world.call(
      "tile_set_toll",
      ...ends,
      whole(toll === null ? 0 : toll, "toll"),
      bit(toll === null, "toll"),
    );
  }

  /** The turns more that the move to a neighbor takes, or `null` if it is forbidden. */
  toll(from: Point, to: Point): number | null {
    const isForbidden = new Room(flag.size);
    const ends = [encode(vec3, from, "from"), encode(vec3, to, "to")] as const;
    const toll = this.#world.get(u32, "tile_toll", ...ends, isForbidden);
    return flag.read(this.#world.engine.view, isForbidden.address) ? null : toll;
  }

  /**
   * Studies the map, so that paths are found faster until a cost or a toll changes. It is false if the
   * floor differs in cost, a move has a toll, or there are very many small walls.
   */
  prepareRoutes(): boolean {
    return this.#world.get(flag, "tile_prepare_routes");
  }

  /** Describes a tile. */
  get(tile: Point): Tile {
    return this.#world.get(tileState, "tile_get", encode(vec3, tile, "tile"));
  }

  /** Changes a tile. Unless `isOpaque` says otherwise, wall blocks sight and floor does not. */
  set(tile: Point, terrain: Pick<Tile, "cost"> & Partial<Pick<Tile, "isOpaque">>): void {
    // `agent` is passed over, so that what `get` gave can be given back.
    onlyKeys(terrain, ["cost", "isOpaque", "agent"], "terrain");
    const { cost, isOpaque = cost === 0 } = terrain;
    this.#world.call("tile_set", encode(vec3, tile, "tile"), whole(cost, "cost"), bit(isOpaque, "isOpaque"));
  }

  /** Makes a tile a gate that only these kinds or teams pass. `["anybody"]` takes the gate away. */
  setOpenTo(tile: Point, whom: readonly Whom[]): void {
    const all = list(whom, "whom").map((one) => toWhom(this.#world, one, "whom"));
    this.#world.call("tile_set_open_to", encode(vec3, tile, "tile"), ...encodeAll(whomDef, all, "whom"));
  }

  /** The tiles that are gates. */
  gates(): Vec3[] {
    return this.#world.list(vec3, "tile_gates");
  }

  /** The tiles that can be seen from one, all round, as for fog of war. */
  fieldOfView(from: Point, range: number): Vec3[] {
    return this.#world.list(vec3, "field_of_view", encode(vec3, from, "from"), float(range, "range"));
  }
}
