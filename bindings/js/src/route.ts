import { f32, flag, sized, vec3 } from "./codec.js";
import { type Argument, Room } from "./engine.js";
import type { Resource } from "./resource.js";
import type { Vec3 } from "./types.js";

/** A way through the level. */
export interface Route {
  /** Its corners, from its start. */
  points: Vec3[];
  /** From its first point to its last. */
  length: number;
  /** False if it only leads as near as it can, or on tiles through a wall. */
  reachesGoal: boolean;
}

const summary = sized({ length: f32, reachesGoal: flag });

/** @internal */
export function readRoute(world: Resource, name: string, ...args: Argument[]): Route | null {
  const room = new Room(summary.size);
  const points = world.list(vec3, name, ...args, room);
  return points.length > 0 ? { points, ...summary.read(world.engine.view, room.address) } : null;
}
