// Calls into the C library. No view of its memory gets past this package, since growing detaches them all.

import { type Codec, decodeText, roundUp, u32 } from "./codec.js";
import { DunlinError } from "./error.js";
import { ERROR } from "./names.js";

/** Memory for a call to write to. It has its `address` from that call until the next. */
export class Room {
  address = 0;
  constructor(readonly byteLength: number) {}
}

/** Bytes and rooms are passed as pointers, which is also how C on wasm32 takes a struct by value. */
export type Argument = number | bigint | Uint8Array | Room;

type Exports = Record<string, (...values: (number | bigint)[]) => number>;

const ALIGNMENT = 8;
const LEAST_SCRATCH = 1 << 16;
const MOST_SCRATCH = 2 ** 31 - ALIGNMENT;

/** One instance of the WebAssembly module. Functions are named without their `dunlin_`. */
export class Engine {
  readonly #functions: Exports;
  readonly #memory: WebAssembly.Memory;
  #view: DataView;
  #scratch = { address: 0, size: 0 };
  #fault: DunlinError | undefined;

  constructor({ exports }: WebAssembly.Instance) {
    if (!exports.dunlin_alloc) throw new DunlinError("failed", "this WebAssembly module is not Dunlin");
    const named = Object.entries(exports).map(([name, value]) => [name.replace(/^dunlin_/, ""), value]);
    this.#functions = Object.fromEntries(named);
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#view = new DataView(this.#memory.buffer);
  }

  get isBroken(): boolean {
    return this.#fault !== undefined;
  }

  /** All of memory. It is good until the next call. */
  get view(): DataView {
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return this.#view;
  }

  /** Calls a function of plain numbers. */
  invoke(name: string, ...values: (number | bigint)[]): number {
    if (this.#fault) throw this.#fault;
    try {
      return this.#functions[name](...values) >>> 0;
    } catch (cause) {
      // A trap unwinds nothing, so the stack and the heap that all worlds share may be in any state.
      const message = `the engine stopped in dunlin_${name}, and its worlds are lost: call init() again`;
      this.#fault = new DunlinError("failed", message, { cause });
      throw this.#fault;
    }
  }

  /** Calls a function that returns a status. */
  call(name: string, ...args: Argument[]): void {
    const span = (arg: Argument) => (typeof arg === "object" ? roundUp(arg.byteLength, ALIGNMENT) : 0);
    let next = this.#reserve(args.reduce<number>((sum, arg) => sum + span(arg), 0));
    const values = args.map((arg) => {
      if (typeof arg !== "object") return arg;
      const address = next;
      next += span(arg);
      if (arg instanceof Room) {
        arg.address = address;
        // A struct that is filled for us must begin with its size. Elsewhere this is written over.
        if (arg.byteLength >= u32.size) this.view.setUint32(address, arg.byteLength, true);
      } else {
        new Uint8Array(this.view.buffer, address).set(arg);
      }
      return address;
    });
    const code = ERROR[this.invoke(name, ...values)] ?? "failed";
    if (code === "ok") return;
    const message = this.invoke("last_error");
    throw new DunlinError(code, decodeText(this.view, message));
  }

  /** Calls a function whose last parameter is its result. */
  get<Out>(codec: Codec<never, Out>, name: string, ...args: Argument[]): Out {
    const result = new Room(codec.size);
    this.call(name, ...args, result);
    return codec.read(this.view, result.address);
  }

  /** Calls a function that ends in `items, capacity, count`, and again if the list did not fit. */
  fill(itemSize: number, name: string, ...args: Argument[]): { address: number; count: number } {
    // Half, to leave room for the other arguments.
    let capacity = Math.floor(Math.max(this.#scratch.size, LEAST_SCRATCH) / 2 / itemSize);
    for (;;) {
      const items = new Room(capacity * itemSize);
      const count = this.get(u32, name, ...args, items, capacity);
      if (count <= capacity) return { address: items.address, count };
      capacity = count;
    }
  }

  #reserve(size: number): number {
    if (size <= this.#scratch.size) return this.#scratch.address;
    // With twice as much, a list of this size fits at the first try from now on.
    const grown = Math.max(Math.min(2 * size, MOST_SCRATCH), LEAST_SCRATCH);
    const address = size <= grown ? this.invoke("alloc", grown) : 0;
    if (address === 0) throw new DunlinError("invalid", `there is no room for a call of ${size} bytes`);
    if (this.#scratch.size > 0) this.invoke("free", this.#scratch.address, this.#scratch.size);
    this.#scratch = { address, size: grown };
    return address;
  }
}
