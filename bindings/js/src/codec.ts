// How values lie in the engine's memory, by the rules of C on wasm32.

import { bit, float, handle, list, oneOf, onlyKeys, whole, wide } from "./check.js";
import { refuse } from "./error.js";
import type { Point, Vec3 } from "./types.js";

export interface Codec<In, Out = In> {
  size: number;
  align: number;
  /** `name` is for the message if the value is refused. */
  write(view: DataView, at: number, value: In, name: string): void;
  read(view: DataView, at: number): Out;
}

export const f32: Codec<number> = {
  size: 4,
  align: 4,
  write: (view, at, value, name) => view.setFloat32(at, float(value, name), true),
  read: (view, at) => view.getFloat32(at, true),
};

export const f64: Codec<number> = {
  size: 8,
  align: 8,
  write: (view, at, value, name) => view.setFloat64(at, float(value, name), true),
  read: (view, at) => view.getFloat64(at, true),
};

export const u32: Codec<number> = {
  size: 4,
  align: 4,
  write: (view, at, value, name) => view.setUint32(at, whole(value, name), true),
  read: (view, at) => view.getUint32(at, true),
};

export const u64: Codec<number | bigint, bigint> = {
  size: 8,
  align: 8,
  write: (view, at, value, name) => view.setBigUint64(at, wide(value, name), true),
  read: (view, at) => view.getBigUint64(at, true),
};

export const vec3: Codec<Point, Vec3> = {
  size: 12,
  align: 4,
  write(view, at, value, name) {
    if (value?.length !== 2 && value?.length !== 3) refuse(name, "an array of 2 or 3 numbers", value);
    for (let axis = 0; axis < value.length; axis++) f32.write(view, at + 4 * axis, value[axis], name);
  },
  read: (view, at) => [f32.read(view, at), f32.read(view, at + 4), f32.read(view, at + 8)],
};

function adapt<In, Out, RawIn, RawOut>(
  raw: Codec<RawIn, RawOut>,
  toRaw: (value: In, name: string) => RawIn,
  fromRaw: (value: RawOut) => Out,
): Codec<In, Out> {
  return {
    ...raw,
    write: (view, at, value, name) => raw.write(view, at, toRaw(value, name), name),
    read: (view, at) => fromRaw(raw.read(view, at)),
  };
}

export const flag = adapt(u32, bit, Boolean);
export const id = adapt(u64, handle, BigInt);
export const idOrNull = adapt(u64, handle, (value) => value || null);

/** A `has_` flag and its number, with which C tells 0 from "left out". */
export const flagged: Codec<number> = {
  size: 8,
  align: 4,
  write(view, at, value, name) {
    flag.write(view, at, true, name);
    f32.write(view, at + flag.size, value, name);
  },
  read: (view, at) => f32.read(view, at + flag.size),
};

/** For a cost, where C takes 0 for "left out". Here it goes as a number so small that it is refused. */
export const nonzero = adapt(f32, (value: number) => (value === 0 ? 1e-30 : value), Number);

export function choice<Name extends string>(names: readonly Name[]): Codec<Name> {
  return adapt(
    u32,
    (value: Name, name) => oneOf(names, value, name),
    (index) => names[index],
  );
}

/** `char[24]`, which is only ever read. */
export const shortName: Codec<never, string> = {
  size: 24,
  align: 1,
  write: (_view, _at, value, name) => refuse(name, "left out", value),
  read: (view, at) => decodeText(view, at, 24),
};

type Fields = Record<string, Codec<never, unknown>>;
type Input<F extends Fields> = { [Key in keyof F]?: Parameters<F[Key]["write"]>[2] };
type Output<F extends Fields> = { [Key in keyof F]: ReturnType<F[Key]["read"]> };
type Struct<F extends Fields> = Codec<Input<F>, Output<F>>;

export const roundUp = (size: number, align: number) => Math.ceil(size / align) * align;

/** Fields that are not `required` stay zero if they are left out. */
export function struct<F extends Fields>(fields: F, required: (keyof F)[] = [], start = 0): Struct<F> {
  let end = start;
  const members = Object.entries(fields).map(([key, codec]) => {
    const offset = roundUp(end, codec.align);
    end = offset + codec.size;
    return { key, codec, offset };
  });
  const align = Math.max(...members.map(({ codec }) => codec.align));
  const keys = Object.keys(fields);
  return {
    size: roundUp(end, align),
    align,
    write(view, at, value, name) {
      onlyKeys(value, keys, name);
      for (const { key, codec, offset } of members) {
        if (value[key] === undefined && !required.includes(key)) continue;
        codec.write(view, at + offset, value[key] as never, `${name}.${key}`);
      }
    },
    read(view, at) {
      const value: Record<string, unknown> = {};
      for (const { key, codec, offset } of members) value[key] = codec.read(view, at + offset);
      return value as Output<F>;
    },
  };
}

/** A struct that begins with its own size. */
export function sized<F extends Fields>(fields: F, required: (keyof F)[] = []): Struct<F> {
  const body = struct(fields, required, u32.size);
  return {
    ...body,
    write(view, at, value, name) {
      u32.write(view, at, body.size, name);
      body.write(view, at, value, name);
    },
  };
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
