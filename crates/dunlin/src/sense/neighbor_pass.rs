//! The neighbor pass: each lane is an agent, and each candidate is broadcast to all lanes.
//!
//! There are no sums across lanes, and a candidate that a lane does not see adds zero to it, so
//! an agent's sums are the same at any vector width.

use std::ops::Range;

use super::cone::Cone;
use super::plan::{LayerPlan, NeighborPass, Source};
use super::sums::{NeighborFilter, SumColumns, Sums, Tally};
use super::window::{Span, Window};
use super::{SortedAgents, thinning};
use crate::agents::block::Block;
use crate::agents::run_set::RunSet;
use crate::agents::table::Table;
use crate::agents::whom::{Pass, Side};
use crate::base::limits::EXACT_NEIGHBORS;
use crate::base::math::random::parting;
use crate::base::math::{Bits, Extremes, MAX_LANES, Mask, Point, Real, Vector, per_axis};

/// A worker's scratch space for neighbor passes.
#[derive(Default)]
pub(crate) struct NeighborScanner<const D: usize> {
    window: Window<D>,
    sampled: Vec<u32>,
}

/// What a block of agents looks for in one layer.
struct BlockQuery<'a, R: Real, const D: usize> {
    table: &'a Table<D>,
    rank_of_kind: &'a [u8],
    indices: Range<usize>,
    position: Vector<R, D>,
    heading: Vector<R, D>,
    slot: R::Bits,
    filter: NeighborFilter<R>,
    /// The bits of the kinds that are flockmates, and intruders.
    kind_masks: [R::Bits; 2],
    /// Each lane's team and the sides that it counts, if the pass tells teams apart.
    sides: Option<&'a [(u8, [Side; 2]); MAX_LANES]>,
}

impl<const D: usize> NeighborScanner<D> {
    /// Fills `columns` for the `wanted` of the agents at `indices`, which are all of the layer that owns `pass`. Returns
    /// whether any had so many candidates that it may have sampled them.
    #[inline(always)]
    pub fn run<R: Real>(
        &mut self,
        lanes: R,
        sorted: &SortedAgents<D>,
        plan: &LayerPlan,
        pass: &NeighborPass,
        (indices, wanted): (Range<usize>, &RunSet),
        columns: &mut SumColumns<D>,
    ) -> bool {
        let (xs, mut is_piled) = (&sorted.table.position[0], false);
        for (nth, source) in pass.sources.iter().enumerate() {
            let reach = source.reaches[0].greater(source.reaches[1]);
            // In so small a world an agent could see the same neighbor across two seams.
            let tiny_world = sorted.bounds.wraps()
                && sorted.bounds.size.0.iter().any(|&size| size < reach * 2.01);
            for row in sorted.index.rows_of(indices.clone()) {
                if !wanted.meets(row.indices(), indices.start) {
                    continue;
                }
                self.window.open(sorted, &row, source.layer, reach);
                for block in wanted.blocks::<R>(row.indices(), indices.start) {
                    let first = block.dense(0);
                    let own_xs = &xs[first..first + block.live];
                    let candidates =
                        self.window.slide(lanes, sorted, own_xs[0], own_xs[block.live - 1]);
                    is_piled |= candidates > EXACT_NEIGHBORS;
                    let mut query =
                        BlockQuery::new(lanes, sorted.table, plan, pass, source, &block);
                    let sides;
                    if !pass.sides.is_empty() {
                        sides = sides_of(sorted.table, plan, pass, &block);
                        query.sides = Some(&sides);
                    }

                    let mut sums = Sums::zero(lanes);
                    let mut done =
                        candidates <= EXACT_NEIGHBORS && !tiny_world && query.sides.is_none();
                    if done {
                        sums = lanes.outlined(
                            #[inline(always)]
                            || query.sum_fast(&self.window.spans, pass, source),
                        );
                        // Not finite if somebody stands on the same point.
                        done = !(!sums.intrusion.dot(Vector::zero(lanes)).below(1.0)).any();
                    }
                    if !done {
                        sums = lanes.outlined(
                            #[inline(always)]
                            || self.sum_general(sorted, &query, source, own_xs, tiny_world),
                        );
                    }

                    let block = block.counted_from(indices.start);
                    if nth > 0 {
                        sums.add_sample(
                            lanes.mask(true),
                            &columns.load(lanes, &block),
                            lanes.splat(1.0),
                        );
                    }
                    columns.store(&block, &sums);
                }
            }
        }
        is_piled
    }

