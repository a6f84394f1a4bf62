//! Reading agents.

use super::state::World;
use crate::error::Result;
use crate::id::{AgentId, KindId};
use crate::steer::target::Target;
use crate::table::{Label, Motion};

/// A copy of one agent's state.
#[derive(Clone, Copy, Debug)]
pub struct Agent<const D: usize> {
    id: AgentId,
    label: Label,
    motion: Motion<f32, D>,
    radius: f32,
    mass: f32,
    max_force: f32,
    goal: Option<Target<D>>,
    tag: u64,
}

impl<const D: usize> Agent<D> {
    /// Its handle.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// The kind whose settings it has.
    pub fn kind(&self) -> KindId {
        self.label.kind
    }

    /// Where its center is.
    pub fn position(&self) -> [f32; D] {
        self.motion.position.0
    }

    /// Lengths a second.
    pub fn velocity(&self) -> [f32; D] {
        self.motion.velocity.0
    }

    /// The unit vector that it faces along. It follows the velocity, and stays when the agent stops.
    pub fn heading(&self) -> [f32; D] {
        self.motion.heading.0
    }

    /// Its kind's radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its kind's mass.
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// Its own top speed if it has one, or else its kind's.
    pub fn max_speed(&self) -> f32 {
        self.label.max_speed
    }

    /// Its kind's greatest force.
    pub fn max_force(&self) -> f32 {
        self.max_force
    }

    /// What its behaviors aim at when they name no target.
    pub fn goal(&self) -> Option<Target<D>> {
        self.goal
    }

    /// The game's own number for it, such as an entity's.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// Whether the game moves it, instead of its behaviors.
    pub fn is_driven(&self) -> bool {
        self.label.driven
    }
}

impl<const D: usize> World<D> {
    /// One agent's state.
    pub fn agent(&self, id: AgentId) -> Result<Agent<D>> {
        Ok(self.agent_at(self.registry.place(id)?))
    }

    /// Whether the agent is in this world.
    pub fn contains(&self, id: AgentId) -> bool {
        self.registry.place(id).is_ok()
    }

    /// All agents, by [`AgentId::index`]. That is the order of spawning until one is removed.
    pub fn agents(&self) -> impl Iterator<Item = Agent<D>> {
        self.registry.places().map(|place| self.agent_at(place))
    }

    #[inline]
    fn agent_at(&self, place: usize) -> Agent<D> {
        let label = self.table.labels[place];
        let kind = &self.kinds[label.kind.index()];
        let record = &self.registry.records[label.slot as usize];
        Agent {
            id: self.registry.id(label.slot),
            label,
            motion: self.table.motion(place),
            radius: kind.radius(),
            mass: kind.mass(),
            max_force: kind.max_force(),
            goal: record.goal,
            tag: record.tag,
        }
    }
}
