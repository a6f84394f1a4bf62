import { Room } from "./calls.js";
import { bit, float, handle, whole, wide } from "./check.js";
import {
  chars,
  choice,
  encode,
  encodeAll,
  encodeText,
  f32,
  flag,
  id,
  idOrNull,
  u32,
  u64,
  vec3,
} from "./codec.js";
import { type DebugShape, readShapes } from "./debug.js";
import { refuse } from "./error.js";
import { fromTarget, type Goal, target, toTarget } from "./goal.js";
import { findKind } from "./kinds.js";
import { DunlinAgent, DunlinContribution, DunlinPerception } from "./native/layouts.js";
import { AWARENESS, STATUS } from "./native/names.js";
import type { Resource } from "./resource.js";
import { type Route, readRoute } from "./route.js";
import { struct } from "./struct.js";
import { type ReachedTile, reachedTile } from "./tiles.js";
import type { AgentId, Awareness, Point, Status, Vec3 } from "./types.js";
import { encodeWhom, type Whom } from "./whom.js";

/** What an agent has in mind. */
export interface Perception {
  /** Its state. */
  awareness: Awareness;
  /** Whom it has noticed. */
  target: AgentId | null;
  /** Whether that is a threat. */
  isAfraid: boolean;
  /** Whether it sees that one now. */
  inSight: boolean;
  /** Where it last sensed something, unless it is idle. */
  lastPosition: Vec3;
  /** How that moved. */
  lastVelocity: Vec3;
  /** Seconds or turns since then. */
  age: number;
  /** From 0 to 1, at which it notices. */
  suspicion: number;
}

/** What one behavior did in the last step. */
export interface Contribution {
  /** Its type. */
  behavior: string;
  /** The change of velocity that it asked for, or null if it had no opinion. */
  change: Vec3 | null;
  /** Its part of the steering force. */
  force: Vec3;
}

const state = struct(DunlinAgent, {
  kind: u32,
  status: choice(STATUS),
  isDriven: flag,
  position: vec3,
  velocity: vec3,
  heading: vec3,
  up: vec3,
  goal: target,
  tag: u64,
  team: u32,
  holds: flag,
  isRanged: flag,
  minRange: f32,
  range: f32,
  facing: vec3,
  isUrgent: flag,
});
const perception = struct(DunlinPerception, {
  awareness: choice(AWARENESS),
  target: idOrNull,
  isAfraid: flag,
  inSight: flag,
  lastPosition: vec3,
  lastVelocity: vec3,
  age: f32,
  suspicion: f32,
});
const contribution = struct(DunlinContribution, {
  behavior: chars(DunlinContribution.fields.behavior),
  hasOpinion: flag,
  change: vec3,
  force: vec3,
});

/**
 * One agent. Each property asks the world afresh, and vectors are copies: assign a whole one to change it.
 * To draw many agents, `world.agents.read()` is far quicker.
 */
export class Agent {
  /** Its handle. Two objects are the same agent if these are equal. */
  readonly id: AgentId;
  readonly #world: Resource;

  /** @internal */
  constructor(world: Resource, agent: AgentId) {
    this.#world = world;
    this.id = agent;
  }

