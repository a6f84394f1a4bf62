//! Who of a run sleeps, who thinks and who only moves on.

use std::ops::Range;

use super::kind_run::Shared;
use super::waking::SPARE;
use crate::agents::activity::Activity;
use crate::agents::block::Block;
use crate::agents::run_set::RunSet;
use crate::agents::status::Status;
use crate::base::math::{Mask, Real};
use crate::crowd::may_be_in_pile_up;
use crate::level::obstacle::Nearby;
use crate::sense::Window;

/// If at most one in so many of a run sleeps, stepping them costs less than telling them apart.
const FEW: usize = 16;

/// The dense indices of those of one kind who are awake.
#[derive(Default)]
pub(super) struct Members {
    /// They think and move.
    pub near: Vec<u32>,
    /// They are outside the focus, and move on as they last planned.
    pub far: Vec<u32>,
    /// It is the turn of these of them to plan again.
    pub planning: Vec<u32>,
}

pub(super) struct Workload<const D: usize> {
    pub thinking: RunSet,
    pub far: RunSet,
    /// For each kind of the layer.
    members: Vec<Members>,
    /// All are of one kind, awake and near, and are not listed.
    is_plain: bool,
    window: Window<D>,
}

impl<const D: usize> Default for Workload<D> {
    fn default() -> Self {
        Self {
            thinking: RunSet::ALL,
            far: RunSet::NONE,
            members: Vec::new(),
            is_plain: true,
            window: Window::default(),
        }
    }
}

impl<const D: usize> Workload<D> {
    /// Those of the kind of this rank in its layer. `None` stands for the whole run, as near.
    #[inline(always)]
    pub fn members(&self, rank: usize) -> Option<&Members> {
        self.members.get(rank).filter(|_| !self.is_plain)
    }

    /// Wakes those of the run who must, in its `activities`, and lists all who are awake. Returns whether any is.
    #[inline(always)]
    pub fn plan<R: Real>(
        &mut self,
        lanes: R,
        shared: &Shared<D>,
        (layer, indices): (usize, &Range<usize>),
        activities: &mut [Activity],
        nearby: &mut Nearby<D>,
    ) -> bool {
        (self.thinking, self.far) = (RunSet::ALL, RunSet::NONE);
        if shared.turn.is_some() {
            self.find_far(lanes, shared, indices);
        }
        let sleepers = activities.iter().filter(|own| own.has(Activity::ASLEEP)).count();
        let any_sleeps = sleepers * FEW > indices.len();
        if !any_sleeps && sleepers > 0 {
            activities.iter_mut().for_each(Activity::wake);
        }
        if any_sleeps {
            self.wake_beside_stirring(shared, layer, indices, activities);
            if !self.look_after_sleepers(shared, indices, activities, nearby) {
                return false;
            }
        }
        self.is_plain = !any_sleeps
            && shared.turn.is_none()
            && shared.frame.plan.layers[layer].kinds.len() == 1;
        if !self.is_plain {
            self.list(shared, layer, indices, activities);
        }
        true
    }

    #[inline(always)]
    fn find_far<R: Real>(&mut self, lanes: R, shared: &Shared<D>, indices: &Range<usize>) {
        let (sorted, programs) = (&shared.frame.sorted, shared.frame.programs);
        for first in indices.clone().step_by(R::LANES) {
            let block = Block::run::<R>(first, indices.end);
            let misses = shared
                .focus
                .misses(sorted.bounds, block.load_vector(lanes, &sorted.table.position));
            // One that the game has slowed or stopped cannot go on as it planned.
            let top = block.free_speeds(lanes, sorted.table);
            let misses = (misses
                & block.load_vector(lanes, &sorted.table.velocity).length().below(top * 1.0005))
            .lanes();
            for (lane, header) in sorted.table.headers[first..][..block.live].iter().enumerate() {
                // The status of one on a link must say so at once, and again when it is off.
                let is_exempt = header.driven
                    | programs[header.kind.index()].thinks_every_tick
                    | (header.status == Status::Crossing)
                    || shared.blackboard.navigation.carries(header.slot)
// That is so for one tick, in which a patrol finds its nearest leg.
|| shared.blackboard.attentions.of(header.slot).gave_up;
                self.far.set(first + lane - indices.start, (misses >> lane & 1 == 1) & !is_exempt);
            }
        }
    }

