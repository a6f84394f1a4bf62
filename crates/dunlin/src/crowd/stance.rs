//! How an agent stands to each of its neighbors in one tick: who goes first, and how hard the going is.
//!
//! Bodies that all press on pack so tight that none can pass. So where streams meet and stop, tension spreads back along both
//! queues, further the longer nothing moves. A tense crowd keeps loose and to one side, and those who are getting on go first.
//! A passage that is too narrow for both so serves one direction at a time.

use super::AvoidanceSolver;
use super::arrival::Arrival;
use super::neighbors::NeighborLanes;
use super::state_lanes::StateLanes;
use super::tuning::TUNING;
use crate::agents::avoid_state::Strain;
use crate::base::math::random::Rng;
use crate::base::math::{Extremes, Mask, Real, Vector};

/// Lower ranks go first. They begin with those who back out, those who make way for them or for a higher priority, those
/// with a goal and those with none. It adds to a rank to have rested, and again to rest.
const BACKING: f32 = 1.0;
pub(super) const FIRST: f32 = 2.0;
const BOUND: f32 = 50.0;
const AIMLESS: f32 = 200.0;
const RESTED: f32 = 500.0;
/// The way left adds up to this, and half of it at so many seconds.
const SPAN: f32 = 30.0;
/// How far after a senior one ranks who makes way for it.
pub(super) const HEIR: f32 = 0.05;
/// In radii, the way left below which nobody is tense.
const NEARLY_THERE: f32 = 5.0;
/// The cosine above which another is beside an agent or before it.
const BESIDE: f32 = -0.3;
/// In radii, the gap below which two bodies touch.
const TOUCHING: f32 = 0.2;
/// A standstill is not counted beyond so many seconds.
const LONGEST: f32 = 32.0;
/// One who loses more of its speed only creeps, as a crowd that gets nowhere does too.
const GETTING_ON: f32 = 0.7;
/// One whose queue stands before somebody who will not make way steps back so many times as seldom.
const BARRED_PATIENCE: f32 = 6.0;
/// One who has no route to go round by is so many times as patient.
const UNROUTED_PATIENCE: f32 = 8.0;

pub(super) struct Stance<R: Real, const D: usize> {
    /// What it wants, which is to go back while it retreats, and the unit vector along that.
    pub preferred: Vector<R, D>,
    pub forward: Vector<R, D>,
    pub rank: R,
    pub strain: Strain<R>,
    /// The seconds since it got anywhere itself.
    pub stalled: R,
    pub has_rested: R::Mask,
}

impl<R: Real, const D: usize> Stance<R, D> {
    /// From 0 to 1, how far it acts on its tension.
    #[inline(always)]
    pub fn tenseness(&self) -> R {
        (self.strain.tension * 1.5).at_most(1.0)
    }

    #[inline(always)]
    pub fn retreats(&self) -> R::Mask {
        self.strain.retreat.above(0.0)
    }

    /// Whether `other` has the right of way. Of two equals who go one way the one in front has, so nobody shoves through its
    /// own queue.
    #[inline(always)]
    pub fn is_junior_to(&self, other: &NeighborLanes<R, D>) -> R::Mask {
        let lead = other.way.dot(self.forward + other.course);
        let are_equal = !(other.is_above
            | other.is_below
            | other.is_unyielding
            | self.has_rested
            | other.flags.has_rested());
        // Side by side, rounding would decide.
        let in_file =
            are_equal & other.course.dot(self.forward).above(TUNING.along) & lead.abs().above(0.1);
        other.exists & ((in_file & lead.above(0.0)) | (!in_file & self.is_outranked_by(other)))
    }

    /// By priority and rank alone. Priority is nothing to one who has come to rest, or who backs out.
    #[inline(always)]
    fn is_outranked_by(&self, other: &NeighborLanes<R, D>) -> R::Mask {
        let counts = !(other.flags.retreats() | self.retreats());
        let is_above = counts & other.is_above & !other.flags.has_rested();
        let is_below = counts & other.is_below & !self.has_rested;
        other.is_unyielding | is_above | (!is_below & other.rank.below(self.rank))
    }
}

