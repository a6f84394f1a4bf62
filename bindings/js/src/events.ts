import { choice, f32, id, u64, vec3 } from "./codec.js";
import { DunlinEvent } from "./native/layouts.js";
import { EVENT } from "./native/names.js";
import type { Resource } from "./resource.js";
import { struct } from "./struct.js";
import type { AgentId, Vec3 } from "./types.js";

interface Happened<Type extends string> {
  /** What happened. */
  type: Type;
  /** To whom. */
  agent: AgentId;
}

interface Waypoint extends Happened<"waypoint"> {
  /** The index of the one that it passed. */
  waypoint: number;
}

interface EnteredLink extends Happened<"link"> {
  /** The link that it entered, or `FOUND_LINK`. */
  link: bigint;
  /** Where that lets out. */
  position: Vec3;
}

interface Met extends Happened<"noticed" | "lost" | "caught"> {
  /** Whom it noticed, lost sight of, or caught. */
  other: AgentId;
}

interface Touched extends Happened<"touched"> {
  /** Whose body it met. */
  other: AgentId;
}

interface Hit extends Happened<"hit"> {
  /** Whom it intercepted. */
  other: AgentId;
  /** Where. */
  position: Vec3;
  /** Seconds into the step. */
  time: number;
}

interface Heard extends Happened<"heard"> {
  /** The ally that called, or null for a noise. */
  other: AgentId | null;
  /** The place that it heard of. */
  position: Vec3;
}

interface Fault extends Happened<"fault"> {
  /** The index of the behavior that gave a number that is not finite. */
  behavior: number;
}

interface Landed extends Happened<"landed"> {
  /** How fast it came down. */
  speed: number;
}

/** What happened to an agent in a step. Later releases may add types. */
export type WorldEvent =
  | Happened<"arrived" | "departed" | "unreachable" | "stuck" | "gave_up">
  | Waypoint
  | EnteredLink
  | Met
  | Hit
  | Heard
  | Fault
  | Happened<"fell" | "adrift">
  | Landed
  | Happened<"formed">
  | Touched;

const event = struct(DunlinEvent, {
  agent: id,
  other: id,
  detail: u64,
  position: vec3,
  time: f32,
  type: choice(EVENT),
});

/** @internal */
export function readEvents(world: Resource): WorldEvent[] {
  return world
    .list(event, "events_read")
    .map(({ type, agent, other, detail, position, time }): WorldEvent => {
      switch (type) {
        case "waypoint":
          return { type, agent, waypoint: Number(detail) };
        case "link":
          return { type, agent, link: detail, position };
        case "noticed":
        case "lost":
        case "caught":
        case "touched":
          return { type, agent, other };
        case "hit":
          return { type, agent, other, position, time };
        case "heard":
          return { type, agent, other: other || null, position };
        case "fault":
          return { type, agent, behavior: Number(detail) };
        case "landed":
          return { type, agent, speed: time };
        default:
          return { type, agent };
      }
    });
}
