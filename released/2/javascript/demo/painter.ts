import type { DebugShape, KindInfo, Motions, Vec3 } from "../index.js";
import { type Box, type Camera, corners } from "./camera.js";
import { drawMarker } from "./markers.js";

const STYLES: Partial<Record<DebugShape["role"], { line?: string; fill?: string }>> = {
  solid: { line: "#8b98a9", fill: "#46505e" },
  glass: { line: "#79c0ff", fill: "#79c0ff22" },
  smoke: { fill: "#c9d1d933" },
  ground: { line: "#8b98a944", fill: "#6e7f9633" },
  area: { line: "#b0885055", fill: "#b0885033" },
  link: { line: "#d2a8ff" },
  view: { fill: "#f0e44222" },
  force: { line: "#ffffffcc" },
  blocked_feeler: { line: "#ff7b72" },
  path: { line: "#3ecf9a99" },
  coarse_path: { line: "#3ecf9a44" },
};
const PLAIN = { line: "#8b98a988", fill: undefined };

/** The faces of a box, as indices into its corners. The first is all of a flat one. */
const FACES = [
  [0, 1, 3, 2],
  [0, 1, 5, 4],
  [0, 2, 6, 4],
  [1, 3, 7, 5],
  [4, 5, 7, 6],
  [2, 3, 7, 6],
];

const AXES = [0, 1, 2];

/** In CSS pixels, so that small bodies still show their shape. */
const LEAST_MARKER = 4.5;

/** Draws one frame. */
export class Painter {
  constructor(
    readonly pen: CanvasRenderingContext2D,
    readonly camera: Camera,
  ) {
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.lineWidth = devicePixelRatio;
    for (const face of this.#faces(camera.frame)) {
      this.#paint(this.#outline(face), { line: "#30363d", fill: camera.is3d ? undefined : "#161b22" });
    }
  }

  shape({ figure, role, points, radius }: DebugShape): void {
    const style = STYLES[role] ?? PLAIN;
    if (figure === "box") {
      for (const face of this.#faces(points as Box)) this.#paint(this.#outline(face), style);
    } else if (figure === "ball") {
      this.#paint(this.#circle(points[0], radius * this.camera.scale), style);
    } else if (figure === "triangle") {
      this.#paint(this.#outline(points), style);
    } else {
      const line = style.line ?? style.fill;
      this.#paint(this.#outline(points), { line });
      if (figure === "arrow") this.#paint(this.#circle(points[1], 2 * devicePixelRatio), { fill: line });
    }
  }

  /** `shift` takes a position to the middle of its tile. */
  agents(motions: Motions, looks: KindInfo[], shift: number): void {
    for (let nth = 0; nth < motions.count; nth++) {
      const { color, radius } = looks[motions.kind(nth)];
      const pixel = this.camera.project(AXES.map((axis) => motions.position(nth, axis) + shift) as Vec3);
      const [across, down] = this.camera.direction(AXES.map((axis) => motions.heading(nth, axis)) as Vec3);
      const size = Math.max(radius * this.camera.scale, LEAST_MARKER * devicePixelRatio);
      drawMarker(this.pen, motions.kind(nth), color, pixel, Math.atan2(down, across), size);
    }
  }

  target(point: Vec3): void {
    this.#paint(this.#circle(point, 10 * devicePixelRatio), { line: "#ffffff" });
  }

  #faces(box: Box): Vec3[][] {
    const all = corners(box);
    return FACES.slice(0, this.camera.is3d ? FACES.length : 1).map((face) => face.map((nth) => all[nth]));
  }

  #outline(points: Vec3[]): Path2D {
    const path = new Path2D();
    for (const point of points) path.lineTo(...this.camera.project(point));
    if (points.length > 2) path.closePath();
    return path;
  }

  #circle(center: Vec3, pixels: number): Path2D {
    const path = new Path2D();
    path.arc(...this.camera.project(center), pixels, 0, 2 * Math.PI);
    return path;
  }

  #paint(path: Path2D, { line, fill }: { line?: string; fill?: string }): void {
    if (fill) {
      this.pen.fillStyle = fill;
      this.pen.fill(path);
    }
    if (line) {
      this.pen.strokeStyle = line;
      this.pen.stroke(path);
    }
  }
}
