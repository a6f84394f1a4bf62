// Every behavior and setting. tsc holds these to the types, with no key left out, and kinds.test.js to the engine.

/** @import { Behavior, Kind, TileBehavior, TileKind } from "dunlin-js" */

const blend = /** @type {const} */ ({ weight: 2, priority: 1, when: ["idle", "alert"] });
const steer = { ...blend, speed: 1 };
const aim = { ...steer, target: "star" };
const path = /** @type {const} */ ({
  points: [
    [1, 1],
    [9, 1],
    [9, 9],
  ],
  mode: "network",
  roads: [
    [0, 1],
    [1, 2],
  ],
});

/** @type {Required<Behavior>[]} */
const whole = [
  { type: "seek", ...steer, target: [5, 5] },
  { type: "flee", ...aim, radius: 30 },
  { type: "arrive", ...aim, distance: 1 },
  { type: "navigate", ...aim, distance: 1, tolerance: 2, range: 5, minRange: 2 },
  { type: "escape", ...steer, target: "enemy", radius: 30 },
  { type: "pursue", ...aim, maxLead: 2 },
  { type: "evade", ...aim, radius: 30 },
  { type: "intercept", ...aim },
  { type: "wander", ...steer, turnRate: 90, period: 1 },
  { type: "avoid_obstacles", ...blend, margin: 0.2, range: 3 },
  { type: "hide", ...aim, radius: 30, range: 20 },
  { type: "follow_path", ...steer, ...path, width: 1 },
  { type: "follow_leader", ...aim, of: "other", distance: 2 },
  { type: "offset_pursuit", ...aim, offset: [-2, 1] },
  { type: "interpose", ...aim, threat: [1, 1], share: 0.3 },
  { type: "queue", ...steer, of: ["other"], gap: 0.5 },
  { type: "face", ...blend, target: "star" },
  {
    type: "follow_field",
    ...steer,
    min: [0, 0],
    max: [20, 20],
    counts: [2, 2],
    vectors: [
      [1, 0],
      [1, 0],
      [0, 1],
      [0, 1],
    ],
  },
  { type: "separation", ...steer, of: "other", radius: 2 },
  { type: "alignment", ...steer, of: "other" },
  { type: "cohesion", ...steer, of: "friend" },
];

/** @type {Behavior[]} The keys of the last four exclude each other. */
export const behaviors = [
  ...whole,
  { type: "contain", ...steer, min: [2, 2], max: [8, 8] },
  { type: "contain", ...steer, center: [5, 5], radius: 3 },
  { type: "match_velocity", ...aim },
  { type: "match_velocity", ...steer, velocity: [1, 0] },
];

/** @type {Required<TileBehavior>[]} */
export const tileBehaviors = [
  { type: "chase", ...blend, target: "star", style: "line", radius: 9 },
  { type: "chase", ...blend, target: "enemy", style: "path", radius: 9, range: 4, minRange: 2 },
  { type: "evade", ...blend, target: [3, 3], style: "basic", radius: 9 },
  { type: "follow_path", ...blend, ...path },
  { type: "wander", ...blend },
  { type: "separation", ...blend, of: "other", radius: 2 },
  { type: "alignment", ...blend, of: "other" },
  { type: "cohesion", ...blend, of: "other" },
];

/** @type {Required<NonNullable<Kind["watch"]>>} */
const watch = {
  for: { star: 2 },
  fear: ["other"],
  memory: 3,
  delay: 1,
  near: 1,
  hearing: 2,
  muffling: 0.25,
  call: 5,
  allies: "subject",
};

const anywhere = {
  maxSpeed: 2,
  view: { range: 6, angle: 180, occlusion: true },
  watch,
  behaviors: [],
  color: "tomato",
};

/** @type {Required<Pick<TileKind, "size" | "costs" | "zoneOfControl">>} */
const tactics = { size: 1, costs: [[3, 1]], zoneOfControl: 2 };

/** @type {Required<TileKind>} */
export const tileKind = { ...anywhere, ...tactics };

/** @type {Required<Pick<Kind, "flies" | "altitude">>} */
const flight = { flies: true, altitude: [2, 12] };

/** @type {Required<Pick<Kind, "turnRadius" | "reverseSpeed">>} */
const driving = { turnRadius: 3, reverseSpeed: 1 };

/** @type {Kind} */
export const flyer = { ...anywhere, ...flight };

/** @type {Kind} */
export const car = { ...anywhere, ...driving };

/** @type {Required<Omit<Kind, keyof typeof flight | keyof typeof driving | keyof typeof tactics>>} */
export const kind3d = {
  ...anywhere,
  behaviors: [],
  radius: 0.25,
  mass: 2,
  minSpeed: 0.5,
  maxForce: 9,
  response: 0.5,
  drag: 0.1,
  turnRate: 90,
  pitchLimit: 30,
  bank: 45,
  height: 1,
  climb: 0.2,
  slope: 40,
  drop: 2,
  jump: 1,
  falls: true,
  touch: "enemy",
  avoid: {
    range: 5,
    neighbors: 4,
    horizon: 1,
    headway: 0.5,
    priority: 1,
    squeeze: true,
    push: true,
    solidWhenDriven: true,
    of: "other",
  },
};

/** @type {Behavior} */
// @ts-expect-error: it has no threat.
export const incomplete = { type: "interpose", target: "star" };
