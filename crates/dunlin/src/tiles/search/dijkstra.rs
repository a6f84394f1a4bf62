//! Dijkstra's algorithm (Dijkstra 1959) from many sources at once, counted in turns. Roguelikes
//! call the result a Dijkstra map.
//!
//! Costs are small whole numbers, so the queue is a ring of buckets (Dial 1969, "Algorithm 360"). A
//! move costs what the tile that it enters does, whichever side it comes from. So a tile waits out
//! its own cost before it is expanded, the first path to reach a tile is the best, and no tile is
//! queued twice. A move with a toll waits that out in a heap, and may find its tile reached by then.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::tiles::topology::grid::{Grid, GridExt, Private};
use crate::tiles::topology::ranked_moves::RankedMoves;
use crate::tiles::topology::square::{DIRECTIONS, Tile, each_direction, plus};

/// More than any one move costs.
const BUCKETS: usize = 1024;

/// Ends a search `margin` turns after it has reached all of `targets`.
pub(crate) struct EarlyExit<I> {
    pub targets: I,
    pub margin: u32,
}

/// For a search that covers all that it can reach.
pub(crate) const NO_EARLY_EXIT: EarlyExit<[Tile; 0]> = EarlyExit { targets: [], margin: u32::MAX };

/// The turns from each tile to the nearest source. Its memory is reused by the next search.
#[derive(Clone, Default)]
pub(crate) struct DijkstraMap {
    turns: Vec<u32>,
    /// Equal to `generation` where this search has been, which saves clearing `turns`.
    generations: Vec<u8>,
    generation: u8,
    /// Both have a border of one tile, so that all eight neighbors can be read.
    pitch: usize,
    /// The tiles that wait to be expanded, by the turn in which they are, modulo the count.
    buckets: Vec<Vec<Tile>>,
    /// The tiles to expand in this turn and in the next. Most go through no bucket.
    frontiers: [Vec<Tile>; 2],
}

#[inline(always)]
fn cell([x, y]: Tile, pitch: usize) -> usize {
    (y + 1) as u32 as usize * pitch + (x + 1) as u32 as usize
}

/// As bits, the directions from `tile` whose value passes `test`.
#[inline(always)]
fn neighbors_where<T: Copy>(
    values: &[T],
    pitch: usize,
    tile: Tile,
    test: impl Fn(T) -> bool,
) -> u8 {
    let window = &values[cell(tile, pitch) - pitch - 1..][..pitch * 2 + 3];
    let bit = |nth: usize| u8::from(test(window[cell(DIRECTIONS[nth], pitch)])) << nth;
    bit(0) | bit(1) | bit(2) | bit(3) | bit(4) | bit(5) | bit(6) | bit(7)
}

