//! Finding the k nearest neighbors of each agent of a run, a block at a time.

use std::ops::Range;

use super::AvoidParams;
use super::nearest_lists::{EMPTY_KEY, ListStorage, TAGS, WAITING};
use super::nearest_scan::{NearestScan, Room};
use super::pile_up::LONGEST_SPAN;
use crate::agents::run_set::RunSet;
use crate::base::limits::MAX_AVOIDED;
use crate::base::math::{Mask, Real, Vector};
use crate::sense::{LayerPlan, MOST_SHARING, NOBODY, SortedAgents, Span, Window};

/// Lists of this length stay in registers.
const SHORT_LIST: usize = 10;
/// A block works out its reach for each kind of a layer. With more, it pays to see first which are near.
const FEW_KINDS: usize = 8;

/// The neighbors of the agents of one task, nearest first.
#[derive(Default)]
pub(crate) struct KNearest<const D: usize> {
    /// For each agent their dense indices, and then [`NOBODY`].
    pub(super) indices: Vec<[u32; MAX_AVOIDED]>,
    keys: Vec<[f32; MAX_AVOIDED]>,
    window: Window<D>,
}

impl<const D: usize> KNearest<D> {
    /// Finds them for the `wanted` of the agents at `indices`, which are all in `layer`. Returns whether any may have
    /// had too many candidates to look at them all.
    #[inline(always)]
    pub fn find<R: Real>(
        &mut self,
        lanes: R,
        sorted: &SortedAgents<D>,
        plan: &LayerPlan,
        avoid_params: &[Option<AvoidParams>],
        layer: usize,
        (indices, wanted): (Range<usize>, &RunSet),
    ) -> bool {
        let mut room = Room { keys: [lanes; WAITING], terms: [[lanes; 2]; MOST_SHARING] };
        let mut is_piled = false;
        let kinds = &plan.layers[layer].kinds;
        let own_params = || kinds.iter().filter_map(|kind| avoid_params[kind.index()].as_ref());
        let len = if own_params().all(|avoid| avoid.neighbors <= SHORT_LIST) {
            SHORT_LIST
        } else {
            MAX_AVOIDED
        };
        let squared_reach = own_params()
            .next()
            .filter(|_| kinds.len() == 1)
            .and_then(AvoidParams::even_reach)
            .map(|reach| reach * reach);
        self.indices.clear();
        self.indices.resize(indices.len(), [NOBODY; MAX_AVOIDED]);
        self.keys.resize(indices.len(), [EMPTY_KEY; MAX_AVOIDED]);
        let mut dense_of_tag = [NOBODY; TAGS];
        let avoided = plan.layers[layer].avoided.as_deref();
        let sources = avoided.map_or(plan.layers.len(), <[_]>::len);
        for nth in 0..sources {
            let source = avoided.map_or(nth, |layers| layers[nth]);
            if sorted.index.layer_range(source).is_empty() {
                continue;
            }
            let theirs = &plan.layers[source];
            let reach = AvoidParams::furthest_reach(own_params(), &theirs.kinds);
            for row in sorted.index.rows_of(indices.clone()) {
                if !wanted.meets(row.indices(), indices.start) {
                    continue;
                }
                self.window.open(sorted, &row, source, reach);
                for block in wanted.blocks::<R>(row.indices(), indices.start) {
                    let first = block.dense(0);
                    let xs = &sorted.table.position[0][first..first + block.live];
                    if self.window.slide(lanes, sorted, xs[0], xs[block.live - 1]) == 0 {
                        continue;
                    }
                    let position = block.load_vector(lanes, &sorted.table.position);
                    let ranks = match theirs.kinds.len() > FEW_KINDS {
                        true => ranks_within(sorted, plan, &self.window.spans, position, reach),
                        false => u32::MAX,
                    };
                    if ranks == 0 {
                        continue;
                    }
                    let query = NearestScan {
                        sorted,
                        avoid_params,
                        rank_of_kind: &plan.rank_of_kind,
                        block,
                        position,
                        reach,
                        squared_reach,
                        are_alike: kinds.len() == 1,
                        is_last: nth + 1 == sources,
                        spans: &self.window.spans,
                        kinds: &theirs.kinds,
                        ranks,
                    };
                    let in_task = first - indices.start..first - indices.start + block.live;
                    let storage = ListStorage {
                        indices: &mut self.indices[in_task.clone()],
                        keys: &mut self.keys[in_task],
                        dense_of_tag: &mut dense_of_tag,
                    };
                    is_piled |= match len {
                        SHORT_LIST => lanes.outlined(
                            #[inline(always)]
                            || query.scan::<SHORT_LIST>(storage, &mut room),
                        ),
                        _ => lanes.outlined(
                            #[inline(always)]
                            || query.scan::<MAX_AVOIDED>(storage, &mut room),
                        ),
                    };
                }
            }
        }
        is_piled
    }
}

/// As bits, the ranks in their layer of the kinds that may have a candidate within `reach` of any lane.
#[inline(always)]
fn ranks_within<R: Real, const D: usize>(
    sorted: &SortedAgents<D>,
    plan: &LayerPlan,
    spans: &[Span<D>],
    position: Vector<R, D>,
    reach: f32,
) -> u32 {
    let (table, lanes, mut ranks) = (sorted.table, position[0], 0);
    for span in spans {
        // In a pile-up, most candidates are never looked at.
        if span.end - span.start > LONGEST_SPAN {
            return u32::MAX;
        }
        let from = position - span.shift.splat(lanes);
        for dense in span.start..span.end {
            let is_near = (table.position(dense).splat(lanes) - from)
                .length_squared()
                .below(reach * reach)
                .any();
            ranks |= u32::from(is_near) << plan.rank_of_kind[table.headers[dense].kind.index()];
        }
    }
    ranks
}
