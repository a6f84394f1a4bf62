import { list, onlyKeys } from "./check.js";
import { array, choice, encode, u32 } from "./codec.js";
import { refuse } from "./error.js";
import { findKind } from "./kinds.js";
import { DunlinWhom } from "./native/layouts.js";
import { SIDE } from "./native/names.js";
import type { Resource } from "./resource.js";
import { struct } from "./struct.js";

/** A choice of agents. Enemies and friends are those of whoever asks. */
export type Whom =
  | "anybody"
  | "enemies"
  | "friends"
  | {
      /** The default is `"team"` if there is a `team`, and else `"anybody"`. */
      side?: (typeof SIDE)[number];
      /** For `"team"` and `"enemies_of"`. */
      team?: number;
      /** Only those of these kinds, of which there may be 8. */
      kinds?: readonly string[];
    };

/** @internal */
export const whomDef = struct(DunlinWhom, {
  side: choice(SIDE),
  team: u32,
  kindCount: u32,
  kinds: array(u32, DunlinWhom.fields.kinds),
});

/** @internal */
export function toWhom(world: Resource, whom: Whom, name: string): Parameters<typeof whomDef.write>[2] {
  if (typeof whom === "string") return { side: whom };
  onlyKeys(whom, ["side", "team", "kinds"], name);
  const { team, side = team === undefined ? "anybody" : "team" } = whom;
  const kinds = list(whom.kinds ?? [], `${name}.kinds`).map((kind) => findKind(world, kind));
  if (whom.kinds?.length === 0) refuse(`${name}.kinds`, "one kind or more", whom.kinds);
  return { side, team, kinds, kindCount: kinds.length };
}

/** @internal */
export function encodeWhom(world: Resource, whom: Whom, name: string): Uint8Array {
  return encode(whomDef, toWhom(world, whom, name), name);
}
