// The least that drawing a crowd needs.

import { copyRecords } from "./motions.js";
import { STATUS } from "./names.js";
import type { Resource } from "./resource.js";
import type { Status } from "./types.js";

// A `DunlinPose`, in 32-bit words. It begins with the index.
const POSITION = 1;
const HEADING = 4;
const KIND_AND_STATUS = 7;
const WORDS = 8;

/** As `Motions`, without velocities and handles. */
export class Poses {
  /** How many agents there are. */
  readonly count: number;
  /** Eight numbers for each agent. Its position begins at 1 and its heading at 4. The other two are not floats. */
  readonly data: Float32Array;
  readonly #words: Uint32Array;

  /** @internal */
  constructor(count: number) {
    this.count = count;
    this.data = new Float32Array(WORDS * count);
    this.#words = new Uint32Array(this.data.buffer);
  }

  /** A small number that it keeps for life and no other has at the same time, to find its sprite by. */
  index(nth: number): number {
    return this.#words[WORDS * nth];
  }

  /** Its center, or on ground its feet, along the axis 0, 1 or 2. */
  position(nth: number, axis: number): number {
    return this.data[WORDS * nth + POSITION + axis];
  }

  /** The way that it faces, along the axis 0, 1 or 2. */
  heading(nth: number, axis: number): number {
    return this.data[WORDS * nth + HEADING + axis];
  }

  /** Its kind, as an index into `world.kinds.list()`. */
  kind(nth: number): number {
    return this.#words[WORDS * nth + KIND_AND_STATUS] & 0xffff;
  }

  /** How it is getting on. */
  status(nth: number): Status {
    return STATUS[this.#words[WORDS * nth + KIND_AND_STATUS] >>> 16];
  }
}

/** @internal */
export function readPoses(world: Resource, reuse: Poses | undefined): Poses {
  return copyRecords(world, "agents_poses", WORDS, Poses, reuse);
}