    /// Wakes those who have, or had before the last move, somebody within reach who is not still.
    #[inline(never)]
    fn wake_beside_stirring(
        &mut self,
        shared: &Shared<D>,
        layer: usize,
        indices: &Range<usize>,
        activities: &mut [Activity],
    ) {
        let (sorted, table) = (&shared.frame.sorted, shared.frame.sorted.table);
        let (xs, has_sums) =
            (&table.position[0], !shared.frame.plan.layers[layer].passes.is_empty());
        for &(source, drift) in &shared.alarms.stirring {
            let reach = shared.whole.reach(layer, source);
            if reach == 0.0 {
                continue;
            }
            let reach = (reach + drift) * SPARE;
            for row in sorted.index.rows_of(indices.clone()) {
                let own = &mut activities
                    [row.start as usize - indices.start..row.end as usize - indices.start];
                let own_xs = &xs[row.indices()];
                if !Activity::any_has(own, Activity::ASLEEP) {
                    continue;
                }
                self.window.open(sorted, &row, source, reach);
                for span in self.window.whole(sorted, own_xs[0], own_xs[own_xs.len() - 1]) {
                    let theirs = span.start..span.end;
                    for stirring in Activity::stirring(table.activity.of_all(theirs.clone())) {
                        let at = table.position(span.start + stirring) + span.shift;
                        // In a pile-up, even one who is out of reach across the rows can take the place of a neighbor.
                        let is_piled =
                            has_sums || may_be_in_pile_up(&xs[theirs.clone()], stirring, reach);
                        let first = own_xs.partition_point(|&x| x < at[0] - reach);
                        for (nth, own) in own
                            .iter_mut()
                            .enumerate()
                            .skip(first)
                            .take_while(|&(nth, _)| own_xs[nth] <= at[0] + reach)
                        {
                            let is_near = (table.position(row.start as usize + nth) - at)
                                .length_squared()
                                < reach * reach;
                            *own = if is_piled | is_near { own.woken() } else { *own };
                        }
                    }
                }
            }
        }
    }

    /// Wakes those who cannot sleep on, and does for the others what their steps would. Returns whether any is awake.
    #[inline(never)]
    fn look_after_sleepers(
        &self,
        shared: &Shared<D>,
        indices: &Range<usize>,
        activities: &mut [Activity],
        nearby: &mut Nearby<D>,
    ) -> bool {
        let any_on_field = Activity::any_has(activities, Activity::ON_FIELD);
        // Only a sleeper is clear.
        if shared.turn.is_none() && !any_on_field && Activity::all_have(activities, Activity::CLEAR)
        {
            return false;
        }
        nearby.forget();
        for row in shared.frame.sorted.index.rows_of(indices.clone()) {
            let has_turn = shared.turn.is_some_and(|turn| turn.is_of(row.key));
            for dense in row.indices() {
                let (own, is_far) =
                    (&mut activities[dense - indices.start], self.far.has(dense - indices.start));
                if own.has(Activity::FAR) != is_far {
                    own.wake();
                }
                if own.has(Activity::ASLEEP)
                    && (own.has(Activity::ON_FIELD) || !own.has(Activity::CLEAR))
                {
                    shared.look_after(dense, own, has_turn || !is_far, nearby);
                }
            }
        }
        !Activity::all_have(activities, Activity::ASLEEP)
    }

    /// A block holds one kind, so the members of each are listed.
    #[inline(never)]
    fn list(
        &mut self,
        shared: &Shared<D>,
        layer: usize,
        indices: &Range<usize>,
        activities: &[Activity],
    ) {
        let (sorted, plan) = (&shared.frame.sorted, shared.frame.plan);
        self.members
            .resize_with(self.members.len().max(plan.layers[layer].kinds.len()), Members::default);
        for Members { near, far, planning } in &mut self.members {
            [near, far, planning].into_iter().for_each(Vec::clear);
        }
        for row in sorted.index.rows_of(indices.clone()) {
            let has_turn = shared.turn.is_some_and(|turn| turn.is_of(row.key));
            for (dense, header) in (row.start..).zip(&sorted.table.headers[row.indices()]) {
                let nth = dense as usize - indices.start;
                let (is_awake, is_far) = (
                    activities.get(nth).is_none_or(|own| !own.has(Activity::ASLEEP)),
                    self.far.has(nth),
                );
                self.thinking.set(nth, is_awake && (has_turn || !is_far));
                let own = &mut self.members[usize::from(plan.rank_of_kind[header.kind.index()])];
                match (is_awake, is_far) {
                    (false, _) => {}
                    (true, false) => own.near.push(dense),
                    (true, true) => {
                        own.far.push(dense);
                        own.planning.extend(has_turn.then_some(dense));
                    }
                }
            }
        }
    }
}
