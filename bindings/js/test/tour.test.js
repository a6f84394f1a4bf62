// Uses each part of the engine as a game would. The last test fails if that missed a function of the C library.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock, test } from "node:test";
import { FOUND_LINK, Ground, simulationVersion, World } from "dunlin-js";
import { Engine } from "../dist/engine.js";
import { assertNear, assertRefused, galleryScene, run, yard } from "./support.js";

const invoke = mock.method(Engine.prototype, "invoke");

test("a world describes itself", () => {
  const world = World.fromScene(
    "seed = 5\ntick_rate = 30\nduration = 2\n[world]\nsize = [8, 6]\nedges = 'wrap'\n[kinds.a]\n[[agents]]\nkind = 'a'\ncount = 3",
  );
  world.stepScene();
  assert.deepEqual(world.info(), {
    space: "2d",
    edges: "wrap",
    agentCount: 3,
    kindCount: 1,
    size: [8, 6, 0],
    ticks: 1,
    seed: 5n,
    sceneTicks: 60,
    tickRate: 30,
  });
  world.setSeed(2n ** 64n - 1n);
  assert.equal(world.info().seed, 2n ** 64n - 1n);
  assert.deepEqual(world.warnings(), []);
  assert.ok(simulationVersion() >= 1);
  world.dispose();
});

test("an agent's properties can be set and read", () => {
  const world = yard();
  const agent = world.agents.spawn("stone", { position: [1, 2], velocity: [0, 1], tag: 7 });
  assert.deepEqual([agent.position, agent.heading, agent.tag], [[1, 2, 0], [0, 1, 0], 7n]);
  const edits = {
    position: [3, 4, 0],
    velocity: [1, 0, 0],
    heading: [-1, 0, 0],
    kind: "walker",
    name: "Zoë",
    tag: 2n ** 63n,
  };
  Object.assign(agent, edits);
  for (const [key, value] of Object.entries(edits)) assert.deepEqual(agent[key], value);
  assert.equal(world.agents.named("Zoë").id, agent.id);
  assert.equal(world.agents.named("nobody"), null);
  for (const goal of [
    [5, 6, 0],
    world.agents.spawn("stone").id,
    { nearest: "stone" },
    "noticed",
    "feared",
    null,
  ]) {
    agent.goal = goal;
    assert.deepEqual(agent.goal, goal);
  }
});

test("the game can drive, slow and stop an agent", () => {
  const world = yard();
  const agent = world.agents.spawn("walker", { position: [5, 5], goal: [35, 5], maxSpeed: 0 });
  run(world, 5);
  assertNear(agent.position, [5, 5]);
  agent.setMaxSpeed(1);
  run(world, 30);
  assertNear(agent.velocity, [1, 0], 0.05);
  agent.setMaxSpeed(null);
  agent.drive([0, 2]);
  run(world, 1);
  assert.deepEqual([agent.isDriven, agent.velocity], [true, [0, 2, 0]]);
  agent.release();
  run(world, 30);
  assertNear(agent.velocity, [5, 0], 0.1);
});

test("bulk data agrees with each agent, and can be written back", () => {
  const world = new World({ space: "3d", size: [30, 30, 30], edges: "walls" });
  world.kinds.define({ a: {}, b: { behaviors: [{ type: "arrive" }] } });
  world.agents.spawn("a").remove();
  const crowd = world.agents.spawnMany("a", 20, { area: { min: [5, 5, 5], max: [9, 9, 9] }, speed: 1 });
  const still = world.agents.spawn("b", { position: [1, 2, 3], goal: [1, 2, 3] });
  run(world, 3);
  assert.equal(still.status, "arrived");
  assertNear(still.up, [0, 1, 0]);
  const motions = world.agents.read();
  assert.equal(motions.count, 21);
  for (let nth = 0; nth < motions.count; nth++) {
    const agent = world.agents.get(motions.id(nth));
    const vectors = ["position", "velocity", "heading"].flatMap((field) =>
      [0, 1, 2].map((axis) => motions[field](nth, axis)),
    );
    assert.deepEqual(vectors, [...agent.position, ...agent.velocity, ...agent.heading]);
    assert.deepEqual(vectors, [...motions.data.subarray(12 * nth + 2, 12 * nth + 11)]);
    assert.deepEqual(
      [world.kinds.list()[motions.kind(nth)].name, motions.status(nth), motions.index(nth)],
      [agent.kind, agent.status, agent.index],
    );
  }
  world.agents.write({
    ids: BigUint64Array.of(crowd[0], still.id),
    positions: Float32Array.of(1, 1, 1, 7, 8, 9),
    velocities: Float64Array.of(0, 0, 0, 0.25, 0.5, 1),
  });
  assert.deepEqual([...still.position, ...still.velocity], [7, 8, 9, 0.25, 0.5, 1]);
});