impl DijkstraMap {
    /// Searches from `sources`, which are tiles with their initial turns, in ascending order of
    /// those.
    ///
    /// `entry_cost` gives the turns to enter a tile, from 1 to 1023, or 0 if paths may only start
    /// there. `on_settled` is called with each tile and its turns, in order of those.
    pub fn run(
        &mut self,
        grid: &impl Grid,
        sources: impl IntoIterator<Item = (Tile, u32)>,
        entry_cost: impl Fn(Tile) -> u32,
        EarlyExit { targets, margin }: EarlyExit<impl IntoIterator<Item = Tile>>,
        mut on_settled: impl FnMut(Tile, u32),
    ) {
        self.clear(grid.size());
        let (mut sources, mut targets) =
            (sources.into_iter().peekable(), targets.into_iter().peekable());
        let (generation, pitch, [mut frontier, mut next]) =
            (self.generation, self.pitch, std::mem::take(&mut self.frontiers));
        let (generations, buckets) = (&mut self.generations[..], &mut self.buckets[..BUCKETS]);
        let turns = &mut self.turns[..generations.len()];
        let (mut now, mut stop, mut waiting) = (0, u32::MAX - 1, 0);
        let (moves, mut tolled) = (grid.moves(), BinaryHeap::new());
        let is_plain = !moves.is_hex() && grid.is_toll_free(Private);
        while now <= stop {
            if waiting + next.len() + tolled.len() == 0 {
                let Some(&(_, first)) = sources.peek() else { break };
                now = first;
            }
            frontier.clear();
            std::mem::swap(&mut frontier, &mut next);
            waiting -= buckets[now as usize % BUCKETS].len();
            frontier.append(&mut buckets[now as usize % BUCKETS]);
            // A macro, because the uses of a closure would not all be inlined.
            macro_rules! settle {
                ($tile:expr) => {{
                    let tile = $tile;
                    (generations[cell(tile, pitch)], turns[cell(tile, pitch)]) = (generation, now);
                    on_settled(tile, now);
                    match entry_cost(tile) {
                        1 => next.push(tile),
                        0 => {}
                        cost => {
                            buckets[now.wrapping_add(cost) as usize % BUCKETS].push(tile);
                            waiting += 1;
                        }
                    }
                }};
            }
            while let Some((tile, _)) = sources.next_if(|source| source.1 == now) {
                if generations[cell(tile, pitch)] != generation {
                    settle!(tile);
                }
            }
            if is_plain {
                for &from in &frontier {
                    let unvisited =
                        neighbors_where(generations, pitch, from, |other| other != generation);
                    for nth in each_direction(grid.exits(from) & unvisited) {
                        settle!(plus(from, DIRECTIONS[nth]));
                    }
                }
            } else {
                for &from in &frontier {
                    let unvisited = match moves.is_hex() {
                        true => u8::MAX,
                        false => {
                            neighbors_where(generations, pitch, from, |other| other != generation)
                        }
                    };
                    for nth in each_direction(grid.adjacent(from) & unvisited) {
                        let tile = moves.neighbor(from, nth);
                        if generations[cell(tile, pitch)] != generation {
                            match grid.toll(tile, from) {
                                Some(0) => settle!(tile),
                                Some(toll) => {
                                    tolled.push(Reverse((now.saturating_add(toll.into()), tile)))
                                }
                                None => {}
                            }
                        }
                    }
                }
                while let Some(&Reverse((_, tile))) = tolled.peek().filter(|due| due.0.0 <= now) {
                    tolled.pop();
                    if generations[cell(tile, pitch)] != generation {
                        settle!(tile);
                    }
                }
            }
            while targets.next_if(|&tile| generations[cell(tile, pitch)] == generation).is_some() {}
            if targets.peek().is_none() {
                stop = stop.min(now.saturating_add(margin));
            }
            now += 1;
        }
        if waiting > 0 {
            buckets.iter_mut().for_each(Vec::clear);
        }
        next.clear();
        self.frontiers = [frontier, next];
    }

    fn clear(&mut self, [width, height]: [i32; 2]) {
        self.pitch = width as usize + 2;
        let area = self.pitch * (height as usize + 2);
        if self.generations.len() != area {
            (self.turns, self.generations) = (vec![0; area], vec![0; area]);
        } else if self.generation == u8::MAX {
            self.generations.fill(0);
        }
        self.generation = self.generation % u8::MAX + 1;
        self.buckets.resize_with(BUCKETS, Vec::new);
    }

    /// `tile` must be inside the grid.
    #[inline]
    pub fn turns(&self, tile: Tile) -> Option<u32> {
        let cell = cell(tile, self.pitch);
        (self.generations[cell] == self.generation).then(|| self.turns[cell])
    }

    /// The directions that lead to fewer turns from `tile`, best first, and straight before
    /// diagonal. `entry_cost` is as for [`run`](Self::run).
    #[inline]
    pub fn downhill(
        &self,
        grid: &impl Grid,
        tile: Tile,
        entry_cost: impl Fn(Tile) -> u32,
    ) -> RankedMoves {
        let own = self.turns(tile).unwrap_or(u32::MAX);
        let moves = grid.moves();
        if moves.is_hex() || !grid.is_toll_free(Private) {
            return RankedMoves::by(grid.exits(tile), |nth| {
                let next = moves.neighbor(tile, nth);
                let (turns, cost) =
                    (self.turns(next).filter(|&turns| turns < own)?, entry_cost(next));
                let sum = u64::from(turns) + u64::from(cost) + u64::from(grid.toll(tile, next)?);
                (cost > 0).then(|| sum * 2 + u64::from(moves.is_diagonal(nth)))
            });
        }
        let lower = neighbors_where(&self.turns, self.pitch, tile, |turns| turns < own);
        let reached = neighbors_where(&self.generations, self.pitch, tile, |generation| {
            generation == self.generation
        });
        RankedMoves::by(grid.exits(tile) & reached & lower, |nth| {
            let next = plus(tile, DIRECTIONS[nth]);
            let (turns, cost) = (self.turns[cell(next, self.pitch)], entry_cost(next));
            (cost > 0).then(|| (u64::from(turns) + u64::from(cost)) * 2 + nth as u64 % 2)
        })
    }
}
