//! Chooses the agents that are drawn.

use std::cmp::Reverse;

use dunlin::{AgentId, Error, KindId};
use dunlin_scene::Scene;

use super::colors::{self, Rgb};
use super::glyph::{self, GLYPHS, Glyph};
use super::subject::{Build, Subject};
use crate::simulation::State;

/// About the most agents that a picture has pixels to tell apart.
const MAX_ACTORS: usize = 100_000;

/// An agent that is drawn, with what never changes about it.
pub struct Actor {
    pub id: AgentId,
    pub color: Rgb,
    pub glyph: &'static Glyph,
    pub build: Build,
}

/// Every agent or, of too many, an even sample that spares the small kinds.
pub fn choose(scene: &Scene<impl Subject>) -> Result<Vec<Actor>, Error> {
    let world = scene.world();
    let mut populations = vec![0_usize; scene.kinds().count()];
    world.states().for_each(|agent| populations[agent.kind.index()] += 1);
    let stride = world.population().div_ceil(MAX_ACTORS);
    let few = MAX_ACTORS / 10 / populations.len().max(1);

    let mut seen = vec![0_usize; populations.len()];
    let chosen = world.states().filter(|agent| {
        let kind = agent.kind.index();
        seen[kind] += 1;
        populations[kind] <= few || seen[kind].is_multiple_of(stride)
    });
    let mut chosen: Vec<_> = chosen.collect();
    // Rare kinds are drawn last, so that a crowd does not hide its hunter.
    chosen.sort_by_key(|agent| Reverse(populations[agent.kind.index()]));
    let actor = |agent: State| {
        Ok(Actor {
            id: agent.id,
            color: color_of(scene, agent.kind),
            glyph: &GLYPHS[glyph::of_kind(agent.kind.index())],
            build: world.build(agent.kind)?,
        })
    };
    chosen.into_iter().map(actor).collect()
}

pub fn color_of<W>(scene: &Scene<W>, kind: KindId) -> Rgb {
    scene.kind_color(kind).unwrap_or(colors::of_kind(kind.index()))
}