test("a step comes in halves, and explains itself", () => {
  const world = yard();
  const agent = world.agents.spawn("walker", { position: [5, 5], goal: [35, 5] });
  // The first step finds its route.
  run(world, 1);
  world.plan(0.1);
  assert.deepEqual(agent.position, [5, 5, 0]);
  assert.ok(agent.force[0] > 0);
  world.advance(0.1);
  assertNear(agent.position, [5 + 0.1 * agent.velocity[0], 5]);
  run(world, 1);
  assertNear(agent.explain()[0].force, agent.force);
  const arrow = agent.shapes().find((shape) => shape.role === "force");
  assert.deepEqual([arrow.figure, arrow.behavior, arrow.points.length], ["arrow", "navigate", 2]);
});

test("obstacles stop casts and sight", () => {
  const world = yard();
  const { obstacles } = world;
  const ray = [
    [2, 10],
    [38, 10],
  ];
  const rock = obstacles.add({ shape: "ball", center: [10, 10], radius: 2 });
  assert.deepEqual(obstacles.cast(...ray), {
    obstacle: rock,
    distance: 6,
    position: [8, 10, 0],
    normal: [-1, 0, 0],
  });
  assert.deepEqual(world.levelShapes(), [
    { figure: "ball", role: "solid", awareness: "idle", points: [[10, 10, 0]], radius: 2, behavior: null },
  ]);
  for (const shape of [
    { shape: "box", min: [20, 5], max: [22, 15] },
    {
      shape: "polygon",
      points: [
        [20, 5],
        [25, 10],
        [20, 15],
      ],
    },
    { shape: "plane", point: [20, 0], normal: [-1, 0] },
    {
      shape: "wall",
      points: [
        [20, 5],
        [20, 15],
      ],
    },
  ]) {
    obstacles.update(rock, shape);
    assertNear(obstacles.cast(...ray, 1).distance, 17, 0.01);
  }
  obstacles.move(rock, [5, 0]);
  assertNear(obstacles.cast(...ray).distance, 23);
  assert.equal(world.hasLineOfSight(...ray), false);
  obstacles.setBlocks(rock, "movement");
  assert.equal(world.hasLineOfSight(...ray), true);
  obstacles.remove(rock);
  assert.equal(obstacles.cast(...ray), null);
  assertRefused(() => obstacles.remove(rock), "stale");
});

test("routes heed areas and links", () => {
  const world = yard();
  const { navigation } = world;
  const find = (kind) => navigation.findRoute(kind, [5, 20], [35, 20]);
  navigation.setPlanningBudget(5000);
  const pond = navigation.addArea({
    shape: "box",
    min: [15, 10],
    max: [25, 30],
    costs: { walker: Infinity },
  });
  assert.deepEqual(find("stone"), {
    points: [
      [5, 20, 0],
      [35, 20, 0],
    ],
    length: 30,
    reachesGoal: true,
    goalOffset: 0,
    goalIndex: 0,
  });
  assert.ok(find("walker").length > 35);
  navigation.removeArea(pond);
  assert.equal(find("walker").length, 30);

  world.obstacles.add({ shape: "box", min: [19, 0], max: [21, 40] });
  const link = navigation.addLink({ from: [17, 20], to: [23, 20], oneWay: true, crossing: "manual" });
  const agent = world.agents.spawn("walker", { position: [5, 20], goal: [35, 20] });
  run(world, 2);
  assertNear(agent.route().length, 30, 0.5);
  assert.ok(navigation.meshShapes("walker").some((shape) => shape.role === "mesh"));
  assert.deepEqual([agent.isUrgent, navigation.waitingRoutes], [false, 0]);
  agent.isUrgent = true;
  assert.equal(agent.isUrgent, true);
  assert.deepEqual(run(world, 100), [{ type: "link", agent: agent.id, link, position: [23, 20, 0] }]);
  assert.equal(agent.status, "crossing");
  agent.finishLink();
  assert.deepEqual(run(world, 150), [{ type: "arrived", agent: agent.id }]);
  navigation.removeLink(link);
  assert.equal(find("walker").reachesGoal, false);
});

