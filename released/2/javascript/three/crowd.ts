// All that Dunlin does here: ground from the level's meshes, and agents drawn as one instanced mesh.

import { type Poses, trianglesFromThree, World } from "dunlin-js";
import {
  Color,
  ConeGeometry,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  type Object3D,
  type Vector3,
} from "three";

const COUNT = 120;
const RADIUS = 0.3;
const HEIGHT = 1.5;
const TICK = 1 / 30;
/** After a longer frame the crowd falls behind the clock, and does not hold up the next frame too. */
const LONGEST_FRAME = 0.5;

export class Crowd {
  /** Add it to the scene. */
  readonly mesh: InstancedMesh;
  readonly #world = new World({ space: "3d" });
  readonly #members: BigUint64Array;
  #poses: Poses | undefined;
  /** Seconds that have passed and are not yet simulated. */
  #owed = 0;

  /** Await `init()` first. */
  constructor(level: Object3D) {
    const world = this.#world;
    world.navigation.setGround({ ...trianglesFromThree(level), radius: RADIUS, height: HEIGHT });
    world.kinds.define({
      walker: { radius: RADIUS, maxSpeed: 4, avoid: true, behaviors: [{ type: "navigate" }] },
    });
    this.#members = world.agents.spawnMany("walker", COUNT, {
      area: { min: [-20, -1, 9], max: [20, 1, 16] },
    });

    // An agent's position is at its feet. The tip leans the way that it faces.
    const lean = new Matrix4().makeShear(0, 0, 0, 0.2, 0, 0);
    const body = new ConeGeometry(RADIUS, HEIGHT, 8).translate(0, HEIGHT / 2, 0).applyMatrix4(lean);
    this.mesh = new InstancedMesh(body, new MeshLambertMaterial(), COUNT);
    // three.js would cull by where the instances were in the first frame.
    Object.assign(this.mesh, { castShadow: true, frustumCulled: false });
    for (let index = 0; index < COUNT; index++) {
      this.mesh.setColorAt(index, new Color().setHSL(0.02 + (0.1 * index) / COUNT, 1, 0.5));
    }
  }

  /** Orders everybody to stand round a point. */
  sendTo(goal: Vector3): void {
    this.#world.agents.order(this.#members, { goal: goal.toArray() });
  }

  /** Steps the world and moves the instances. Gives a line that says how the crowd is getting on. */
  advance(seconds: number): string {
    for (this.#owed += Math.min(seconds, LONGEST_FRAME); this.#owed >= TICK; this.#owed -= TICK) {
      this.#world.step(TICK);
    }
    const poses = this.#world.agents.poses(this.#poses);
    this.#poses = poses;
    const matrix = new Matrix4();
    let [arrived, upstairs] = [0, 0];
    for (let nth = 0; nth < poses.count; nth++) {
      matrix.makeRotationY(Math.atan2(poses.heading(nth, 0), poses.heading(nth, 2)));
      matrix.setPosition(poses.position(nth, 0), poses.position(nth, 1), poses.position(nth, 2));
      // The order of poses changes with each step, but an agent keeps its index, and so its color.
      this.mesh.setMatrixAt(poses.index(nth), matrix);
      arrived += Number(poses.status(nth) === "arrived");
      upstairs += Number(poses.position(nth, 1) > 1);
    }
    this.mesh.instanceMatrix.needsUpdate = true;
    return `${poses.count} agents, ${upstairs} upstairs, ${arrived} arrived`;
  }
}
