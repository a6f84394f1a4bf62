import { type Codec, decodeText } from "./codec.js";
import type { Argument, Engine } from "./engine.js";
import { DunlinError } from "./error.js";

const forgotten = new FinalizationRegistry<() => void>((destroy) => destroy());

/** Made apart from the resource, so that the registry does not keep that alive. */
function destroyer(engine: Engine, name: string, address: number): () => void {
  return () => {
    if (!engine.isBroken) engine.invoke(name, address);
  };
}

/** Owns a world or a snapshot in the engine, and passes it as the first argument of calls. */
export class Resource {
  readonly #address: number;
  #destroy: (() => void) | undefined;

  constructor(
    readonly engine: Engine,
    readonly sort: "world" | "snapshot",
    address: number,
  ) {
    this.#address = address;
    this.#destroy = destroyer(engine, `${sort}_destroy`, address);
    forgotten.register(this, this.#destroy, this);
  }

  get address(): number {
    if (!this.#destroy) throw new DunlinError("disposed", `this ${this.sort} was disposed of`);
    return this.#address;
  }

  dispose(): void {
    forgotten.unregister(this);
    this.#destroy?.();
    this.#destroy = undefined;
  }

  call(name: string, ...args: Argument[]): void {
    this.engine.call(name, this.address, ...args);
  }

  get<Out>(codec: Codec<never, Out>, name: string, ...args: Argument[]): Out {
    return this.engine.get(codec, name, this.address, ...args);
  }

  fill(itemSize: number, name: string, ...args: Argument[]): { address: number; count: number } {
    return this.engine.fill(itemSize, name, this.address, ...args);
  }

  list<Out>(codec: Codec<never, Out>, name: string, ...args: Argument[]): Out[] {
    const { address, count } = this.fill(codec.size, name, ...args);
    const view = this.engine.view;
    return Array.from({ length: count }, (_, nth) => codec.read(view, address + nth * codec.size));
  }

  text(name: string, ...args: Argument[]): string {
    const { address, count } = this.fill(1, name, ...args);
    return decodeText(this.engine.view, address, count);
  }
}
