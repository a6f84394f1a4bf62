//! What agents perceive of each other.

mod cone;
mod crowding;
mod nearest;
mod plan;
mod sums;
mod survey;
mod window;

pub(crate) use cone::{Cone, View};
pub(crate) use nearest::{Census, EVERYWHERE, NOBODY, closest_within};
pub(crate) use plan::{Interest, Plan, Question};
pub(crate) use sums::{Eye, SumColumns, Sums};
pub(crate) use survey::Surveyor;

use crate::math::random::Dice;
use crate::space::{Bounds, Index};
use crate::table::Table;

/// The snapshot that every agent reads during a tick.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a, const D: usize> {
    pub bounds: &'a Bounds<D>,
    /// Sorted as `index` says.
    pub table: &'a Table<D>,
    pub index: &'a Index,
    /// This tick's random numbers.
    pub dice: Dice,
}
