//! Coming to rest among others who are bound for the same place.

use super::AvoidanceSolver;
use super::state_lanes::{RestLanes, StateLanes};
use super::tuning::TUNING;
use crate::base::math::{Mask, Real, Vector};
use crate::body::Demand;
use crate::steer::statuses::StatusLanes;

/// What the meeting gap and the crawl grow by each time that its patience runs out.
const WEARY_GAP: f32 = 0.1;
const WEARY_CRAWL: f32 = 0.05;

/// How far agents have come with arriving.
#[derive(Clone, Copy)]
pub(super) struct Arrival<R: Real> {
    pub rest: RestLanes<R>,
    /// The seconds spent among those who rest at its goal.
    pub waited: R,
    /// It has looked long enough for a better place.
    pub is_tired: R::Mask,
}

impl<R: Real, const D: usize> AvoidanceSolver<'_, R, D> {
    /// How far agents have now come with arriving, and the goals that this is about.
    #[inline(always)]
    pub(super) fn arrive(
        &self,
        demand: &Demand<R, D>,
        preferred: Vector<R, D>,
        was: &StateLanes<R, D>,
        statuses: &StatusLanes,
    ) -> (Arrival<R>, Vector<R, D>) {
        let (agent, lanes, radius) = (self.agent, self.agent.max_speed, self.agent.params.radius);
        let (has_goal, goal) = (lanes.mask_of(self.goals.lanes), self.goals.points(lanes));
        let same = has_goal
            & was.has_goal
            & self.bounds.offset(was.goal, goal).length().below(radius * 0.5);
        // Round a corner, those who are nearer to its goal are those further along its way.
        let ([one, other], to_goal) =
            (self.goals.open_sides, self.bounds.offset(agent.position, goal));
        let unrolled = Vector::select(
            lanes.mask_of(one | other),
            preferred.with_length(lanes.load(&self.goals.left)),
            to_goal,
        );
        let Arrival { rest, waited, is_tired } = self.settle(
            was,
            same,
            [to_goal, unrolled],
            [lanes.mask_of(statuses.arrived), lanes.mask_of(statuses.must_reach)],
        );
        // One that stands with nothing to do stops again after it has stepped aside.
        let idles = lanes.mask_of(statuses.aimless)
            | (!demand.propelled
                & !demand.change.has_direction()
                & (was.rest.has_rested | !agent.velocity.has_direction()));
        let (rest, idles) = (rest.only(has_goal), idles & !has_goal);
        let rest =
            RestLanes { has_rested: rest.has_rested | idles, rests: rest.rests | idles, ..rest };
        (
            Arrival { rest, waited: waited.only(has_goal), is_tired },
            Vector::select(same, was.goal, goal),
        )
    }

    /// One that meets others who rest at its goal goes round them for a while, longer the further
    /// out it is, so that they pack into a disc and not a queue. Only lanes with a goal count, and `was` only where that is the `same`.
    #[inline(always)]
    fn settle(
        &self,
        was: &StateLanes<R, D>,
        same: R::Mask,
        [straight, to_goal]: [Vector<R, D>; 2],
        [arrived, must_reach]: [R::Mask; 2],
    ) -> Arrival<R> {
        let (rest, waited) = (was.rest.only(same), was.waited.only(same));
        let (agent, lanes, radius) = (self.agent, waited, self.agent.params.radius);
        let (left, was_settled, has_rested) = (to_goal.length(), rest.is_settled, rest.has_rested);
        let patience = (left * TUNING.search + radius * TUNING.way_round).over(agent.max_speed);
        let weariness = waited.over(patience);
        let room = R::select(
            was_settled,
            lanes.splat(TUNING.holding_gap),
            (weariness * WEARY_GAP + TUNING.meeting_gap).at_most(TUNING.holding_gap * 0.9),
        ) * radius;
        // At first only those in front of it count, so that no ring closes round a hole.
        let is_spent = waited.above(patience * 2.0);
        let in_front = lanes.splat(TUNING.along).only(!was_settled);
        let [mut is_among, mut is_taken, mut is_queued, mut is_behind, mut has_mate] =
            [lanes.mask(false); 5];
        for other in self.neighbors.others() {
            let near = other.exists & other.gap().below(radius * TUNING.jam_gap);
            let unyielding = other.is_unyielding;
            if !(near & (other.is_mate | other.rests() | unyielding)).any() {
                continue;
            }
            let near = near & (other.is_mate | other.rests() | unyielding);
            let their_left = (to_goal - other.way * other.distance).length();
            let (touches, ahead) = (near & other.gap().below(room), near & their_left.below(left));
            let blocks = ahead & other.rests() & other.is_mate;
            let is_still =
                other.velocity.length_squared().below(agent.max_speed * agent.max_speed * 0.0025);
            let stands = other.flags.is_there() | (unyielding & is_still);
            let waits = other.flags.waits();
            has_mate = has_mate | (touches & other.is_mate);
            is_behind = is_behind | (ahead & other.is_mate);
            let covers = (straight - other.way * other.distance)
                .length_squared()
                .below(other.touch * other.touch);
            is_taken = is_taken | (touches & ahead & stands & !other.is_mate & covers);
            is_among = is_among
                | (touches & blocks & (left - their_left).above(other.distance * in_front));
            is_queued = is_queued | blocks | (touches & ahead & other.is_mate & waits);
        }
        let is_tired = waited.above(patience);
        // The more tired it is, the less it takes to stop it.
        let crawl = (weariness * WEARY_CRAWL + TUNING.crawl) * agent.max_speed;
        let stays = was_settled | agent.velocity.length().below(crawl);
        // A few can wedge each other just short of their goal, or in an arch before a hole.
        let is_wedged =
            has_mate & (arrived | (!is_behind & left.below(radius * 2.0)) | (is_spent & is_queued));
        // Somebody in passing may keep it from the very spot. Mates would shove it on past that, and then the
        // next, so that nobody ever rested for them to pack round.
        let nearest = self.neighbors.others().first();
        let is_crowded = nearest.map_or(
            lanes.mask(false),
            #[inline(always)]
            |other| other.exists & other.gap().below(room),
        );
        let is_near_enough = left.below(radius)
            & is_crowded
            & (was_settled | has_mate | was.strain.standstill.above(TUNING.stopped));
        let settles = is_taken
            | is_near_enough
            | (stays & (is_wedged | (is_among & (was_settled | is_tired))));
        let settles = settles & !must_reach;
        let rests = settles | arrived;
        Arrival {
            rest: RestLanes { has_rested: rests | has_rested, rests, is_settled: settles },
            // A count that never ended would keep a settled crowd awake.
            waited: waited + lanes.splat(self.dt).only(is_queued & !(settles & is_spent)),
            is_tired,
        }
    }
}