    /// The pass for teams, crowds, tiny wrapping worlds and agents on one point. For a lane that has none
    /// of these it gives the bits of the fast pass.
    #[inline(always)]
    fn sum_general<R: Real>(
        &mut self,
        sorted: &SortedAgents<D>,
        query: &BlockQuery<R, D>,
        source: &Source,
        own_xs: &[f32],
        tiny_world: bool,
    ) -> Sums<R, D> {
        let (lanes, xs) = (query.position[0], &sorted.table.position[0]);
        let half = tiny_world.then(|| sorted.bounds.size.scaled(0.5));
        let population = sorted.index.layer_range(source.layer).len();
        let mut sums = Sums::zero(lanes);
        // Intruders are thinned apart from flockmates, so they stay exact in a far denser crowd.
        for (role, reach) in
            source.reaches.into_iter().enumerate().filter(|(_, reach)| *reach > 0.0)
        {
            let levels = match population > EXACT_NEIGHBORS {
                true => thinning::levels(
                    &self.window.spans,
                    xs,
                    own_xs,
                    half.map_or(reach, |half| reach.lesser(half[0])),
                ),
                false => [0; MAX_LANES],
            };
            let level_of_lane = lanes.gather_bits(|lane| levels[lane]);
            let mut pending =
                levels[..own_xs.len()].iter().fold(0_u32, |all, level| all | 1 << level);
            while pending != 0 {
                let level = pending.trailing_zeros();
                pending &= pending - 1;
                let mut sample = Tally::new(lanes);
                for span in &self.window.spans {
                    self.sampled.clear();
                    let span = span.narrowed(xs, own_xs[0], own_xs[own_xs.len() - 1], reach);
                    thinning::sample(&span, level, sorted.rng, &mut self.sampled);
                    match role {
                        0 => {
                            query.sum_sampled::<true>(&self.sampled, span.shift, half, &mut sample)
                        }
                        _ => {
                            query.sum_sampled::<false>(&self.sampled, span.shift, half, &mut sample)
                        }
                    }
                }
                let at_level = R::same(level_of_lane, level_of_lane.splat(level));
                sums.add_sample(at_level, &sample.sums(), lanes.splat((1_u32 << level) as f32));
            }
        }
        sums
    }
}

impl<'a, R: Real, const D: usize> BlockQuery<'a, R, D> {
    #[inline(always)]
    fn new(
        lanes: R,
        table: &'a Table<D>,
        plan: &'a LayerPlan,
        pass: &NeighborPass,
        source: &Source,
        block: &Block,
    ) -> Self {
        let mut ranks = [0; MAX_LANES];
        let alike = pass.eyes.len() == 1;
        if !alike {
            for (lane, rank) in ranks.iter_mut().enumerate() {
                *rank =
                    usize::from(plan.rank_of_kind[table.headers[block.dense(lane)].kind.index()]);
            }
        }
        macro_rules! each {
            ($rank:ident => $value:expr) => {{
                let of = |$rank: usize| $value;
                if alike { lanes.splat(of(0)) } else { lanes.gather(|lane| of(ranks[lane])) }
            }};
        }
        let kind_masks = [
            each!(rank => f32::from_bits(source.kind_masks[rank][0])).bits(),
            each!(rank => f32::from_bits(source.kind_masks[rank][1])).bits(),
        ];
        let none = kind_masks[0].splat(0);
        let filter = NeighborFilter {
            cone: Cone(each!(rank => pass.eyes[rank].cone.0)),
            range_squared: each!(rank => pass.eyes[rank].range_squared)
                .only(!R::same(kind_masks[0], none)),
            radius: each!(rank => pass.eyes[rank].radius),
            per_radius: each!(rank => pass.eyes[rank].per_radius),
            personal_squared: each!(rank => pass.eyes[rank].personal_squared)
                .only(!R::same(kind_masks[1], none)),
        };
        Self {
            table,
            rank_of_kind: &plan.rank_of_kind,
            indices: block.dense(0)..block.dense(0) + block.live,
            position: block.load_vector(lanes, &table.position),
            heading: match pass.all_round {
                true => Vector::zero(lanes),
                false => block.load_vector(lanes, &table.heading),
            },
            slot: block.slots(lanes, &table.headers),
            filter,
            kind_masks,
            sides: None,
        }
    }

