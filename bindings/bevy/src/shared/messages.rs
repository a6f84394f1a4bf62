//! What the plugin tells the game.

use std::fmt;

use dunlin::tiles::TileWorld;
use dunlin::{World2, World3};

use super::bevy::bevy_ecs::{self, prelude::*};
use crate::error::Error;
use crate::space::Space;

/// Something that happened to an agent in a step. They come in the engine's order.
#[derive(Message)]
#[non_exhaustive]
pub struct AgentEvent<W: Space> {
    /// The agent that it happened to.
    pub entity: Entity,
    /// The agent that it noticed, lost, caught, hit, touched or was called by.
    pub other: Option<Entity>,
    /// What happened, in the world's own coordinates.
    pub event: W::Event,
}

/// The events of a [`Simulation2`](super::Simulation2).
pub type AgentEvent2 = AgentEvent<World2>;
/// The events of a [`Simulation3`](super::Simulation3).
pub type AgentEvent3 = AgentEvent<World3>;
/// The events of a [`TileSimulation`](super::TileSimulation).
pub type TileAgentEvent = AgentEvent<TileWorld>;

// Deriving these would ask them of the world.
impl<W: Space> Copy for AgentEvent<W> {}

impl<W: Space> Clone for AgentEvent<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W: Space> fmt::Debug for AgentEvent<W> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("AgentEvent")
            .field("entity", &self.entity)
            .field("other", &self.other)
            .field("event", &self.event)
            .finish()
    }
}

/// Something that was refused, such as a `Transform` that is NaN. The rest of the tick went on.
///
/// It is also logged as a warning. One that lasts from tick to tick is reported once.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The entity whose component was refused, if it was one's.
    pub entity: Option<Entity>,
    /// Why.
    pub error: Error,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.entity {
            Some(entity) => write!(out, "entity {entity}: {}", self.error),
            None => self.error.fmt(out),
        }
    }
}
