//! What a game puts on an agent's entity.

use std::sync::Arc;

use dunlin::{KindId, Whom};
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
/// Write it to set the velocity once: at the start, or from a physics engine. A knockback is an
/// [`Impulse`].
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
    /// Whichever of these agents is nearest, such as `Whom::enemies()`.
    Among(Whom),
    /// The nearest free place at the edge of an entity's [`Obstacle`](super::Obstacle). Once that
    /// is gone there is no goal.
    Obstacle(Entity),
}

/// Points in Bevy's space that are an agent's goal in turn, in place of its [`Goal`].
///
/// Pushing a point queues it. Any other change starts again from the first. Points that it has
/// passed stay in the list.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Waypoints {
    /// In the order in which it goes to them.
    pub points: Vec<Vec3>,
    /// It goes on from the last to the first, as a patrol does.
    pub looped: bool,
}

impl Waypoints {
    /// It stops at the last.
    pub fn once(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self { points: points.into_iter().collect(), looped: false }
    }

    /// It goes on from the last to the first.
    pub fn looped(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self { looped: true, ..Self::once(points) }
    }
}

/// An agent's team, or 0 for none. Agents of different teams are enemies.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Team(pub u8);

/// Keeps an agent where it is: nobody pushes it aside, and routes go round it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct HoldPosition;

/// Stops an agent where its target is in sight and this far away, in Bevy's units, whatever its
/// kind says.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AttackRange {
    /// It keeps at least this far off.
    pub min: f32,
    /// It comes at least this near.
    pub max: f32,
}

impl AttackRange {
    /// With a `min` of 0 it never backs off.
    pub fn new(min: f32, max: f32) -> Self {
        Self { min, max }
    }
}

/// The way that an agent turns to once it has arrived. Not on tiles.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct ArrivalFacing(pub Vec3);

/// A blow, in Bevy's units a second, which goes beyond the top speed, fades, and does not turn the
/// agent. The plugin deals it in the next fixed tick, and removes it. On tiles it is how far to
/// push, along the nearest direction.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(storage = "SparseSet")]
pub struct Impulse(pub Vec3);

/// Insert it to learn the velocity that an agent wished for in each step, before it avoided others,
/// as for animation. It is in Bevy's units a second. Not on tiles.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct DesiredVelocity(pub Vec3);

/// Moves an agent at exactly this velocity in place of its behaviors, as for a player. Walls still
/// stop it. On tiles it gives the nearest direction, and zero holds the agent.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Drive(pub Vec3);

/// Leaves an agent's `Transform` to a physics engine. Each step starts from its translation, and
/// writes only [`AgentVelocity`].
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct VelocityOnly;

/// Leaves an agent's rotation to the game, as for a sprite that stays upright.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct KeepRotation;
