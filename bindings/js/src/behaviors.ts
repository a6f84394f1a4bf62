// The behaviors of scene files, with keys in camel case. docs/scenes.md gives their defaults.

import type { Awareness, Point } from "./types.js";

/** A point, an agent's name, a kind's name for its nearest member, `"noticed"` or `"feared"`. */
type Target = Point | string;

interface Blended<Type extends string> {
  /** What the agent does. */
  type: Type;
  /** Its strength against others of the same priority. */
  weight?: number;
  /** A whole number. Lower priorities cannot work against higher ones. */
  priority?: number;
  /** The states of the agent's watch in which it acts. */
  when?: Awareness | readonly Awareness[];
}

interface Steered<Type extends string> extends Blended<Type> {
  /** The speed that it asks for. The default is the agent's top speed. */
  speed?: number;
}

interface Aimed {
  /** What it aims at. The default is the agent's own goal. */
  target?: Target;
}

interface Social {
  /** The kinds that count as neighbors. The default is the agent's own. */
  of?: string | readonly string[];
}

interface Ranged {
  /** The distance beyond which it does not care. */
  radius?: number;
}

interface Distant {
  /** How far it stays from the target. */
  distance?: number;
}

interface Path {
  /** The waypoints, which may be a level's named points, or the name of a level's polyline. */
  points: string | readonly (Point | string)[];
  /** How it goes from one to another. */
  mode?: "once" | "loop" | "ping_pong" | "network";
  /** The roads of a network, as pairs of indices into `points`. */
  roads?: readonly (readonly [number, number])[];
}

interface FollowPath extends Steered<"follow_path">, Path {
  /** That of its corridor. */
  width?: number;
}

interface Pursue extends Steered<"pursue">, Aimed {
  /** The most seconds by which it leads the target. */
  maxLead?: number;
}

interface Wander extends Steered<"wander"> {
  /** Degrees a second. */
  turnRate?: number;
  /** The seconds that a whim lasts. */
  period?: number;
}

interface AvoidObstacles extends Blended<"avoid_obstacles"> {
  /** The room that it keeps beside its body. */
  margin?: number;
  /** The least length of its feelers. */
  range?: number;
}

interface Contain extends Steered<"contain"> {
  /** The least corner of a box to stay in. The default is the world. */
  min?: Point;
  /** The greatest corner of that box. */
  max?: Point;
  /** Or the center of a ball to stay in. */
  center?: Point;
  /** That of the ball. */
  radius?: number;
}

interface Hide extends Steered<"hide">, Aimed, Ranged {
  /** How far it looks for cover. */
  range?: number;
}

interface OffsetPursuit extends Steered<"offset_pursuit">, Aimed {
  /** Its station, with x ahead of the target. */
  offset?: Point;
}

interface Interpose extends Steered<"interpose">, Aimed {
  /** What it shields the target from. */
  threat: Target;
  /** How much of the way to the threat it stands. */
  share?: number;
}

interface Queue extends Steered<"queue">, Social {
  /** The room between bodies. */
  gap?: number;
}

interface MatchVelocity extends Steered<"match_velocity">, Aimed {
  /** A fixed one, in place of a target's. */
  velocity?: Point;
}

interface FollowField extends Steered<"follow_field"> {
  /** The least corner of the field. */
  min: Point;
  /** Its greatest corner. */
  max: Point;
  /** How many vectors lie along each axis. */
  counts: readonly number[];
  /** The velocities, with x counting fastest. */
  vectors: readonly Point[];
}

interface TileChase extends Blended<"chase" | "evade">, Aimed, Ranged {
  /** Coordinate by coordinate, along a line, or by default knowing the map. */
  style?: "basic" | "line" | "path";
}

/** What an agent does in a 2D or 3D world. */
export type Behavior =
  | (Steered<"seek" | "intercept"> & Aimed)
  | (Blended<"face"> & Aimed)
  | (Steered<"flee" | "evade"> & Aimed & Ranged)
  | (Steered<"arrive" | "navigate"> & Aimed & Distant)
  | (Steered<"follow_leader"> & Aimed & Distant & Social)
  | (Steered<"separation"> & Social & Ranged)
  | (Steered<"alignment" | "cohesion"> & Social)
  | AvoidObstacles
  | Contain
  | FollowField
  | FollowPath
  | Hide
  | Interpose
  | MatchVelocity
  | OffsetPursuit
  | Pursue
  | Queue
  | Wander;

/** What an agent does on tiles. */
export type TileBehavior =
  | TileChase
  | (Blended<"follow_path"> & Path)
  | Blended<"wander">
  | (Blended<"separation"> & Social & Ranged)
  | (Blended<"alignment" | "cohesion"> & Social);
