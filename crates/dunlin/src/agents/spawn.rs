//! The description of a new agent.

use super::target::Target;
use crate::base::id::KindId;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Site<const D: usize> {
    At([f32; D]),
    Within([f32; D], [f32; D]),
    Anywhere,
}

/// Where and how a new agent starts. By default it is at rest and has no goal.
#[derive(Clone, Debug)]
#[must_use]
pub struct Spawn<const D: usize> {
    pub(crate) kind: KindId,
    pub(crate) site: Site<D>,
    pub(crate) velocity: Option<[f32; D]>,
    pub(crate) speed: Option<f32>,
    pub(crate) heading: Option<[f32; D]>,
    pub(crate) goal: Option<Target<D>>,
    pub(crate) tag: u64,
    pub(crate) max_speed: Option<f32>,
    pub(crate) driven: bool,
    pub(crate) team: u8,
    pub(crate) holds: bool,
}

impl<const D: usize> Spawn<D> {
    /// At a point. A body that overlaps a wall or an obstacle there is moved clear of it.
    pub fn at(kind: KindId, position: impl Into<[f32; D]>) -> Self {
        Self { site: Site::At(position.into()), ..Self::anywhere(kind) }
    }

    /// At a uniformly random point of a box, clear of walls and obstacles.
    pub fn within(kind: KindId, min: impl Into<[f32; D]>, max: impl Into<[f32; D]>) -> Self {
        Self { site: Site::Within(min.into(), max.into()), ..Self::anywhere(kind) }
    }

    /// At a uniformly random point of a world that is not open, clear of walls and obstacles.
    pub fn anywhere(kind: KindId) -> Self {
        Self {
            kind,
            site: Site::Anywhere,
            velocity: None,
            speed: None,
            heading: None,
            goal: None,
            tag: 0,
            max_speed: None,
            driven: false,
            team: 0,
            holds: false,
        }
    }

    /// Starts with this velocity.
    pub fn with_velocity(self, velocity: impl Into<[f32; D]>) -> Self {
        Self { velocity: Some(velocity.into()), ..self }
    }

    /// Starts at this speed, along its heading if it is given one, or else in a random direction.
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Starts facing this way. The default is along its velocity, or else along +x.
    pub fn with_heading(self, heading: impl Into<[f32; D]>) -> Self {
        Self { heading: Some(heading.into()), ..self }
    }

    /// See [`World::set_goal`](crate::World::set_goal).
    pub fn with_goal(self, goal: impl Into<Target<D>>) -> Self {
        Self { goal: Some(goal.into()), ..self }
    }

    /// See [`World::set_tag`](crate::World::set_tag).
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// See [`World::set_max_speed`](crate::World::set_max_speed).
    pub fn with_max_speed(self, max_speed: f32) -> Self {
        Self { max_speed: Some(max_speed), ..self }
    }

    /// See [`World::set_team`](crate::World::set_team).
    pub fn with_team(self, team: u8) -> Self {
        Self { team, ..self }
    }

    /// Starts [holding](crate::World::set_hold) its position.
    pub fn holding(self) -> Self {
        Self { holds: true, ..self }
    }

    /// Starts [driven](crate::World::drive), at its starting velocity.
    pub fn driven(self) -> Self {
        Self { driven: true, ..self }
    }
}
