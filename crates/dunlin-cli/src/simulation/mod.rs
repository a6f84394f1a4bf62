//! One view of 2D, 3D and tile worlds, so that each output is written once for all of them.

mod continuous;
mod tiles;

use dunlin::{AgentId, Awareness, Error, KindId, Simd, Status};
use dunlin_scene::Scene;

/// A point or a direction. In 2D and on tiles its z is 0.
pub type Vector = [f32; 3];

pub fn widen<const D: usize>(vector: [f32; D]) -> Vector {
    std::array::from_fn(|axis| vector.get(axis).copied().unwrap_or(0.0))
}

/// One agent, now.
pub struct State {
    pub id: AgentId,
    pub kind: KindId,
    /// 0 for none.
    pub team: u8,
    /// Where it is drawn.
    pub position: Vector,
    /// On tiles, the column and row of its position.
    pub tile: Option<Vector>,
    pub velocity: Vector,
    /// Of unit length.
    pub heading: Vector,
    /// Only in 3D.
    pub up: Option<Vector>,
    pub awareness: Awareness,
    pub status: Status,
}

/// An event of the last step, with the details that its sort has.
pub struct Happening {
    pub name: &'static str,
    pub agent: AgentId,
    /// Of a waypoint, a link or a behavior.
    pub index: Option<usize>,
    /// The other agent: the one hit, caught, touched, noticed or lost, or the ally who called.
    pub other: Option<AgentId>,
    /// Seconds into the step.
    pub time: Option<f32>,
    /// Where the agent was at a hit, a catch, a touch or a fall, the place that it heard of, or a link's exit.
    pub position: Option<Vector>,
}

impl Happening {
    fn new(name: &'static str, agent: AgentId) -> Self {
        Self { name, agent, index: None, other: None, time: None, position: None }
    }

    fn with_other(self, other: AgentId) -> Self {
        Self { other: Some(other), ..self }
    }

    pub fn is_link(&self) -> bool {
        self.name == "link"
    }

    /// Whether the agent touched something.
    pub fn is_contact(&self) -> bool {
        matches!(self.name, "hit" | "caught")
    }
}

pub trait Simulation: Sized {
    /// For messages, such as "2D".
    const SPACE: &str;
    const AXES: usize;
    /// Then positions are whole numbers, and a tick is a turn.
    const ON_TILES: bool;

    /// Chooses what steps it, if there is a choice, and gives the instructions and threads in use.
    fn run_on(&mut self, simd: Simd, threads: Option<usize>) -> Result<(Simd, usize), Error>;
    /// Makes one step or turn, with all that the scene does at times.
    fn advance(scene: &mut Scene<Self>) -> Result<(), Error>;

    fn saved(&self) -> Vec<u8>;
    fn resume(&mut self, saved: &[u8]) -> Result<(), Error>;

    fn tick(&self) -> u64;
    fn population(&self) -> usize;
    fn seed_and_checksum(&self) -> (u64, u64);
    fn state(&self, agent: AgentId) -> Result<State, Error>;
    /// In spawn order.
    fn states(&self) -> impl Iterator<Item = State>;
    fn happenings(&self) -> impl Iterator<Item = Happening>;
}
