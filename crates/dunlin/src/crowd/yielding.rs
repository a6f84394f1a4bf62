//! Leaving others room, so that a crowd stays loose enough to move.

use super::AvoidanceSolver;
use super::arrival::Arrival;
use super::half_plane::HalfPlane;
use super::stance::{FIRST, HEIR, Stance};
use super::tuning::TUNING;
use crate::base::math::{Mask, Real, Vector};

/// Below this share of the speed that it wants, a senior is stopped.
const STOPPED: f32 = 0.2;
/// It makes way for nobody further off than this share of the distance at which the two touch.
const NEAR: f32 = 0.3;
/// How much one who makes way goes aside for each step back.
const ASIDE: f32 = 0.7;

impl<R: Real, const D: usize> AvoidanceSolver<'_, R, D> {
    /// `preferred`, eased away from those bound for the same place, in the lanes that `bend` round a
    /// corner. They would else pack so tight before it that they could hardly move.
    #[inline(always)]
    pub(super) fn keep_loose(&self, preferred: Vector<R, D>, bend: R::Mask) -> Vector<R, D> {
        // In a door nobody may hold back or shy away, or it would lock.
        let eases = bend & !self.walls[0].normal.has_direction();
        if !eases.any() {
            return preferred;
        }
        let (speed, forward) = (preferred.length(), preferred.unit());
        let (mut crush, per_gap) =
            (Vector::zero(speed), 1.0 / (self.agent.params.radius * TUNING.elbow_room));
        for other in self.neighbors.others() {
            let nearness = (-(other.gap() * per_gap) + 1.0).saturated();
            crush = crush.add_where(other.is_mate, other.way * (nearness * nearness));
        }
        let crush = crush.clamped(speed.splat(1.0));
        let crush = crush - forward * crush.dot(forward).at_least(0.0);
        Vector::select(
            eases & crush.has_direction(),
            (preferred - crush * speed).clamped(speed),
            preferred,
        )
    }

    /// `preferred`, slowed to stay the headway behind those in front who go the same way.
    #[inline(always)]
    pub(super) fn keep_headway(&self, preferred: Vector<R, D>) -> Vector<R, D> {
        if self.avoid.headway == 0.0 {
            return preferred;
        }
        let (forward, mut most) = (preferred.unit(), preferred.length());
        for other in self.neighbors.others() {
            let in_front = other.exists
                & other.way.dot(forward).above(0.0)
                & (other.way.without(forward).length() * other.distance).below(other.touch)
                & other.intent.dot(forward).above(0.0);
            most = R::select(
                in_front,
                most.at_most(
                    (other.gap() / self.avoid.headway).at_least(self.agent.max_speed * 0.1),
                ),
                most,
            );
        }
        preferred.clamped(most)
    }

    /// `preferred`, pushed back from the seniors in a tense crowd. They are not pushed in turn, so no pressure builds up
    /// however deep the crowd is.
    #[inline(always)]
    pub(super) fn leave_room(
        &self,
        preferred: Vector<R, D>,
        stance: &Stance<R, D>,
    ) -> Vector<R, D> {
        let (tenseness, top) = (stance.tenseness(), self.agent.max_speed);
        if !tenseness.above(0.0).any() {
            return preferred;
        }
        let room = (stance.strain.standstill.at_most(1.0) * TUNING.more_room + TUNING.room)
            * self.agent.params.radius;
        let (mut push, per_gap) = (Vector::zero(top), top.splat(1.0) / room);
        for other in self.neighbors.others() {
            let nearness = (tenseness - other.gap().at_least(0.0) * per_gap).at_least(0.0);
            if !nearness.above(0.0).any() {
                continue;
            }
            // Beside one who goes its way it drops back, or the two would wedge in a door.
            let beside = (other.course.dot(stance.forward) - other.way.dot(stance.forward).abs())
                .at_least(0.0);
            push = push.add_where(
                stance.is_junior_to(other) & !other.is_unyielding,
                (other.way + stance.forward * (beside * TUNING.drop_back)) * nearness,
            );
        }
        let pushed =
            (preferred - push.clamped(top.splat(1.5)) * (top * TUNING.recoil)).clamped(top);
        Vector::select(push.has_direction(), pushed, preferred)
    }

    /// `preferred`, changed to get out of the way of seniors, and the rank that it takes over from them.
    #[inline(always)]
    pub(super) fn make_way(
        &self,
        mut preferred: Vector<R, D>,
        stance: &Stance<R, D>,
        walls: &[HalfPlane<R, D>; 2],
        arrival: &Arrival<R>,
    ) -> (Vector<R, D>, R) {
        let (mut rank, top) = (stance.rank, self.agent.max_speed);
        let (is_there, fading) =
            (arrival.rest.rests | arrival.waited.above(0.0), top * (TUNING.urge_fade * 2.0));
        for other in self.neighbors.others().iter().rev() {
            let is_near = other.exists & !other.is_enemy & other.gap().below(other.touch * NEAR);
            if !is_near.any() {
                continue;
            }
            // One that is stopped presses on all before it, or an arch would never give.
            let (toward, intent_squared) =
                (-other.intent.dot(other.way), other.intent.length_squared());
            let presses = toward.above(0.0)
                & other.velocity.length_squared().below(intent_squared * (STOPPED * STOPPED))
                & intent_squared.above(top * top * (STOPPED * STOPPED));
            let urge = toward.at_least(top.only(presses)) * TUNING.urge
                - other.gap().at_least(0.0).over(other.touch) * fading;
            let pushed = is_near
                & stance.is_junior_to(other)
                & urge.above(0.0)
                & !(other.is_mate & is_there);
            if !pushed.any() {
                continue;
            }
            let aside = (-other.way).aside_from(other.course, -other.course.side());
            let plane = HalfPlane {
                normal: (aside.scaled(ASIDE) - other.way).unit(),
                least: urge.at_most(top),
            };
            let backs = pushed & plane.lack(preferred).above(0.0);
            // Against a wall it can only go back.
            let moved = walls[1].apply(walls[0].apply(plane.apply(preferred)));
            let moved = HalfPlane { normal: -other.way, least: plane.least * ASIDE }.apply(moved);
            preferred = Vector::select(backs, moved, preferred);
            let theirs = other
                .rank
                .only(!(other.is_unyielding | (other.is_above & !other.flags.has_rested())));
            rank = R::select(backs, rank.at_most(theirs.at_least(FIRST) + HEIR), rank);
        }
        (preferred, rank)
    }
}
