// Makes the pointer the target of a gallery scene, which was written without one.

import type { Agent, Goal, Vec3, World } from "../index.js";
import { everyone } from "./everyone.js";

export interface Pointer {
  /** Tells the visitor what pointing does. */
  hint: string;
  /** Called before each tick while the pointer is over the scene. */
  aim(point: Vec3): void;
  /** Gives the scene back to itself. */
  leave(): void;
}

/** If the scene is about one agent that others chase, flee or watch for, the pointer leads that one. */
export function pointerFor(world: World, sceneText: string): Pointer {
  for (const [, name] of sceneText.matchAll(/\b(?:target|for) = "(\w+)"/g)) {
    const members = everyone(world).filter((agent) => agent.kind === name);
    const star = members.length === 1 ? members[0] : world.agents.named(name);
    if (star) return leadOne(world, star, name);
  }
  return callAll(world, sceneText);
}

function leadOne(world: World, star: Agent, name: string): Pointer {
  const { kind, isDriven, velocity } = star;
  const { space, size, tickRate } = world.info();
  const topSpeed = Math.max(size[0] / 4, 10);
  const nextCorner = (goal: number[]) => world.navigation.findRoute(kind, star.position, goal)?.points[1];
  const toward = (point: Vec3) => star.position.map((part, axis) => point[axis] - part);
  return {
    hint: `Point at the scene to lead “${name}”, whom the others heed.`,
    aim(point) {
      if (space === "tiles") {
        const next = nextCorner(point.map(Math.floor));
        star.drive(next ? toward(next).map(Math.sign) : [0, 0]);
      } else {
        const next = (space === "2d" && nextCorner(point)) || point;
        const speed = Math.min(topSpeed, 6 * Math.hypot(...toward(point)));
        const way = toward(next);
        // It must not overshoot a corner in one tick.
        const rate = Math.min(tickRate, speed / (Math.hypot(...way) || 1));
        star.drive(way.map((part) => part * rate));
      }
    },
    leave: () => (isDriven ? star.drive(velocity) : star.release()),
  };
}

/** Behaviors that go somewhere lose their own target, and so take the agent's goal. A scene with none gets one. */
function aimedAtGoals(sceneText: string, onTiles: boolean): string {
  const goer = /(type = "(?:seek|arrive|navigate|chase)"[^}]*?)(?:, target = (?:\[.*?\]|".*?")|(?= \}))/g;
  if (goer.test(sceneText)) return sceneText.replace(goer, "$1");
  return sceneText.replace(
    /^behaviors = \[/gm,
    `$& { type = "${onTiles ? "chase" : "seek"}", weight = 1.5 },`,
  );
}

function callAll(world: World, sceneText: string): Pointer {
  const onTiles = world.info().space === "tiles";
  const onGround = world.levelShapes().some((shape) => shape.role === "ground");
  const agents = everyone(world);
  let ownGoals: (Goal | "station" | "other")[] | undefined;
  let last: Vec3 | undefined;
  return {
    hint: "Point at the scene to call its agents.",
    aim(point) {
      if (!ownGoals) {
        ownGoals = agents.map((agent) => agent.goal);
        world.kinds.define(aimedAtGoals(sceneText, onTiles));
      }
      // A new goal asks for a new route.
      if (last?.every((part, axis) => part === point[axis])) return;
      last = point;
      const goal = onGround ? world.navigation.nearestGround(point) : onTiles ? point.map(Math.floor) : point;
      for (const agent of agents) agent.goal = goal;
    },
    leave() {
      if (!ownGoals) return;
      world.kinds.define(sceneText);
      for (const [nth, goal] of ownGoals.entries())
        agents[nth].goal = goal === "station" || goal === "other" ? null : goal;
      ownGoals = last = undefined;
    },
  };
}