test("a large mesh has tiles", () => {
  const world = new World();
  world.kinds.define({ walker: { behaviors: [{ type: "navigate" }] } });
  for (let x = 0; x < 1000; x += 5) world.obstacles.add({ shape: "circle", center: [x, 0], radius: 1 });
  world.agents.spawn("walker", { position: [0, 5], goal: [0, -5] });
  run(world, 3);
  assert.equal(world.navigation.meshTileShapes("walker")[0].role, "mesh_tile");
});

test("an open world shifts its origin", () => {
  const world = new World();
  world.kinds.define({ stone: {} });
  const stone = world.agents.spawn("stone", { position: [4100, 7] });
  world.shiftOrigin([4096, 0]);
  assert.deepEqual(stone.position, [4, 7, 0]);
  assertRefused(() => world.shiftOrigin([2e9, 0]), "invalid");
});

test("agents walk on ground", () => {
  const world = new World({ space: "3d" });
  world.navigation.setGround({
    vertices: new Float32Array([0, 0, 0, 0, 0, 6, 12, 3, 6, 12, 3, 0]),
    indices: [0, 1, 2, 0, 2, 3],
    radius: 0.5,
    slope: 30,
  });
  world.kinds.define({ hiker: { behaviors: [{ type: "navigate" }] } });
  const goal = world.navigation.nearestGround([10, 2.6, 3]);
  const hiker = world.agents.spawn("hiker", { position: [2, 0.5, 3], goal });
  run(world, 200);
  assertNear(hiker.position, [10, 2.5, 3], 0.3);
});

test("a group takes its formation", () => {
  const world = yard();
  const pair = world.agents.spawnMany("walker", 2, { area: { min: [2, 2], max: [8, 8] } });
  for (const [formation, axis] of [
    ["line", 1],
    [
      [
        [0.5, 0],
        [-0.5, 0],
      ],
      0,
    ],
  ]) {
    world.agents.order(pair, { goal: [20, 20], facing: [1, 0], spacing: 4, formation });
    assert.equal(run(world, 300).filter(({ type }) => type === "formed").length, 2);
    assertNear(Array.from(pair, (id) => world.agents.get(id).position[axis]).sort(), [18, 22], 0.3);
  }
  assert.equal(world.agents.get(pair[0]).goal, "station");
});

test("a guard hears, sees and can be asked", () => {
  const world = yard();
  world.kinds.define({ guard: { view: { range: 10, angle: 90 }, watch: { for: "stone" } } });
  const guard = world.agents.spawn("guard", { position: [10, 10], heading: [1, 0] });
  const thief = world.agents.spawn("stone", { position: [5, 10] });
  world.makeNoise([8, 8], 10);
  assert.deepEqual(run(world, 1), [{ type: "heard", agent: guard.id, other: null, position: [8, 8, 0] }]);
  assert.equal(guard.canSee(thief.id), false);
  thief.position = [15, 10];
  assert.deepEqual(run(world, 10), [{ type: "noticed", agent: guard.id, other: thief.id }]);
  assert.deepEqual(guard.seen(), [thief.id]);
  assert.deepEqual(guard.perception(), {
    awareness: "alert",
    target: thief.id,
    isAfraid: false,
    inSight: true,
    lastPosition: [15, 10, 0],
    lastVelocity: [0, 0, 0],
    age: 0,
    suspicion: 1,
  });

  const center = [10, 10];
  assert.deepEqual(world.agents.find({ center, radius: 0 }), [guard.id]);
  assert.deepEqual(world.agents.find({ center, heading: [0, 1], angle: 0 }), [guard.id]);
  assert.deepEqual(world.agents.find({ center, kind: "stone" }), [thief.id]);
  assert.equal(world.agents.nearest({ center, except: guard.id }), thief.id);
  assert.equal(world.agents.nearest({ center, except: guard.id, heading: [-1, 0], angle: 90 }), null);
});

test("waypoints and hits carry their details", () => {
  const world = yard();
  world.kinds.define({
    patrol: {
      behaviors: [
        {
          type: "follow_path",
          points: [
            [2, 2],
            [8, 2],
            [8, 8],
          ],
        },
      ],
    },
    missile: { maxSpeed: 9, behaviors: [{ type: "intercept", target: "stone" }] },
  });
  const [, , stone] = [
    ["patrol", 2],
    ["missile", 20],
    ["stone", 30],
  ].map(([kind, at]) => world.agents.spawn(kind, { position: [at, at] }));
  const events = run(world, 100);
  assert.ok(events.some((event) => event.type === "waypoint" && event.waypoint === 1));
  const hit = events.find((event) => event.type === "hit");
  assert.equal(hit.other, stone.id);
  assertNear([...hit.position, hit.time], [30, 30, 0, 0], 1);
});