    /// Picks the loop that tests no more than this pass needs.
    #[inline(always)]
    fn sum_fast(&self, spans: &[Span<D>], pass: &NeighborPass, source: &Source) -> Sums<R, D> {
        match (source.reaches[0] > 0.0, pass.all_round, source.filters_kinds) {
            (true, true, false) => self.sum_spans::<true, false, false>(spans),
            (true, false, false) => self.sum_spans::<true, true, false>(spans),
            (true, true, true) => self.sum_spans::<true, false, true>(spans),
            (false, true, false) => self.sum_spans::<false, false, false>(spans),
            (false, false, false) => self.sum_spans::<false, true, false>(spans),
            (_, _, true) => self.sum_spans::<true, true, true>(spans),
        }
    }

    #[inline(always)]
    fn sum_spans<const FLOCKMATES: bool, const CONE: bool, const FILTER: bool>(
        &self,
        spans: &[Span<D>],
    ) -> Sums<R, D> {
        let mut tally = Tally::new(self.position[0]);
        for span in spans {
            // Only the plainest loop is short enough to be worth a second copy.
            match CONE
                || FILTER
                || !FLOCKMATES
                || (span.start < self.indices.end && self.indices.start < span.end)
            {
                true => self.sum_span::<FLOCKMATES, CONE, FILTER, true>(span, &mut tally),
                false => self.sum_span::<FLOCKMATES, CONE, FILTER, false>(span, &mut tally),
            }
        }
        tally.sums()
    }

    /// With `OWN`, the span may hold the block's own agents.
    #[inline(always)]
    fn sum_span<const FLOCKMATES: bool, const CONE: bool, const FILTER: bool, const OWN: bool>(
        &self,
        span: &Span<D>,
        tally: &mut Tally<R, D>,
    ) {
        let lanes = self.position[0];
        let from = self.position - span.shift.splat(lanes);
        let headers = &self.table.headers[span.start..span.end];
        let (mut position, mut velocity): ([&[f32]; D], [&[f32]; D]) = ([&[]; D], [&[]; D]);
        for axis in 0..D {
            position[axis] = &self.table.position[axis][span.start..span.end];
            velocity[axis] = &self.table.velocity[axis][span.start..span.end];
        }
        for (nth, header) in headers.iter().enumerate() {
            let offset = per_axis!(axis => lanes.splat(position[axis][nth])) - from;
            let distance_squared = offset.length_squared();
            let mut unseen = if OWN {
                R::same(self.slot, self.slot.splat(header.slot))
            } else {
                lanes.mask(false)
            };
            if CONE {
                unseen = unseen | self.filter.cone.misses(self.heading, offset, distance_squared);
            }
            let seen_at =
                if OWN || CONE { distance_squared.beyond_all(unseen) } else { distance_squared };
            let mut flockmate = seen_at.below(self.filter.range_squared);
            let mut intruder = seen_at.below(self.filter.personal_squared);
            if FILTER {
                flockmate = flockmate & self.accepts(0, header.kind.index());
                intruder = intruder & self.accepts(1, header.kind.index());
            }
            if FLOCKMATES {
                tally.add_flockmate(
                    flockmate,
                    offset,
                    per_axis!(axis => lanes.splat(velocity[axis][nth])),
                );
            }
            tally.add_intruder(intruder, offset, self.filter.pressure(distance_squared));
        }
    }

