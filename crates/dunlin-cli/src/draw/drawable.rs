//! The thin generic layer, which copies what is drawn out of each sort of world.

use dunlin::tiles::TileWorld;
use dunlin::{AgentId, Error, KindId, World};
use dunlin_scene::Scene;
use glam::Vec3;

use super::debug_shape::{DebugShape, Explanation};
use super::level::{Fixtures, Level, Tiles};
use super::style::{KindStyle, color_of};
use crate::simulation::{Happening, Simulation};

/// In tiles. A glyph of this radius stays inside its tile.
const TILE_AGENT_RADIUS: f32 = 0.34;

pub trait Drawable: Simulation {
    fn level(scene: &Scene<Self>) -> Level;
    fn fixtures(scene: &Scene<Self>) -> Fixtures;
    fn style(scene: &Scene<Self>, kind: KindId) -> Result<KindStyle, Error>;
    /// Why the agent moved as it did in the last step, and what it sees.
    fn explanation(&self, agent: AgentId) -> Result<Explanation, Error>;
}

/// By the index of the kind.
pub fn kind_styles<W: Drawable>(scene: &Scene<W>) -> Vec<KindStyle> {
    scene.kinds().filter_map(|(kind, _)| W::style(scene, kind).ok()).collect()
}

/// Where the hits and catches of the last step flash.
pub fn contacts<W: Drawable>(world: &W) -> impl Iterator<Item = Vec3> {
    world.happenings().filter(Happening::is_contact).filter_map(|event| {
        let at =
            if W::ON_TILES { world.state(event.agent).ok()?.position } else { event.position? };
        let prey = event.other.filter(|_| W::ON_TILES);
        // On tiles a catch shows between the two, where it hides neither.
        let other = prey.and_then(|prey| world.state(prey).ok()).map_or(at, |prey| prey.position);
        Some(Vec3::from(at).midpoint(other.into()))
    })
}

impl<const D: usize> Drawable for World<D> {
    fn level(scene: &Scene<Self>) -> Level {
        Level::of_scene(scene)
    }

    fn fixtures(scene: &Scene<Self>) -> Fixtures {
        Fixtures::of(scene)
    }

    fn style(scene: &Scene<Self>, id: KindId) -> Result<KindStyle, Error> {
        scene.world().kind(id).map(|kind| KindStyle {
            color: color_of(scene, id),
            radius: kind.radius(),
            banks: kind.bank() > 0.0,
            watches: kind.watch().is_some(),
            shows_view: scene.shows_watch(id),
        })
    }

    fn explanation(&self, agent: AgentId) -> Result<Explanation, Error> {
        let explanation = self.explain(agent)?;
        Ok(Explanation {
            behaviors: explanation.contributions.iter().map(|part| part.behavior).collect(),
            shapes: DebugShape::of_world(&explanation.shapes),
        })
    }
}

impl Drawable for TileWorld {
    fn level(scene: &Scene<Self>) -> Level {
        let tiles = Tiles::of(scene.world().map()).with_gates(scene.world().gates());
        Level::of_tiles(tiles)
    }

    fn fixtures(_: &Scene<Self>) -> Fixtures {
        Fixtures::default()
    }

    fn style(scene: &Scene<Self>, id: KindId) -> Result<KindStyle, Error> {
        scene.world().kind(id).map(|kind| KindStyle {
            color: color_of(scene, id),
            radius: TILE_AGENT_RADIUS * f32::from(kind.size()),
            banks: false,
            watches: kind.watch().is_some(),
            shows_view: scene.shows_watch(id),
        })
    }

    /// Tiles have no forces or feelers, only views.
    fn explanation(&self, agent: AgentId) -> Result<Explanation, Error> {
        let shapes = DebugShape::of_tiles(&self.explain(agent)?.shapes);
        Ok(Explanation { behaviors: Vec::new(), shapes })
    }
}