test("hexagons have centers, tolls and movement points", () => {
  const world = new World({ space: "tiles", size: [5, 5], moves: "hex" });
  world.kinds.define({ orc: {} });
  const orc = world.agents.spawn("orc", { position: [2, 2] });
  assert.equal(world.tiles.center([2, 1])[0], 2.5);
  assert.deepEqual(world.tiles.at([2.2, 1]), [2, 1, 0]);
  assert.equal(orc.reachable(1).length, 7);
  assert.equal(world.navigation.findRoute("orc", [2, 2], [1, 1]).length, 1);
  assert.equal(world.tiles.prepareRoutes(), true);
  world.tiles.setToll([2, 2], [3, 2], null);
  assert.deepEqual([world.tiles.toll([2, 2], [3, 2]), world.tiles.toll([3, 2], [2, 2])], [null, 0]);
  assert.equal(world.tiles.prepareRoutes(), false);
  assert.equal(orc.routeWithin([3, 2], 2).length, 3);
});

test("tiles can be edited, seen and walked", () => {
  const world = new World({ space: "tiles", size: [7, 1], moves: "four" });
  world.kinds.define({ orc: { behaviors: [{ type: "chase" }] } });
  const orc = world.agents.spawn("orc", { position: [0, 0], goal: [2, 0] });
  world.tiles.set([3, 0], { cost: 0 });
  assert.deepEqual(world.tiles.get([3, 0]), { agent: null, cost: 0, isOpaque: true });
  assert.deepEqual(
    world.tiles
      .fieldOfView([0, 0], 9)
      .map(([x]) => x)
      .sort(),
    [0, 1, 2, 3],
  );
  assert.deepEqual(orc.nextTile(), [1, 0, 0]);
  world.step(1);
  assert.deepEqual(world.tiles.get([1, 0]), { agent: orc.id, cost: 1, isOpaque: false });
  assert.equal(world.agents.nearest({ center: [6, 0] }), orc.id);
  orc.goal = [5, 0];
  assert.deepEqual(run(world, 3), [{ type: "unreachable", agent: orc.id }]);
  assertRefused(() => world.obstacles.cast([0, 0], [1, 0]), "unsupported");
});

test("a size needs edges, and moves need tiles", () => {
  assertRefused(() => new World({ size: [9, 9] }), "invalid", /edges/);
  assertRefused(() => new World({ moves: "four" }), "invalid", /tiles/);
});

test("a ball may be called what scenes call it", () => {
  for (const [space, shape, other] of [
    ["2d", "circle", "sphere"],
    ["3d", "sphere", "circle"],
  ]) {
    const [world, round] = [new World({ space }), { center: [5, 0], radius: 1 }];
    world.obstacles.add({ shape, ...round });
    assertNear(world.obstacles.cast([0, 0], [9, 0]).distance, 4, 0.01);
    assertRefused(() => world.obstacles.add({ shape: other, ...round }), "invalid", /or ball/);
  }
});

test("a slope of 0 allows level ground only", () => {
  const { navigation } = new World({ space: "3d" });
  const ramp = { vertices: [0, 0, 0, 0, 0, 9, 9, 1, 9, 9, 1, 0], indices: [0, 1, 2, 0, 2, 3], radius: 0.5 };
  navigation.setGround(ramp);
  assertRefused(() => navigation.setGround({ ...ramp, slope: 0 }), "invalid", /no place/);
});

test("snapshots and saved states repeat a run", () => {
  const [world, twin] = [galleryScene("flock"), galleryScene("flock")];
  const finish = (which) => {
    run(which, 10);
    return which.checksum();
  };
  const start = finish(world);
  const [snapshot, saved] = [world.snapshot(), world.save()];
  const end = finish(world);
  assert.notEqual(end, start);
  world.restore(snapshot);
  twin.load(saved);
  assert.deepEqual([finish(world), finish(twin)], [end, end]);
  assertRefused(() => twin.load(saved.subarray(0, 50)), "bad_save");
  snapshot.dispose();
});

