import { list, object, oneOf, onlyKeys } from "./check.js";
import { choice, encode, encodeAll, encodeVertices, f32, u16, u32, vec3 } from "./codec.js";
import { refuse } from "./error.js";
import { DunlinGroundEdit } from "./native/layouts.js";
import { EDIT } from "./native/names.js";
import { struct } from "./struct.js";
import type { Point } from "./types.js";

interface Edit<Type> {
  /** What becomes of the piece. Triangles and a heightmap add or replace it. */
  type: Type;
  /** The game's own number for it. Triangles that were given to `setGround` are piece 0. */
  piece: number;
}

interface Placed<Type> extends Edit<Type> {
  /** Where its origin is. The default is the world's. */
  position?: Point;
  /** Its turn about y, from +z toward +x. The default is 0. */
  yaw?: number;
}

interface Triangles extends Placed<"triangles"> {
  /** Three numbers for each vertex, with y up. */
  vertices: ArrayLike<number>;
  /** Three vertices for each triangle. */
  indices: ArrayLike<number>;
  /** A number for each triangle, to which an area can give a cost. The default is 0. */
  materials?: ArrayLike<number>;
}

interface Heightmap extends Placed<"heightmap"> {
  /** From its origin on, in rows along x. `-Infinity` is a hole. */
  heights: ArrayLike<number>;
  /** How many heights are in a row. */
  columns: number;
  /** The distance between heights along x, and along z. */
  spacing: ArrayLike<number>;
  /** A number for each cell, to which an area can give a cost. The default is 0. */
  materials?: ArrayLike<number>;
}

/** What becomes of one piece of ground. */
export type GroundEdit = Triangles | Heightmap | Placed<"move"> | Edit<"remove">;

const OWN_KEYS = {
  triangles: ["position", "yaw", "vertices", "indices", "materials"],
  heightmap: ["position", "yaw", "heights", "columns", "spacing", "materials"],
  move: ["position", "yaw"],
  remove: [],
};

const editDef = struct(
  DunlinGroundEdit,
  {
    piece: u32,
    type: choice(EDIT),
    position: vec3,
    yaw: f32,
    vertexCount: u32,
    indexCount: u32,
    heightCount: u32,
    materialCount: u32,
    columns: u32,
    spacingX: f32,
    spacingZ: f32,
  },
  ["piece"],
);

type Encoded = readonly [bytes: Uint8Array, count: number];
const NONE: Encoded = [new Uint8Array(), 0];

function gridOf({ columns, spacing }: Heightmap, name: string) {
  if (spacing?.length !== 2) refuse(`${name}.spacing`, "an array of 2 numbers", spacing);
  return { columns, spacingX: spacing[0], spacingZ: spacing[1] };
}

function encodeEdit(edit: GroundEdit, name: string): Encoded[] {
  const type = EDIT[oneOf(EDIT, object(edit, name).type, `${name}.type`)];
  onlyKeys(edit, ["type", "piece", ...OWN_KEYS[type]], name);
  const { piece, position, yaw, materials = [] } = edit as Triangles;
  const arrays = [
    edit.type === "triangles" ? encodeVertices(edit.vertices, `${name}.vertices`) : NONE,
    edit.type === "triangles" ? encodeAll(u32, edit.indices, `${name}.indices`) : NONE,
    edit.type === "heightmap" ? encodeAll(f32, edit.heights, `${name}.heights`) : NONE,
    encodeAll(u16, materials, `${name}.materials`),
  ];
  const [vertexCount, indexCount, heightCount, materialCount] = arrays.map(([, count]) => count);
  const counts = { vertexCount, indexCount, heightCount, materialCount };
  const grid = edit.type === "heightmap" ? gridOf(edit, name) : {};
  const def = { piece, type, position, yaw, ...counts, ...grid };
  return [[encode(editDef, def, name), 1], ...arrays];
}

function join(parts: Encoded[]): Encoded {
  const all = new Uint8Array(parts.reduce((sum, [bytes]) => sum + bytes.length, 0));
  let at = 0;
  for (const [bytes] of parts) {
    all.set(bytes, at);
    at += bytes.length;
  }
  return [all, parts.reduce((sum, [, count]) => sum + count, 0)];
}

/** @internal C takes the edits in one array, and all their vertices, indices, heights and materials in four more. */
export function encodeEdits(edits: readonly GroundEdit[]) {
  const encoded = list(edits, "edits").map((edit, nth) => encodeEdit(edit, `edits[${nth}]`));
  const all = (nth: number) => join(encoded.map((arrays) => arrays[nth]));
  return [...all(0), ...all(1), ...all(2), ...all(3), ...all(4)] as const;
}
