//! The agents as a tick found them, in the order of the index.

use crate::ground::Ground;
use crate::id::KindId;
use crate::math::random::Dice;
use crate::space::{Bounds, Index, SortedLayer};
use crate::table::Table;

/// The snapshot that every agent reads during a tick.
#[derive(Clone, Copy)]
pub(crate) struct Sorted<'a, const D: usize> {
    pub bounds: &'a Bounds<D>,
    /// Sorted as `index` says.
    pub table: &'a Table<D>,
    pub index: &'a Index,
    pub ground: Option<&'a Ground>,
    /// This tick's random numbers.
    pub dice: Dice,
}

impl<const D: usize> Sorted<'_, D> {
    /// The layer that holds `kind`.
    pub fn layer_of(&self, kind: KindId) -> SortedLayer<'_, D> {
        let Self { bounds, table, index, .. } = *self;
        SortedLayer { index, bounds, xs: &table.position[0], layer: index.layout.layer_of(kind) }
    }
}
