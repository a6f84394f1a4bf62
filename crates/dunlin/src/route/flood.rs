//! Dijkstra's algorithm from many tiles at once, counted in turns.

use super::grid::{DIRECTIONS, Grid, Tile, Walk, each_direction, plus};

/// A value has turns in its high bits, and below them diagonal moves, which break ties.
const TURN_BITS: u32 = 26;
const UNREACHED: u64 = u64::MAX;
/// More than any one move costs.
const BUCKETS: usize = 1024;

/// The turns from each tile to the nearest source. It is kept to serve the next flood.
#[derive(Clone, Default)]
pub(crate) struct Flood {
    values: Vec<u64>,
    /// The tiles that have a value.
    reached: Vec<Tile>,
    /// The tiles to settle, by their turns modulo the count. Whole turns need no heap.
    buckets: Vec<Vec<Tile>>,
}

impl Flood {
    /// Floods from `sources`, which are tiles with their own turns, in ascending order of those.
    ///
    /// `enter` gives the turns to enter a tile, from 1 to 1023, or 0 if ways may only start there.
    /// `settled` hears of each tile in order of its turns, and returns the turns at which to stop.
    pub fn run(
        &mut self,
        grid: &impl Grid,
        sources: impl IntoIterator<Item = (Tile, u64)>,
        enter: impl Fn(Tile) -> u32,
        mut settled: impl FnMut(Tile, u64) -> u64,
    ) {
        self.values.resize(grid.area(), UNREACHED);
        for tile in self.reached.drain(..) {
            self.values[grid.index(tile)] = UNREACHED;
        }
        self.buckets.resize_with(BUCKETS, Vec::new);
        let mut sources = sources.into_iter().peekable();
        let (mut turns, mut waiting, mut stop) = (0, 0, u64::MAX);
        while turns <= stop {
            if waiting == 0 {
                let Some(&(_, next)) = sources.peek() else { break };
                turns = next;
            }
            while let Some((tile, _)) = sources.next_if(|source| source.1 == turns) {
                waiting += self.offer(grid, tile, turns << TURN_BITS);
            }
            let mut bucket = std::mem::take(&mut self.buckets[turns as usize % BUCKETS]);
            waiting -= bucket.len();
            for tile in bucket.drain(..) {
                let value = self.values[grid.index(tile)];
                if value >> TURN_BITS != turns {
                    continue;
                }
                stop = settled(tile, turns);
                let cost = u64::from(enter(tile));
                for nth in each_direction(if cost > 0 { grid.exits(tile) } else { 0 }) {
                    waiting += self.offer(
                        grid,
                        plus(tile, DIRECTIONS[nth]),
                        value + (cost << TURN_BITS) + nth as u64 % 2,
                    );
                }
            }
            self.buckets[turns as usize % BUCKETS] = bucket;
            turns += 1;
        }
        if waiting > 0 {
            self.buckets.iter_mut().for_each(Vec::clear);
        }
    }

    /// Returns how many entries it queued.
    #[inline(always)]
    fn offer(&mut self, grid: &impl Grid, tile: Tile, value: u64) -> usize {
        let known = &mut self.values[grid.index(tile)];
        if value >= *known {
            return 0;
        }
        let old = std::mem::replace(known, value);
        if old == UNREACHED {
            self.reached.push(tile);
        } else if old >> TURN_BITS == value >> TURN_BITS {
            return 0;
        }
        self.buckets[(value >> TURN_BITS) as usize % BUCKETS].push(tile);
        1
    }

    #[inline]
    pub fn turns(&self, grid: &impl Grid, tile: Tile) -> Option<u64> {
        let value = self.values[grid.index(tile)];
        (value != UNREACHED).then_some(value >> TURN_BITS)
    }

    /// The directions that lead to fewer turns from `tile`, best first. `enter` is as for the flood.
    pub fn downhill(&self, grid: &impl Grid, tile: Tile, enter: impl Fn(Tile) -> u32) -> Ranking {
        let own = self.values[grid.index(tile)] >> TURN_BITS;
        Ranking::by(grid.exits(tile), |nth| {
            let next = plus(tile, DIRECTIONS[nth]);
            let value = self.values[grid.index(next)];
            let cost = if value >> TURN_BITS < own { u64::from(enter(next)) } else { 0 };
            (cost > 0).then(|| value + (cost << TURN_BITS) + nth as u64 % 2)
        })
    }
}

/// Some of the eight directions, best first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ranking {
    directions: [u8; 8],
    len: u8,
}

impl Ranking {
    /// Those of the directions in `bits` that have a key, least first.
    #[inline]
    pub fn by<K: Ord + Copy>(bits: u8, key: impl Fn(usize) -> Option<K>) -> Self {
        let (mut ranking, mut keys) = (Self::default(), [None; 8]);
        for nth in each_direction(bits) {
            let Some(key) = key(nth) else { continue };
            let mut at = usize::from(ranking.len);
            while at > 0 && keys[at - 1] > Some(key) {
                (keys[at], ranking.directions[at]) = (keys[at - 1], ranking.directions[at - 1]);
                at -= 1;
            }
            (keys[at], ranking.directions[at]) = (Some(key), nth as u8);
            ranking.len += 1;
        }
        ranking
    }

    pub fn get(&self, rank: usize) -> Option<usize> {
        self.directions[..usize::from(self.len)].get(rank).map(|&nth| usize::from(nth))
    }

    /// Where the best direction leads from `tile`.
    pub fn step(&self, tile: Tile) -> Option<Tile> {
        self.get(0).map(|nth| plus(tile, DIRECTIONS[nth]))
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.directions.into_iter().take(self.len.into()).map(usize::from)
    }
}
