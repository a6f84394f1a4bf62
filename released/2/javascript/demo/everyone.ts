import type { Agent, World } from "../index.js";

/** Every agent of a world. */
export function everyone(world: World): Agent[] {
  const motions = world.agents.read();
  return Array.from({ length: motions.count }, (_, nth) => world.agents.get(motions.id(nth)));
}