impl<R: Real, const D: usize> AvoidanceSolver<'_, R, D> {
    #[inline(always)]
    pub(super) fn stance(
        &self,
        preferred: Vector<R, D>,
        was: &StateLanes<R, D>,
        arrival: &Arrival<R>,
    ) -> Stance<R, D> {
        let (lanes, forward) = (self.agent.max_speed, preferred.unit());
        let travels = lanes.mask_of(self.goals.lanes | self.goals.marching) & !arrival.rest.rests;
        let lost = (-self.agent.velocity.dot(forward).over(preferred.length()) + 1.0)
            .saturated()
            .only(forward.has_direction());
        let held =
            was.strain.held + (lost - was.strain.held) * (self.dt / TUNING.memory).lesser(1.0);
        let held = held.only(held.above(1e-3));
        let routed = lanes.mask_of(self.goals.navigating);
        let goes_on =
            held.below(GETTING_ON) & !(routed & lanes.load(&self.goals.stalled).above(1.0));
        let standstill = (was.strain.standstill + self.dt).at_most(LONGEST).only(!goes_on);
        let stalled = R::select(
            routed,
            lanes.load(&self.goals.stalled),
            standstill * (1.0 / UNROUTED_PATIENCE),
        );

        let tension = (was.strain.tension - self.dt * TUNING.calming).at_least(0.0);
        let squeezes = travels & !arrival.waited.above(0.0) & lanes.mask(self.avoid.squeezes);
        let squeezed = (held * 2.5 - 0.25).saturated().only(squeezes) * TUNING.squeeze;
        let retreat = (was.strain.retreat - self.dt).at_least(0.0);
        let barred = (was.strain.barred - self.dt).at_least(0.0).only(held.above(TUNING.held));
        let mut stance = Stance {
            preferred,
            forward,
            rank: self.rank(arrival, was.strain.tension, held),
            strain: Strain {
                held,
                tension: tension.only(travels),
                standstill,
                retreat,
                squeezed,
                barred,
            },
            stalled,
            has_rested: arrival.rest.has_rested,
        };
        // Those who are nearly there only have to find their places.
        let is_far = lanes.load(&self.goals.left).above(self.agent.params.radius * NEARLY_THERE)
            | lanes.mask_of(self.goals.marching);
        let is_held = travels & held.above(TUNING.held);
        let is_slow = (routed & standstill.above(TUNING.arch)) | stalled.above(TUNING.stopped);
        let is_jammed = is_held & (is_slow | self.neighbors.any_is_tense);
        if is_jammed.any() {
            self.feel_jam(&mut stance, is_jammed, arrival);
        }
        stance.strain.tension = stance.strain.tension.only(is_far);
        let is_locked = is_held
            & stance.strain.standstill.above(TUNING.locked)
            & lanes.mask_of(self.goals.lanes)
            & !arrival.waited.above(0.0);
        if (self.walls[0].normal.has_direction() | stance.retreats() | is_locked).any() {
            self.back_out(&mut stance, was, arrival, is_locked);
        }
        stance
    }

    /// A fraction that is the agent's for life, and breaks ties between ranks.
    #[inline(always)]
    fn lot(&self) -> R {
        Rng::new(2).fraction(self.agent.identity)
    }

    #[inline(always)]
    fn rank(&self, arrival: &Arrival<R>, tension: R, held: R) -> R {
        let (lanes, goals) = (held, self.goals);
        let (has_goal, marches) = (lanes.mask_of(goals.lanes), lanes.mask_of(goals.marching));
        let seconds = lanes.load(&goals.left).over(self.agent.max_speed).at_most(1e6);
        let by_way = seconds / (seconds + SPAN) * SPAN;
        // In a group, the one who lags most goes first.
        let by_way = R::select(marches, -by_way + SPAN * 0.5, by_way);
        let by_going = (tension * 3.0).at_most(1.0) * (held - 0.5) * TUNING.momentum;
        let lot = self.lot();
        let rank = R::select(
            has_goal | marches,
            by_way + by_going + lot * 0.01 + BOUND,
            (lot + 1.0) * AIMLESS,
        );
        let rested = lanes.splat(RESTED);
        rank + rested.only(arrival.rest.has_rested) + rested.only(arrival.rest.rests)
    }

    /// Takes the tension and the standstill from those who hold it up.
    #[inline(always)]
    fn feel_jam(&self, stance: &mut Stance<R, D>, is_held: R::Mask, arrival: &Arrival<R>) {
        let (radius, &mut Stance { forward, strain, stalled, .. }) =
            (self.agent.params.radius, &mut *stance);
        let fading = stalled.splat(1.0 / (radius * TUNING.tension_reach))
            / (strain.standstill.at_most(4.0) * TUNING.tension_growth + 1.0);
        let (mut tension, mut standstill) = (strain.tension, strain.standstill);
        let [mut is_opposed, mut is_wedged, mut is_barred] = [stalled.mask(false); 3];
        // An arch rests on walls, or closes into a ring in which nobody gets on.
        let wall = self.walls[0];
        let is_at_wall = wall.normal.has_direction() & wall.least.above(radius * -TOUCHING);
        for other in self.neighbors.others() {
            let near = is_held & other.exists & other.gap().below(radius * TUNING.jam_gap);
            if !near.any() {
                continue;
            }
            let (ahead, cosine) = (other.way.dot(forward), other.course.dot(forward));
            let (in_front, touches) =
                (near & ahead.above(BESIDE), other.gap().below(radius * TOUCHING));
            let leads = other.flags.is_barred() & other.course.dot(other.way).above(0.0);
            is_barred = is_barred
                | (near
                    & ahead.above(TUNING.along)
                    & (leads | (other.is_unyielding & other.gap().below(radius))));
            let walks = near & !(other.is_unyielding | other.rests());
            is_opposed = is_opposed
                | (walks
                    & ahead.above(0.0)
                    & !(other.is_mate | other.flags.is_barred())
                    & cosine.below(-TUNING.along));
            is_wedged = is_wedged
                | (walks
                    & in_front
                    & touches
                    & !other.flags.waits()
                    & (is_at_wall | other.flags.standstill().above(1.0)));
            let theirs = other.flags.tension() - other.distance * fading;
            tension = tension.at_least(theirs.only(walks & (in_front | cosine.below(0.0))));
            // Handing it on takes a tick, of which half is not counted, or the end of a long queue would be stuck.
            let theirs = standstill.at_most(other.flags.standstill() + self.dt * 0.5);
            standstill = R::select(walks & in_front, theirs, standstill);
        }
        let is_wedged = is_wedged
            & !(is_barred | strain.barred.above(0.0))
            & !arrival.waited.above(0.0)
            & stalled.above(TUNING.wedged)
            & (standstill.above(TUNING.arch) | tension.above(0.0));
        let strain = &mut stance.strain;
        strain.tension = R::select(
            (is_opposed & stalled.above(TUNING.stopped)) | is_wedged,
            tension.splat(1.0),
            tension,
        );
        strain.standstill =
            R::select(stalled.mask_of(self.goals.navigating), standstill, strain.standstill);
        strain.barred =
            R::select(is_barred & stalled.above(TUNING.wedged), stalled.splat(1.0), strain.barred);
    }

    /// One who blocks a senior, and has a wall where it would step aside, goes back before it. It then goes before
    /// everybody, so a whole line backs out. That is priority inheritance, as in PIBT (Okumura and others, 2019).
    #[inline(always)]
    fn back_out(
        &self,
        stance: &mut Stance<R, D>,
        was: &StateLanes<R, D>,
        arrival: &Arrival<R>,
        is_locked: R::Mask,
    ) {
        let (top, radius) = (self.agent.max_speed, self.agent.params.radius);
        let (was_backing, mut way, mut must) =
            (stance.retreats(), was.intent.unit(), top.mask(false));
        // Once it has begun it goes on, whatever becomes of the ranks, unless that gets nobody anywhere.
        let is_committed = was_backing & stance.strain.standstill.below(TUNING.locked * 2.0);
        for other in self.neighbors.others() {
            let is_near =
                other.exists & !(other.is_mate | other.is_enemy) & other.gap().below(radius);
            if !is_near.any() {
                continue;
            }
            let is_senior = stance.is_outranked_by(other)
                | (is_committed & !(other.flags.retreats() | other.flags.has_rested()));
            let presses = is_near & is_senior & other.course.dot(other.way).below(0.0);
            let aside = (-other.way).aside_from(other.course, other.course.side());
            let lacking = other.touch + other.way.dot(aside) * other.distance;
            let mut is_walled = top.mask(false);
            for wall in &self.walls {
                let toward = -wall.normal.dot(aside);
                is_walled = is_walled | (toward.above(0.5) & (toward * lacking).above(-wall.least));
            }
            // Most who meet at a wall get by in a moment.
            let has_waited = other.flags.standstill().above(TUNING.blocked);
            let is_stopped =
                has_waited & other.velocity.dot(other.course).below(other.intent.length() * 0.3);
            let meets = arrival.rest.rests | other.course.dot(stance.forward).below(TUNING.along);
            let backs =
                presses & is_walled & meets & (is_stopped | was_backing | other.flags.retreats());
            (way, must) = (Vector::select(backs, other.course, way), must | backs);
        }
        if is_locked.any() {
            let (steps, aside) = self.last_resort(stance, is_locked & !(was_backing | must));
            (way, must) = (Vector::select(steps, aside, way), must | steps);
        }
        stance.strain.retreat =
            R::select(must, top.splat(TUNING.retreat_time), stance.strain.retreat);
        let (backs, lot) = (stance.retreats(), self.lot());
        stance.preferred =
            Vector::select(backs, way * (top * TUNING.retreat_speed), stance.preferred);
        stance.forward = Vector::select(backs, way, stance.forward);
        stance.rank = R::select(backs, lot * 0.01 + BACKING, stance.rank);
    }

    /// Where no rule has helped, now and then somebody steps back at random, and the longer that brings nothing the more
    /// seldom. Gives those who do so, and which way.
    #[inline(always)]
    fn last_resort(&self, stance: &Stance<R, D>, is_locked: R::Mask) -> (R::Mask, Vector<R, D>) {
        let (who, Strain { standstill, barred, .. }) = (self.agent.identity, stance.strain);
        let interval = standstill.at_most(LONGEST * 0.5)
            * R::select(
                barred.above(0.0),
                standstill.splat(BARRED_PATIENCE),
                standstill.splat(1.0),
            );
        let steps = is_locked
            & self.is_jostled()
            & (self.rng.fork(2).fraction::<R>(who) * interval).below(self.dt * TUNING.locked);
        let slant = self.rng.fork(3).fraction::<R>(who) * 4.0 - 2.0;
        (steps, (stance.forward.side() * slant - stance.forward).unit())
    }
}
