//! Sensing, steering and moving one run of agents, while they are in the cache.

use std::ops::Range;

use super::frame_view::FrameView;
use super::kind_run::{BlockScratch, KindRun, Shared};
use super::scratch::Scratch;
use crate::agents::block::Block;
use crate::agents::status::Status;
use crate::agents::table::TablePart;
use crate::base::limits::MAX_BEHAVIORS;
use crate::base::math::{Extremes, Kernel, Mask, Real};
use crate::base::stopwatch::Stage;
use crate::body::Drive;
use crate::steer::output::SteeringOutput;

pub(super) struct Task<'a, const D: usize> {
    pub shared: &'a Shared<'a, D>,
    pub layer: usize,
    pub indices: Range<usize>,
    /// Where the agents at `indices` are written.
    pub after: TablePart<'a, D>,
    pub scratch: &'a mut Scratch<D>,
}

impl<const D: usize> Kernel for Task<'_, D> {
    fn run<N: Real, W: Real>(mut self, narrow: N, wide: W) {
        let (shared, table) = (self.shared, self.shared.frame.sorted.table);
        self.after.copy_state(table, self.indices.clone(), shared.whole.uses[self.layer]);
        let Scratch { workload, steer, .. } = self.scratch;
        let is_any_awake = narrow.outlined(
            #[inline(always)]
            || {
                workload.plan(
                    narrow,
                    shared,
                    (self.layer, &self.indices),
                    self.after.activity.values,
                    &mut steer.nearby[0],
                )
            },
        );
        if is_any_awake {
            let is_piled = self.sum_neighbors(narrow) | self.find_nearest(narrow);
            wide.outlined(
                #[inline(always)]
                || self.run_blocks(wide),
            );
            if table.activity.is_used() {
                shared.note_activity(
                    self.indices,
                    &self.scratch.workload,
                    is_piled,
                    &mut self.after,
                );
            }
        }
        self.scratch.stopwatch.lap(Stage::Steer);
    }
}

impl<const D: usize> Task<'_, D> {
    /// Returns whether there may be a pile-up, as the next does.
    #[inline(always)]
    fn sum_neighbors<R: Real>(&mut self, lanes: R) -> bool {
        let Scratch { neighbors, steer, stopwatch, workload, .. } = self.scratch;
        steer.nearby[0].forget();
        let wanted = (self.indices.clone(), &workload.thinking);
        let is_piled =
            neighbors.sum(lanes, &self.shared.frame, self.layer, wanted, &mut steer.nearby[1]);
        stopwatch.lap(Stage::Neighbors);
        is_piled
    }

    /// Finds whom each agent is to avoid.
    #[inline(always)]
    fn find_nearest<R: Real>(&mut self, lanes: R) -> bool {
        let Shared { frame: FrameView { sorted, plan, .. }, avoid_params, whole, .. } = self.shared;
        if !whole.uses[self.layer].avoidance {
            return false;
        }
        let Scratch { nearest, stopwatch, workload, .. } = self.scratch;
        let wanted = (self.indices.clone(), &workload.thinking);
        let is_piled = lanes.outlined(
            #[inline(always)]
            || nearest.find(lanes, sorted, plan, avoid_params, self.layer, wanted),
        );
        stopwatch.lap(Stage::Avoid);
        is_piled
    }

    #[inline(always)]
    fn run_blocks<R: Real>(&mut self, lanes: R) {
        let (shared, after, indices) = (self.shared, &mut self.after, &self.indices);
        let Scratch { neighbors, nearest, workload, steer, stopwatch, is_any_still, .. } =
            &mut *self.scratch;
        let any_flagged =
            after.headers.iter().any(|header| header.driven | (header.status != Status::Moving));
        let outputs = &mut [SteeringOutput::none(lanes); MAX_BEHAVIORS];
        let mut scratch = BlockScratch { outputs, avoid: &mut None, steer, stopwatch };
        // Those outside the focus plan as in a world with a longer step, and move later.
        let long_step = &Shared {
            frame: FrameView { dt: shared.turn.map_or(0.0, |turn| turn.dt), ..shared.frame },
            solids: None,
            ..*shared
        };
        // The squares of the longest and the shortest move.
        let (mut furthest, mut least) = (lanes.zero(), lanes.splat(1.0));
        for (rank, kind) in shared.frame.plan.layers[self.layer].kinds.iter().enumerate() {
            let (program, members) = (&shared.frame.programs[kind.index()], workload.members(rank));
            let (far, planning) =
                members.map_or((&[][..], &[][..]), |own| (&own.far, &own.planning));
            for (shared, members) in
                [(shared, members.map(|own| &own.near[..])), (long_step, Some(planning))]
            {
                let count = members.map_or(indices.len(), <[_]>::len);
                if count == 0 {
                    continue;
                }
                let run = KindRun {
                    shared,
                    kind: *kind,
                    program,
                    drive: &Drive::new(&program.params, shared.frame.dt),
                    avoid: shared.avoid_params[kind.index()].as_ref(),
                    first: indices.start,
                    sums: &neighbors.sums,
                    nearest,
                    any_flagged,
                };
                for first in (0..count).step_by(R::LANES) {
                    let block = Block::among::<R>(members, indices, first);
                    let moved = run.steer_and_move(lanes, &block, after, &mut scratch);
                    (furthest, least) = (furthest.at_least(moved), least.at_most(moved));
                }
            }
            let Some(solids) = &shared.solids else { continue };
            for first in (0..far.len()).step_by(R::LANES) {
                let (block, nearby) =
                    (Block::among::<R>(Some(far), indices, first), &mut scratch.steer.nearby[0]);
                furthest = furthest.at_least(lanes.outlined(
                    #[inline(always)]
                    || {
                        shared.coast(
                            lanes,
                            (program, solids),
                            [&block, &block.counted_from(indices.start)],
                            after,
                            nearby,
                        )
                    },
                ));
            }
        }
        *is_any_still |= (!least.above(0.0)).any();
        let furthest = (0..R::LANES).map(|lane| furthest.lane(lane)).fold(0.0, f32::greater);
        shared.whole.note_drift(self.layer, furthest.sqrt());
    }
}
