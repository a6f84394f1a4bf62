//! A tile map without what it prepares for searches, as snapshots and saved states keep it.

use std::sync::Arc;

use super::tile_map::TileMap;
use crate::base::codec::{require, saved};
use crate::base::limits::MAX_SIDE;
use crate::tiles::topology::grid::{Grid, Private, check_size};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::Tile;

/// A cost, and whether it is opaque.
type Cell = (u8, bool);

/// Clones share the rows that have not changed.
#[derive(Clone)]
pub(crate) struct TileData {
    moves: Moves,
    rows: Arc<Vec<Arc<Vec<Cell>>>>,
}

fn cell(map: &TileMap, tile: Tile) -> Cell {
    (map.cost(tile), map.is_opaque(tile))
}

impl TileData {
    pub fn of(map: &TileMap) -> Self {
        let [width, height] = map.size();
        let row = |y: i32| Arc::new((0..width).map(|x| cell(map, [x, y])).collect());
        Self { moves: map.moves(), rows: Arc::new((0..height).map(row).collect()) }
    }

    pub fn copy_tile(&mut self, map: &TileMap, tile: Tile) {
        let row = &mut Arc::make_mut(&mut self.rows)[tile[1] as usize];
        Arc::make_mut(row)[tile[0] as usize] = cell(map, tile);
    }

    /// The tiles at which it differs from `other`, which has its size. It skips the rows that they share.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Tile> {
        let rows =
            (0..).zip(self.rows.iter().zip(&*other.rows)).filter(|(_, (a, b))| !Arc::ptr_eq(a, b));
        rows.flat_map(|(y, (a, b))| {
            (0..).zip(a.iter().zip(&**b)).filter(|(_, (a, b))| a != b).map(move |(x, _)| [x, y])
        })
    }
}

impl Grid for TileData {
    fn size(&self) -> [i32; 2] {
        [self.rows.first().map_or(0, |row| row.len()) as i32, self.rows.len() as i32]
    }

    fn moves(&self) -> Moves {
        self.moves
    }

    /// Tolls are kept apart.
    fn is_toll_free(&self, _: Private) -> bool {
        true
    }

    fn cost(&self, [x, y]: Tile) -> u8 {
        self.rows[y as usize][x as usize].0
    }

    fn is_opaque(&self, [x, y]: Tile) -> bool {
        self.rows[y as usize][x as usize].1
    }
}

saved!(TileData { 1 => moves, 2 => rows } checked by |read: &Self| {
    let is_even = read.rows.iter().all(|row| row.len() == read.rows[0].len().min(MAX_SIDE));
    require(is_even && read.rows.len() <= MAX_SIDE, "its map is not a rectangle")?;
    check_size(read.size())
});
