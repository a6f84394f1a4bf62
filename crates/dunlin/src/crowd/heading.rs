//! Which way a body faces while a crowd shoves it about.

use super::AvoidanceSolver;
use super::tuning::TUNING;
use crate::agents::table::Motion;
use crate::base::math::{Real, Vector};

/// Between these shares of its top speed, it comes to face along its velocity as it does alone.
const WALKING: [f32; 2] = [0.35, 0.75];
/// What the way that it wants counts for beside its velocity, as a share of its top speed.
const INTENT: f32 = 0.4;
/// The seconds in which it turns, if it only shuffles.
const TURN_TIME: f32 = 0.6;

impl<R: Real, const D: usize> AvoidanceSolver<'_, R, D> {
    /// Somebody is near enough to change where it goes.
    #[inline(always)]
    pub(super) fn is_jostled(&self) -> R::Mask {
        let (top, reach) = (self.agent.max_speed, self.agent.params.radius * TUNING.jam_gap);
        let mut is_jostled = top.mask(false);
        // The nearest may be beyond a wall.
        for other in self.neighbors.others().iter().take(3) {
            is_jostled = is_jostled | (other.exists & other.gap().below(reach));
        }
        is_jostled
    }

    /// A slow body in a crowd sidesteps and backs off, and faces mostly along its `intent`. Its velocity points anywhere.
    #[inline(always)]
    pub(super) fn steady_heading(
        &self,
        motion: &Motion<R, D>,
        intent: Vector<R, D>,
    ) -> Vector<R, D> {
        let (params, top) = (self.agent.params, self.agent.max_speed);
        if params.turn_rate.is_some() || params.min_speed > 0.0 {
            return motion.heading;
        }
        let slowness = ((-motion.velocity.length().over(top) + WALKING[1])
            * (1.0 / (WALKING[1] - WALKING[0])))
            .saturated();
        let aim = motion.velocity + intent.clamped(top * INTENT) * slowness;
        let inertia = self.agent.heading * (top * slowness * (INTENT * TURN_TIME / self.dt));
        let is_steadied = self.is_jostled() & slowness.above(0.0) & motion.velocity.has_direction();
        Vector::select(is_steadied, (inertia + aim).unit_or(motion.heading), motion.heading)
    }
}
