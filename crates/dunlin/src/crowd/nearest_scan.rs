//! One block's search for its nearest neighbors. Every candidate is broadcast to all lanes.

use super::nearest_lists::{
    EMPTY_KEY, IGNORED_KEY, ListStorage, TAG_VALUES, TAGS, WAITING, Waiting, pack_key,
};
use super::params::{AvoidParams, KindReach};
use super::pile_up::{MAX_SCAN, is_pile_up};
use super::sorting_network::BATCH;
use crate::agents::block::Block;
use crate::base::id::KindId;
use crate::base::math::{MAX_LANES, Real, Vector, per_axis};
use crate::sense::{MOST_SHARING, SortedAgents, Span};

/// The scratch space of a search.
pub(super) struct Room<R> {
    pub keys: [R; WAITING],
    /// For each kind of the layer that is searched, each lane's reach and handicap.
    pub terms: [[R; 2]; MOST_SHARING],
}

/// Consecutive candidates, as a block of agents sees them.
struct Candidates<'a, R: Real, const D: usize> {
    from: Vector<R, D>,
    columns: [&'a [f32]; D],
    tags: &'a [u32],
}

impl<R: Real, const D: usize> Candidates<'_, R, D> {
    #[inline(always)]
    fn squared_distance(&self, nth: usize) -> R {
        (per_axis!(axis => self.from[0].splat(self.columns[axis][nth])) - self.from)
            .length_squared()
    }
}

/// The search of one block of agents among the candidates of one layer.
pub(super) struct NearestScan<'a, R, const D: usize> {
    pub sorted: &'a SortedAgents<'a, D>,
    pub avoid_params: &'a [Option<AvoidParams>],
    pub rank_of_kind: &'a [u8],
    pub block: Block<'a>,
    pub position: Vector<R, D>,
    /// The furthest of any lane.
    pub reach: f32,
    /// If no handicap is needed, keys are squares, and a rank that nobody has holds this.
    pub squared_reach: Option<f32>,
    /// They are all of one kind.
    pub are_alike: bool,
    /// No later layer has candidates.
    pub is_last: bool,
    /// The candidates, and the kinds that they may be of.
    pub spans: &'a [Span<D>],
    pub kinds: &'a [KindId],
    /// As bits, those of `kinds` that are worth a look.
    pub ranks: u32,
}

