//! A level as the map of a tile world.

use dunlin::tiles::{self, Moves, Tile, TileMap};

use super::{Fill, Level};

impl Level {
    /// Its walls and costs, for a tile world or for finding paths.
    ///
    /// ```
    /// let level = dunlin_scene::Level::from_layout(".#.\n.3.")?;
    /// let route = level.tile_map(dunlin::tiles::Moves::Four).find_route([0, 0], [2, 0])?;
    /// assert_eq!(route.map(|route| route.cost()), Some(6.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tile_map(&self, moves: Moves) -> TileMap {
        let cost = |tile: Tile| if self.is_wall(tile) { 0 } else { self.cost(tile) };
        TileMap::new(&tiles::grid(self.size(), moves, cost))
            .expect("a level is within the engine's limits")
    }

    /// Makes floor of this cost, or with 0 wall, from `min` to `max`, which are tiles of the level.
    pub(crate) fn cover(&mut self, [min, max]: [Tile; 2], cost: u8) {
        for y in min[1]..=max[1] {
            let start = y as usize * self.width;
            let row = start + min[0] as usize..=start + max[0] as usize;
            self.fills[row.clone()].fill(if cost == 0 { Fill::Wall } else { Fill::Floor });
            self.costs[row].fill(cost.max(1));
        }
    }
}
