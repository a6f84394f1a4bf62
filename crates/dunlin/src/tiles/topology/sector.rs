//! The wedges into which a view is cut: quarters on squares, and sixths on hexagons.

use super::grid::{Grid, GridExt};
use super::hex::{AXIAL_DIRECTIONS, Hex};
use super::moves::Moves;
use super::square::{Tile, minus};

/// A wedge of the view from an origin. Rows lie at a depth, and columns across it, up to the depth.
pub(super) trait Sector {
    /// The first column of a row, over its depth.
    const FIRST_SLOPE: i32;

    fn grid(&self) -> &impl Grid;

    fn tile(&self, depth: i32, column: i32) -> Tile;

    /// From the origin.
    fn distance_squared(depth: i32, column: i32) -> i64;

    /// Whether a line to this tile would pass between two opaque tiles that touch at a corner.
    fn is_diagonal_gap(&self, depth: i32, column: i32) -> bool;

    #[inline(always)]
    fn is_opaque(&self, depth: i32, column: i32) -> bool {
        let tile = self.tile(depth, column);
        !self.grid().in_bounds(tile) || self.grid().is_opaque(tile)
    }

    #[inline(always)]
    fn blocks(&self, depth: i32, column: i32) -> bool {
        self.is_opaque(depth, column) || self.is_diagonal_gap(depth, column)
    }
}

pub(super) struct Quadrant<'a, G> {
    pub grid: &'a G,
    pub origin: Tile,
    pub axis: usize,
    pub sign: i32,
}

impl<'a, G> Quadrant<'a, G> {
    /// The one that holds `to`, with the depth and column of that.
    #[inline(always)]
    pub fn toward(grid: &'a G, origin: Tile, to: Tile) -> (Self, [i32; 2]) {
        let offset = minus(to, origin);
        let axis = usize::from(offset[1].abs() > offset[0].abs());
        (
            Self { grid, origin, axis, sign: offset[axis].signum() },
            [offset[axis].abs(), offset[1 - axis]],
        )
    }
}

impl<G: Grid> Sector for Quadrant<'_, G> {
    const FIRST_SLOPE: i32 = -1;

    #[inline(always)]
    fn grid(&self) -> &impl Grid {
        self.grid
    }

    #[inline(always)]
    fn tile(&self, depth: i32, column: i32) -> Tile {
        let (x, y) =
            if self.axis == 0 { (depth * self.sign, column) } else { (column, depth * self.sign) };
        [self.origin[0] + x, self.origin[1] + y]
    }

    #[inline(always)]
    fn distance_squared(depth: i32, column: i32) -> i64 {
        i64::from(depth).pow(2) + i64::from(column).pow(2)
    }

    #[inline(always)]
    fn is_diagonal_gap(&self, depth: i32, column: i32) -> bool {
        column != 0
            && self.grid.moves() != Moves::EightCuttingCorners
            && self.is_opaque(depth - 1, column)
            && self.is_opaque(depth, column - column.signum())
    }
}

/// A row is one side of a ring of hexagons.
pub(super) struct Sextant<'a, G> {
    grid: &'a G,
    hex: Hex,
    /// These three are axial.
    origin: Tile,
    outward: Tile,
    across: Tile,
}

impl<'a, G> Sextant<'a, G> {
    pub fn new(grid: &'a G, hex: Hex, origin: Tile, nth: usize) -> Self {
        let (outward, across) = (AXIAL_DIRECTIONS[nth], AXIAL_DIRECTIONS[(nth + 2) % 6]);
        Self { grid, hex, origin: hex.axial(origin), outward, across }
    }

    /// One that holds `to`, with the depth and column of that.
    pub fn toward(grid: &'a G, hex: Hex, origin: Tile, to: Tile) -> (Self, [i32; 2]) {
        let way = minus(hex.axial(to), hex.axial(origin));
        let cross = |[a, b]: Tile, [c, d]: Tile| a * d - b * c;
        let placed = |nth: usize| {
            let sextant = Self::new(grid, hex, origin, nth);
            let place = [cross(way, sextant.across), cross(sextant.outward, way)];
            (sextant, place)
        };
        (0..5)
            .map(placed)
            .find(|(_, [depth, column])| (0..=*depth).contains(column))
            .unwrap_or_else(|| placed(5))
    }
}

impl<G: Grid> Sector for Sextant<'_, G> {
    const FIRST_SLOPE: i32 = 0;

    #[inline(always)]
    fn grid(&self) -> &impl Grid {
        self.grid
    }

    #[inline(always)]
    fn tile(&self, depth: i32, column: i32) -> Tile {
        self.hex.tile([0, 1].map(|axis| {
            self.origin[axis] + depth * self.outward[axis] + column * self.across[axis]
        }))
    }

    #[inline(always)]
    fn distance_squared(depth: i32, column: i32) -> i64 {
        i64::from(depth).pow(2) - i64::from(depth - column) * i64::from(column)
    }

    #[inline(always)]
    fn is_diagonal_gap(&self, _: i32, _: i32) -> bool {
        false
    }
}
