// The page: lights, the camera, the pointer and the loop of frames.

import { init } from "dunlin-js";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Crowd } from "./crowd.js";
import { makeLevel } from "./level.js";

/** A pointer that has moved further than this many pixels is dragging the camera. */
const CLICK_SLACK = 4;

const canvas = document.getElementById("stage") as HTMLCanvasElement;
const status = document.getElementById("status") as HTMLElement;

function lights(): THREE.Light[] {
  const sun = new THREE.DirectionalLight("white", 2);
  sun.position.set(-15, 30, 20);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.normalBias = 0.08;
  Object.assign(sun.shadow.camera, { left: -30, right: 30, top: 30, bottom: -30 });
  return [sun, new THREE.HemisphereLight("white", "#334", 1.2)];
}

function onClick(camera: THREE.Camera, level: THREE.Object3D, act: (point: THREE.Vector3) => void): void {
  const pressed = new THREE.Vector2();
  canvas.onpointerdown = ({ offsetX, offsetY }) => pressed.set(offsetX, offsetY);
  canvas.onclick = ({ offsetX: x, offsetY: y }) => {
    if (Math.hypot(x - pressed.x, y - pressed.y) > CLICK_SLACK) return;
    const ray = new THREE.Raycaster();
    const onScreen = new THREE.Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight);
    ray.setFromCamera(onScreen, camera);
    const [hit] = ray.intersectObject(level);
    if (hit) act(hit.point);
  };
}

async function main(): Promise<void> {
  await init();
  const level = makeLevel();
  const crowd = new Crowd(level);
  const scene = new THREE.Scene().add(level, crowd.mesh, ...lights());
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
  renderer.shadowMap.enabled = true;
  const camera = new THREE.PerspectiveCamera(45);
  camera.position.set(0, 32, 40);
  new OrbitControls(camera, canvas).maxPolarAngle = 0.48 * Math.PI;

  const resize = () => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.updateProjectionMatrix();
  };
  window.onresize = resize;
  resize();
  onClick(camera, level, (point) => crowd.sendTo(point));
  crowd.sendTo(new THREE.Vector3(-13, 4, -9));

  const timer = new THREE.Timer();
  renderer.setAnimationLoop(() => {
    status.textContent = crowd.advance(timer.update().getDelta());
    renderer.render(scene, camera);
  });
}

main().catch((error) => {
  status.textContent = `${error}`;
  throw error;
});