    /// The lanes for which `kind` counts as a flockmate (role 0) or as an intruder (role 1).
    #[inline(always)]
    fn accepts(&self, role: usize, kind: usize) -> R::Mask {
        let bit = self.slot.splat(1 << self.rank_of_kind[kind]);
        R::same(self.kind_masks[role] & bit, bit)
    }

    /// Adds the flockmates, or else the intruders, among `indices`. With `half` of a wrapping
    /// world's size, only the nearest copy of each counts.
    #[inline(always)]
    fn sum_sampled<const FLOCKMATES: bool>(
        &self,
        indices: &[u32],
        shift: Point<D>,
        half: Option<Point<D>>,
        tally: &mut Tally<R, D>,
    ) {
        let lanes = self.position[0];
        let from = self.position - shift.splat(lanes);
        let within =
            if FLOCKMATES { self.filter.range_squared } else { self.filter.personal_squared };
        // Neighbors are mostly of one team.
        let mut known = (None, lanes.mask(true));
        for &dense in indices {
            let header = self.table.headers[dense as usize];
            let mut offset = self.table.position(dense as usize).splat(lanes) - from;
            let distance_squared = offset.length_squared();
            let mut seen = !R::same(self.slot, self.slot.splat(header.slot))
                & distance_squared.below(within)
                & self.filter.cone.holds(self.heading, offset, distance_squared)
                & self.accepts(usize::from(!FLOCKMATES), header.kind.index());
            if let Some(sides) = self.sides {
                let team = self.table.team(dense as usize);
                if known.0 != Some(team) {
                    known = (
                        Some(team),
                        lanes.mask_of(lanes_counting(sides, usize::from(!FLOCKMATES), team)),
                    );
                }
                seen = seen & known.1;
            }
            if let Some(half) = half {
                for axis in 0..D {
                    seen = seen & offset[axis].below(half[axis]) & !offset[axis].below(-half[axis]);
                }
            }
            if FLOCKMATES {
                tally.add_flockmate(seen, offset, self.table.velocity(dense as usize).splat(lanes));
                continue;
            }
            let mut pressure = self.filter.pressure(distance_squared);
            let coincident = seen & pressure.above(f32::MAX);
            if coincident.any() {
                let mut toward = [Point::<D>::ZERO; MAX_LANES];
                for (lane, toward) in toward.iter_mut().enumerate().take(R::LANES) {
                    *toward = parting(header.slot, R::reinterpret(self.slot).lane(lane).to_bits());
                }
                offset = Vector::select(coincident, Vector::from_lanes(lanes, &toward), offset);
                pressure = R::select(
                    coincident,
                    lanes.splat(Tally::<R, D>::COINCIDENT_PRESSURE),
                    pressure,
                );
            }
            tally.add_intruder(seen, offset, pressure);
        }
    }
}

#[inline(never)]
fn sides_of<const D: usize>(
    table: &Table<D>,
    plan: &LayerPlan,
    pass: &NeighborPass,
    block: &Block,
) -> [(u8, [Side; 2]); MAX_LANES] {
    std::array::from_fn(|lane| {
        let Pass { kind, team } = table.pass(block.dense(lane));
        (team, pass.sides[usize::from(plan.rank_of_kind[kind.index()])])
    })
}

/// As bits, the lanes for which one of `team` counts as a flockmate (role 0) or as an intruder (role 1).
#[inline(never)]
fn lanes_counting(sides: &[(u8, [Side; 2]); MAX_LANES], role: usize, team: u8) -> u32 {
    let counts = sides.iter().map(|(own, sides)| u32::from(sides[role].admits(*own, team)));
    counts.enumerate().fold(0, |lanes, (lane, counts)| lanes | counts << lane)
}
