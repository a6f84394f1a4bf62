//! Finding each agent's nearest neighbors, on lanes.
//!
//! Every candidate is offered to all lanes, and sinks into a sorted list in each. Ties go to the
//! candidate that comes first, which is the same one at any vector width.

use std::ops::Range;

use super::Avoider;
use crate::block::Block;
use crate::id::KindId;
use crate::limits::MAX_AVOIDED;
use crate::math::{MAX_LANES, Mask, Real, Vector};
use crate::sense::{Field, Plan, Span, Window};

/// In a pile-up an agent looks at no more than this many places to each side of its own in a row.
const WIDEST: usize = 96;

/// The neighbors of the agents of one task, nearest first.
#[derive(Default)]
pub(crate) struct Nearest<const D: usize> {
    /// A column for each rank. Places are exact as floats, and -1 is nobody.
    pub(super) places: [Vec<f32>; MAX_AVOIDED],
    /// The distances between the bodies.
    gaps: [Vec<f32>; MAX_AVOIDED],
    window: Window<D>,
}

struct Lists<R> {
    gaps: [R; MAX_AVOIDED],
    places: [R; MAX_AVOIDED],
    len: usize,
}

impl<const D: usize> Nearest<D> {
    /// Finds them for the agents at `places`, which are all in `layer`.
    #[inline(always)]
    pub fn find<R: Real>(
        &mut self,
        lanes: R,
        field: &Field<D>,
        (plan, avoiders): (&Plan, &[Option<Avoider>]),
        layer: usize,
        places: Range<usize>,
    ) {
        let own =
            || plan.layers[layer].kinds.iter().filter_map(|kind| avoiders[kind.index()].as_ref());
        let len = own().map(|avoider| avoider.neighbors).max().unwrap_or(0);
        for (columns, nobody) in [(&mut self.places, -1.0), (&mut self.gaps, f32::INFINITY)] {
            for column in &mut columns[..len] {
                column.clear();
                column.resize(places.len(), nobody);
            }
        }
        for (source, theirs) in plan.layers.iter().enumerate() {
            let reaches = own().flat_map(|avoider| {
                theirs.kinds.iter().map(|kind| avoider.stances[kind.index()].reach)
            });
            let reach = reaches.fold(0.0, f32::max);
            if reach == 0.0 || field.index.layer_places(source).is_empty() {
                continue;
            }
            for row in field.index.rows_of(places.clone()) {
                self.window.open(field, &row, source, reach);
                for first in row.places().step_by(R::LANES) {
                    let block = Block::run::<R>(first, row.end as usize);
                    let xs = &field.table.position[0][first..first + block.live];
                    if self.window.slide(lanes, field, xs[0], xs[block.live - 1]) == 0 {
                        continue;
                    }
                    let local = block.counted_from(places.start);
                    let mut lists =
                        Lists { gaps: [lanes; MAX_AVOIDED], places: [lanes; MAX_AVOIDED], len };
                    for rank in 0..len {
                        (lists.gaps[rank], lists.places[rank]) = (
                            local.load(lanes, &self.gaps[rank]),
                            local.load(lanes, &self.places[rank]),
                        );
                    }
                    let lookers = Lookers {
                        field,
                        avoiders,
                        block,
                        position: block.load_vector(lanes, &field.table.position),
                    };
                    for &kind in &theirs.kinds {
                        lookers.meet(&self.window.spans, kind, &mut lists);
                    }
                    for rank in 0..len {
                        local.store(lists.gaps[rank], &mut self.gaps[rank]);
                        local.store(lists.places[rank], &mut self.places[rank]);
                    }
                }
            }
        }
    }
}

struct Lookers<'a, R, const D: usize> {
    field: &'a Field<'a, D>,
    avoiders: &'a [Option<Avoider>],
    block: Block<'a>,
    position: Vector<R, D>,
}

impl<R: Real, const D: usize> Lookers<'_, R, D> {
    /// Offers the candidates of one kind.
    #[inline(always)]
    fn meet(&self, spans: &[Span<D>], kind: KindId, lists: &mut Lists<R>) {
        let (table, lanes) = (self.field.table, self.position[0]);
        let (mut reaches, mut radius) = ([0.0; MAX_LANES], 0.0);
        for (lane, reach) in reaches.iter_mut().enumerate().take(self.block.live) {
            if let Some(avoider) = &self.avoiders[table.labels[self.block.place(lane)].kind.index()]
            {
                (*reach, radius) =
                    (avoider.stances[kind.index()].reach, avoider.stances[kind.index()].radius);
            }
        }
        let reach = lanes.load(&reaches);
        let own = lanes.gather(
            #[inline(always)]
            |lane| self.block.place(lane) as f32,
        );
        for span in spans {
            let (mut middles, mut next) = ([span.start as f32; MAX_LANES], span.start);
            let xs = &table.position[0][span.start..span.end];
            for (lane, middle) in
                middles.iter_mut().enumerate().take(if xs.len() > WIDEST { R::LANES } else { 0 })
            {
                let (place, x) =
                    (self.block.place(lane), self.position[0].lane(lane) - span.shift[0]);
                let beside = span.start + xs.partition_point(|&other| other < x);
                *middle = if span.shift[0] == 0.0 && (span.start..span.end).contains(&place) {
                    place
                } else {
                    beside
                } as f32;
            }
            let (from, middle) = (self.position - span.shift.splat(lanes), lanes.load(&middles));
            for &around in &middles[..if xs.len() > WIDEST { self.block.live } else { 1 }] {
                let stretch = next.max((around as usize).saturating_sub(WIDEST))
                    ..span.end.min(around as usize + WIDEST + 1);
                next = next.max(stretch.end);
                for place in stretch.filter(|&place| table.labels[place].kind == kind) {
                    let distance = (table.position(place).splat(lanes) - from).length();
                    let (place, gap) = (lanes.splat(place as f32), distance - radius);
                    let counts = distance.below(reach)
                        & (place - own).abs().above(0.0)
                        & !(place - middle).abs().above(WIDEST as f32);
                    lists.offer(gap, place, counts);
                }
            }
        }
    }
}

impl<R: Real> Lists<R> {
    #[inline(always)]
    fn offer(&mut self, gap: R, place: R, counts: R::Mask) {
        let (gap, mut rank) = (gap.beyond_all(!counts), self.len - 1);
        let mut enters = gap.below(self.gaps[rank]);
        if !enters.any() {
            return;
        }
        while rank > 0 {
            let passes = gap.below(self.gaps[rank - 1]);
            self.gaps[rank] =
                R::select(passes, self.gaps[rank - 1], R::select(enters, gap, self.gaps[rank]));
            self.places[rank] = R::select(
                passes,
                self.places[rank - 1],
                R::select(enters, place, self.places[rank]),
            );
            (enters, rank) = (passes, rank - 1);
        }
        self.gaps[0] = R::select(enters, gap, self.gaps[0]);
        self.places[0] = R::select(enters, place, self.places[0]);
    }
}
