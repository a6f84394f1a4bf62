import { init, trianglesFromThree, World } from "dunlin-js";
import { BoxGeometry, Mesh, Scene } from "three";

const floor = new Mesh(new BoxGeometry(20, 1, 20)).translateY(-0.5);
const wall = new Mesh(new BoxGeometry(1, 3, 14)).translateY(1.5);
const body = new Mesh(new BoxGeometry(0.6, 1.8, 0.6).translate(0, 0.9, 0));
const scene = new Scene().add(floor, wall, body);

await init();
const world = new World({ space: "3d" });
const triangles = trianglesFromThree(scene, (mesh) => mesh !== body);
world.navigation.setGround({ ...triangles, radius: 0.4, height: 1.8 });
world.kinds.define({ guard: { radius: 0.4, maxSpeed: 3, behaviors: [{ type: "navigate" }] } });
const guard = world.agents.spawn("guard", { position: [-5, 0, 0], goal: [5, 0, 0] });

let farthest = 0;
for (let frame = 0; frame < 60 * 10; frame++) {
  world.step(1 / 60);
  body.position.fromArray(guard.position);
  farthest = Math.max(farthest, Math.abs(body.position.z));
}
console.log(`${guard.status} at x = ${Math.round(body.position.x)}, by way of z = ${Math.floor(farthest)}`);
