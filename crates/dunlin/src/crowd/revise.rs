//! Choosing a velocity that meets nobody.

use super::arrival::Arrival;
use super::half_plane::{HalfPlane, project};
use super::neighbors::NeighborLanes;
use super::stance::Stance;
use super::state_lanes::{NextState, StateLanes};
use super::tuning::TUNING;
use super::{AvoidanceSolver, Contacts};
use crate::base::limits::MAX_AVOIDED;
use crate::base::math::{Extremes, Mask, Real, Vector};
use crate::body::Demand;
use crate::steer::statuses::StatusLanes;

/// How many times as fast as its usual response an agent leaves a collision course.
const HURRY: f32 = 4.0;

impl<R: Real, const D: usize> AvoidanceSolver<'_, R, D> {
    /// What the body is to do in place of `demand`, and the state that follows on `was`. `planes` is scratch space.
    #[inline(always)]
    pub(super) fn revise(
        &self,
        demand: &Demand<R, D>,
        contacts: &Contacts<R, D>,
        was: &StateLanes<R, D>,
        statuses: &StatusLanes,
        planes: &mut [HalfPlane<R, D>; MAX_AVOIDED],
    ) -> (Demand<R, D>, NextState<R, D>) {
        let (agent, lanes) = (self.agent, self.agent.max_speed);
        let (params, has_goal) = (agent.params, lanes.mask_of(self.goals.lanes));
        let asked =
            (agent.velocity + demand.change.with_length(demand.full_size)).clamped(agent.max_speed);
        let (arrival, goal) = self.arrive(demand, asked, was, statuses);
        let stops = arrival.rest.is_settled | (!has_goal & arrival.rest.has_rested);
        let preferred = asked.only(!stops);
        let stance = &self.stance(preferred, was, &arrival);

        let planes = &mut planes[..self.neighbors.others().len()];
        self.fill_planes(planes, stance, &arrival);
        let (veered, veer) = self.veer(stance, planes, &arrival, was.veer);
        let [one, other] = self.goals.open_sides;
        let loose = self.leave_room(
            self.keep_headway(self.keep_loose(veered, lanes.mask_of(one | other))),
            stance,
        );
        let mut walls = self.walls;
        for wall in &mut walls {
            // What the behaviors want of a wall is their own affair.
            wall.least = (wall.least * (1.0 / params.response.greater(self.dt)))
                .at_most(preferred.dot(wall.normal));
        }
        let (yielded, rank) = self.make_way(loose, stance, &walls, &arrival);
        let safe = project(yielded, planes, &walls, 2).clamped(agent.max_speed);

        let budget = lanes.splat(params.budget(self.dt));
        let gain = params.ease(self.dt);
        let pace = R::select(stops, lanes.splat(1.0), demand.pace.at_least(gain));
        let differs = stops
            | (safe - preferred).length_squared().above(agent.max_speed * agent.max_speed * 1e-10);
        let change = Vector::select(
            differs,
            ((safe - agent.velocity) * pace).clamped(budget),
            demand.change,
        );
        // The lag of its response must not keep it on a collision course.
        let next = agent.velocity + change;
        let correction = project(next, planes, &walls, 1) - next;
        let (corrected, full) = (correction.has_direction(), (safe - agent.velocity).length());
        let hurried = (change + correction.scaled((gain * HURRY).lesser(1.0))).clamped(budget);
        let change = Vector::select(corrected, hurried, change);
        // One that is blocked must not go on running on the spot.
        let blockage = contacts.cut(agent.velocity + change) - (agent.velocity + change);
        let blocked = blockage.has_direction();
        let change = Vector::select(
            blocked,
            (change + blockage.scaled((gain * HURRY).lesser(1.0))).clamped(budget),
            change,
        );

        let intent = Vector::select(rank.below(stance.rank), yielded, stance.preferred);
        let Arrival { rest, waited, .. } = arrival;
        let own = StateLanes { rest, has_goal, goal, veer, waited, strain: stance.strain, intent };
        let revised = differs | corrected | blocked;
        let demand = Demand {
            change,
            full_size: R::select(revised, full.at_least(change.length()), demand.full_size),
            pace: R::select(revised, pace, demand.pace),
            ..*demand
        };
        (demand, NextState { own, rank })
    }

    #[inline(always)]
    fn fill_planes(
        &self,
        planes: &mut [HalfPlane<R, D>],
        stance: &Stance<R, D>,
        arrival: &Arrival<R>,
    ) {
        let (agent, params, lanes) = (self.agent, self.agent.params, self.agent.max_speed);
        let stopping = (agent.max_speed * (0.5 / params.max_acceleration().greater(1e-9)))
            .at_least(params.response.greater(self.dt));
        let (per_gap, half) = (lanes.splat(1.0).over(agent.max_speed), lanes.splat(0.5));
        // It does not look beyond its goal.
        let seconds =
            (lanes.load(&self.goals.left) * per_gap + params.response).at_most(self.avoid.horizon);
        let horizon =
            R::select(lanes.mask_of(self.goals.lanes), seconds, lanes.splat(self.avoid.horizon));
        let (Arrival { rest, waited, .. }, tenseness) = (*arrival, stance.tenseness());
        let is_tense = tenseness.above(0.0);
        let usual = (tenseness * (TUNING.foresight_when_tense - 1.0) + 1.0) * per_gap;
        for (plane, other) in planes.iter_mut().zip(self.neighbors.others()) {
            // A long horizon for one who is near would have them creep up to each other, and those who rest shy from afar.
            let either_rests = (rest.has_rested | other.rests()) & !other.is_unyielding;
            let foresight = R::select(either_rests, per_gap * TUNING.foresight_at_rest, usual)
                .only(!(other.is_mate & waited.above(0.0)));
            let time = (stopping + other.gap().at_least(0.0) * foresight)
                .at_most(horizon)
                .at_least(self.dt);
            // Those who rest at a goal hold their ground against those who come after.
            let is_ours = other.is_unyielding | (other.is_mate & other.rests());
            let mut shares = [R::select(is_ours, half.splat(1.0), half); 2];
            let is_uneven = !is_ours
                & (other.is_mate | (!either_rests & (is_tense | other.is_above | other.is_below)));
            if is_uneven.any() {
                let [of_swerve, of_room] = self.uneven_shares(other, stance, per_gap);
                shares = [
                    R::select(is_uneven, of_swerve, shares[0]),
                    R::select(is_uneven, of_room, shares[1]),
                ];
            }
            *plane = HalfPlane::orca(agent.velocity, other, shares[0], shares[1], time)
                .only(other.exists & !(other.is_mate & rest.rests));
            // It goes round an enemy, or stops, but it gives no ground.
            plane.least = plane.least.only(!(other.is_enemy & plane.least.above(0.0)));
        }
    }

    /// Its part of a swerve, and of any room that is left. `per_speed` is one over its top speed.
    #[inline(always)]
    fn uneven_shares(
        &self,
        other: &NeighborLanes<R, D>,
        stance: &Stance<R, D>,
        per_speed: R,
    ) -> [R; 2] {
        // It is more for the one behind to avoid the one in front, who would else be swept along.
        let behind = ((self.agent.velocity + other.velocity).dot(other.way) * per_speed)
            .at_least(-1.0)
            .at_most(1.0);
        let in_file = [
            behind * TUNING.followers_swerve + 0.5,
            (-behind).at_least(0.0) * TUNING.leaders_room + 0.5,
        ];
        let by_priority = other.is_above | other.is_below;
        let goes_along = !other.exists
            | (!by_priority
                & (other.is_mate | other.course.dot(stance.forward).above(TUNING.along)));
        if !(!goes_along).any() {
            return in_file;
        }
        let deference = per_speed.splat(TUNING.deference);
        let share = R::select(stance.is_junior_to(other), deference, -deference) + 0.5;
        [
            R::select(goes_along, in_file[0], share),
            R::select(goes_along, in_file[1], R::select(by_priority, share, share.splat(0.5))),
        ]
    }
}
