import { IMPORTS } from "./callbacks.js";
import { compile, type Source } from "./compile.js";
import { Engine } from "./engine.js";
import { DunlinError } from "./error.js";

let engine: Engine | undefined;
let loading: Promise<void> | undefined;

/** Where a source is, if a message can say that. A bundler may have made a URL of the whole file. */
function placeOf(source: Source): string {
  const place = typeof source === "string" || source instanceof URL ? `${source}` : (source as Response).url;
  return place && !place.startsWith("data:") ? ` from ${place}` : "";
}

async function load(source: Source): Promise<void> {
  try {
    const module = await compile(source);
    engine = new Engine(await WebAssembly.instantiate(module, IMPORTS));
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : cause;
    throw new DunlinError("failed", `cannot load the engine${placeOf(source)}: ${why}`, { cause });
  }
}

/** @internal The `init` of all builds, which share one engine. */
export async function initFrom(source: Source): Promise<void> {
  if (engine && !engine.isBroken) return;
  loading ??= load(source).finally(() => {
    loading = undefined;
  });
  return loading;
}

/** @internal */
export function loadedEngine(): Engine {
  if (!engine) throw new DunlinError("failed", "the engine is not loaded: await init() first");
  return engine;
}

/** Builds with the same number give the same bits for the same calls, on every machine and in every language. */
export function simulationVersion(): number {
  return loadedEngine().invoke("simulation_version");
}
