//! The tiles within some turns of one, by Dijkstra's algorithm (Dijkstra 1959) outward from it.
//!
//! It keeps nothing for the tiles that it does not reach, so the size of the map does not matter.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use super::route::Route;
use crate::base::error::Result;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::{Tile, each_direction};

/// The tiles that a unit can reach with its movement points, and the way to each.
#[derive(Clone, Debug)]
pub struct Reach {
    moves: Moves,
    tiles: Vec<(Tile, u32)>,
    settled: BTreeMap<Tile, (u32, Tile)>,
}

impl Reach {
    /// Each tile on which it can end, with the points that this takes, cheapest first. Its own is the first.
    pub fn tiles(&self) -> impl Iterator<Item = (Tile, u32)> {
        self.tiles.iter().copied()
    }

    /// A way of the fewest points to a tile on which it can end, or through which it can pass.
    pub fn route(&self, to: impl Into<Tile>) -> Option<Route> {
        let to = Some(to.into()).filter(|to| self.settled.contains_key(to))?;
        let before = |tile: &Tile| Some(self.settled[tile].1).filter(|before| before != tile);
        let mut path: Vec<_> = std::iter::successors(Some(to), before).collect();
        path.reverse();
        Some(Route::new(self.moves, path, |from, to| self.settled[&to].0 - self.settled[&from].0))
    }
}

/// Where `points` lead from a tile of any grid. A move takes the cost of the tile that it enters, diagonal or
/// not, and its toll. Only those tiles and their neighbors are looked at.
///
/// ```
/// use dunlin::tiles::{self, Moves};
///
/// let marsh = tiles::grid([9, 1], Moves::Hex, |[x, _]| if x == 5 { 3 } else { 1 });
/// let reach = tiles::reachable(&marsh, [4, 0], 2)?;
/// assert_eq!(reach.tiles().collect::<Vec<_>>(), [([4, 0], 0), ([3, 0], 1), ([2, 0], 2)]);
/// # Ok::<(), dunlin::Error>(())
/// ```
pub fn reachable(grid: &impl Grid, from: impl Into<Tile>, points: u32) -> Result<Reach> {
    Ok(Flood::new(grid, grid.check_in_bounds("from", from.into())?, points, |_| true)
        .finish(|_| true))
}

/// Yields each tile with the turns to it, nearest first.
pub(crate) struct Flood<'a, G, F> {
    grid: &'a G,
    points: u32,
    may_enter: F,
    /// The turns to a tile, whether its last move is diagonal, the tile, and the one before.
    open: BinaryHeap<Reverse<(u32, bool, Tile, Tile)>>,
    /// The turns to each tile that was yielded, and the tile before it.
    settled: BTreeMap<Tile, (u32, Tile)>,
}

impl<'a, G: Grid, F: Fn(Tile) -> bool> Flood<'a, G, F> {
    pub fn new(grid: &'a G, from: Tile, points: u32, may_enter: F) -> Self {
        let open = [Reverse((0, false, from, from))].into();
        Self { grid, points, may_enter, open, settled: BTreeMap::new() }
    }

    /// All that it reaches, of which those that pass `may_end` are listed.
    pub fn finish(mut self, may_end: impl Fn(Tile) -> bool) -> Reach {
        let tiles = self.by_ref().filter(|&(tile, _)| may_end(tile)).collect();
        Reach { moves: self.grid.moves(), tiles, settled: self.settled }
    }
}

impl<G: Grid, F: Fn(Tile) -> bool> Iterator for Flood<'_, G, F> {
    type Item = (Tile, u32);

    fn next(&mut self) -> Option<(Tile, u32)> {
        loop {
            let Reverse((turns, _, tile, before)) = self.open.pop()?;
            let Entry::Vacant(entry) = self.settled.entry(tile) else { continue };
            entry.insert((turns, before));
            for nth in each_direction(self.grid.exits(tile)) {
                let next = self.grid.moves().neighbor(tile, nth);
                let cost = self.grid.move_cost(tile, next);
                if cost <= self.points - turns
                    && !self.settled.contains_key(&next)
                    && (self.may_enter)(next)
                {
                    self.open.push(Reverse((
                        turns + cost,
                        self.grid.moves().is_diagonal(nth),
                        next,
                        tile,
                    )));
                }
            }
            return Some((tile, turns));
        }
    }
}
