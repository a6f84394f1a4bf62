//! The tiles within some turns of one, by Dijkstra's algorithm (Dijkstra 1959) outward from it.
//!
//! It keeps nothing for the tiles that it does not reach, so the size of the map does not matter.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use crate::tiles::topology::grid::{DIRECTIONS, Grid, GridExt, Tile, each_direction, plus};

/// Yields each tile with the turns to it, nearest first.
pub(crate) struct Flood<'a, G, F> {
    grid: &'a G,
    points: u32,
    may_enter: F,
    /// The turns to a tile, whether its last move is diagonal, the tile, and the one before.
    open: BinaryHeap<Reverse<(u32, bool, Tile, Tile)>>,
    /// The turns to each tile that was yielded, and the tile before it.
    pub settled: BTreeMap<Tile, (u32, Tile)>,
}

impl<'a, G: Grid, F: Fn(Tile) -> bool> Flood<'a, G, F> {
    pub fn new(grid: &'a G, from: Tile, points: u32, may_enter: F) -> Self {
        let open = [Reverse((0, false, from, from))].into();
        Self { grid, points, may_enter, open, settled: BTreeMap::new() }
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
                let next = plus(tile, DIRECTIONS[nth]);
                let cost = u32::from(self.grid.cost(next));
                if cost <= self.points - turns
                    && !self.settled.contains_key(&next)
                    && (self.may_enter)(next)
                {
                    self.open.push(Reverse((turns + cost, nth % 2 == 1, next, tile)));
                }
            }
            return Some((tile, turns));
        }
    }
}
