//! Finding the nearest member of a kind.

use super::SortedAgents;
use super::plan::LayerPlan;
use crate::agents::block::Block;
use crate::agents::table::Table;
use crate::base::id::KindId;
use crate::base::limits::MAX_LENGTH;
use crate::base::math::{Bits, Extremes, MAX_LANES, Point, Real, Vector};
use crate::spatial::{NeighborIndex, SortedLayer};

/// Up to this many members, trying them all on lanes is faster than searching for each agent.
const BRUTE_FORCE_LIMIT: usize = 256;

/// Further than any two agents can be apart.
pub(crate) const EVERYWHERE: f32 = MAX_LENGTH * 4.0;

/// The dense index of no agent.
pub(crate) const NOBODY: u32 = u32::MAX >> 4;

/// How many agents each kind has, and where those of the small kinds are.
#[derive(Clone, Default)]
pub(crate) struct KindMembers {
    pub population: Vec<usize>,
    /// The dense indices of each kind that is small enough to search by brute force.
    members: Vec<Vec<u32>>,
}

impl KindMembers {
    /// Lists the dense indices of the small kinds in a freshly sorted table.
    pub fn rebuild<const D: usize>(
        &mut self,
        plan: &LayerPlan,
        index: &NeighborIndex,
        table: &Table<D>,
    ) {
        self.members.resize_with(self.population.len(), Vec::new);
        self.members.iter_mut().for_each(Vec::clear);
        let is_small =
            |kind: KindId| (1..=BRUTE_FORCE_LIMIT).contains(&self.population[kind.index()]);
        for (number, layer) in plan.layers.iter().enumerate() {
            if layer.kinds.iter().copied().any(is_small) {
                for dense in index.layer_range(number) {
                    let kind = table.headers[dense].kind;
                    if is_small(kind) {
                        self.members[kind.index()].push(dense as u32);
                    }
                }
            }
        }
    }

    /// For each agent of `block`, the dense index of the nearest other agent of `kind` within
    /// `reach`.
    #[inline(always)]
    pub fn nearest<R: Real, const D: usize>(
        &self,
        sorted: &SortedAgents<D>,
        block: &Block,
        position: Vector<R, D>,
        kind: KindId,
        reach: f32,
    ) -> [u32; MAX_LANES] {
        let mut found = [NOBODY; MAX_LANES];
        // A kind that is newer than the snapshot has nobody in it.
        let Some(members) = self.members.get(kind.index()) else { return found };
        if members.is_empty() && self.population[kind.index()] > BRUTE_FORCE_LIMIT {
            let mut hint = None;
            for (lane, found) in found.iter_mut().enumerate().take(block.live) {
                hint = search(sorted, block.dense(lane), kind, reach, hint);
                *found = hint.unwrap_or(NOBODY);
            }
            return found;
        }
        let lanes = position[0];
        let own = lanes.gather_bits(|lane| block.dense(lane) as u32);
        let (mut least, mut best) = (lanes.splat(reach * reach), R::reinterpret(own.splat(NOBODY)));
        for &dense in members {
            let other = sorted.table.position(dense as usize).splat(lanes);
            let distance_squared = sorted.bounds.offset(position, other).length_squared();
            let nearer = distance_squared.below(least) & !R::same(own, own.splat(dense));
            least = R::select(nearer, distance_squared, least);
            best = R::select(nearer, R::reinterpret(own.splat(dense)), best);
        }
        for (lane, found) in found.iter_mut().enumerate().take(R::LANES) {
            *found = best.lane(lane).to_bits();
        }
        found
    }
}

/// `hint` is a member that is probably near. It changes only how fast the answer is found.
#[inline(never)]
fn search<const D: usize>(
    sorted: &SortedAgents<D>,
    own: usize,
    kind: KindId,
    reach: f32,
    hint: Option<u32>,
) -> Option<u32> {
    let (table, center) = (sorted.table, sorted.table.position(own));
    let measure = |dense: usize| {
        let distance_squared = sorted.bounds.offset(center, table.position(dense)).length_squared();
        let counts =
            dense != own && table.headers[dense].kind == kind && distance_squared < reach * reach;
        counts.then_some((distance_squared, dense as u32))
    };

    let known = hint.and_then(|dense| measure(dense as usize));
    closest_within(sorted.layer_of(kind), center, reach, 0.0, known, measure)
        .map(|(_, dense)| dense)
}

/// The least (squared distance, tie-breaker) that `measure` gives for a dense index in `sorted`, or
/// `best` if that is less. Agents may be up to `drift` from where they were sorted.
pub(crate) fn closest_within<const D: usize>(
    sorted: SortedLayer<D>,
    center: Point<D>,
    reach: f32,
    drift: f32,
    mut best: Option<(f32, u32)>,
    measure: impl Fn(usize) -> Option<(f32, u32)>,
) -> Option<(f32, u32)> {
    let reach =
        if sorted.bounds.wraps() { reach.lesser(sorted.bounds.size.length()) } else { reach };
    let row_height = sorted.index.layout.row_height(sorted.layer);
    let mut radius = best.map_or(row_height, |best| best.0.sqrt()).lesser(reach);
    loop {
        let mut bound = radius;
        sorted.scan_ball(center, radius + drift, |dense| {
            if let Some(found) =
                measure(dense).filter(|found| best.is_none_or(|best| *found < best))
            {
                best = Some(found);
                bound = found.0.sqrt().lesser(radius);
            }
            Some(bound + drift)
        });
        let enough = best.map_or(reach, |best| best.0.sqrt().lesser(reach));
        if radius >= enough {
            return best;
        }
        radius = (radius * 4.0).lesser(enough);
    }
}
