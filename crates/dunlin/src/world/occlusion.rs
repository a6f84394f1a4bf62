//! Leaving neighbors who are behind walls or floors out of the flocking sums.
//!
//! The neighbor pass knows nothing of walls. For the kinds that ask, the sums of an agent that has
//! something opaque within its reach are taken again, one neighbor at a time. So are those of any
//! agent that has another floor within its reach.

use std::ops::Range;

use super::tick::Tick;
use crate::block::Block;
use crate::id::KindId;
use crate::limits::EXACT_NEIGHBORS;
use crate::math::Extent;
use crate::obstacle::{Gaze, Nearby};
use crate::sense::{Eye, Question, SumColumns, Sums, View};

impl<const D: usize> Tick<'_, D> {
    /// Mends the `sums` of the agents at `places`. `others` is scratch space.
    #[inline(never)]
    pub fn occlude(
        &self,
        places: Range<usize>,
        sums: &mut [SumColumns<D>],
        screens: &mut Nearby<D>,
        others: &mut Vec<u32>,
    ) {
        for place in places.clone() {
            let program = &self.programs[self.sorted.table.labels[place].kind.index()];
            let (here, reach, view) = (
                self.sorted.table.position(place),
                program.interest.reach(),
                program.physique.view,
            );
            let mut screened = self
                .obstacles
                .ground
                .as_ref()
                .is_some_and(|ground| view.occlusion || !ground.is_level_around(here, reach));
            if view.occlusion && !screened {
                screens.gather_opaque(self.obstacles, Extent::around(here, reach));
                screened = !screens.parts.is_empty();
            }
            for (question, sums) in
                program.interest.questions.iter().zip(&mut *sums).filter(|_| screened)
            {
                if let Some(seen) = self.sums_in_sight(place, question, reach, others) {
                    sums.store(
                        &Block::run::<f32>(place, place + 1).counted_from(places.start),
                        &seen,
                    );
                }
            }
        }
    }

    /// Whether the neighbor at the end of `gaze` does not count for an agent with this view.
    pub fn conceals(&self, view: View, gaze: Gaze<D>) -> bool {
        match &self.obstacles.ground {
            _ if view.occlusion => self.obstacles.hides(gaze),
            Some(ground) => ground.parts(gaze.from, gaze.line),
            None => false,
        }
    }

    /// `None` in a pile-up, where the neighbor pass's sample has to do.
    fn sums_in_sight(
        &self,
        own: usize,
        question: &Question,
        reach: f32,
        others: &mut Vec<u32>,
    ) -> Option<Sums<f32, D>> {
        let (table, Question { flockmates, intruders, radius }) = (self.sorted.table, question);
        let (me, label) = (table.motion(own), table.labels[own]);
        let view = self.programs[label.kind.index()].physique.view;
        let eye = Eye::new(view, if intruders.is_empty() { view.range } else { *radius });
        others.clear();
        let only_intruders = intruders.iter().filter(|kind| !flockmates.contains(kind));
        let list =
            |&kind: &KindId| self.list_kind(kind, me.position, reach, EXACT_NEIGHBORS, others);
        flockmates.iter().chain(only_intruders).all(list).then_some(())?;
        others.sort_unstable();
        others.dedup();
        let mut sums = Sums::zero(0.0);
        for other in others.iter().map(|&other| other as usize).filter(|&other| other != own) {
            let (line, them) = (
                self.sorted.bounds.offset(me.position, table.position(other)),
                table.labels[other],
            );
            if line.length_squared() < reach * reach
                && !self.conceals(view, Gaze { from: me.position, line })
            {
                let roles = [flockmates, intruders].map(|kinds| kinds.contains(&them.kind));
                sums.add_neighbor(
                    (&eye, me.heading),
                    [label.slot, them.slot],
                    (line, table.velocity(other)),
                    roles,
                );
            }
        }
        Some(sums)
    }
}
