//! How an agent is getting on along its route.

use crate::base::codec::{require, saved};
use crate::base::math::{DVec2, Extremes, Point};

/// Seconds in which an agent must get somewhere, or it is stuck.
pub(crate) const PATIENCE: f32 = 2.0;
/// After so many seconds lost in a jam, it may ask for a way round. A member of a group then leaves its station.
pub(crate) const DELAYED: f32 = 1.5;
/// It has to make up for at most so many seconds' travel that it has lost.
const MOST_DEBT: f32 = 4.0;
/// The seconds over which its hindrance is a mean.
const MEMORY: f32 = 1.0;
/// Above this hindrance its delay grows. Below, it shrinks several times as fast.
const HELD_UP: f32 = 0.4;
const RECOVERY: f32 = 4.0;
const MOST_DELAY: f32 = 60.0;

/// One tick of an agent's way.
pub(crate) struct Stride<const D: usize> {
    pub position: Point<D>,
    /// The unit vector along its route.
    pub forward: Point<D>,
    /// How fast it would go there alone, and how fast it can.
    pub speed: f32,
    pub top: f32,
    /// The length that counts as getting somewhere.
    pub least: f32,
    pub dt: f32,
}

/// Progress is the part of each move that lies along the route. Unlike the length that is left, it is not upset by a
/// target that moves or a route that is planned again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress<const D: usize> {
    /// Where it was in the last tick.
    pub position: Option<Point<D>>,
    /// How far it is behind where it last got somewhere.
    debt: f32,
    /// The seconds since then. They stay small enough to count in.
    pub stalled: f32,
    /// The share of its speed that it has lately lost, from 0 to 1.
    pub hindrance: f32,
    /// About the seconds that it has lost in the jam that it is in.
    pub delay: f32,
}

impl<const D: usize> Progress<D> {
    /// How far it has moved since the last tick, as seen from above.
    #[inline]
    pub fn moved(&self, position: Point<D>) -> f32 {
        self.position.map_or(f32::MAX, |last| DVec2::of(position - last).length() as f32)
    }

    /// `haste` is the share of the time that counts toward being stuck.
    #[inline]
    pub fn note(&mut self, stride: &Stride<D>, haste: f32) {
        let Stride { position, forward, speed, top, least, dt } = *stride;
        let step = self.position.replace(position).map_or(Point::ZERO, |last| position - last);
        // A teleport is neither gain nor loss.
        let gain = step.dot(forward).lesser(top * dt * 2.0).greater(top * dt * -2.0);
        (self.debt, self.stalled) =
            ((self.debt - gain).lesser(top * MOST_DEBT), self.stalled + dt * haste);
        if self.debt <= -least {
            (self.debt, self.stalled) = (0.0, 0.0);
        } else if self.stalled >= PATIENCE * 3.0 {
            self.stalled = PATIENCE * 2.0 + self.stalled % PATIENCE;
        }
        let lost = 1.0 - gain / (speed * dt).greater(f32::MIN_POSITIVE);
        let mean = self.hindrance
            + (lost.lesser(2.0).greater(-1.0) - self.hindrance) * (dt / MEMORY).lesser(1.0);
        self.hindrance = mean.lesser(1.0).greater(0.0);
        let excess = self.hindrance - HELD_UP;
        let rate = if excess > 0.0 {
            self.hindrance
        } else {
            excess * RECOVERY * (1.0 + self.delay * 0.2)
        };
        self.delay = (self.delay + rate * dt).greater(0.0).lesser(MOST_DELAY);
    }

    /// One that was carried off and now walks back is not stuck.
    #[inline]
    pub fn is_stuck(&self) -> bool {
        self.stalled >= PATIENCE && self.hindrance > HELD_UP
    }

    /// Its fields, for a checksum.
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        let Self { position, debt, stalled, hindrance, delay } = *self;
        position.into_iter().flat_map(|at| at.0).chain([debt, stalled, hindrance, delay])
    }
}

saved!(Progress<D> { position, debt, stalled, hindrance, delay } checked by |read: &Self| {
    let is_sound = read.debt.abs() < 1e30 && [read.stalled, read.hindrance, read.delay].iter().all(|own| (0.0..=MOST_DELAY).contains(own));
    require(is_sound, "an agent's progress is out of range")
});