/** A floor at a height of 2, with an agent on it, beside one at 0. */
function cliff() {
  const world = new World({ space: "3d" });
  const ground = new Ground({ radius: 0.5, drop: 3, gravity: 10 });
  const square = { vertices: [0, 0, 0, 0, 0, 8, 8, 0, 8, 8, 0, 0], indices: [0, 1, 2, 0, 2, 3] };
  const field = { heights: new Float32Array(4), columns: 2, spacing: [8, 8], materials: [7] };
  ground.setPieces([
    { type: "triangles", piece: 1, ...square, position: [0, 2, 0] },
    { type: "heightmap", piece: 2, ...field, position: [8, 0, 0] },
  ]);
  world.navigation.setGround(ground);
  ground.dispose();
  assertRefused(() => world.navigation.setGround(ground), "disposed");
  world.kinds.define({ walker: { behaviors: [{ type: "navigate" }] } });
  return [world, world.agents.spawn("walker", { position: [4, 2, 4] })];
}

test("pieces of ground carry agents and drop them", () => {
  const [world, rider] = cliff();
  const ground = world.navigation.copyGround();
  ground.setPieces([{ type: "move", piece: 1, position: [0, 3, 0] }]);
  assertNear(rider.position, [4, 2, 4], 0.01);
  world.navigation.setGround(ground);
  assertNear(rider.position, [4, 3, 4], 0.01);

  rider.throw([0, 4, 0]);
  assert.deepEqual(run(world, 1), [{ type: "fell", agent: rider.id }]);
  assert.equal(rider.status, "falling");
  assertNear(run(world, 30).find(({ type }) => type === "landed").speed, 4, 0.6);

  ground.setPieces([{ type: "remove", piece: 1 }]);
  world.navigation.setGround(ground);
  assert.deepEqual(run(world, 30), [
    { type: "fell", agent: rider.id },
    { type: "adrift", agent: rider.id },
  ]);
  assertRefused(() => ground.setPieces([{ type: "move", piece: 1 }]), "invalid", /no piece 1/);
  assertRefused(() => ground.setPieces([{ type: "move", piece: 2, heights: [] }]), "invalid", /heights/);
  assertRefused(() => ground.setPieces([{ type: "remove" }]), "invalid", /piece/);
});

test("saved ground keeps its drops and materials", () => {
  const [world, walker] = cliff();
  const saved = world.navigation.copyGround().save();
  assertRefused(() => Ground.load(saved.subarray(0, -1)), "bad_save", /baked ground/);
  world.navigation.setGround(Ground.load(saved));
  assert.equal(walker.link(), null);
  walker.goal = [13, 0, 4];
  for (let tick = 0; tick < 200 && walker.status !== "crossing"; tick++) world.step(0.05);
  assert.equal(walker.link().link, FOUND_LINK);
  assert.ok(walker.link().exit[0] > 8);
  world.navigation.addArea({ shape: "material", material: 7, cost: Infinity });
  assert.equal(world.navigation.navmesh("walker").nearest([13, 0, 4], 1), null);
});

test("a navmesh answers questions about places", () => {
  const world = yard();
  world.obstacles.add({ shape: "turned_box", center: [10, 20], size: [44, 4], angle: 90 });
  const navmesh = world.navigation.navmesh("walker");
  assertNear(navmesh.nearest([9, 5], 2), [7.5, 5], 0.05);
  assert.equal(navmesh.nearest([9, 5], 1), null);
  assertRefused(() => navmesh.nearest([9, 5]), "invalid", /within/);
  assert.ok(navmesh.randomPlace([2, 5], 100, 7)[0] < 8);
  assert.notDeepEqual(navmesh.randomPlace([2, 5], 100, 7), navmesh.randomPlace([2, 5], 100, 8n));
  assertNear(navmesh.ray([2, 5], [18, 5]).distance, 5.5, 0.05);
  assertNear(navmesh.nearestEdge([2, 5], 3).normal, [1, 0]);
  assertNear(navmesh.slide([6, 5], [4, 2]), [7.5, 7], 0.05);
  const beyond = [13, 5];
  assert.equal(navmesh.routeToAny([7, 5], [beyond, [1, 1]]).goalIndex, 1);
  assert.equal(navmesh.routeToAny([7, 5], [beyond]), null);
  assertNear(world.navigation.findRoute("walker", [2, 5], [9, 5]).goalOffset, 1.5, 0.05);

  const link = world.navigation.addLink({
    from: [7, 5],
    to: beyond,
    crossing: "arc",
    width: 2,
    closed: true,
  });
  const { crossing, width, closed, cost } = world.navigation.getLink(link);
  assert.deepEqual([crossing, width, closed, cost], ["arc", 2, true, 1]);
  assert.equal(navmesh.hasLink(link), false);
  world.navigation.setLinkOpen(link, true);
  assert.equal(navmesh.hasLink(link), true);
});

