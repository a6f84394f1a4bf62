//! A grid that is prepared for fast searches.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::limits::MAX_SIDE;
use crate::tiles::search::bitboard::RotatedBitboards;
use crate::tiles::search::components::Components;
use crate::tiles::search::node_pool::{Metric, NodePool};
use crate::tiles::search::route::Route;
use crate::tiles::search::{astar, jps};
use crate::tiles::topology::grid::{Grid, GridExt, Private, check_size, grid};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::{DIRECTIONS, Tile, plus};

/// A grid of its own, which finds paths fast and can change between searches.
///
/// On squares, while all its floor costs the same and no move has a toll, it searches by jump points, and otherwise by A*. Between
/// separate regions it answers without searching.
///
/// ```
/// use dunlin::tiles::{self, Moves, TileMap};
///
/// let mut map = TileMap::new(&tiles::grid([9, 3], Moves::Eight, |[x, _]| u8::from(x != 4)))?;
/// assert_eq!(map.find_route([0, 1], [8, 1])?, None);
/// map.set_cost([4, 1], 1)?;
/// assert_eq!(map.find_route([0, 1], [8, 1])?.map(|route| route.cost()), Some(8.0));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone)]
pub struct TileMap {
    size: [i32; 2],
    moves: Moves,
    cells: Vec<Cell>,
    /// How many tiles have each cost.
    cost_histogram: [u32; 256],
    floor: RotatedBitboards,
    components: Components,
    /// Walls have changed since the components were labeled.
    components_stale: bool,
    nodes: NodePool,
    tolls: Arc<Tolls>,
    /// For each cell, whether a move from it has ever had a toll. It is empty until one has.
    tolled: Vec<bool>,
}

/// By the two ends of a move. None of them is 0.
pub(crate) type Tolls = BTreeMap<[Tile; 2], Option<u8>>;

#[derive(Clone, Copy, Default)]
struct Cell {
    cost: u8,
    exits: u8,
    opaque: bool,
}

impl Grid for TileMap {
    #[inline]
    fn size(&self) -> [i32; 2] {
        self.size
    }

    /// Also 0 outside the map.
    #[inline]
    fn cost(&self, tile: Tile) -> u8 {
        if self.in_bounds(tile) { self.cells[self.cell(tile)].cost } else { 0 }
    }

    /// Also true outside the map.
    #[inline]
    fn is_opaque(&self, tile: Tile) -> bool {
        !self.in_bounds(tile) || self.cells[self.cell(tile)].opaque
    }

    #[inline]
    fn moves(&self) -> Moves {
        self.moves
    }

    #[inline]
    fn toll(&self, from: Tile, to: Tile) -> Option<u8> {
        let may_have =
            !self.tolled.is_empty() && self.in_bounds(from) && self.tolled[self.cell(from)];
        if may_have { self.tolls.get(&[from, to]).copied().unwrap_or(Some(0)) } else { Some(0) }
    }

    #[inline]
    fn is_toll_free(&self, _: Private) -> bool {
        self.tolls.is_empty()
    }

    #[inline]
    fn known_exits(&self, tile: Tile, _: Private) -> Option<u8> {
        self.in_bounds(tile).then(|| self.cells[self.cell(tile)].exits)
    }
}

