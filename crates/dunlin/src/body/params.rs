//! A kind's body, and what follows from its limits.

use crate::agents::avoid_state::AvoidState;
use crate::base::id::KindId;
use crate::base::math::{DVec2, Extremes, Point, Real, height};
use crate::level::ground::{Abilities, Ground};
use crate::level::obstacle::{Hull, Obstacles};
use crate::sense::{Neighborhood, VisionCone};

/// The share of the greatest force that braking plans on. The rest is left for steering.
const BRAKING_SHARE: f32 = 0.8;

/// The limits of a body that turns only by driving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Car {
    pub turn_radius: f32,
    /// It is 0 for one that cannot back up.
    pub reverse_speed: f32,
}

/// A kind's settings, with the defaults filled in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyParams {
    /// A body outside any world has none.
    pub kind: Option<KindId>,
    pub radius: f32,
    pub mass: f32,
    pub max_speed: f32,
    pub min_speed: f32,
    pub max_force: f32,
    /// The time constant with which the velocity follows the steering, in seconds.
    pub response: f32,
    /// The rate at which the velocity decays, per second.
    pub drag: f32,
    /// Radians a second. Only a rigid body has one. That of a car is at its top speed.
    pub turn_rate: Option<f32>,
    pub car: Option<Car>,
    /// The sine of the steepest climb or dive.
    pub max_climb: Option<f32>,
    /// The tangent of the bank in the tightest turn.
    pub bank: f32,
    /// Which neighbors count for flocking, by their centers.
    pub view: Neighborhood,
    /// Which bodies it can notice, by any part of them.
    pub sight: VisionCone,
    pub avoids: bool,
    pub abilities: Abilities,
    /// The view range is only the default, so a behavior that needs to may look further.
    pub view_is_default: bool,
}

impl BodyParams {
    #[inline(always)]
    pub fn hull<'a, const D: usize>(&self, obstacles: &'a Obstacles<D>) -> Hull<'a> {
        obstacles.hull(self.radius, &self.abilities)
    }

    /// How far up from its own axis that of another body is, whose position is `above` its own. A walker's axis runs up through its
    /// height. There is none between walkers on different floors.
    #[inline]
    pub fn rise_to(&self, other: &Self, ground: &Ground, above: f32) -> Option<f32> {
        let axis = |body: &Self| match body.abilities.flies {
            true => [0.0; 2],
            false => [
                body.radius,
                (ground.options.gait(&body.abilities).stature.height - body.radius)
                    .greater(body.radius),
            ],
        };
        if !self.abilities.flies && !other.abilities.flies {
            return (above.abs() < ground.eye_height()).then_some(0.0);
        }
        let (ours, theirs) = (axis(self), axis(other));
        Some(0.0_f32.clamp(above + theirs[0] - ours[1], above + theirs[1] - ours[0]))
    }

    /// Where on the floor another body at `position` is in its way. For one that flies over a walker there is no such place.
    pub fn footprint_of<const D: usize>(
        &self,
        other: &Self,
        ground: Option<&Ground>,
        position: Point<D>,
    ) -> Option<Point<D>> {
        let Some(ground) = ground.filter(|_| other.abilities.flies && !self.abilities.flies) else {
            return Some(position);
        };
        let (at, level) = (DVec2::of(position), height(position));
        let floor = ground.geometry().floor_below(at, level)?.height;
        let rise = self.rise_to(other, ground, (level - floor) as f32)?;
        (rise < self.radius + other.radius).then(|| at.at_height(floor))
    }

    /// Whether a rigid body with this row of `avoidance` and top speed means to go somewhere, if only out of another's way. It
    /// must first turn there, so nothing may turn it back.
    pub fn turns_to_go<const D: usize>(&self, avoidance: &[AvoidState<D>], top: f32) -> bool {
        self.avoids && self.turn_rate.is_some() && avoidance[0].intent.length() > top * 0.01
    }

    #[inline(always)]
    pub fn max_acceleration(&self) -> f32 {
        (self.max_force / self.mass).lesser(1e18)
    }

    /// The greatest change of velocity in `dt` seconds.
    #[inline(always)]
    pub fn budget(&self, dt: f32) -> f32 {
        self.max_acceleration() * dt
    }

    /// The share of a change that its response brings about in `dt` seconds.
    #[inline(always)]
    pub fn ease(&self, dt: f32) -> f32 {
        (dt / self.response).lesser(1.0)
    }

    /// The deceleration to plan a stop from `speed` with. However strong the body, a stop takes
    /// one response time, so it does not look like a collision.
    #[inline(always)]
    pub fn braking<R: Real>(&self, speed: R) -> R {
        (speed * (1.0 / self.response)).at_most(self.max_acceleration() * BRAKING_SHARE)
    }

    /// The radius of its tightest turn at `speed`.
    #[inline(always)]
    pub fn turn_radius<R: Real>(&self, speed: R) -> R {
        let by_force = (speed * speed).over(speed.splat(self.max_acceleration()));
        let radius = match self.turn_rate {
            Some(rate) => by_force.at_least(speed.over(speed.splat(rate))),
            None => by_force,
        };
        self.car.map_or(radius, |car| radius.at_least(car.turn_radius)).at_most(1e9)
    }

    /// Whether it has to move on to turn, and so may circle what is beside it.
    #[inline(always)]
    pub fn circles(&self) -> bool {
        self.min_speed > 0.0 || self.car.is_some()
    }

    /// How far ahead it must notice a wall at `speed`, to stop or turn away in time.
    #[inline(always)]
    pub fn foresight<R: Real>(&self, speed: R) -> R {
        let can_stop = self.turn_rate.is_none() && self.min_speed == 0.0;
        (speed * self.response + self.turn_radius(speed) * if can_stop { 0.6 } else { 1.2 })
            .at_most(1e9)
    }

    /// Whether it keeps an up vector of its own, as a body that flies does.
    pub fn rolls<const D: usize>(&self) -> bool {
        D == 3 && (self.turn_rate.is_some() || self.bank > 0.0)
    }
}
