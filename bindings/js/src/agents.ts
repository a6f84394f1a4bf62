import { Agent } from "./agent.js";
import { Room } from "./calls.js";
import { float, handle, object, whole } from "./check.js";
import {
  choice,
  decodeAll,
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
import { DunlinError } from "./error.js";
import { type Goal, target, toTarget } from "./goal.js";
import { readInfo } from "./info.js";
import { findKind } from "./kinds.js";
import { type Bodies, type Motions, readMotions, writeBodies } from "./motions.js";
import { DunlinOrder, DunlinQuery, DunlinSpawn } from "./native/layouts.js";
import { FORMATION, PLACING } from "./native/names.js";
import { type Poses, readPoses } from "./poses.js";
import type { Resource } from "./resource.js";
import { struct } from "./struct.js";
import type { AgentId, Point } from "./types.js";
import { encodeWhom, toWhom, type Whom, whomDef } from "./whom.js";

/** How agents start. With no `position` or `area` they are scattered over the world's box or ground. */
export interface SpawnOptions {
  /** The point that they start on. */
  position?: Point;
  /** Or a box to scatter them in, clear of walls, by its least and greatest corner. */
  area?: { min: Point; max: Point };
  /** Not on tiles. */
  velocity?: Point;
  /** In place of a velocity: along `heading`, or at random. Not on tiles. */
  speed?: number;
  /** The way that they face. */
  heading?: Point;
  /** Their own top speed. 0 makes them immovable. */
  maxSpeed?: number;
  /** For behaviors that name no target. */
  goal?: Goal;
  /** A whole number for the game's own use. */
  tag?: number | bigint;
  /** Their team, from 1 to 255. */
  team?: number;
  /** Whether they hold their positions. */
  holds?: boolean;
}

/** Which agents to look for. What is left out does not narrow the search. */
export interface Query {
  /** Where to look from. */
  center: Point;
  /** How far. */
  radius?: number;
  /** The axis of a cone. */
  heading?: Point;
  /** The whole opening of that cone, in degrees. */
  angle?: number;
  /** The only kind to find. */
  kind?: string;
  /** One to leave out. */
  except?: AgentId;
  /** The only ones to find. */
  among?: Whom;
}

/** Where a group is to go. */
export interface Order {
  /** Where its middle is to be. */
  goal: Point;
  /** The way that its front points there. The default is the way that it came. */
  facing?: Point;
  /** How it stands: by name, or as a slot `[ahead, aside]` for each member, in spacings. */
  formation?: (typeof FORMATION)[number] | readonly Point[];
  /** The distance between slots. */
  spacing?: number;
}

const spawnDef = struct(DunlinSpawn, {
  kind: u32,
  placing: choice(PLACING),
  position: vec3,
  corner: vec3,
  velocity: vec3,
  heading: vec3,
  speed: f32,
  maxSpeed: f32,
  goal: target,
  tag: u64,
  team: u32,
  holds: flag,
});
const queryDef = struct(
  DunlinQuery,
  { center: vec3, radius: f32, heading: vec3, angle: f32, kind: u32, except: id, among: whomDef },
  ["center"],
);
const orderDef = struct(
  DunlinOrder,
  { goal: vec3, facing: vec3, formation: choice(FORMATION), spacing: f32 },
  ["goal"],
);

function place(position: Point | undefined, area: SpawnOptions["area"]) {
  if (area === undefined) return { placing: position === undefined ? "anywhere" : "at", position } as const;
  if (position !== undefined || !area?.min || !area.max) {
    throw new DunlinError("invalid", "an area needs a min and a max, and excludes a position");
  }
  return { placing: "within", position: area.min, corner: area.max } as const;
}

/** A world's agents. */
export class Agents {
  readonly #world: Resource;

  /** @internal */
  constructor(world: Resource) {
    this.#world = world;
  }

  /** Adds one agent. */
  spawn(kind: string, options: SpawnOptions = {}): Agent {
    return new Agent(this.#world, this.spawnMany(kind, 1, options)[0]);
  }

  /** Adds `count` agents, and gives their handles. */
  spawnMany(kind: string, count: number, options: SpawnOptions = {}): BigUint64Array {
    const world = this.#world;
    const { position, area, goal = null, ...rest } = object(options, "options");
    const def = {
      ...rest,
      ...place(position, area),
      kind: findKind(world, kind),
      goal: toTarget(world, goal),
    };
    const room = new Room(id.size * whole(count, "count"));
    world.call("agents_spawn", encode(spawnDef, def, "options"), count, room);
    return new BigUint64Array(world.engine.view.buffer, room.address, count).slice();
  }

  /** Whether this agent is in the world. */
  has(agent: AgentId): boolean {
    return this.#world.get(flag, "agent_exists", handle(agent, "agent"));
  }

  /** The agent of a handle, which must not be stale. */
  get(agent: AgentId): Agent {
    if (!this.has(agent)) throw new DunlinError("stale", `agent ${agent} is not in this world`);
    return new Agent(this.#world, agent);
  }

  /** The agent of this name. */
  named(name: string): Agent | null {
    const agent = this.#world.get(idOrNull, "agent_named", encodeText(name, "name"));
    return agent === null ? null : new Agent(this.#world, agent);
  }

  /** The agents that a query finds. */
  find(query: Query): AgentId[] {
    return this.#world.list(id, "agents_find", this.#encodeQuery(query));
  }

  /** The nearest agent that a query finds. */
  nearest(query: Query): AgentId | null {
    return this.#world.get(idOrNull, "agents_nearest", this.#encodeQuery(query));
  }

  /**
   * Copies out every agent.
   *
   * @param reuse An earlier result, to be filled and returned again if the count is the same.
   */
  read(reuse?: Motions): Motions {
    return readMotions(this.#world, reuse);
  }

  /** As `read` with only what drawing needs, which is quicker. */
  poses(reuse?: Poses): Poses {
    return readPoses(this.#world, reuse);
  }

  /** Sets the position and the velocity of each of these agents, as a physics engine has moved them. */
  write(bodies: Bodies): void {
    writeBodies(this.#world, bodies);
  }

  /** Sends agents somewhere as a group. Their kinds need `navigate` with no target. */
  order(members: ArrayLike<AgentId>, order: Order): void {
    const { formation = "box", ...rest } = object(order, "order");
    const [named, slots] = typeof formation === "string" ? [formation, []] : [undefined, formation];
    this.#world.call(
      "agents_order",
      encode(orderDef, { ...rest, formation: named }, "order"),
      ...encodeAll(id, members, "members"),
      ...encodeAll(vec3, slots, "formation"),
    );
  }

  /** Throws agents away from a point, and gives those that it struck. */
  blast(center: Point, radius: number, momentum: number, whom: Whom = "anybody"): AgentId[] {
    const world = this.#world;
    const force = [
      encode(vec3, center, "center"),
      float(radius, "radius"),
      float(momentum, "momentum"),
    ] as const;
    // A second try with more room would be a second blast.
    const { agentCount } = readInfo(world);
    const room = new Room(id.size * agentCount);
    const count = world.get(u32, "blast", ...force, encodeWhom(world, whom, "whom"), room, agentCount);
    return decodeAll(id, world.engine.view, room.address, count);
  }

  #encodeQuery(query: Query): Uint8Array {
    const { kind, among = "anybody", ...rest } = object(query, "query");
    const only = kind === undefined ? undefined : findKind(this.#world, kind);
    return encode(
      queryDef,
      { ...rest, kind: only, among: toWhom(this.#world, among, "query.among") },
      "query",
    );
  }
}
