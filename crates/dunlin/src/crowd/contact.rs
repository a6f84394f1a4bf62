//! Bodies are solid to an agent that avoids them, whatever its force allows.
//!
//! Each neighbor gives a half-plane of velocities that use up no more than the agent's share of the
//! gap in one tick. That is a buffered Voronoi cell (Zhou, Wang, Bandyopadhyay and Schwager 2017),
//! except that the gap is split by closing speed and not in half.

use super::AvoidanceSolver;
use super::half_plane::{HalfPlane, project};
use crate::base::limits::MAX_AVOIDED;
use crate::base::math::{Extremes, Mask, Real, Vector};

/// The share of an overlap that is eased out in one response time, and the most in one tick.
const DEPENETRATION_RATE: f32 = 6.0;
const MOST_DEPENETRATION: f32 = 0.7;

/// The bodies and walls that a block of agents could touch in this tick.
pub(crate) struct Contacts<R: Real, const D: usize> {
    bodies: [HalfPlane<R, D>; MAX_AVOIDED],
    len: usize,
    /// The lanes that have any of those.
    is_close: R::Mask,
    walls: [HalfPlane<R, D>; 2],
    /// The velocity that eases each out of those that it overlaps.
    depenetration: Vector<R, D>,
    /// Closing at less than this speed is rounding.
    slack: R,
}

impl<R: Real, const D: usize> Contacts<R, D> {
    #[inline(always)]
    pub fn new(lanes: R) -> Self {
        let none = HalfPlane::none(lanes);
        Self {
            bodies: [none; MAX_AVOIDED],
            len: 0,
            is_close: lanes.mask(false),
            walls: [none; 2],
            depenetration: none.normal,
            slack: lanes,
        }
    }

    #[inline(always)]
    pub fn find(&mut self, solver: &AvoidanceSolver<R, D>) {
        let AvoidanceSolver { agent, neighbors, walls, dt, .. } = *solver;
        let (mut depenetration, idle) = (Vector::zero(agent.max_speed), agent.max_speed * 0.05);
        let speed = agent.velocity.length().at_least(agent.max_speed);
        (self.len, self.is_close) = (0, speed.mask(false));
        for other in neighbors.others() {
            let (gap, theirs) =
                (other.gap(), (-other.velocity.dot(other.way)).at_least(0.0) + idle);
            let near = other.exists & gap.below((speed * 2.0 + theirs) * dt);
            if !near.any() {
                continue;
            }
            // Both work out the same split of the gap, by how fast each was closing it.
            let ours = agent.velocity.dot(other.way).at_least(0.0) + idle;
            let share = R::select(other.is_passive, ours.splat(1.0), ours.over(ours + theirs));
            let least = gap.at_least(0.0) * share * (-1.0 / dt);
            self.bodies[self.len] = HalfPlane { normal: -other.way, least }.only(near);
            (self.len, self.is_close) = (self.len + 1, self.is_close | near);
            depenetration = depenetration.add_where(
                near & (-gap).above(other.touch * 1e-3),
                other.way * (gap * R::select(other.is_unyielding, share, share.splat(0.5))),
            );
        }
        self.depenetration = depenetration
            .scaled((DEPENETRATION_RATE / agent.params.response).lesser(MOST_DEPENETRATION / dt))
            .clamped(agent.max_speed);
        for (plane, wall) in self.walls.iter_mut().zip(walls) {
            *plane = HalfPlane { least: wall.least * (1.0 / dt), ..wall };
        }
        self.slack = agent.max_speed * 0.01;
    }

    /// As much of `velocity` as enters no body.
    #[inline(always)]
    pub(super) fn cut(&self, velocity: Vector<R, D>) -> Vector<R, D> {
        // A wall would else turn it into a body after this.
        let along = self.walls[0].apply(self.walls[1].apply(velocity));
        let free = project(
            Vector::select(self.is_close, along, velocity),
            &self.bodies[..self.len],
            &self.walls,
            2,
        );
        // Standing still is always allowed, so what the projections left can be scaled away.
        let mut share = self.slack.splat(1.0);
        for plane in &self.bodies[..self.len] {
            let broken = plane.lack(free).above(self.slack);
            if broken.any() {
                share = R::select(
                    broken,
                    share.at_most((-plane.least).over(-free.dot(plane.normal))),
                    share,
                );
            }
        }
        free * share
    }

    /// What to add to `velocity` for this move alone, so that the agent enters no body and eases
    /// out of any that it is in.
    #[inline(always)]
    pub fn nudge(&self, velocity: Vector<R, D>) -> Vector<R, D> {
        self.cut(velocity) - velocity + self.depenetration
    }
}