test("capsules and prisms stop rays", () => {
  const { obstacles } = new World({ space: "3d" });
  const outline = [
    [9, 1],
    [9, 9],
    [12, 0, 5],
  ];
  obstacles.add({ shape: "capsule", from: [5, 1, 5], to: [5, 3, 5], radius: 1 });
  obstacles.add({ shape: "prism", points: outline, bottom: 6, top: 8 });
  assertNear(obstacles.cast([1, 2, 5], [19, 2, 5]).distance, 3);
  assertNear(obstacles.cast([1, 7, 5], [19, 7, 5]).distance, 8);
  assert.equal(obstacles.cast([1, 5, 5], [19, 5, 5]), null);
  assertRefused(() => obstacles.add({ shape: "prism", points: outline, top: 8 }), "invalid", /bottom/);
});

test("poses say what motions do", () => {
  const world = new World({ size: [20, 20], edges: "walls" });
  world.kinds.define({ rock: {}, moth: { behaviors: [{ type: "wander" }] } });
  world.agents.spawnMany("moth", 9);
  world.step(0.1);
  const listed = (all) =>
    Array.from({ length: all.count }, (_, nth) => [
      all.index(nth),
      all.position(nth, 1),
      all.heading(nth, 0),
      all.kind(nth),
      all.status(nth),
    ]);
  assert.deepEqual(listed(world.agents.poses()), listed(world.agents.read()));
  assert.equal(world.agents.poses().count, 9);
  world.dispose();
});

test("goals and queries choose by team", () => {
  for (const [space, type] of [
    ["2d", "arrive"],
    ["3d", "arrive"],
    ["tiles", "chase"],
  ]) {
    const world = new World({ space, size: [20, 10, 10], edges: "walls" });
    world.kinds.define({ stone: {}, hound: { behaviors: [{ type }] } });
    const friend = world.agents.spawn("stone", { position: [6, 5, 5], team: 1 });
    const enemy = world.agents.spawn("stone", { position: [16, 5, 5] });
    const hunter = world.agents.spawn("hound", { position: [9, 5, 5], team: 1, holds: true, goal: "enemy" });
    enemy.team = 255;
    run(world, 3);
    assert.deepEqual([enemy.team, hunter.holds, hunter.goal, hunter.position[0]], [255, true, "enemy", 9]);
    hunter.holds = false;
    run(world, 60);
    assert.ok(hunter.position[0] > 13);
    hunter.setGoalAmong({ side: "friends", kinds: ["stone"] });
    run(world, 80);
    assert.ok(hunter.position[0] < 9);
    const find = (among) => world.agents.find({ center: [0, 0], among });
    assert.deepEqual(find({ side: "enemies_of", team: 1 }), [enemy.id]);
    assert.deepEqual(find({ team: 1, kinds: ["stone"] }), [friend.id]);
    assertRefused(() => find({ kinds: Array(9).fill("stone") }), "invalid", /at most 8/);
    assertRefused(() => find({ teem: 1 }), "invalid", /teem/);
    assertRefused(() => find({ team: 256 }), "invalid", /255/);
  }
});

test("an archer stops in range, and faces as it is told", () => {
  const world = yard();
  world.kinds.define({ archer: { maxSpeed: 4, behaviors: [{ type: "navigate", target: "enemy" }] } });
  world.agents.spawn("stone", { position: [18, 5], team: 2 });
  const archer = world.agents.spawn("archer", { position: [2, 5], team: 1 });
  Object.assign(archer, { range: [2, 6], facing: [0, 3] });
  run(world, 20);
  assertNear(archer.desiredVelocity, [4, 0], 0.2);
  run(world, 120);
  assertNear(archer.position, [12.5, 5], 1.6);
  assertNear(archer.heading, [0, 1], 0.05);
  assert.deepEqual(
    [archer.range, archer.facing],
    [
      [2, 6],
      [0, 1, 0],
    ],
  );
  Object.assign(archer, { range: null, facing: null });
  assert.deepEqual([archer.range, archer.facing], [null, null]);
});

