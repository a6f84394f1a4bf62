//! The agents as a tick found them, in the order of the index.

use crate::agents::block::Block;
use crate::agents::table::Table;
use crate::agents::whom::Side;
use crate::base::id::KindId;
use crate::base::math::Real;
use crate::base::math::random::Rng;
use crate::level::ground::Ground;
use crate::spatial::{Bounds, NeighborIndex, SortedLayer};

/// The snapshot that every agent reads during a tick.
#[derive(Clone, Copy)]
pub(crate) struct SortedAgents<'a, const D: usize> {
    pub bounds: &'a Bounds<D>,
    /// Sorted as `index` says.
    pub table: &'a Table<D>,
    pub index: &'a NeighborIndex,
    pub ground: Option<&'a Ground>,
    /// This tick's random numbers.
    pub rng: Rng,
}

impl<const D: usize> SortedAgents<'_, D> {
    /// The lanes of `block` for which the agent at `dense` is on `side`.
    #[inline(always)]
    pub fn lanes_on_side<R: Real>(
        &self,
        lanes: R,
        block: &Block,
        side: Side,
        dense: usize,
    ) -> R::Mask {
        if side == Side::Any {
            return lanes.mask(true);
        }
        let team = self.table.team(dense);
        let counts = |lane: usize| side.admits(self.table.team(block.dense(lane)), team);
        lanes.mask_of((0..R::LANES).fold(0, |bits, lane| bits | u32::from(counts(lane)) << lane))
    }

    /// The layer that holds `kind`.
    pub fn layer_of(&self, kind: KindId) -> SortedLayer<'_, D> {
        let Self { bounds, table, index, .. } = *self;
        SortedLayer { index, bounds, xs: &table.position[0], layer: index.layout.layer_of(kind) }
    }
}
