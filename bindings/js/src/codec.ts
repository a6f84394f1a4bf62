// How values lie in the engine's memory, by the rules of C on wasm32.

import { bit, float, handle, list, oneOf, whole, wide } from "./check.js";
import { refuse } from "./error.js";
import { DunlinVec3 } from "./native/layouts.js";
import type { Point, Vec3 } from "./types.js";

export interface Codec<In, Out = In, Type extends string = string> {
  /** Its type in C, as native/layouts.ts spells it. */
  type: Type;
  size: number;
  /** `name` is for the message if the value is refused. */
  write(view: DataView, at: number, value: In, name: string): void;
  read(view: DataView, at: number): Out;
}

export const f32: Codec<number, number, "f32"> = {
  type: "f32",
  size: Float32Array.BYTES_PER_ELEMENT,
  write: (view, at, value, name) => view.setFloat32(at, float(value, name), true),
  read: (view, at) => view.getFloat32(at, true),
};

export const f64: Codec<number, number, "f64"> = {
  type: "f64",
  size: Float64Array.BYTES_PER_ELEMENT,
  write: (view, at, value, name) => view.setFloat64(at, float(value, name), true),
  read: (view, at) => view.getFloat64(at, true),
};

export const u16: Codec<number, number, "u16"> = {
  type: "u16",
  size: Uint16Array.BYTES_PER_ELEMENT,
  write(view, at, value, name) {
    if (whole(value, name) >= 2 ** 16) refuse(name, "at most 65535", value);
    view.setUint16(at, value, true);
  },
  read: (view, at) => view.getUint16(at, true),
};

export const u32: Codec<number, number, "u32"> = {
  type: "u32",
  size: Uint32Array.BYTES_PER_ELEMENT,
  write: (view, at, value, name) => view.setUint32(at, whole(value, name), true),
  read: (view, at) => view.getUint32(at, true),
};

export const u64: Codec<number | bigint, bigint, "u64"> = {
  type: "u64",
  size: BigUint64Array.BYTES_PER_ELEMENT,
  write: (view, at, value, name) => view.setBigUint64(at, wide(value, name), true),
  read: (view, at) => view.getBigUint64(at, true),
};

const { x, y, z } = DunlinVec3.fields;
const AXES = [x.offset, y.offset, z.offset];

export const vec3: Codec<Point, Vec3, "DunlinVec3"> = {
  type: DunlinVec3.type,
  size: DunlinVec3.size,
  write(view, at, value, name) {
    if (value?.length !== 2 && value?.length !== 3) refuse(name, "an array of 2 or 3 numbers", value);
    for (let axis = 0; axis < value.length; axis++) f32.write(view, at + AXES[axis], value[axis], name);
  },
  read: (view, at) => [
    f32.read(view, at + x.offset),
    f32.read(view, at + y.offset),
    f32.read(view, at + z.offset),
  ],
};

function adapt<In, Out, RawIn, RawOut, Type extends string>(
  raw: Codec<RawIn, RawOut, Type>,
  toRaw: (value: In, name: string) => RawIn,
  fromRaw: (value: RawOut) => Out,
): Codec<In, Out, Type> {
  return {
    ...raw,
    write: (view, at, value, name) => raw.write(view, at, toRaw(value, name), name),
    read: (view, at) => fromRaw(raw.read(view, at)),
  };
}

export const flag = adapt(u32, bit, Boolean);
export const id = adapt(u64, handle, BigInt);
export const idOrNull = adapt(u64, handle, (value) => value || null);

/** For a cost, where C takes 0 for "left out". Here it goes as a number so small that it is refused. */
export const nonzero = adapt(f32, (value: number) => (value === 0 ? 1e-30 : value), Number);

export function choice<Name extends string>(names: readonly Name[]): Codec<Name, Name, "u32"> {
  return adapt(
    u32,
    (value: Name, name) => oneOf(names, value, name),
    (index) => names[index],
  );
}

/** An array within a struct. Fewer items may be written. */
export function array<In, Out, Type extends string>(
  item: Codec<In, Out, Type>,
  { length }: { length: number },
): Codec<readonly In[], Out[], `${Type}[]`> {
  return {
    type: `${item.type}[]`,
    size: length * item.size,
    write(view, at, values, name) {
      if (values.length > length) refuse(`the length of ${name}`, `at most ${length}`, values.length);
      for (const [nth, value] of values.entries()) item.write(view, at + nth * item.size, value, name);
    },
    read: (view, at) => decodeAll(item, view, at, length),
  };
}

/** Text within a struct, which is only ever read. */
export function chars({ length }: { length: number }): Codec<never, string, "char[]"> {
  return { type: "char[]", size: length, write: leftOut, read: (view, at) => decodeText(view, at, length) };
}

function leftOut(_view: DataView, _at: number, value: never, name: string): never {
  return refuse(name, "left out", value);
}

export function encode<In>(codec: Codec<In, unknown>, value: NoInfer<In>, name: string): Uint8Array {
  const bytes = new Uint8Array(codec.size);
  codec.write(new DataView(bytes.buffer), 0, value, name);
  return bytes;
}

/** The two arguments that C takes for an array: its items and their count. */
export function encodeAll<In>(codec: Codec<In, unknown>, values: ArrayLike<NoInfer<In>>, name: string) {
  const items = list(values, name);
  const view = new DataView(new ArrayBuffer(codec.size * items.length));
  for (const [nth, item] of items.entries()) codec.write(view, nth * codec.size, item, `${name}[${nth}]`);
  return [new Uint8Array(view.buffer), items.length] as const;
}

/** The same for vectors that are given as three numbers each. */
export function encodeVertices(coordinates: ArrayLike<number>, name: string) {
  const [bytes, length] = encodeAll(f32, coordinates, name);
  if (length % 3 !== 0) refuse(`the length of ${name}`, "a multiple of 3", length);
  return [bytes, length / 3] as const;
}

export function decodeAll<Out>(codec: Codec<never, Out>, view: DataView, at: number, length: number): Out[] {
  return Array.from({ length }, (_, nth) => codec.read(view, at + nth * codec.size));
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function encodeText(text: string, name: string): Uint8Array {
  if (typeof text !== "string" || text.includes("\0")) refuse(name, "a string with no NUL in it", text);
  return encoder.encode(`${text}\0`);
}

/** Reads as far as the closing zero. */
export function decodeText(view: DataView, at: number, capacity = view.byteLength - at): string {
  const bytes = new Uint8Array(view.buffer, at, capacity);
  const end = bytes.indexOf(0);
  return decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
}
