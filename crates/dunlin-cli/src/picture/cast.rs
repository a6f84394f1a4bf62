//! Chooses the agents that are drawn.

use std::cmp::Reverse;

use dunlin::{AgentId, KindId};
use dunlin_scene::Scene;

use super::colors::{self, Rgb};

/// About the most agents that a picture has pixels to tell apart.
const MAX_ACTORS: usize = 100_000;

/// An agent that is drawn, with what never changes about it.
pub struct Actor {
    pub id: AgentId,
    pub color: Rgb,
    pub radius: f32,
    pub banks: bool,
}

/// Every agent or, of too many, an even sample that spares the small kinds.
pub fn choose<const D: usize>(scene: &Scene<D>) -> Vec<Actor> {
    let world = scene.world();
    let mut populations = vec![0_usize; scene.kinds().count()];
    world.agents().for_each(|agent| populations[agent.kind().index()] += 1);
    let stride = world.len().div_ceil(MAX_ACTORS);
    let few = MAX_ACTORS / 10 / populations.len().max(1);

    let mut seen = vec![0_usize; populations.len()];
    let chosen = world.agents().filter(|agent| {
        let kind = agent.kind().index();
        seen[kind] += 1;
        populations[kind] <= few || seen[kind].is_multiple_of(stride)
    });
    let mut chosen: Vec<_> = chosen.collect();
    // Rare kinds are drawn last, so that a crowd does not hide its hunter.
    chosen.sort_by_key(|agent| Reverse(populations[agent.kind().index()]));
    chosen
        .into_iter()
        .map(|agent| Actor {
            id: agent.id(),
            color: color_of(scene, agent.kind()),
            radius: agent.radius(),
            banks: world.kind(agent.kind()).is_ok_and(|kind| kind.bank() > 0.0),
        })
        .collect()
}

pub fn color_of<const D: usize>(scene: &Scene<D>, kind: KindId) -> Rgb {
    scene.kind_color(kind).unwrap_or(colors::of_kind(kind.index()))
}
