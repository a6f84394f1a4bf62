import { handle } from "./check.js";
import { choice, u64, vec3 } from "./codec.js";
import { refuse } from "./error.js";
import { findKind } from "./kinds.js";
import { DunlinTarget } from "./native/layouts.js";
import { TARGET } from "./native/names.js";
import type { Resource } from "./resource.js";
import { struct } from "./struct.js";
import type { AgentId, Point } from "./types.js";

/**
 * What an agent's behaviors aim at when they name no target: a point, an agent, the nearest of a kind, the
 * place where it last sensed one that it watches for or fears, its nearest enemy or friend, the edge of an
 * obstacle, or nothing.
 */
export type Goal =
  | Point
  | AgentId
  | { nearest: string }
  | "noticed"
  | "feared"
  | "enemy"
  | "friend"
  | { obstacle: bigint }
  | null;

/** @internal */
export const target = struct(DunlinTarget, { type: choice(TARGET), point: vec3, id: u64 });

/** @internal */
export function toTarget(world: Resource, goal: Goal): Parameters<typeof target.write>[2] {
  if (goal === null) return { type: "none" };
  if (goal === "noticed" || goal === "feared" || goal === "enemy" || goal === "friend") return { type: goal };
  if (typeof goal === "bigint") return { type: "agent", id: goal };
  if (typeof goal !== "object")
    refuse(
      "goal",
      'a point, a handle, { nearest }, { obstacle }, "noticed", "feared", "enemy", "friend" or null',
      goal,
    );
  if ("obstacle" in goal) return { type: "obstacle", id: handle(goal.obstacle, "obstacle") };
  return "nearest" in goal
    ? { type: "nearest", id: findKind(world, goal.nearest) }
    : { type: "point", point: goal };
}

/** @internal */
export function fromTarget(
  world: Resource,
  { type, point, id }: ReturnType<typeof target.read>,
): Goal | "station" | "other" {
  switch (type) {
    case "none":
      return null;
    case "point":
      return point;
    case "agent":
      return id;
    case "nearest":
      return { nearest: world.text("kind_name", Number(id)) };
    case "obstacle":
      return { obstacle: id };
    default:
      return type;
  }
}
