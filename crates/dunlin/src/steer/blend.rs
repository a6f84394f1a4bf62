//! Combining wishes by weight and priority into one change of velocity.

use super::wish::Wish;
use crate::body::Physique;
use crate::math::{Real, TINY_SQUARED, Vector};

/// Takes wishes from the highest priority down. All amounts are changes of velocity in this tick.
pub(crate) struct Blend<R, const D: usize> {
    /// The share of a wish that one tick grants, unless that would overshoot.
    gain: f32,
    /// What higher priorities were granted, once there are any.
    granted: Option<Vector<R, D>>,
    budget: R,
    /// The weighted sum of the wishes at the current priority.
    asked: Vector<R, D>,
    feedback: R,
    heaviest: R,
}

impl<R: Real, const D: usize> Blend<R, D> {
    #[inline(always)]
    pub fn new(lanes: R, physique: &Physique, dt: f32) -> Self {
        Self {
            gain: dt / physique.response,
            granted: None,
            budget: lanes.splat(physique.max_acceleration() * dt),
            asked: Vector::zero(lanes),
            feedback: lanes.zero(),
            heaviest: lanes.zero(),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, wish: &Wish<R, D>, weight: f32) {
        self.asked = self.asked + wish.change.scaled(weight);
        let weight = self.budget.splat(weight).only(wish.opinion);
        self.feedback = self.feedback + weight * wish.feedback;
        self.heaviest = self.heaviest.at_least(weight);
    }

    /// Grants the wishes added so far. Later ones have a lower priority.
    #[inline(always)]
    pub fn next_priority(&mut self) {
        let grant = self.grant();
        self.budget = (self.budget - grant.length()).at_least(0.0);
        self.granted = Some(self.total(grant));
        self.asked = Vector::zero(self.budget);
        (self.feedback, self.heaviest) = (self.budget.zero(), self.budget.zero());
    }

    #[inline(always)]
    pub fn finish(self) -> Vector<R, D> {
        self.total(self.grant())
    }

    #[inline(always)]
    fn total(&self, grant: Vector<R, D>) -> Vector<R, D> {
        match self.granted {
            Some(granted) => granted + grant,
            None => grant,
        }
    }

    #[inline(always)]
    fn grant(&self) -> Vector<R, D> {
        // At this gain one tick gives exactly what was asked for. More would oscillate.
        let full_gain =
            self.budget.splat(1.0) / self.feedback.at_least(self.heaviest).at_least(1e-12);
        let mut grant = self.asked * full_gain.at_most(self.gain);
        if let Some(granted) = self.granted {
            // Along what is already granted, it may neither take back nor add beyond its own wish.
            let size = granted.length_squared();
            let along = grant.dot(granted);
            let allowed = along.at_most(self.asked.dot(granted) * full_gain - size).at_least(0.0);
            grant = grant + granted * ((allowed - along) / size).only(size.above(TINY_SQUARED));
        }
        grant.clamped(self.budget)
    }
}
