// The build that has only 3D worlds, and reads no level files.

import type { Source } from "./compile.js";
import { initFrom } from "./init.js";

export * from "./api.js";

/**
 * Loads the engine for 3D worlds. Await it before making one. Later calls do nothing, unless it has failed.
 *
 * @param source `dunlin-3d.wasm` or the place of it, if it is not beside this module.
 */
export async function init(source?: Source): Promise<void> {
  // index.ts says why it is spelled so.
  return initFrom(source ?? new URL("dunlin-js/../dunlin-3d.wasm", import.meta.url));
}
