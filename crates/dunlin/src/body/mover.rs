//! A block of bodies of one kind, and their integration.

use crate::math::{Real, Vector};
use crate::sense::View;
use crate::table::Motion;

/// A kind's settings, with the defaults filled in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Physique {
    pub radius: f32,
    pub mass: f32,
    pub max_speed: f32,
    pub max_force: f32,
    /// Seconds.
    pub response: f32,
    pub view: View,
}

impl Physique {
    pub fn max_acceleration(&self) -> f32 {
        self.max_force / self.mass
    }
}

/// What a behavior may know of the agents that it steers.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a, R: Real, const D: usize> {
    pub physique: &'a Physique,
    pub position: Vector<R, D>,
    pub velocity: Vector<R, D>,
    pub heading: Vector<R, D>,
    pub max_speed: R,
    /// Tells agents apart when they draw random numbers.
    pub identity: R::Bits,
}

impl<'a, R: Real, const D: usize> Mover<'a, R, D> {
    #[inline(always)]
    pub fn new(
        physique: &'a Physique,
        motion: Motion<R, D>,
        max_speed: R,
        identity: R::Bits,
    ) -> Self {
        let Motion { position, velocity, heading } = motion;
        Self { physique, position, velocity, heading, max_speed, identity }
    }

    /// The velocity after `change`, which is within the force limit.
    #[inline(always)]
    pub fn accelerated(&self, change: Vector<R, D>) -> Vector<R, D> {
        (self.velocity + change).clamped(self.max_speed)
    }

    /// Where `velocity` takes it in `dt` seconds.
    #[inline(always)]
    pub fn moved(&self, velocity: Vector<R, D>, dt: f32) -> Motion<R, D> {
        let velocity = velocity.only(velocity.has_direction());
        let heading = velocity.unit_or(self.heading);
        Motion { position: self.position + velocity.scaled(dt), velocity, heading }
    }
}
