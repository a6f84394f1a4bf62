//! Keeping cars on their wheels while they steer among walls and bodies.

use super::frame_view::FrameView;
use crate::agents::table::Motion;
use crate::base::math::{MAX_LANES, Point, Real, Vector};
use crate::body::{Car, Demand, Mover, Solids};
use crate::level::obstacle::Nearby;

impl<const D: usize> FrameView<'_, D> {
    /// What walls and bodies leave of the `steered` motion of the first `live` cars, and of their `nudge`.
    #[inline(always)]
    pub fn keep_on_wheels<R: Real>(
        &self,
        (car, agent, live): (&Car, &Mover<R, D>, usize),
        demand: &Demand<R, D>,
        (steered, nudge): (Motion<R, D>, Option<Vector<R, D>>),
        nearby: &mut Nearby<D>,
    ) -> Motion<R, D> {
        let (lanes, solids) = (agent.max_speed, Solids::new(self.obstacles, false));
        let is_free = demand.gear.unwrap_or(lanes.zero()).abs().below(0.5);
        let pushes =
            [nudge.unwrap_or(Vector::zero(lanes)), demand.wanted(agent.velocity).only(is_free)];
        let [mut velocities, mut headings] = [[Point::ZERO; MAX_LANES]; 2];
        for lane in 0..live {
            let (own, pushes) = (agent.lane(lane), pushes.map(|own| own.lane(lane)));
            let motion = car.within((&solids, nearby), &own, steered.lane(lane), pushes, self.dt);
            // Spare lanes repeat the last agent.
            velocities[lane..].fill(motion.velocity);
            headings[lane..].fill(motion.heading);
        }
        Motion {
            position: agent.position,
            velocity: Vector::from_lanes(lanes, &velocities),
            heading: Vector::from_lanes(lanes, &headings),
        }
    }
}
