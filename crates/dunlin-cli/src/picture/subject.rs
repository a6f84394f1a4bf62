//! What pictures need of a world beyond its agents and events.

use dunlin::tiles::TileWorld;
use dunlin::{AgentId, Error, KindId, World};
use dunlin_scene::Scene;

use super::reasons::{Reason, Reasons};
use super::setting::Setting;
use crate::simulation::Simulation;

/// In tiles. A glyph of this radius stays inside its tile.
const TILE_AGENT_RADIUS: f32 = 0.34;

/// How the agents of a kind are drawn.
#[derive(Clone, Copy)]
pub struct Build {
    pub radius: f32,
    pub banks: bool,
    pub watches: bool,
}

pub trait Subject: Simulation {
    fn setting(scene: &Scene<Self>) -> Setting;
    /// For each door of the setting, whether it is shut.
    fn shut_doors(scene: &Scene<Self>) -> Vec<bool>;
    fn build(&self, kind: KindId) -> Result<Build, Error>;
    /// Why the agent moved as it did in the last step, and what it sees.
    fn reasons(&self, agent: AgentId) -> Result<Reasons, Error>;
}

impl<const D: usize> Subject for World<D> {
    fn setting(scene: &Scene<Self>) -> Setting {
        Setting::of_scene(scene)
    }

    fn shut_doors(scene: &Scene<Self>) -> Vec<bool> {
        let obstacles = scene.world().obstacles();
        scene.doors().map(|(id, door)| obstacles.get(id) == Ok(door)).collect()
    }

    fn build(&self, kind: KindId) -> Result<Build, Error> {
        self.kind(kind).map(|kind| Build {
            radius: kind.radius(),
            banks: kind.bank() > 0.0,
            watches: kind.watch().is_some(),
        })
    }

    fn reasons(&self, agent: AgentId) -> Result<Reasons, Error> {
        let explanation = self.explain(agent)?;
        Ok(Reasons {
            behaviors: explanation.contributions.iter().map(|part| part.behavior).collect(),
            shapes: Reason::all(&explanation.shapes, 0.0),
        })
    }
}

impl Subject for TileWorld {
    fn setting(scene: &Scene<Self>) -> Setting {
        Setting::of_grid(scene.world().map())
    }

    fn shut_doors(_: &Scene<Self>) -> Vec<bool> {
        Vec::new()
    }

    fn build(&self, kind: KindId) -> Result<Build, Error> {
        let watches = self.kind(kind)?.watch().is_some();
        Ok(Build { radius: TILE_AGENT_RADIUS, banks: false, watches })
    }

    /// Tiles have no forces or feelers, only views.
    fn reasons(&self, agent: AgentId) -> Result<Reasons, Error> {
        // A whole number is a tile's corner in these shapes, but its middle in pictures.
        let shapes = Reason::all(&self.explain(agent)?.shapes, -0.5);
        Ok(Reasons { behaviors: Vec::new(), shapes })
    }
}