test("a scout passes its waypoints and a gate, and goes up to a building", () => {
  const world = World.fromScene(`
    world = { size = [20, 10], edges = "walls" }
    kinds = { stone = {}, scout = { touch = "enemy", behaviors = [{ type = "navigate" }] } }
    agents = [{ kind = "scout", name = "Ada", team = "red", position = [2, 5] },
              { kind = "stone", name = "Bo", team = "blue", position = [12, 8] }]
    obstacles = [{ shape = "box", name = "gate", min = [9, 0], max = [10, 10] },
                 { shape = "box", name = "keep", min = [15, 3], max = [18, 7] }]`);
  const [ada, bo] = ["Ada", "Bo"].map((name) => world.agents.named(name));
  world.obstacles.setOpenTo(world.obstacles.named("gate"), [{ team: world.teamNamed("red") }]);
  ada.setWaypoints([
    [4, 8],
    [12, 8],
  ]);
  ada.addWaypoint([12, 5]);
  assert.deepEqual(ada.waypoints(), [
    [4, 8, 0],
    [12, 8, 0],
    [12, 5, 0],
  ]);
  const events = run(world, 200);
  assert.deepEqual(
    events.find(({ type }) => type === "touched"),
    { type: "touched", agent: ada.id, other: bo.id },
  );
  assert.deepEqual(events.flatMap(({ waypoint }) => waypoint ?? []).slice(0, 2), [0, 1]);
  const goal = { obstacle: world.obstacles.named("keep") };
  ada.goal = goal;
  run(world, 100);
  assert.deepEqual([ada.goal, ada.status, world.teamNamed("green")], [goal, "arrived", null]);
  assertNear(ada.position, [14.5, 5], 1);
});

test("a blast strikes once, however many it strikes", () => {
  const thrown = [0, 5000].map((more) => {
    const world = new World();
    world.kinds.define({ stone: { response: 0.25 } });
    const friend = world.agents.spawn("stone", { position: [-1, 0], team: 1 });
    const first = world.agents.spawn("stone", { position: [1, 0], team: 2 });
    world.agents.spawnMany("stone", more, { position: [0, -1], team: 2 });
    assert.equal(world.agents.blast([0, 0], 3, 10, { team: 2 }).length, more + 1);
    friend.impulse([0, 12]);
    run(world, 20);
    assertNear(friend.position, [-1, 3], 0.7);
    return first.position[0];
  });
  assert.ok(thrown[0] > 2 && thrown[0] === thrown[1]);
});

test("probes hit bodies, and fill an earlier result again", () => {
  const world = new World();
  world.kinds.define({ ogre: { radius: 1 } });
  const [by, friend, enemy] = [0, 4, 12].map(
    (x) => world.agents.spawn("ogre", { position: [x, 0], team: x < 8 ? 1 : 2 }).id,
  );
  const pillar = world.obstacles.add({ shape: "circle", center: [8, 0], radius: 1 });
  const ray = { shape: "ray", from: [0, 0], to: [20, 0], by, among: "enemies", maxHits: 2 };
  const hits = world.probe([
    { shape: "sweep", from: [0, 0], to: [20, 0], radius: 0.5, by },
    ray,
    { shape: "ball", center: [12, 2], radius: 1.5 },
    { shape: "turned_box", center: [2, 0], size: [3, 1], angle: 90 },
    { shape: "cone", apex: [2, 0], heading: [1, 0], range: 2, angle: 30 },
  ]);
  const column = (read) => Array.from({ length: hits.count }, (_, nth) => hits[read](nth));
  assert.deepEqual(column("probe"), [0, 1, 1, 2, 4]);
  assert.deepEqual(column("agent"), [friend, null, enemy, enemy, friend]);
  assert.deepEqual(column("isBehindWall"), [false, false, true, false, false]);
  assertNear([hits.distance(0), hits.position(0, 0), hits.normal(0, 0)], [2.5, 2.5, -1], 0.01);
  assert.equal(world.probe([ray, ray], hits), hits);
  assert.deepEqual(column("obstacle"), [pillar, null, pillar, null]);
  assertRefused(() => hits.agent(4), "invalid", /count/);
  assertRefused(() => world.probe([{ ...ray, radius: 1 }]), "invalid", /radius/);
  assertRefused(() => world.probe([{ ...ray, shape: "sweep" }]), "invalid", /radius/);
  assert.equal(world.probe([]).count, 0);
});

