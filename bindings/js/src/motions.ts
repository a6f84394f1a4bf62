// Moves all agents' data at once, between the engine's records and one typed array for each field.

import { object } from "./check.js";
import { refuse } from "./error.js";
import type { Resource } from "./resource.js";

/**
 * Every agent, in an order that changes with each step. The arrays are copies that belong to you: the engine
 * never changes or detaches them. Vectors are three numbers each, also in 2D.
 */
export interface Motions {
  /** How many agents there are. */
  readonly count: number;
  /** Their handles. */
  readonly ids: BigUint64Array;
  /** For each a small number that it keeps and no other has at the same time, to find its sprite by. */
  readonly indices: Uint32Array;
  /** Their centers, or on ground their feet. */
  readonly positions: Float32Array;
  /** Lengths a second, or their moves in the last turn. */
  readonly velocities: Float32Array;
  /** The ways that they face. */
  readonly headings: Float32Array;
  /** Indices into `world.kinds.list()`. */
  readonly kinds: Uint16Array;
  /** Indices into `PROGRESS`. */
  readonly progress: Uint8Array;
}

/** The size of a `DunlinMotion` in 32-bit words: handle 2, position 3, velocity 3, heading 3, kind and progress 1. */
const WORDS = 12;

function allocate(count: number): Motions {
  return {
    count,
    ids: new BigUint64Array(count),
    indices: new Uint32Array(count),
    positions: new Float32Array(3 * count),
    velocities: new Float32Array(3 * count),
    headings: new Float32Array(3 * count),
    kinds: new Uint16Array(count),
    progress: new Uint8Array(count),
  };
}

/** Looks at each array, since one that was transferred to a worker is left empty. */
function holds(motions: Motions, count: number): boolean {
  const { ids, indices, kinds, progress, positions, velocities, headings } = object(motions, "reuse");
  return (
    [ids, indices, kinds, progress].every((array) => array?.length === count) &&
    [positions, velocities, headings].every((array) => array?.length === 3 * count)
  );
}

/** Copying bits is quicker than making bigints and doubles. */
function wordsOf(array: ArrayBufferView): Int32Array {
  return new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4);
}

/** @internal */
export function readMotions(world: Resource, reuse: Motions | undefined): Motions {
  const { address, count } = world.fill(4 * WORDS, "agents_read");
  const records = new Int32Array(world.engine.view.buffer, address, WORDS * count);
  const motions = reuse && holds(reuse, count) ? reuse : allocate(count);
  const { indices, kinds, progress } = motions;
  const [ids, positions, velocities, headings] = [
    motions.ids,
    motions.positions,
    motions.velocities,
    motions.headings,
  ].map(wordsOf);
  for (let nth = 0, from = 0, to = 0; nth < count; nth++, from += WORDS, to += 3) {
    const low = records[from];
    const last = records[from + 11];
    indices[nth] = low - 1;
    ids[2 * nth] = low;
    ids[2 * nth + 1] = records[from + 1];
    positions[to] = records[from + 2];
    positions[to + 1] = records[from + 3];
    positions[to + 2] = records[from + 4];
    velocities[to] = records[from + 5];
    velocities[to + 1] = records[from + 6];
    velocities[to + 2] = records[from + 7];
    headings[to] = records[from + 8];
    headings[to + 1] = records[from + 9];
    headings[to + 2] = records[from + 10];
    kinds[nth] = last;
    progress[nth] = last >>> 16;
  }
  return motions;
}

/** @internal */
export function writeMotions(
  world: Resource,
  motions: Pick<Motions, "ids" | "positions" | "velocities">,
): void {
  const { ids, positions, velocities } = object(motions, "motions");
  if (!(ids instanceof BigUint64Array)) refuse("ids", "a BigUint64Array", typeof ids);
  for (const [name, array] of Object.entries({ positions, velocities })) {
    if (array?.length !== 3 * ids.length) refuse(`the length of ${name}`, `${3 * ids.length}`, array?.length);
  }
  const floats = new Float32Array(WORDS * ids.length);
  const records = wordsOf(floats);
  const halves = wordsOf(ids);
  for (let nth = 0, to = 0; nth < ids.length; nth++, to += WORDS) {
    records[to] = halves[2 * nth];
    records[to + 1] = halves[2 * nth + 1];
    for (let axis = 0; axis < 3; axis++) {
      floats[to + 2 + axis] = positions[3 * nth + axis];
      floats[to + 5 + axis] = velocities[3 * nth + axis];
    }
  }
  world.call("agents_write", new Uint8Array(floats.buffer), ids.length);
}
