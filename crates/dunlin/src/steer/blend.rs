//! Combining steering outputs by weight and priority into one demand on the body.
//!
//! This is prioritized acceleration allocation (Reynolds 1987), with a weighted sum within each
//! priority. Unlike his, a lower priority cannot undo what a higher one was granted.

use super::output::SteeringOutput;
use crate::base::math::{Real, TINY_SQUARED, Vector};
use crate::body::{BodyParams, Demand};

/// Takes steering outputs from the highest priority down. All amounts are changes of velocity in
/// this tick.
pub(crate) struct Blend<R: Real, const D: usize> {
    /// The share of an output that one tick grants, unless that would overshoot.
    gain: f32,
    /// What higher priorities were granted, once there are any.
    granted: Option<Vector<R, D>>,
    budget: R,
    /// The weighted sum of the outputs at the current priority.
    asked: Vector<R, D>,
    feedback: R,
    heaviest: R,
    propelled: R::Mask,
    /// For a body that has to turn or to avoid: the lengths of the grants, and the full sizes and paces of
    /// the priorities, each times that length.
    turning: Option<[R; 3]>,
    /// The weighted sum of the facing directions so far.
    asked_facing: Vector<R, D>,
    /// If any output is a facing direction: that of the highest priority that has one.
    facing: Option<Vector<R, D>>,
}

/// How the outputs of one priority become their grant.
struct Terms<R> {
    full_gain: R,
    gain: R,
    /// The share that is dropped of the part along what was granted before.
    dropped: R,
}

impl<R: Real, const D: usize> Blend<R, D> {
    /// `faces` says whether any output will be a facing direction.
    #[inline(always)]
    pub fn new(lanes: R, params: &BodyParams, faces: bool, dt: f32) -> Self {
        let turns = params.turn_rate.is_some() || params.min_speed > 0.0 || params.avoids;
        Self {
            gain: dt / params.response,
            granted: None,
            budget: lanes.splat(params.budget(dt)),
            asked: Vector::zero(lanes),
            feedback: lanes.zero(),
            heaviest: lanes.zero(),
            propelled: lanes.mask(false),
            turning: turns.then_some([lanes.zero(); 3]),
            asked_facing: Vector::zero(lanes),
            facing: faces.then_some(Vector::zero(lanes)),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, output: &SteeringOutput<R, D>, weight: f32) {
        self.asked = self.asked + output.change.scaled(weight);
        let weight = self.budget.splat(weight).only(output.opinion);
        self.feedback = self.feedback + weight * output.feedback.only(output.opinion);
        self.heaviest = self.heaviest.at_least(weight);
    }

    #[inline(always)]
    pub fn add_facing(&mut self, output: &SteeringOutput<R, D>, weight: f32) {
        self.asked_facing = self.asked_facing + output.change.scaled(weight);
    }

    /// Grants the outputs added so far. Later ones have a lower priority.
    #[inline(always)]
    pub fn next_priority(&mut self) {
        let terms = self.terms();
        let grant = self.unlimited(&terms, self.asked).clamped(self.budget);
        let length = grant.length();
        if let Some([lengths, sizes, paces]) = &mut self.turning {
            *lengths = *lengths + length;
            *sizes = *sizes + (self.asked * terms.full_gain).length() * length;
            *paces = *paces + terms.gain / terms.full_gain * length;
        }
        self.granted = Some(match self.granted {
            Some(granted) => granted + grant,
            None => grant,
        });
        self.budget = (self.budget - length).at_least(0.0);
        self.propelled = self.propelled | self.feedback.above(0.0);
        self.asked = Vector::zero(length);
        (self.feedback, self.heaviest) = (length.zero(), length.zero());
        if let Some(facing) = &mut self.facing {
            *facing = Vector::select(facing.has_direction(), *facing, self.asked_facing);
        }
    }

    /// The demand of the priorities that were granted.
    #[inline(always)]
    pub fn finish(self) -> Demand<R, D> {
        let zero = self.budget.zero();
        let (full_size, pace) = match self.turning {
            Some([lengths, sizes, paces]) => (sizes.over(lengths), paces.over(lengths)),
            None => (zero, zero),
        };
        let change = self.granted.unwrap_or(Vector::zero(zero));
        Demand {
            change,
            full_size,
            pace,
            propelled: self.propelled,
            facing: self.facing,
            gear: None,
        }
    }

    /// The part of the current priority's grant that is due to one of its outputs.
    pub fn share_of(&self, output: &SteeringOutput<R, D>, weight: f32) -> Vector<R, D> {
        let terms = self.terms();
        let whole = self.unlimited(&terms, self.asked).length();
        self.unlimited(&terms, output.change.scaled(weight)) * self.budget.over(whole).at_most(1.0)
    }

    #[inline(always)]
    fn terms(&self) -> Terms<R> {
        // At this gain one tick gives exactly what was asked for. More would oscillate.
        let full_gain =
            self.budget.splat(1.0) / self.feedback.at_least(self.heaviest).at_least(1e-12);
        let gain = full_gain.at_most(self.gain);
        let mut dropped = gain.zero();
        if let Some(granted) = self.granted {
            // Along what is already granted, it may neither take back nor add beyond what it asks
            // for.
            let along = (self.asked * gain).dot(granted);
            let allowed = (self.asked * full_gain).dot(granted) - granted.length_squared();
            dropped = -(allowed / along).saturated().only(along.above(0.0)) + 1.0;
        }
        Terms { full_gain, gain, dropped }
    }

    /// The grant for `asked`, before the force limit.
    #[inline(always)]
    fn unlimited(&self, terms: &Terms<R>, asked: Vector<R, D>) -> Vector<R, D> {
        let grant = asked * terms.gain;
        let Some(granted) = self.granted else { return grant };
        let size = granted.length_squared();
        grant - granted * (grant.dot(granted) / size * terms.dropped).only(size.above(TINY_SQUARED))
    }
}
