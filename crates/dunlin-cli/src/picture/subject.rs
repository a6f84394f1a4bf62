//! What pictures need of a world beyond its agents and events.

use dunlin::tiles::TileWorld;
use dunlin::{AgentId, Edges, Error, KindId, World};
use dunlin_scene::Scene;

use super::props::Prop;
use super::sketch::{Reason, Reasons};
use super::terrain::Terrain;
use super::vector::{Vector, widen};
use crate::simulation::Simulation;

/// In tiles. An arrowhead of this radius stays inside its tile.
const TILE_AGENT_RADIUS: f32 = 0.34;

/// All of a world but its agents, at the end of the run.
pub struct Setting {
    pub edges: Edges,
    pub size: Option<Vector>,
    pub props: Vec<Prop>,
    pub terrain: Option<Terrain>,
}

/// How the agents of a kind are drawn.
#[derive(Clone, Copy)]
pub struct Build {
    pub radius: f32,
    pub banks: bool,
    pub watches: bool,
}

pub trait Subject: Simulation {
    fn setting(scene: &Scene<Self>) -> Setting;
    fn build(&self, kind: KindId) -> Result<Build, Error>;
    /// Why the agent moved as it did in the last step, and what it sees.
    fn reasons(&self, agent: AgentId) -> Result<Reasons, Error>;
}

impl<const D: usize> Subject for World<D> {
    fn setting(scene: &Scene<Self>) -> Setting {
        Setting {
            edges: scene.world().bounds().edges(),
            size: scene.size().map(widen),
            props: Prop::all(scene.world()),
            terrain: None,
        }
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
            shapes: explanation.shapes.iter().filter_map(|shape| Reason::of(shape, 0.0)).collect(),
        })
    }
}

impl Subject for TileWorld {
    fn setting(scene: &Scene<Self>) -> Setting {
        let terrain = Some(Terrain::of(scene.world().map()));
        Setting { edges: Edges::Walls, size: None, props: Vec::new(), terrain }
    }

    fn build(&self, kind: KindId) -> Result<Build, Error> {
        let watches = self.kind(kind)?.watch().is_some();
        Ok(Build { radius: TILE_AGENT_RADIUS, banks: false, watches })
    }

    /// Tiles have no forces or feelers, only views.
    fn reasons(&self, agent: AgentId) -> Result<Reasons, Error> {
        // A whole number is a tile's corner in these shapes, but its middle in pictures.
        let shapes = self.debug_shapes(agent)?;
        let shapes = shapes.iter().filter_map(|shape| Reason::of(shape, -0.5)).collect();
        Ok(Reasons { behaviors: Vec::new(), shapes })
    }
}
