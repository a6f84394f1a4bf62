import type { CallOn, List, Pointer } from "./calls.js";
import { type Codec, decodeAll, decodeText } from "./codec.js";
import type { Engine } from "./engine.js";
import { DunlinError } from "./error.js";

const forgotten = new FinalizationRegistry<() => void>((destroy) => destroy());

/** Made apart from the resource, so that the registry does not keep that alive. */
function destroyer(engine: Engine, sort: Resource["sort"], address: number): () => void {
  return () => {
    if (!engine.isBroken) engine.invoke(`${sort}_destroy`, address);
  };
}

/** Owns a world, a snapshot, ground or fog in the engine, and passes it as the first argument of calls. */
export class Resource {
  readonly #address: number;
  #destroy: (() => void) | undefined;

  constructor(
    readonly engine: Engine,
    readonly sort: "world" | "snapshot" | "baked_ground" | "fog",
    address: number,
  ) {
    this.#address = address;
    this.#destroy = destroyer(engine, sort, address);
    forgotten.register(this, this.#destroy, this);
  }

  get address(): number {
    if (!this.#destroy) throw new DunlinError("disposed", `this ${this.#name} was disposed of`);
    return this.#address;
  }

  get #name(): string {
    return this.sort.replace("_", " ");
  }

  /** Its address would mean something else in another engine's memory. */
  addressIn(engine: Engine): number {
    if (engine !== this.engine) throw new DunlinError("stale", `this ${this.#name} was lost with its engine`);
    return this.address;
  }

  dispose(): void {
    forgotten.unregister(this);
    this.#destroy?.();
    this.#destroy = undefined;
  }

  call(...[name, ...args]: CallOn): void {
    this.engine.call(name, this.address, ...args);
  }

  get<Out>(codec: Codec<never, Out>, ...[name, ...args]: CallOn<[Pointer]>): Out {
    return this.engine.get(codec, name, this.address, ...args);
  }

  fill(itemSize: number, ...[name, ...args]: CallOn<List>): { address: number; count: number } {
    return this.engine.fill(itemSize, name, this.address, ...args);
  }

  list<Out>(codec: Codec<never, Out>, ...call: CallOn<List>): Out[] {
    const { address, count } = this.fill(codec.size, ...call);
    return decodeAll(codec, this.engine.view, address, count);
  }

  bytes(...call: CallOn<List>): Uint8Array {
    const { address, count } = this.fill(1, ...call);
    return new Uint8Array(this.engine.view.buffer, address, count).slice();
  }

  text(...call: CallOn<List>): string {
    const { address, count } = this.fill(1, ...call);
    return decodeText(this.engine.view, address, count);
  }
}
