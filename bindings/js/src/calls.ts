// The arguments of the C library's functions, so that the compiler checks each call of one.

import type { Exports } from "./native/exports.js";

/** Memory for a call to write to. It has its `address` from that call until the next. */
export class Room {
  address = 0;
  constructor(readonly byteLength: number) {}
}

/** Bytes are copied into the engine's memory for the call. */
export type Pointer = Uint8Array | Room;

export type Argument = number | bigint | Pointer;

export type FunctionName = keyof Exports;

/** The name of a function, and its arguments but for the `First` and `Last`, which are passed for you. */
export type Call<First extends Argument[], Last extends Argument[]> = {
  [Name in FunctionName]: Parameters<Exports<Pointer>[Name]> extends [...First, ...infer Given, ...Last]
    ? [name: Name, ...args: Given]
    : never;
}[FunctionName];

/** A call whose first argument is the address of a world, a snapshot, ground or fog. */
export type CallOn<Last extends Argument[] = []> = Call<[number], Last>;

/** How a function that fills a list ends. */
export type List = [items: Pointer, capacity: number, count: Pointer];
