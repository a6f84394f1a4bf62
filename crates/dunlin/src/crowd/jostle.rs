//! A block of agents among their neighbors, which every step of avoidance works on.

use super::limit::Limit;
use super::{Avoider, Company};
use crate::body::Mover;
use crate::math::{Real, Vector};
use crate::space::Bounds;

/// A block of agents among their neighbors.
pub(crate) struct Jostle<'a, R: Real, const D: usize> {
    pub agent: &'a Mover<'a, R, D>,
    pub avoider: &'a Avoider,
    pub company: &'a Company<R, D>,
    pub bounds: &'a Bounds<D>,
    /// The two nearest walls. Here `least` is minus the gap to each.
    pub walls: [Limit<R, D>; 2],
    /// Where the lanes that have an end are bound.
    pub goal: Vector<R, D>,
    pub dt: f32,
}
