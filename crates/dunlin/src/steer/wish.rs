//! What one behavior asks for.

use crate::math::{Real, Vector};

/// A change of velocity for each lane, or no opinion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish<R: Real, const D: usize> {
    /// Zero in lanes with no opinion.
    pub change: Vector<R, D>,
    pub opinion: R::Mask,
    /// How much of the wish goes away for each unit of it that is granted. The blend needs this
    /// to know what gain would overshoot.
    pub feedback: f32,
}

impl<R: Real, const D: usize> Wish<R, D> {
    /// Asks to trade `velocity` for `desired`.
    #[inline(always)]
    pub fn toward(desired: Vector<R, D>, velocity: Vector<R, D>) -> Self {
        Self { feedback: 1.0, ..Self::push(desired - velocity) }
    }

    /// Asks for `change` whatever the velocity is, so it never brakes.
    #[inline(always)]
    pub fn push(change: Vector<R, D>) -> Self {
        Self { change, opinion: change[0].mask(true), feedback: 0.0 }
    }

    /// No opinion outside `mask`.
    #[inline(always)]
    pub fn when(self, mask: R::Mask) -> Self {
        Self { change: self.change.only(mask), opinion: self.opinion & mask, ..self }
    }
}
