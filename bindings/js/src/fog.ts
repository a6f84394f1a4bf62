import { Room } from "./calls.js";
import { float, whole } from "./check.js";
import { encode, flag, u32, vec3 } from "./codec.js";
import { refuse } from "./error.js";
import { Resource } from "./resource.js";
import type { Point } from "./types.js";

/** A grid of what a team sees. It lives in the engine's memory, so dispose of it when you are done. */
export class Fog {
  /** Its cells along x. */
  readonly columns: number;
  /** Its cells along y, or in 3D along z. */
  readonly rows: number;
  readonly #fog: Resource;

  /** @internal */
  constructor(world: Resource, min: Point, max: Point, cellSize: number) {
    const corners = [encode(vec3, min, "min"), encode(vec3, max, "max")] as const;
    const address = world.get(u32, "fog_create", ...corners, float(cellSize, "cellSize"));
    this.#fog = new Resource(world.engine, "fog", address);
    const columns = new Room(u32.size);
    this.rows = this.#fog.get(u32, "fog_size", columns);
    this.columns = u32.read(world.engine.view, columns.address);
  }

  /** @internal */
  revealIn(world: Resource, team: number): void {
    world.call("fog_reveal", whole(team, "team"), this.#fog.addressIn(world.engine));
  }

  /** Whether the cell of a point was seen at the last `world.reveal`. */
  isVisible(point: Point): boolean {
    return this.#fog.get(flag, "fog_is_visible", encode(vec3, point, "point"));
  }

  /**
   * A byte for each cell, row by row: 1 where it is seen, and else 0.
   *
   * @param cells An array of that length, to be filled and returned.
   */
  read(cells: Uint8Array = new Uint8Array(this.columns * this.rows)): Uint8Array {
    const length = this.columns * this.rows;
    if (cells?.length !== length) refuse("the length of cells", `${length}`, cells?.length);
    const { address } = this.#fog.fill(1, "fog_read");
    cells.set(new Uint8Array(this.#fog.engine.view.buffer, address, length));
    return cells;
  }

  /** Frees it. A second call does nothing. */
  dispose(): void {
    this.#fog.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
