//! What a game puts on an agent's entity.

use std::sync::Arc;

use dunlin::KindId;
use dunlin_scene::Scene;

use super::bevy::bevy_ecs::{self, prelude::*};
use super::bevy::bevy_math::Vec3;
use super::bevy::bevy_transform::components::Transform;
use super::link::Link;
use crate::error::{Error, Result};

/// Makes its entity an agent from the next fixed tick, until it is removed or despawned.
///
/// The plugin moves and turns the entity's `Transform`. Moving that yourself teleports the agent,
/// and turning it sets the heading. Insert another `Agent` to change the kind.
///
/// An agent that the scene or the world spawned gets an entity with this component, and with a
/// `Name` if the scene gives one. Query for `Added<Agent>` to dress it.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Transform, AgentVelocity, Link)]
pub struct Agent(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Named(Arc<str>),
    Handle(KindId),
}

impl Agent {
    /// An agent of the scene's kind of this name.
    pub fn new(kind: impl Into<Arc<str>>) -> Self {
        Self(Kind::Named(kind.into()))
    }

    /// An agent of a kind that was added in code.
    pub fn of(kind: KindId) -> Self {
        Self(Kind::Handle(kind))
    }

    /// The name of its kind, unless that was given by its handle.
    pub fn kind_name(&self) -> Option<&str> {
        match &self.0 {
            Kind::Named(name) => Some(name),
            Kind::Handle(_) => None,
        }
    }

    /// By name where the scene has one.
    pub(super) fn describing<W>(scene: &Scene<W>, kind: KindId) -> Self {
        let named = scene.kinds().find(|&(id, _)| id == kind);
        named.map_or(Self::of(kind), |(_, name)| Self::new(name))
    }

    pub(super) fn kind_in<W>(&self, scene: &Scene<W>) -> Result<KindId> {
        match &self.0 {
            Kind::Named(name) => {
                scene.kind_named(name).ok_or_else(|| Error::UnknownKind(name.to_string()))
            }
            Kind::Handle(kind) => Ok(*kind),
        }
    }
}

/// An agent's velocity after the last step, in Bevy's units a second, or on tiles a turn.
///
/// Write it to set the velocity once: at the start, for a knockback, or from a physics engine.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct AgentVelocity(pub Vec3);

/// What an agent's behaviors aim at when they name no target.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// A point in Bevy's space.
    Point(Vec3),
    /// Another agent, or any entity with a `Transform`. Once that is despawned there is no goal.
    Entity(Entity),
}

/// Moves an agent at exactly this velocity in place of its behaviors, as for a player. Walls still
/// stop it. On tiles it gives the nearest of the eight directions, and zero holds the agent.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Drive(pub Vec3);

/// Leaves an agent's `Transform` to a physics engine. Each step starts from its translation, and
/// writes only [`AgentVelocity`].
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct VelocityOnly;

/// Leaves an agent's rotation to the game, as for a sprite that stays upright.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct KeepRotation;
