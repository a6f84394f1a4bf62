// Hit tests in bulk. A game makes them in every frame, so both sides keep their buffers.

import { object, oneOf, onlyKeys } from "./check.js";
import { f32, flag, id, idOrNull, u32, vec3 } from "./codec.js";
import { refuse } from "./error.js";
import { DunlinHit, DunlinProbe, DunlinWhom } from "./native/layouts.js";
import { PROBE } from "./native/names.js";
import type { Resource } from "./resource.js";
import type { AgentId, Point } from "./types.js";
import { encodeWhom, type Whom } from "./whom.js";

/** A shape to test against bodies. The `angle` of a cone is its whole opening. */
export type Probe = (
  | { shape: "ray"; from: Point; to: Point }
  | { shape: "sweep"; from: Point; to: Point; radius: number }
  | { shape: "ball"; center: Point; radius: number }
  | { shape: "turned_box"; center: Point; size: Point; angle: number }
  | { shape: "cone"; apex: Point; heading: Point; range: number; angle: number }
) & {
  /** The only agents that it hits. */
  among?: Whom;
  /** Who makes it. That one is never hit, and enemies and friends are its own. */
  by?: AgentId;
  /** It gives only so many of the nearest hits. */
  maxHits?: number;
};

const { fields } = DunlinProbe;
const CODECS = { position: vec3, vector: vec3, radius: f32, angle: f32 };

/** A shape of C, and the field that takes each of its keys. */
function form(shape: (typeof PROBE)[number], own: Record<string, keyof typeof CODECS>) {
  const parts = Object.entries(own).map(([key, field]) => ({
    key,
    codec: CODECS[field],
    offset: fields[field].offset,
  }));
  return {
    code: PROBE.indexOf(shape),
    parts,
    keys: ["shape", "among", "by", "maxHits", ...Object.keys(own)],
  };
}

const FORMS = {
  ray: form("sweep", { from: "position", to: "vector" }),
  sweep: form("sweep", { from: "position", to: "vector", radius: "radius" }),
  ball: form("ball", { center: "position", radius: "radius" }),
  turned_box: form("turned_box", { center: "position", size: "vector", angle: "angle" }),
  cone: form("cone", { apex: "position", heading: "vector", range: "radius", angle: "angle" }),
};
const SHAPES = Object.keys(FORMS);

/** Bytes that only ever grow. */
class Records {
  bytes = new Uint8Array();
  view = new DataView(this.bytes.buffer);

  reserve(length: number): void {
    if (length <= this.bytes.length) return;
    this.bytes = new Uint8Array(2 * length);
    this.view = new DataView(this.bytes.buffer);
  }
}

const asked = new Records();

function encodeProbes(world: Resource, probes: readonly Probe[]): Uint8Array {
  if (!Array.isArray(probes)) refuse("probes", "an array", probes);
  const length = probes.length * DunlinProbe.size;
  asked.reserve(length);
  const { bytes, view } = asked;
  bytes.fill(0, 0, length);
  for (let nth = 0; nth < probes.length; nth++) {
    const probe: Probe = object(probes[nth], "a probe");
    const at = nth * DunlinProbe.size;
    oneOf(SHAPES, probe.shape, "shape");
    const { code, parts, keys } = FORMS[probe.shape];
    onlyKeys(probe, keys, probe.shape);
    u32.write(view, at + fields.shape.offset, code, "shape");
    for (const { key, codec, offset } of parts) codec.write(view, at + offset, probe[key as never], key);
    if (probe.by !== undefined) id.write(view, at + fields.by.offset, probe.by, "by");
    // C would take 0 for "left out".
    if (probe.maxHits === 0) refuse("maxHits", "at least 1", 0);
    if (probe.maxHits !== undefined) u32.write(view, at + fields.maxHits.offset, probe.maxHits, "maxHits");
    const among = at + fields.among.offset;
    if (nth > 0 && probe.among === probes[nth - 1].among) {
      bytes.copyWithin(among, among - DunlinProbe.size, among - DunlinProbe.size + DunlinWhom.size);
    } else if (probe.among !== undefined) {
      bytes.set(encodeWhom(world, probe.among, "among"), among);
    }
  }
  return bytes.subarray(0, length);
}

/** What probes met, in the order of the probes and nearest first. `nth` counts from 0 up to `count`. */
export class Hits {
  readonly #records = new Records();
  #count = 0;

  /** @internal */
  static find(world: Resource, probes: readonly Probe[], reuse: Hits | undefined): Hits {
    const { address, count } = world.fill(
      DunlinHit.size,
      "probe",
      encodeProbes(world, probes),
      probes.length,
    );
    const hits = reuse instanceof Hits ? reuse : new Hits();
    hits.#records.reserve(count * DunlinHit.size);
    hits.#records.bytes.set(new Uint8Array(world.engine.view.buffer, address, count * DunlinHit.size));
    hits.#count = count;
    return hits;
  }

  /** How many there are. */
  get count(): number {
    return this.#count;
  }

  /** The index of the probe. */
  probe(nth: number): number {
    return u32.read(this.#records.view, this.#at(nth, "probe"));
  }

  /** The agent, or null for a part of the level. */
  agent(nth: number): AgentId | null {
    return idOrNull.read(this.#records.view, this.#at(nth, "agent"));
  }

  /** The obstacle, if it is one. */
  obstacle(nth: number): bigint | null {
    return idOrNull.read(this.#records.view, this.#at(nth, "obstacle"));
  }

  /** How far it is from where the probe begins. */
  distance(nth: number): number {
    return f32.read(this.#records.view, this.#at(nth, "distance"));
  }

  /** Where it was met, along the axis 0, 1 or 2. */
  position(nth: number, axis: number): number {
    return f32.read(this.#records.view, this.#at(nth, "position") + axis * f32.size);
  }

  /** The way out of its surface, along the axis 0, 1 or 2. */
  normal(nth: number, axis: number): number {
    return f32.read(this.#records.view, this.#at(nth, "normal") + axis * f32.size);
  }

  /** Whether a wall came before it. */
  isBehindWall(nth: number): boolean {
    return flag.read(this.#records.view, this.#at(nth, "isBehindWall"));
  }

  #at(nth: number, field: keyof typeof DunlinHit.fields): number {
    // Those of an earlier call may lie beyond the last.
    if (!(nth >= 0 && nth < this.#count)) refuse("nth", `less than the count, ${this.#count}`, nth);
    return nth * DunlinHit.size + DunlinHit.fields[field].offset;
  }
}
