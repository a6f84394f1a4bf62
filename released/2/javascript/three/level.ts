// The level: plain three.js, which knows nothing of Dunlin. Lengths are in meters.

import {
  BoxGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
} from "three";

type Triple = [number, number, number];

const TERRACE_HEIGHT = 4;
const RAMP_RUN = 12;

function block(size: Triple, center: Triple, color: string): Mesh {
  const mesh = new Mesh(new BoxGeometry(...size), new MeshLambertMaterial({ color }));
  mesh.position.set(...center);
  return mesh;
}

/** A terrace with a ramp up to it, on the side of +x. */
function wing(): Group {
  const terrace = block([10, TERRACE_HEIGHT, 10], [13, TERRACE_HEIGHT / 2, -9], "#7d8ea3");
  const length = Math.hypot(RAMP_RUN, TERRACE_HEIGHT);
  const ramp = block([5, 0.2, length], [14, TERRACE_HEIGHT / 2 - 0.1, RAMP_RUN / 2 - 4], "#a08c6c");
  ramp.rotation.x = Math.atan2(TERRACE_HEIGHT, RAMP_RUN);
  return new Group().add(terrace, ramp);
}

function pillars(): InstancedMesh {
  const shape = new CylinderGeometry(0.6, 0.6, 3, 12);
  const mesh = new InstancedMesh(shape, new MeshLambertMaterial({ color: "#c3ccd6" }), 10);
  for (let nth = 0; nth < mesh.count; nth++) {
    mesh.setMatrixAt(nth, new Matrix4().makeTranslation(4 * (nth % 5) - 8, 1.5, nth < 5 ? 1 : 6));
  }
  return mesh;
}

/** A yard with pillars, and two terraces that a bridge joins. */
export function makeLevel(): Group {
  const yard = block([44, 1, 34], [0, -0.5, 0], "#3f5a4c");
  const bridge = block([16, 0.4, 4], [0, TERRACE_HEIGHT - 0.2, -9], "#a08c6c");
  const mirrored = wing();
  mirrored.scale.x = -1;
  const level = new Group().add(yard, bridge, wing(), mirrored, pillars());
  level.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
  return level;
}