impl<R: Real, const D: usize> NearestScan<'_, R, D> {
    /// Returns whether it met a pile-up.
    #[inline(always)]
    pub fn scan<const N: usize>(
        &self,
        mut storage: ListStorage,
        Room { keys, terms }: &mut Room<R>,
    ) -> bool {
        let (lanes, empty) = (self.position[0], self.squared_reach.unwrap_or(EMPTY_KEY));
        self.fill_terms(terms);
        let (mut lists, mut tag) = (storage.load::<R, N>(lanes, empty), N);
        let (mut waiting, mut is_piled) = (Waiting { keys, len: 0 }, false);
        for span in self.spans {
            let (from, middles) = (self.position - span.shift.splat(lanes), self.middles(span));
            let mut next = span.start;
            is_piled |= middles.is_some();
            for lane in 0..middles.map_or(1, |_| self.block.live) {
                // A crowded span is taken a lane at a time, and each lane takes only its own stretch.
                let stretch = middles.map_or(span.start..span.end, |middles| {
                    let middle = middles[lane] as usize;
                    next.max(middle.saturating_sub(MAX_SCAN))..span.end.min(middle + MAX_SCAN + 1)
                });
                let len = stretch.len();
                next = next.max(stretch.end);
                let is_out_of_tags = tag + len > TAGS;
                if is_out_of_tags || waiting.len + len + BATCH > WAITING {
                    waiting.merge_into(&mut lists);
                }
                if is_out_of_tags {
                    storage.store(&lists, true);
                    (lists, tag) = (storage.load(lanes, empty), N);
                }
                let tagged = storage.dense_of_tag[tag..][..len].iter_mut();
                tagged.zip(stretch.start as u32..).for_each(|(tagged, dense)| *tagged = dense);
                let (mut columns, tags) = ([&[][..]; D], &TAG_VALUES[tag..][..len]);
                for (column, whole) in columns.iter_mut().zip(&self.sorted.table.position) {
                    *column = &whole[stretch.start..][..len];
                }
                tag += len;
                let keys = waiting.room(len);
                self.write_keys(keys, &Candidates { from, columns, tags }, stretch.start, terms);
                self.strike_out(keys, stretch.start, middles.as_ref());
            }
        }
        waiting.merge_into(&mut lists);
        storage.store(&lists, !self.is_last);
        is_piled
    }

    /// Those of `candidates`, who begin at the dense index `first`.
    #[inline(always)]
    fn write_keys(
        &self,
        keys: &mut [R],
        candidates: &Candidates<R, D>,
        first: usize,
        terms: &[[R; 2]; MOST_SHARING],
    ) {
        let (headers, ignored) = (
            &self.sorted.table.headers[first..][..keys.len()],
            self.position[0].splat(IGNORED_KEY),
        );
        // A game may have the processor take subnormal numbers for zero, so no key may be one.
        let floor = self.squared_reach.map(|most| most * 1e-6);
        if let (Some(floor), [_]) = (floor, self.kinds) {
            for (nth, key) in keys.iter_mut().enumerate() {
                *key = pack_key(candidates.squared_distance(nth) + floor, candidates.tags[nth]);
            }
            return;
        }
        for (nth, (key, header)) in keys.iter_mut().zip(headers).enumerate() {
            let [reach, handicap] =
                terms[usize::from(self.rank_of_kind[header.kind.index()]) % MOST_SHARING];
            let squared = candidates.squared_distance(nth);
            let order = match floor {
                Some(floor) => squared + floor,
                None => squared.sqrt() + handicap,
            };
            *key = R::select(
                squared.below(reach * reach),
                pack_key(order, candidates.tags[nth]),
                ignored,
            );
        }
    }

    /// Leaves out of `keys`, which begin at the dense index `first`, each lane's own and those too far from its middle.
    #[inline(always)]
    fn strike_out(&self, keys: &mut [R], first: usize, middles: Option<&[f32; MAX_LANES]>) {
        let (lanes, own) = (self.position[0], self.block.dense(0));
        let ignored = lanes.splat(IGNORED_KEY);
        for dense in own.max(first)..(own + self.block.live).min(first + keys.len()) {
            keys[dense - first] =
                R::select(lanes.mask_of(1 << (dense - own)), ignored, keys[dense - first]);
        }
        if let Some(middles) = middles {
            for (dense, key) in (first as i32..).zip(keys) {
                *key = R::select(
                    (lanes.load(middles) - dense as f32).abs().above(MAX_SCAN as f32),
                    ignored,
                    *key,
                );
            }
        }
    }

    /// For each kind, each lane's reach, and the handicap that is added to its members' distances.
    #[inline(always)]
    fn fill_terms(&self, terms: &mut [[R; 2]; MOST_SHARING]) {
        let (lanes, headers) = (self.position[0], &self.sorted.table.headers);
        let mut lookers = [None; MAX_LANES];
        let lookers = &mut lookers[..if self.are_alike { 1 } else { R::LANES }];
        for (lane, looker) in lookers.iter_mut().enumerate() {
            *looker = self.avoid_params[headers[self.block.dense(lane)].kind.index()].as_ref();
        }
        for (rank, (&kind, terms)) in self.kinds.iter().zip(terms).enumerate() {
            let [mut reaches, mut handicaps] = [[0.0; MAX_LANES]; 2];
            for (lane, looker) in lookers.iter().enumerate().filter(|_| self.ranks >> rank & 1 == 1)
            {
                if let Some(KindReach { reach, handicap }) = looker.map(|own| own.kind_reach(kind))
                {
                    (reaches[lane], handicaps[lane]) = (reach, handicap);
                }
            }
            *terms = match self.are_alike {
                true => [lanes.splat(reaches[0]), lanes.splat(handicaps[0])],
                false => [lanes.load(&reaches), lanes.load(&handicaps)],
            };
        }
    }

    /// The dense index in a span that each lane is beside, if the span is a pile-up.
    #[inline(always)]
    fn middles(&self, span: &Span<D>) -> Option<[f32; MAX_LANES]> {
        let xs = &self.sorted.table.position[0][span.start..span.end];
        if !is_pile_up(xs, self.reach) {
            return None;
        }
        let mut middles = [0.0; MAX_LANES];
        for (lane, middle) in middles.iter_mut().enumerate().take(R::LANES) {
            let (dense, x) = (self.block.dense(lane), self.position[0].lane(lane) - span.shift[0]);
            *middle = match span.shift[0] == 0.0 && (span.start..span.end).contains(&dense) {
                true => dense,
                false => span.start + xs.partition_point(|&other| other < x),
            } as f32;
        }
        Some(middles)
    }
}
