//! The arithmetic of hexagons, after Amit Patel's "Hexagonal Grids".
//!
//! Tiles are in offset coordinates. Sums work only in axial ones: `q` along a row, and `r` down and to
//! the right. Flat-topped hexagons are pointy-topped ones with the axes swapped.

use super::square::{Tile, minus};
use crate::base::math::Vector;

/// The distance between rows, where that between neighbors is 1: √3 / 2.
pub(crate) const ROW_PITCH: f32 = 0.866_025_4;

/// The six neighbors in axial coordinates, each a turn of 60° from the last.
pub(super) const AXIAL_DIRECTIONS: [Tile; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

#[derive(Clone, Copy)]
pub(crate) struct Hex {
    pub is_flat: bool,
    /// Even rows are shifted, and not odd ones.
    pub is_even: bool,
}

impl Hex {
    /// Between the map's axes and those in which rows are shifted. It is its own inverse.
    #[inline]
    pub fn upright<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_flat { [y, x] } else { [x, y] }
    }

    /// 1 for a row that is half a tile further on than those beside it, or else 0.
    #[inline]
    pub fn shift(self, row: i32) -> i32 {
        (row & 1) ^ i32::from(self.is_even)
    }

    #[inline]
    pub fn axial(self, tile: Tile) -> Tile {
        let [x, y] = self.upright(tile);
        [x - ((y + i32::from(self.is_even)) >> 1), y]
    }

    #[inline]
    pub fn tile(self, [q, r]: Tile) -> Tile {
        self.upright([q + ((r + i32::from(self.is_even)) >> 1), r])
    }

    /// The tile so many `steps` along one of its six directions.
    #[inline]
    pub fn walk(self, tile: Tile, direction: Tile, steps: i32) -> Tile {
        let ([q, r], [x, y]) = (self.axial(tile), self.upright(direction));
        self.tile([q + steps * if y == 0 { x } else { (x - y) / 2 }, r + steps * y])
    }

    /// The way between two tiles in halves of a tile along the rows, and in rows.
    #[inline]
    pub fn doubled(self, from: Tile, to: Tile) -> Tile {
        let [q, r] = minus(self.axial(to), self.axial(from));
        [2 * q + r, r]
    }

    pub fn center(self, tile: Tile) -> [f32; 2] {
        let [x, y] = self.upright(tile);
        self.upright([
            x as f32 + 0.5 * (self.shift(y) - self.shift(0)) as f32,
            y as f32 * ROW_PITCH,
        ])
    }

    /// The nearest center is in one of the two rows that a point lies between.
    pub fn tile_at(self, point: [f32; 2]) -> Tile {
        let [x, y] = self.upright(point);
        let above = (y / ROW_PITCH).floor() as i32;
        let [one, other] = [above, above.saturating_add(1)].map(|row| {
            self.upright([(x - 0.5 * (self.shift(row) - self.shift(0)) as f32).round() as i32, row])
        });
        let gap = |tile| (Vector(self.center(tile)) - Vector(point)).length_squared();
        if gap(other) < gap(one) { other } else { one }
    }
}
