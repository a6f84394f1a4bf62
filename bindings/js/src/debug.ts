import { choice, f32, shortName, struct, vec3 } from "./codec.js";
import type { Argument } from "./engine.js";
import { AWARENESS, FIGURE, ROLE } from "./names.js";
import type { Resource } from "./resource.js";
import type { Awareness, Vec3 } from "./types.js";

/** One thing to draw. In these, tile (x, y) is the square from (x, y) to (x + 1, y + 1). */
export interface DebugShape {
  /** Its form. Later releases may add more. */
  figure: (typeof FIGURE)[number];
  /** What it stands for, to choose a color by. Later releases may add more. */
  role: (typeof ROLE)[number];
  /** For a view or a last known place, the agent's state. */
  awareness: Awareness;
  /** A line's ends, an arrow's tail and head, a ball's center, a box's least and greatest corner, or a triangle's corners. */
  points: Vec3[];
  /** That of a ball. */
  radius: number;
  /** The behavior that drew it, if any did. */
  behavior: string | null;
}

const POINT_COUNTS = { line: 2, arrow: 2, ball: 1, box: 2, triangle: 3 };

const debugShape = struct({
  figure: choice(FIGURE),
  role: choice(ROLE),
  awareness: choice(AWARENESS),
  first: vec3,
  second: vec3,
  third: vec3,
  radius: f32,
  behavior: shortName,
});

/** @internal */
export function readShapes(world: Resource, name: string, ...args: Argument[]): DebugShape[] {
  return world.list(debugShape, name, ...args).map(({ first, second, third, behavior, ...shape }) => ({
    ...shape,
    points: [first, second, third].slice(0, POINT_COUNTS[shape.figure]),
    behavior: behavior || null,
  }));
}
