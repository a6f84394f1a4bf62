// Kinds differ in shape as well as color, for those who cannot tell the colors apart.

const COLORS = ["#56b4e9", "#e69f00", "#3ecf9a", "#f0e442", "#cc79a7", "#ff7043"];

/** SVG paths of radius 1 that face +x: dart, drop, house, star, chevron, cross. */
const OUTLINES = [
  "M1.2 0L-1 .8L-.5 0L-1 -.8Z",
  "M1.3 0L.5 .72A.88 .88 0 1 1 .5 -.72Z",
  "M1.2 0L.6 .4V.8H-.9V-.8H.6V-.4Z",
  "M1.4 0L.3 .3L0 1.1L-.3 .3L-1 0L-.3 -.3L0 -1.1L.3 -.3Z",
  "M1.1 0L0 1H-1L.1 0L-1 -1H0Z",
  "M1.2 0L.9 .3H.3V1H-.3V.3H-1V-.3H-.3V-1H.3V-.3H.9Z",
].map((path) => new Path2D(path));

/** Draws the marker of the kind with this index. */
export function drawMarker(
  pen: CanvasRenderingContext2D,
  kind: number,
  color: string | null,
  [x, y]: number[],
  angle: number,
  radius: number,
): void {
  const [cos, sin] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  pen.setTransform(cos, sin, -sin, cos, x, y);
  pen.fillStyle = color ?? COLORS[kind % COLORS.length];
  pen.fill(OUTLINES[kind % OUTLINES.length]);
  pen.resetTransform();
}
