//! Distances from every tile to the nearest of many goals.

use super::dijkstra::{DijkstraMap, NO_EARLY_EXIT};
use crate::base::error::{Error, Result};
use crate::tiles::topology::grid::{Grid, GridExt, check_size, grid};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::Tile;

/// The turns from every tile to the nearest goal. One serves all who are bound for those goals.
///
/// A move takes as many turns as the tile that it enters costs, diagonal or not, and its toll.
///
/// ```
/// use dunlin::tiles::{self, DistanceMap, Moves};
///
/// let room = tiles::grid([9, 9], Moves::Eight, |_| 1);
/// let to_an_exit = DistanceMap::new(&room, [[0, 4], [8, 4]])?;
/// assert_eq!(to_an_exit.turns([6, 4]), Some(2));
/// assert_eq!(to_an_exit.next_step(&room, [6, 4])?, Some([7, 4]));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone)]
pub struct DistanceMap {
    size: [i32; 2],
    dijkstra: DijkstraMap,
}

impl DistanceMap {
    /// Measures the whole grid. Goals in walls are ignored.
    pub fn new(grid: &impl Grid, goals: impl IntoIterator<Item = impl Into<Tile>>) -> Result<Self> {
        check_size(grid.size())?;
        let goals: Vec<_> = goals
            .into_iter()
            .map(|goal| grid.check_in_bounds("goal", goal.into()))
            .collect::<Result<_>>()?;
        let sources = goals.into_iter().filter(|&goal| grid.is_floor(goal)).map(|goal| (goal, 0));
        let mut dijkstra = DijkstraMap::default();
        dijkstra.run(grid, sources, |tile| grid.cost(tile).into(), NO_EARLY_EXIT, |_, _| {});
        Ok(Self { size: grid.size(), dijkstra })
    }

    /// The turns to the nearest goal, if there is a way from `tile`.
    pub fn turns(&self, tile: impl Into<Tile>) -> Option<u32> {
        let tile = tile.into();
        let extent = grid(self.size, Moves::Eight, |_| 1);
        extent.in_bounds(tile).then(|| self.dijkstra.turns(tile))?
    }

    /// The next tile toward the nearest goal, on the grid that was measured. There is none from a
    /// goal, or where there is no way.
    pub fn next_step(&self, grid: &impl Grid, tile: impl Into<Tile>) -> Result<Option<Tile>> {
        let tile = tile.into();
        if grid.size() != self.size {
            return Err(Error::Invalid {
                setting: "size",
                problem: "is not that of the grid that was measured",
            });
        }
        let ranked = self
            .dijkstra
            .downhill(grid, grid.check_in_bounds("tile", tile)?, |tile| grid.cost(tile).into());
        Ok(ranked.step(grid.moves(), tile).filter(|_| self.turns(tile).is_some()))
    }
}

impl std::fmt::Debug for DistanceMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("DistanceMap").field("size", &self.size).finish_non_exhaustive()
    }
}
