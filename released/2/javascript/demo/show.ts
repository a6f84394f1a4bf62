import { type KindInfo, type Motions, type Vec3, World, type WorldInfo } from "../index.js";
import { type Box, Camera, frameOf } from "./camera.js";
import { Painter } from "./painter.js";
import { type Pointer, pointerFor } from "./pointer.js";

/** A tab that was hidden does not catch up on all that it missed. */
const LONGEST_FRAME = 0.25;
/** More would hide the scene. */
const MOST_EXPLAINED = 40;

/** One run of a scene. */
export class Show {
  readonly world: World;
  readonly kinds: KindInfo[];
  readonly pointer: Pointer;
  readonly #info: WorldInfo;
  #motions: Motions | undefined;
  #target: Vec3 | undefined;
  #dueTicks = 0;
  #idleTicks = 0;

  constructor(
    readonly text: string,
    readonly frame: Box = frameOf(text),
  ) {
    this.world = World.fromScene(text);
    this.kinds = this.world.kinds.list();
    this.pointer = pointerFor(this.world, text);
    this.#info = this.world.info();
  }

  /** It has run for its whole duration with nobody pointing at it. */
  get isOver(): boolean {
    return this.#idleTicks >= this.#info.sceneTicks;
  }

  camera({ width, height }: HTMLCanvasElement): Camera {
    return new Camera(this.frame, this.#info.space === "3d", width, height);
  }

  advance(seconds: number, target: Vec3 | undefined): void {
    if (this.#target && !target) this.pointer.leave();
    this.#target = target;
    this.#dueTicks += Math.min(seconds, LONGEST_FRAME) * this.#info.tickRate;
    for (; this.#dueTicks >= 1; this.#dueTicks--) {
      if (target) this.pointer.aim(target);
      this.#idleTicks = target ? 0 : this.#idleTicks + 1;
      this.world.stepScene();
    }
  }

  draw(pen: CanvasRenderingContext2D, withReasons: boolean): void {
    const { world } = this;
    const painter = new Painter(pen, this.camera(pen.canvas));
    const motions = world.agents.read(this.#motions);
    this.#motions = motions;
    for (const shape of world.levelShapes()) painter.shape(shape);
    if (withReasons) {
      const every = Math.ceil(motions.count / MOST_EXPLAINED);
      for (let nth = 0; nth < motions.count; nth++) {
        if (motions.index(nth) % every !== 0) continue;
        for (const shape of world.agents.get(motions.id(nth)).shapes()) painter.shape(shape);
      }
    }
    painter.agents(motions, this.kinds, this.#info.space === "tiles" ? 0.5 : 0);
    if (this.#target) painter.target(this.#target);
  }
}
