import { type Vec3, World } from "../index.js";
import { everyone } from "./everyone.js";

type Pixel = [x: number, y: number];

/** Its least and its greatest corner. */
export type Box = [Vec3, Vec3];

// 3D is seen from above and a little aside, with no perspective.
const TURN = 0.45;
const TILT = 0.65;
const MARGIN = 0.94;

/** Bit n of a corner's index says whether it is at the far end of axis n. */
export function corners([min, max]: Box): Vec3[] {
  return Array.from(
    { length: 8 },
    (_, bits) => min.map((low, axis) => ((bits >> axis) & 1 ? max[axis] : low)) as Vec3,
  );
}

/** The world's own box, or else one round all that happens in a trial run. */
export function frameOf(sceneText: string): Box {
  const world = World.fromScene(sceneText);
  try {
    const { size, sceneTicks } = world.info();
    if (size[0] > 0) return [[0, 0, 0], size];
    const points = world.levelShapes().flatMap((shape) => shape.points);
    for (let tick = 0; tick < sceneTicks; tick++) {
      if (tick % 20 === 0) points.push(...everyone(world).map((agent) => agent.position));
      world.stepScene();
    }
    const extreme = (pick: (one: number, other: number) => number, pad: number) =>
      [0, 1, 2].map(
        (axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]) + pad,
      ) as Vec3;
    return [extreme(Math.min, -1), extreme(Math.max, 1)];
  } finally {
    world.dispose();
  }
}

/** Fits a box of the world into a canvas. */
export class Camera {
  /** Pixels to a length. */
  readonly scale: number;
  readonly #origin: Pixel;

  constructor(
    readonly frame: Box,
    readonly is3d: boolean,
    width: number,
    height: number,
  ) {
    const seen = corners(frame).map((corner) => this.direction(corner));
    const [left, top] = [0, 1].map((axis) => Math.min(...seen.map((point) => point[axis])));
    const [right, bottom] = [0, 1].map((axis) => Math.max(...seen.map((point) => point[axis])));
    this.scale = MARGIN * Math.min(width / (right - left), height / (bottom - top));
    this.#origin = [(width - this.scale * (left + right)) / 2, (height - this.scale * (top + bottom)) / 2];
  }

  /** How a vector looks on the screen, in lengths. */
  direction([x, y, z]: Vec3): Pixel {
    if (!this.is3d) return [x, y];
    const near = x * Math.sin(TURN) + z * Math.cos(TURN);
    return [x * Math.cos(TURN) - z * Math.sin(TURN), near * Math.sin(TILT) - y * Math.cos(TILT)];
  }

  project(point: Vec3): Pixel {
    const [x, y] = this.direction(point);
    return [this.#origin[0] + this.scale * x, this.#origin[1] + this.scale * y];
  }

  /** The point of the frame that is under a pixel. In 3D it is at half the frame's height. */
  unproject(pixel: Pixel): Vec3 {
    const [min, max] = this.frame;
    const [across, down] = pixel.map((part, axis) => (part - this.#origin[axis]) / this.scale);
    const height = (min[1] + max[1]) / 2;
    const near = (down + height * Math.cos(TILT)) / Math.sin(TILT);
    const point = this.is3d
      ? [
          across * Math.cos(TURN) + near * Math.sin(TURN),
          height,
          near * Math.cos(TURN) - across * Math.sin(TURN),
        ]
      : [across, down, 0];
    return point.map((part, axis) => Math.max(min[axis], Math.min(part, max[axis] - 0.01))) as Vec3;
  }
}
