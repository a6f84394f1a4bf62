//! A grid that is prepared for fast searches.

use super::bitboard::Floor;
use super::grid::{Grid, Moves, Tile, Walk, check_size};
use super::nodes::{Metric, Nodes};
use super::path::TilePath;
use super::regions::Regions;
use super::{astar, jump};
use crate::error::Result;

/// A grid of its own, which finds paths fast and can change between searches.
///
/// While all its floor costs the same it searches by jump points, and otherwise by A*. Between
/// separate regions it answers without searching.
///
/// ```
/// use dunlin::tiles::{self, Moves, TileMap};
///
/// let mut map = TileMap::new(&tiles::grid([9, 3], Moves::Eight, |[x, _]| u8::from(x != 4)))?;
/// assert_eq!(map.find_path([0, 1], [8, 1])?, None);
/// map.set_cost([4, 1], 1)?;
/// assert_eq!(map.find_path([0, 1], [8, 1])?.map(|path| path.length()), Some(8.0));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone)]
pub struct TileMap {
    size: [i32; 2],
    moves: Moves,
    costs: Vec<u8>,
    /// How many tiles have each cost.
    histogram: [u32; 256],
    floor: Floor,
    regions: Regions,
    /// Walls have changed since the regions were labelled.
    stale: bool,
    nodes: Nodes,
}

impl Grid for TileMap {
    #[inline]
    fn size(&self) -> [i32; 2] {
        self.size
    }

    /// Also 0 outside the map.
    #[inline]
    fn cost(&self, tile: Tile) -> u8 {
        if self.holds(tile) { self.costs[self.index(tile)] } else { 0 }
    }

    #[inline]
    fn moves(&self) -> Moves {
        self.moves
    }
}

impl TileMap {
    /// A copy of `grid`.
    pub fn new(grid: &impl Grid) -> Result<Self> {
        let size = grid.size();
        check_size(size)?;
        let mut costs = Vec::with_capacity(grid.area());
        for y in 0..size[1] {
            costs.extend((0..size[0]).map(|x| grid.cost([x, y])));
        }
        Ok(Self::prepare(size, grid.moves(), costs))
    }

    fn prepare(size: [i32; 2], moves: Moves, costs: Vec<u8>) -> Self {
        let (mut floor, mut histogram) = (Floor::new(size), [0; 256]);
        for (y, row) in (0..).zip(costs.chunks(size[0] as usize)) {
            for (x, &cost) in (0..).zip(row) {
                histogram[usize::from(cost)] += 1;
                floor.set([x, y], cost > 0);
            }
        }
        let mut regions = Regions::default();
        regions.label(floor.rows(), size, moves);
        Self {
            size,
            moves,
            costs,
            histogram,
            floor,
            regions,
            stale: false,
            nodes: Nodes::default(),
        }
    }

    /// Sets the turns that it takes to enter a tile. 0 makes it a wall.
    pub fn set_cost(&mut self, tile: Tile, cost: u8) -> Result<()> {
        let index = self.index(self.admit("tile", tile)?);
        let old = std::mem::replace(&mut self.costs[index], cost);
        self.histogram[usize::from(old)] -= 1;
        self.histogram[usize::from(cost)] += 1;
        self.floor.set(tile, cost > 0);
        self.stale |= (old > 0) != (cost > 0);
        Ok(())
    }

    /// Whether there is a way between two tiles. It does not search.
    pub fn connects(&mut self, from: Tile, to: Tile) -> Result<bool> {
        let ends = [self.admit("from", from)?, self.admit("to", to)?];
        if std::mem::take(&mut self.stale) {
            self.regions.label(self.floor.rows(), self.size, self.moves);
        }
        let [one, other] = ends.map(|tile| self.regions.of(tile));
        Ok(one.is_some() && one == other)
    }

    /// A cheapest way between two tiles. There is none to or from a wall.
    pub fn find_path(&mut self, from: Tile, to: Tile) -> Result<Option<TilePath>> {
        self.search(Metric::LENGTH, from, to)
    }

    /// The way that takes the fewest turns, in which a diagonal move is as quick as another.
    pub(crate) fn quickest_path(&mut self, from: Tile, to: Tile) -> Option<TilePath> {
        self.search(Metric::TURNS, from, to).ok()?
    }

    fn search(&mut self, metric: Metric, from: Tile, to: Tile) -> Result<Option<TilePath>> {
        if !self.connects(from, to)? {
            return Ok(None);
        }
        let mut present = (1..=u8::MAX).filter(|&cost| self.histogram[usize::from(cost)] > 0);
        let (cheapest, uniform) = (present.next().unwrap_or(1), present.next().is_none());
        let mut nodes = std::mem::take(&mut self.nodes);
        let trail = match uniform {
            true => {
                jump::search(&self.floor, &mut nodes, (self.size, self.moves), metric, from, to)
            }
            false => astar::search(self, &mut nodes, (metric, cheapest), from, to),
        };
        self.nodes = nodes;
        Ok(trail.map(|trail| TilePath::new(trail, |tile| self.cost(tile))))
    }
}

impl std::fmt::Debug for TileMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("TileMap")
            .field("size", &self.size)
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}