  get #state() {
    return this.#world.get(state, "agent_get", this.id);
  }

  #set(
    name:
      | "agent_teleport"
      | "agent_set_velocity"
      | "agent_set_heading"
      | "agent_drive"
      | "agent_throw"
      | "agent_set_facing"
      | "agent_add_waypoint"
      | "agent_impulse",
    vector: Point,
    label: string,
  ): void {
    this.#world.call(name, this.id, encode(vec3, vector, label));
  }

  /** Its center, or on ground its feet. Setting it teleports the agent. */
  get position(): Vec3 {
    return this.#state.position;
  }
  set position(position: Point) {
    this.#set("agent_teleport", position, "position");
  }

  /** Lengths a second, or its move in the last turn. A step holds it to the top speed: see `impulse`. */
  get velocity(): Vec3 {
    return this.#state.velocity;
  }
  set velocity(velocity: Point) {
    this.#set("agent_set_velocity", velocity, "velocity");
  }

  /** The way that it faces: of length 1, or on tiles a move. */
  get heading(): Vec3 {
    return this.#state.heading;
  }
  set heading(heading: Point) {
    this.#set("agent_set_heading", heading, "heading");
  }

  /**
   * What its behaviors aim at when they name no target. Two can only be read: `"station"` is its place in an
   * order, and `"other"` is one that has no name here.
   */
  get goal(): Goal | "station" | "other" {
    return fromTarget(this.#world, this.#state.goal);
  }
  set goal(goal: Goal) {
    this.#world.call("agent_set_goal", this.id, encode(target, toTarget(this.#world, goal), "goal"));
  }

  /** The name of its kind. */
  get kind(): string {
    return this.#world.text("kind_name", this.#state.kind);
  }
  set kind(kind: string) {
    this.#world.call("agent_set_kind", this.id, findKind(this.#world, kind));
  }

  /** What kinds call it as a target, or `""`. Names are not part of snapshots or saved states. */
  get name(): string {
    return this.#world.text("agent_name", this.id);
  }
  set name(name: string) {
    this.#world.call("agent_set_name", this.id, encodeText(name, "name"));
  }

  /** A whole number for the game's own use. */
  get tag(): bigint {
    return this.#state.tag;
  }
  set tag(tag: number | bigint) {
    this.#world.call("agent_set_tag", this.id, wide(tag, "tag"));
  }

  /** Whether its requests for routes are served before those of others. */
  get isUrgent(): boolean {
    return this.#state.isUrgent;
  }
  set isUrgent(isUrgent: boolean) {
    this.#world.call("agent_set_urgent", this.id, bit(isUrgent, "isUrgent"));
  }

  /** Its team, from 1 to 255, or 0 for none. Agents of different teams are enemies. */
  get team(): number {
    return this.#state.team;
  }
  set team(team: number) {
    this.#world.call("agent_set_team", this.id, whole(team, "team"));
  }

  /** One that holds stays where it is: nobody pushes it, and routes go round it. */
  get holds(): boolean {
    return this.#state.holds;
  }
  set holds(holds: boolean) {
    this.#world.call("agent_set_hold", this.id, bit(holds, "holds"));
  }

  /** It stops where its target is in sight and this far away. With null, its kind says how far. */
  get range(): readonly [min: number, max: number] | null {
    const { isRanged, minRange, range } = this.#state;
    return isRanged ? [minRange, range] : null;
  }
  set range(range: readonly [min: number, max: number] | null) {
    if (range === null) this.#world.call("agent_reset_range", this.id);
    else if (range?.length !== 2) refuse("range", "[min, max] or null", range);
    else this.#world.call("agent_set_range", this.id, float(range[0], "range"), float(range[1], "range"));
  }

  /** The way that it turns to on arrival. */
  get facing(): Vec3 | null {
    const { facing } = this.#state;
    return facing.some(Boolean) ? facing : null;
  }
  set facing(facing: Point | null) {
    this.#set("agent_set_facing", facing === null ? [0, 0] : facing, "facing");
  }

  /** The small number that `Motions.index` gives for it. */
  get index(): number {
    return Number(BigInt.asUintN(32, this.id)) - 1;
  }

  /** In 3D, the unit vector through its top. */
  get up(): Vec3 {
    return this.#state.up;
  }

  /** How it is getting on. */
  get status(): Status {
    return this.#state.status;
  }

  /** Whether the game moves it, by `drive`. */
  get isDriven(): boolean {
    return this.#state.isDriven;
  }

  /** The force that changed its velocity in the last step or plan, for a physics engine to apply. */
  get force(): Vec3 {
    return this.#world.get(vec3, "agent_force", this.id);
  }

  /** The velocity that it wished for in the last step, before it avoided others. */
  get desiredVelocity(): Vec3 {
    return this.#world.get(vec3, "agent_desired_velocity", this.id);
  }

  /** Makes its goal whichever of these agents is nearest. */
  setGoalAmong(whom: Whom): void {
    this.#world.call("agent_set_goal_among", this.id, encodeWhom(this.#world, whom, "whom"));
  }

  /** Makes each point its goal in turn, once or round and round. Setting a goal drops them. */
  setWaypoints(points: readonly Point[], isLooped = false): void {
    const encoded = encodeAll(vec3, points, "points");
    this.#world.call("agent_set_waypoints", this.id, ...encoded, bit(isLooped, "isLooped"));
  }

  /** Queues a point after its others. */
  addWaypoint(point: Point): void {
    this.#set("agent_add_waypoint", point, "point");
  }

  /** The waypoints that are ahead of it, with its present goal first. */
  waypoints(): Vec3[] {
    return this.#world.list(vec3, "agent_waypoints", this.id);
  }

  /** Deals it a blow, which goes beyond its top speed, fades, and does not turn it. */
  impulse(velocity: Point): void {
    this.#set("agent_impulse", velocity, "velocity");
  }

  /** Gives it a top speed of its own, or with null its kind's again. */
  setMaxSpeed(maxSpeed: number | null): void {
    if (maxSpeed === null) this.#world.call("agent_reset_max_speed", this.id);
    else this.#world.call("agent_set_max_speed", this.id, float(maxSpeed, "maxSpeed"));
  }

  /** Makes it keep this velocity, or on tiles repeat this move, and ignore its behaviors. */
  drive(velocity: Point): void {
    this.#set("agent_drive", velocity, "velocity");
  }

  /** Gives a driven agent back to its behaviors. */
  release(): void {
    this.#world.call("agent_release", this.id);
  }

  /** Takes it off the ground with this velocity. It falls, lands and goes on. */
  throw(velocity: Point): void {
    this.#set("agent_throw", velocity, "velocity");
  }

  /** Takes it out of the world. Its handle is stale from now on. */
  remove(): void {
    this.#world.call("agent_remove", this.id);
  }

  /** The way that is before it, from where it is. */
  route(): Route | null {
    return readRoute(this.#world, "agent_route", this.id);
  }

  /** The link that it is on, which may be `FOUND_LINK`, and where that lets out. */
  link(): { link: bigint; exit: Vec3 } | null {
    const room = new Room(id.size);
    const exit = this.#world.get(vec3, "agent_link", this.id, room);
    const link = id.read(this.#world.engine.view, room.address);
    return link ? { link, exit } : null;
  }

  /** Puts it at the far end of the link that it is on. */
  finishLink(): void {
    this.#world.call("agent_finish_link", this.id);
  }

  /** On tiles, those that its body covers, its position first. */
  footprint(): Vec3[] {
    return this.#world.list(vec3, "agent_footprint", this.id);
  }

  /** On tiles, those on which it can end with so many movement points, cheapest first. */
  reachable(points: number): ReachedTile[] {
    return this.#world.list(reachedTile, "agent_reachable", this.id, whole(points, "points"));
  }

  /** On tiles, every tile of its cheapest way to one. There are none if the points do not suffice. */
  routeWithin(to: Point, points: number): Vec3[] {
    return this.#world.list(
      vec3,
      "agent_route_within",
      this.id,
      encode(vec3, to, "to"),
      whole(points, "points"),
    );
  }

  /** The tile that it will stand on after the next turn, if nothing is edited before it. */
  nextTile(): Vec3 {
    return this.#world.get(vec3, "agent_next_tile", this.id);
  }

  /** What it has in mind. */
  perception(): Perception {
    return this.#world.get(perception, "agent_perception", this.id);
  }

  /** Whether another is in its view with no wall between. */
  canSee(other: AgentId): boolean {
    return this.#world.get(flag, "agent_can_see", this.id, handle(other, "other"));
  }

  /** All whom it sees. */
  seen(): AgentId[] {
    return this.#world.list(id, "agent_seen", this.id);
  }

  /** What each of its behaviors did in the last step. Ask before editing the world. */
  explain(): Contribution[] {
    return this.#world
      .list(contribution, "agent_explain", this.id)
      .map(({ behavior, hasOpinion, change, force }) => ({
        behavior,
        change: hasOpinion ? change : null,
        force,
      }));
  }

  /** Its forces, feelers, aims, route and view in the last step. Ask before editing the world. */
  shapes(): DebugShape[] {
    return readShapes(this.#world, "agent_shapes", this.id);
  }
}
