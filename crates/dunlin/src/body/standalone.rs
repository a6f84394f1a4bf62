//! A body outside any world.

use super::{BodyParams, Mover, rotation, up_of};
use crate::agents::table::Motion;
use crate::base::check::{self, COORDINATE, NOT_NEGATIVE};
use crate::base::error::Result;
use crate::base::math::Point;
use crate::level::obstacle::{Obstacles, SightLine};

/// One character of a game that keeps its own entities, for the functions in
/// [`steer`](crate::steer). [`Kind::body`](crate::Kind::body) makes one.
///
/// Its setters refuse numbers that are not finite or are out of range, so a body is always valid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body<const D: usize> {
    pub(crate) id: u32,
    pub(crate) params: BodyParams,
    pub(crate) motion: Motion<f32, D>,
    /// Zero stands for level.
    pub(crate) up: Point<D>,
    pub(crate) flying_out: bool,
}

impl<const D: usize> Body<D> {
    pub(crate) fn new(id: u32, params: BodyParams, position: Point<D>) -> Self {
        let motion = Motion { position, velocity: Point::ZERO, heading: Point::axis(0) };
        Self { id, params, motion, up: Point::ZERO, flying_out: false }
    }

    pub(crate) fn of(agent: &Mover<f32, D>) -> Self {
        let params = BodyParams { max_speed: agent.max_speed, ..*agent.params };
        Self {
            id: agent.identity,
            params,
            motion: agent.motion(),
            up: Point::ZERO,
            flying_out: agent.flying_out,
        }
    }

    /// Whether the point at `offset` is in its view.
    pub(crate) fn sees(&self, offset: Point<D>) -> bool {
        let (view, distance_squared) = (self.params.view, offset.length_squared());
        distance_squared < view.range * view.range
            && view.cone.holds(self.motion.heading, offset, distance_squared)
    }

    pub(crate) fn mover(&self) -> Mover<'_, f32, D> {
        let agent = Mover::new(&self.params, self.motion, self.params.max_speed, self.id);
        Mover { flying_out: self.flying_out, ..agent }
    }

    /// The number that tells it from other bodies.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Where its center is.
    pub fn position(&self) -> [f32; D] {
        self.motion.position.0
    }

    /// Lengths a second.
    pub fn velocity(&self) -> [f32; D] {
        self.motion.velocity.0
    }

    /// The unit vector that it faces along.
    pub fn heading(&self) -> [f32; D] {
        self.motion.heading.0
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.params.radius
    }

    /// Its top speed.
    pub fn max_speed(&self) -> f32 {
        self.params.max_speed
    }

    /// Whether any part of `other` is in its view cone or near sense, and nothing that blocks sight
    /// lies between their centers.
    pub fn can_see(&self, other: &Self, obstacles: &Obstacles<D>) -> bool {
        let from = self.motion.position;
        let line = obstacles.bounds().offset(from, other.motion.position);
        self.id != other.id
            && self.params.sight.covers(self.motion.heading, line, other.radius())
            && !obstacles.hides_between(
                SightLine { from, line },
                [self, other].map(|own| own.params.abilities.flies),
            )
    }

    /// Puts it somewhere else.
    pub fn set_position(&mut self, position: impl Into<[f32; D]>) -> Result<()> {
        self.motion.position = COORDINATE.vector("position", position)?;
        Ok(())
    }

    /// Sets its velocity, and turns it to face that way unless that is zero.
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; D]>) -> Result<()> {
        self.motion.velocity = COORDINATE.vector("velocity", velocity)?;
        self.motion.heading = self.motion.velocity.unit_or(self.motion.heading);
        Ok(())
    }

    /// Turns it to face along a vector of any length but zero.
    pub fn set_heading(&mut self, heading: impl Into<[f32; D]>) -> Result<()> {
        self.motion.heading = check::direction("heading", heading)?;
        Ok(())
    }

    /// Sets its top speed, which is also the speed that behaviors ask for.
    pub fn set_max_speed(&mut self, max_speed: f32) -> Result<()> {
        self.params.max_speed = NOT_NEGATIVE.number("max_speed", max_speed)?;
        Ok(())
    }
}

impl Body<3> {
    /// The unit vector through its top, at right angles to its heading.
    pub fn up(&self) -> [f32; 3] {
        up_of(self.up, self.motion.heading).0
    }

    /// The quaternion (x, y, z, w) that turns +x to its heading and +y to its up vector.
    pub fn rotation(&self) -> [f32; 4] {
        rotation(self.motion.heading, crate::base::math::Vector(self.up()))
    }
}
