// WebAssembly turns any value into a number without complaint: -1 becomes 4294967295, and null 0.
// These refuse what it would change. Ranges are for the engine to judge.

import { DunlinError, refuse } from "./error.js";

export function float(value: number, name: string): number {
  return typeof value === "number" ? value : refuse(name, "a number", value);
}

export function whole(value: number, name: string): number {
  const fits = Number.isInteger(value) && value >= 0 && value < 2 ** 32;
  return fits ? value : refuse(name, "a whole number from 0 to 2^32 - 1", value);
}

export function wide(value: number | bigint, name: string): bigint {
  const exact = Number.isSafeInteger(value) ? BigInt(value) : value;
  const fits = typeof exact === "bigint" && exact === BigInt.asUintN(64, exact);
  return fits ? exact : refuse(name, "a safe integer or a bigint, from 0 to 2^64 - 1", value);
}

/** A number is refused, since it may have lost the bits that tell a stale handle from a live one. */
export function handle(value: bigint, name: string): bigint {
  return typeof value === "bigint" ? wide(value, name) : refuse(name, "a handle, which is a bigint", value);
}

export function bit(value: boolean, name: string): number {
  return typeof value === "boolean" ? Number(value) : refuse(name, "true or false", value);
}

export function oneOf<Name>(names: readonly Name[], value: Name, name: string): number {
  return names.includes(value) ? names.indexOf(value) : refuse(name, `one of ${names.join(", ")}`, value);
}

export function object<T>(value: T, name: string): T {
  return typeof value === "object" && value !== null ? value : refuse(name, "an object", value);
}

export function list<T>(value: ArrayLike<T>, name: string): T[] {
  return Number.isInteger(object(value, name).length) ? Array.from(value) : refuse(name, "an array", value);
}

/** Catches a misspelled option, which would otherwise take its default in silence. */
export function onlyKeys(options: object, known: readonly string[], name: string): void {
  const unknown = Object.keys(object(options, name)).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new DunlinError("invalid", `${name} has no option \`${unknown}\``);
}