impl TileMap {
    /// A copy of `grid`.
    pub fn new(grid: &impl Grid) -> Result<Self> {
        let size = grid.size();
        check_size(size)?;
        let mut map = Self {
            size,
            moves: grid.moves(),
            cells: vec![Cell::default(); (size[0] | 1) as usize * size[1] as usize],
            cost_histogram: [0; 256],
            floor: RotatedBitboards::new(size),
            components: Components::default(),
            components_stale: false,
            nodes: NodePool::default(),
            tolls: Arc::default(),
            tolled: Vec::new(),
        };
        let tiles = || (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y]));
        tiles().for_each(|tile| map.store_tile(tile, grid.cost(tile), grid.is_opaque(tile)));
        tiles().for_each(|tile| map.update_exits(tile));
        if !grid.is_toll_free(Private) {
            tiles().for_each(|tile| map.copy_tolls(grid, tile));
        }
        map.components.label(&map.floor, size, map.moves);
        Ok(map)
    }

    /// A map that is drawn as text, with the first row at y = 0. `cost` gives the turns that it takes to
    /// enter a tile with that character, or 0 for a wall.
    ///
    /// ```
    /// use dunlin::tiles::{Grid, Moves, TileMap};
    ///
    /// let map = TileMap::from_rows(["..#", "..."], Moves::Eight, |mark| u8::from(mark != '#'))?;
    /// assert_eq!((map.size(), map.cost([2, 0])), ([3, 2], 0));
    /// # Ok::<(), dunlin::Error>(())
    /// ```
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        moves: Moves,
        cost: impl Fn(char) -> u8,
    ) -> Result<Self> {
        let (mut costs, mut size) = (Vec::<Vec<u8>>::new(), [0; 2]);
        for row in rows {
            let row: Vec<_> = row.as_ref().chars().take(MAX_SIDE + 1).map(&cost).collect();
            if costs.first().is_some_and(|first| first.len() != row.len()) {
                return Err(Error::Invalid { setting: "rows", problem: "must be equally long" });
            }
            size = [row.len() as i32, size[1] + 1];
            check_size(size)?;
            costs.push(row);
        }
        Self::new(&grid(size, moves, |[x, y]| costs[y as usize][x as usize]))
    }

    /// Rows are an odd number of cells apart, or a column would crowd a few lines of the cache.
    #[inline(always)]
    fn cell(&self, [x, y]: Tile) -> usize {
        (y * (self.size[0] | 1) + x) as u32 as usize
    }

    #[inline]
    fn store_tile(&mut self, tile: Tile, cost: u8, opaque: bool) {
        let cell = self.cell(tile);
        (self.cells[cell].cost, self.cells[cell].opaque) = (cost, opaque);
        self.cost_histogram[usize::from(cost)] += 1;
        self.floor.set(tile, cost > 0);
    }

    #[inline]
    fn update_exits(&mut self, tile: Tile) {
        if self.in_bounds(tile) {
            let cell = self.cell(tile);
            self.cells[cell].exits = self.compute_exits(tile);
        }
    }

    /// Sets the turns that it takes to enter a tile. 0 makes it a wall. A new wall is opaque, and
    /// new floor is not.
    pub fn set_cost(&mut self, tile: impl Into<Tile>, cost: u8) -> Result<()> {
        let tile = tile.into();
        let old = self.cost(self.check_in_bounds("tile", tile)?);
        self.cost_histogram[usize::from(old)] -= 1;
        self.store_tile(
            tile,
            cost,
            if (old > 0) == (cost > 0) { self.is_opaque(tile) } else { cost == 0 },
        );
        DIRECTIONS.into_iter().for_each(|direction| self.update_exits(plus(tile, direction)));
        self.components_stale |= (old > 0) != (cost > 0);
        Ok(())
    }

    /// Sets whether a tile blocks sight, as for smoke on floor or a window in a wall.
    pub fn set_opaque(&mut self, tile: impl Into<Tile>, opaque: bool) -> Result<()> {
        let cell = self.cell(self.check_in_bounds("tile", tile.into())?);
        self.cells[cell].opaque = opaque;
        Ok(())
    }

    /// Sets the [`toll`](Grid::toll) of the move from a tile to its neighbor: more turns, or with `None` that it is
    /// forbidden. The move back has its own.
    pub fn set_toll(
        &mut self,
        from: impl Into<Tile>,
        to: impl Into<Tile>,
        toll: Option<u8>,
    ) -> Result<()> {
        let (from, to) =
            (self.check_in_bounds("from", from.into())?, self.check_in_bounds("to", to.into())?);
        if self.moves.neighbors(from).all(|next| next != to) {
            return Err(Error::Invalid { setting: "to", problem: "is not one move from `from`" });
        }
        self.store_toll(from, to, toll);
        Ok(())
    }

    #[inline]
    fn store_toll(&mut self, from: Tile, to: Tile, toll: Option<u8>) {
        if self.toll(from, to) != toll {
            let (cell, tolls) = (self.cell(from), Arc::make_mut(&mut self.tolls));
            tolls.remove(&[from, to]);
            tolls.extend((toll != Some(0)).then_some(([from, to], toll)));
            self.tolled.resize(self.cells.len(), false);
            self.tolled[cell] = true;
            self.update_exits(from);
        }
    }

    /// Takes the tolls of the moves from one tile of a grid like itself.
    #[inline]
    pub(crate) fn copy_tolls(&mut self, grid: &impl Grid, from: Tile) {
        for to in self.moves.neighbors(from).filter(|&to| grid.in_bounds(to)) {
            self.store_toll(from, to, grid.toll(from, to));
        }
    }

    pub(crate) fn tolls(&self) -> &Arc<Tolls> {
        &self.tolls
    }

    /// Whether there is a way between two tiles. It searches only on a map that has tolls.
    pub fn connects(&mut self, from: impl Into<Tile>, to: impl Into<Tile>) -> Result<bool> {
        match self.tolls.is_empty() {
            true => self.same_component(from.into(), to.into()),
            false => Ok(self.search(Metric::TURNS, from.into(), to.into())?.is_some()),
        }
    }

    /// Not generic, so that labelling is compiled in this crate.
    fn same_component(&mut self, from: Tile, to: Tile) -> Result<bool> {
        let ends = [self.check_in_bounds("from", from)?, self.check_in_bounds("to", to)?];
        if std::mem::take(&mut self.components_stale) {
            self.components.label(&self.floor, self.size, self.moves);
        }
        let [one, other] = ends.map(|tile| self.components.component_of(tile));
        Ok(one.is_some() && one == other)
    }

    /// A cheapest way between two tiles. There is none to or from a wall.
    pub fn find_route(
        &mut self,
        from: impl Into<Tile>,
        to: impl Into<Tile>,
    ) -> Result<Option<Route>> {
        self.search(Metric::LENGTH, from.into(), to.into())
    }

    /// The path that takes the fewest turns, in which a diagonal move is as quick as another.
    pub(crate) fn quickest_route(&mut self, from: Tile, to: Tile) -> Option<Route> {
        self.search(Metric::TURNS, from, to).ok()?
    }

    /// The tiles of the quickest path between two that connect, if each move takes `extra` turns more.
    pub(crate) fn quickest_tiles(
        &mut self,
        from: Tile,
        to: Tile,
        extra: impl Fn(Tile, Tile) -> u32,
    ) -> Option<Vec<Tile>> {
        let mut nodes = std::mem::take(&mut self.nodes);
        let path = astar::search(self, &mut nodes, Metric::TURNS, 1, from, to, extra);
        self.nodes = nodes;
        path
    }

    fn search(&mut self, metric: Metric, from: Tile, to: Tile) -> Result<Option<Route>> {
        if !self.same_component(from, to)? {
            return Ok(None);
        }
        let mut present = (1..=u8::MAX).filter(|&cost| self.cost_histogram[usize::from(cost)] > 0);
        let (cheapest, uniform) = (present.next().unwrap_or(1), present.next().is_none());
        let mut nodes = std::mem::take(&mut self.nodes);
        let path = match uniform && self.tolls.is_empty() && !self.moves.is_hex() {
            true => jps::search(&self.floor, &mut nodes, self.size, self.moves, metric, from, to),
            false => astar::search(self, &mut nodes, metric, cheapest, from, to, |_, _| 0),
        };
        self.nodes = nodes;
        Ok(path.map(|path| Route::new(self.moves, path, |from, to| self.move_cost(from, to))))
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