test("a wall hides from fog, and gives cover", () => {
  const world = yard();
  world.kinds.define({ scout: { view: { range: 12 } } });
  world.obstacles.add({ shape: "box", min: [9, 3], max: [10, 7] });
  world.agents.spawn("scout", { position: [5, 5], team: 1 });
  const fog = world.createFog([0, 0], [20, 10], 1);
  world.reveal(1, fog);
  const cells = fog.read();
  assert.deepEqual([fog.columns, fog.rows, cells[5 * 20 + 7], cells[5 * 20 + 12]], [20, 10, 1, 0]);
  assert.ok(fog.isVisible([7, 5]) && !fog.isVisible([12, 5]));
  world.reveal(2, fog);
  assert.ok(fog.read(cells) === cells && !cells.includes(1));
  fog.dispose();
  assertRefused(() => world.reveal(1, fog), "disposed");
  assert.ok(!world.hasLineOfSight([5, 5], world.navigation.findCover("scout", [8, 1], [5, 5], 10)));
  assert.equal(world.navigation.findCover("scout", [2, 2], [5, 5], 1), null);
});

test("a gate on tiles stops only enemies", () => {
  const world = new World({ space: "tiles", size: [20, 10] });
  world.kinds.define({ stone: {} });
  world.tiles.setOpenTo([9, 5], [{ team: 1 }]);
  assert.deepEqual(world.tiles.gates(), [[9, 5, 0]]);
  const friend = world.agents.spawn("stone", { position: [9, 3], team: 1 });
  const enemy = world.agents.spawn("stone", { position: [6, 5], team: 2 });
  enemy.impulse([5, 0]);
  friend.impulse([0, 5]);
  assert.deepEqual([enemy.position[0], friend.position[1]], [8, 8]);
});

test("resting agents sleep, and a focus is that of a scene", () => {
  const meadow = `kinds = { stone = {}, hen.behaviors = [{ type = 'wander' }] }
    agents = [{ kind = 'stone', position = [0, 0] }, { kind = 'hen', position = [40, 0] }]`;
  const worlds = ["", "", "focus = { points = [[3, 4]], distance = 10 }"].map((focus) =>
    World.fromScene(`${meadow}\n${focus}`),
  );
  worlds[1].setFocus([[3, 4]], 10);
  for (let tick = 0; tick < 60; tick++) for (const world of worlds) world.stepScene();
  const [plain, byCall, byText] = worlds.map((world) => world.checksum());
  assert.ok(byCall === byText && byCall !== plain);
  assert.equal(worlds[0].sleepers, 1);
  assert.throws(() => worlds[0].setFocus([], 10, 2), /interval/);
  for (const world of worlds) world.dispose();
});

test("a call of a megabyte outgrows the room for arguments, and arrives whole", () => {
  const world = World.fromScene(`# ${"x".repeat(1 << 20)}\nseed = 7`);
  assert.equal(world.info().seed, 7n);
  world.dispose();
});

test("a scene is given its level and a behavior, and another is added later", () => {
  const back = {
    name: "back",
    steer: (batch) => batch.push(0, batch.cast([2.5, 0.5], [0, 0.5]).normal),
  };
  const text = `world.map = "hall.txt"
    kinds.a.behaviors = [{ type = "back" }]
    agents = [{ kind = "a", name = "Ada", position = [2.5, 0.5], team = "red" }]`;
  const world = World.fromScene(text, "scene", { files: { "hall.txt": "#...." }, behaviors: [back] });
  world.kinds.defineBehavior({ ...back, name: "later" });
  world.step(0.1);
  assert.ok(world.agents.named("Ada").velocity[0] > 0);
  assert.deepEqual([world.teamName(1), world.teamName(2)], ["red", null]);
});

test("a large body has a footprint, and empty ground has no room", () => {
  const world = new World({ space: "tiles", size: [9, 9] });
  world.kinds.define({ ogre: { size: 2 } });
  assert.equal(
    world.agents
      .spawn("ogre", { position: [3, 4] })
      .footprint()
      .join(" "),
    "3,4,0 4,4,0 3,5,0 4,5,0",
  );
  assertRefused(() => new Ground({ radius: 0.5 }).checkRoom(), "invalid");
});

test("every function of the C library was called, but those for files and threads", () => {
  const called = new Set(invoke.mock.calls.map((call) => call.arguments[0]));
  const library = new WebAssembly.Module(readFileSync(new URL("../dist/dunlin.wasm", import.meta.url)));
  const exported = WebAssembly.Module.exports(library).flatMap(
    ({ name }) => /^dunlin_(.*)/.exec(name)?.[1] ?? [],
  );
  assert.deepEqual(exported.filter((name) => !called.has(name)).sort(), [
    "baked_ground_set_threads",
    "loader_set_baking_threads",
    "world_from_file",
    "world_set_threads",
  ]);
});
