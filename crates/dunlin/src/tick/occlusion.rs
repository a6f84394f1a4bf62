//! Leaving neighbors who are behind walls or floors out of the flocking sums.
//!
//! The neighbor pass knows nothing of walls. For the kinds that ask, the sums of an agent that has
//! something opaque within its reach are taken again, one neighbor at a time. So are those of any
//! agent that has another floor within its reach.

use std::ops::Range;

use super::frame_view::FrameView;
use crate::agents::block::Block;
use crate::agents::run_set::RunSet;
use crate::base::id::KindId;
use crate::base::limits::EXACT_NEIGHBORS;
use crate::base::math::Extent;
use crate::level::obstacle::{Nearby, SightLine};
use crate::sense::{NeighborFilter, SumColumns, SumQuery, Sums, Tally};

impl<const D: usize> FrameView<'_, D> {
    /// Mends the `sums` of the `wanted` of the agents at `indices`. `others` is scratch space.
    #[inline(never)]
    pub fn occlude(
        &self,
        (indices, wanted): (Range<usize>, &RunSet),
        sums: &mut [SumColumns<D>],
        occluders: &mut Nearby<D>,
        others: &mut Vec<u32>,
    ) {
        for dense in indices.clone().filter(|dense| wanted.has(dense - indices.start)) {
            let program = self.program_at(dense);
            let (here, reach, view) = (
                self.sorted.table.position(dense),
                program.neighbor_needs.reach(),
                program.params.view,
            );
            let mut occluded = self.obstacles.ground.as_ref().is_some_and(|ground| {
                view.occlusion || !(self.flies(dense) || ground.is_level_around(here, reach))
            });
            if view.occlusion && !occluded {
                occluders.gather_opaque(self.obstacles, Extent::around(here, reach));
                occluded = !occluders.parts.is_empty();
            }
            for (query, sums) in
                program.neighbor_needs.queries.iter().zip(&mut *sums).filter(|_| occluded)
            {
                if let Some(seen) = self.sums_in_sight(dense, query, reach, others) {
                    sums.store(
                        &Block::run::<f32>(dense, dense + 1).counted_from(indices.start),
                        &seen,
                    );
                }
            }
        }
    }

    /// `None` in a pile-up, where the neighbor pass's sample has to do.
    fn sums_in_sight(
        &self,
        own: usize,
        query: &SumQuery,
        reach: f32,
        others: &mut Vec<u32>,
    ) -> Option<Sums<f32, D>> {
        let (table, SumQuery { flockmates, intruders, radius, sides }) = (self.sorted.table, query);
        let (me, header) = (table.motion(own), table.headers[own]);
        let view = self.programs[header.kind.index()].params.view;
        let filter =
            NeighborFilter::new(view, if intruders.is_empty() { view.range } else { *radius });
        others.clear();
        let only_intruders = intruders.iter().filter(|kind| !flockmates.contains(kind));
        let list =
            |&kind: &KindId| self.list_kind(kind, me.position, reach, EXACT_NEIGHBORS, others);
        flockmates.iter().chain(only_intruders).all(list).then_some(())?;
        others.sort_unstable();
        others.dedup();
        let mut tally = Tally::new(0.0);
        for other in others.iter().map(|&other| other as usize).filter(|&other| other != own) {
            let (line, them) = (
                self.sorted.bounds.offset(me.position, table.position(other)),
                table.headers[other],
            );
            if line.length_squared() < reach * reach
                && !self.conceals(view, SightLine { from: me.position, line }, [own, other])
            {
                let roles = [(flockmates, sides[0]), (intruders, sides[1])].map(|(kinds, side)| {
                    kinds.contains(&them.kind) && side.admits(table.team(own), table.team(other))
                });
                tally.add_neighbor(
                    &filter,
                    me.heading,
                    [header.slot, them.slot],
                    line,
                    table.velocity(other),
                    roles,
                );
            }
        }
        Some(tally.sums())
    }
}
