//! Field of view and line of sight.
//!
//! The field of view is symmetric shadowcasting (Albert Ford 2020, "Symmetric Shadowcasting"), with
//! a stack in place of recursion, a round range, and the rule for corners below. The line of sight
//! gives the same answer for one pair of tiles. Hexagons take the same scan, in six sectors.
//!
//! One tile sees another if the line between their centers is clear in every row that it crosses.
//! A line that runs exactly between tiles may keep to either side of them. No line passes between
//! two opaque tiles that touch at a corner, unless moves cut corners too.

use super::grid::{Grid, GridExt};
use super::sector::{Quadrant, Sector, Sextant};
use super::square::Tile;
use crate::base::check::NOT_NEGATIVE;
use crate::base::error::Result;
use crate::base::math::Extremes;

/// The column at `depth` of the line to a tile. A line exactly between two rounds up with a
/// `tie_break` of 0, and down with 1.
#[inline(always)]
fn column_at([rows, columns]: [i32; 2], depth: i32, tie_break: i32) -> i32 {
    (2 * columns * depth + rows - tie_break).div_euclid(2 * rows)
}

/// Whether nothing opaque lies between two tiles of the grid.
pub(crate) fn has_line_of_sight(grid: &impl Grid, from: Tile, to: Tile) -> bool {
    #[inline(always)]
    fn is_clear((sector, end): (impl Sector, [i32; 2])) -> bool {
        let passes = |tie_break| {
            (1..end[0]).all(|depth| !sector.blocks(depth, column_at(end, depth, tie_break)))
        };
        (passes(0) || passes(1)) && !sector.is_diagonal_gap(end[0], end[1])
    }
    match grid.moves().hex() {
        None => is_clear(Quadrant::toward(grid, from, to)),
        Some(hex) => is_clear(Sextant::toward(grid, hex, from, to)),
    }
}

/// The tiles after `from` on the line of sight to `to`, and the opaque tile that cuts it short, if one does.
pub(crate) fn trace(grid: &impl Grid, from: Tile, to: Tile) -> (Vec<Tile>, Option<Tile>) {
    fn furthest((sector, end): (impl Sector, [i32; 2])) -> (Vec<Tile>, Option<Tile>) {
        let [one, other] = [0, 1].map(|tie_break: i32| {
            let mut passed = Vec::new();
            for depth in 1..=end[0] {
                let column = column_at(end, depth, tie_break);
                if sector.blocks(depth, column) {
                    let depth = depth - i32::from(sector.is_diagonal_gap(depth, column));
                    return (passed, Some(sector.tile(depth, column)));
                }
                passed.push(sector.tile(depth, column));
            }
            (passed, None)
        });
        if other.0.len() > one.0.len() { other } else { one }
    }
    match grid.moves().hex() {
        None => furthest(Quadrant::toward(grid, from, to)),
        Some(hex) => furthest(Sextant::toward(grid, hex, from, to)),
    }
}

/// Whether `to` can be seen from `from`, at any distance. It is the same both ways, and agrees with
/// [`field_of_view`] on every tile that is not a wall.
pub fn line_of_sight(grid: &impl Grid, from: impl Into<Tile>, to: impl Into<Tile>) -> Result<bool> {
    Ok(has_line_of_sight(
        grid,
        grid.check_in_bounds("from", from.into())?,
        grid.check_in_bounds("to", to.into())?,
    ))
}

/// The tiles that can be seen from `from`, each once, as for fog of war.
///
/// It is symmetric: of two tiles that are not walls, each sees the other or neither does. A wall
/// shows when any part of it is lit. A tile is in range if its center is within `range + ½`.
///
/// ```
/// use dunlin::tiles::{self, Moves};
///
/// let room = tiles::grid([9, 9], Moves::Eight, |tile| u8::from(tile != [4, 4]));
/// let seen = tiles::field_of_view(&room, [2, 4], 8.0)?;
/// assert!(seen.contains(&[4, 4]) && !seen.contains(&[6, 4]));
/// # Ok::<(), dunlin::Error>(())
/// ```
pub fn field_of_view(grid: &impl Grid, from: impl Into<Tile>, range: f32) -> Result<Vec<Tile>> {
    let (origin, reach) =
        (grid.check_in_bounds("from", from.into())?, NOT_NEGATIVE.number("range", range)? + 0.5);
    let mut visible = VisibleTiles {
        tiles: Vec::with_capacity((3.2 * reach * reach).lesser(4096.0) as usize),
        borders: Vec::new(),
        reach_squared: (reach * reach) as i64,
        pending: Vec::new(),
    };
    visible.tiles.push(origin);
    match grid.moves().hex() {
        // A constant `axis` lets each call compile without the other's branches.
        None => {
            for sign in [1, -1] {
                visible.cast(&Quadrant { grid, origin, axis: 0, sign });
            }
            for sign in [1, -1] {
                visible.cast(&Quadrant { grid, origin, axis: 1, sign });
            }
        }
        Some(hex) => (0..6).for_each(|nth| visible.cast(&Sextant::new(grid, hex, origin, nth))),
    }
    visible.borders.sort_unstable();
    visible.borders.dedup();
    visible.tiles.append(&mut visible.borders);
    Ok(visible.tiles)
}

/// Columns over depth, as an exact fraction. `depth` is positive.
#[derive(Clone, Copy)]
struct Slope {
    columns: i32,
    depth: i32,
}

/// The part of a row that is in no shadow.
#[derive(Clone, Copy)]
struct Row {
    depth: i32,
    start_slope: Slope,
    end_slope: Slope,
}

struct VisibleTiles {
    tiles: Vec<Tile>,
    /// Two sectors share each border, so these may repeat.
    borders: Vec<Tile>,
    reach_squared: i64,
    pending: Vec<Row>,
}

impl VisibleTiles {
    #[inline(always)]
    fn cast<S: Sector>(&mut self, sector: &S) {
        let [start_slope, end_slope] =
            [S::FIRST_SLOPE, 1].map(|columns| Slope { columns, depth: 1 });
        self.pending.push(Row { depth: 1, start_slope, end_slope });
        while let Some(row) = self.pending.pop() {
            // The middle of a row is its nearest tile.
            if S::distance_squared(row.depth, row.depth * (S::FIRST_SLOPE + 1) / 2)
                <= self.reach_squared
            {
                self.scan(sector, row);
            }
        }
    }

    /// Adds the visible tiles of one row, and pushes the unshadowed parts of the next to `pending`.
    #[inline(always)]
    fn scan<S: Sector>(&mut self, sector: &S, row: Row) {
        let Self { tiles, borders, reach_squared, pending } = self;
        let Row { depth, start_slope, end_slope } = row;
        let nearest =
            |slope: Slope| (2 * depth * slope.columns + slope.depth).div_euclid(2 * slope.depth);
        let (first, last) =
            (nearest(start_slope), -nearest(Slope { columns: -end_slope.columns, ..end_slope }));

        // The slope at which the current stretch of transparent tiles began.
        let mut open = None;
        for column in first..=last {
            let (tile, edge) =
                (sector.tile(depth, column), Slope { columns: 2 * column - 1, depth: 2 * depth });
            let (opaque, diagonal_gap) =
                (sector.is_opaque(depth, column), sector.is_diagonal_gap(depth, column));
            // Only a tile whose center is between the slopes sees the origin in turn.
            let symmetric = column * start_slope.depth >= depth * start_slope.columns
                && column * end_slope.depth <= depth * end_slope.columns;
            let is_visible = match opaque {
                true => {
                    sector.grid().in_bounds(tile)
                        && (sector.grid().cost(tile) == 0 || (symmetric && !diagonal_gap))
                }
                false => symmetric && !diagonal_gap,
            };
            if is_visible && S::distance_squared(depth, column) <= *reach_squared {
                let is_border = column == depth || column == depth * S::FIRST_SLOPE;
                if is_border { &mut *borders } else { &mut *tiles }.push(tile);
            }
            match (opaque || diagonal_gap, open) {
                (false, None) => open = Some(if column == first { start_slope } else { edge }),
                (true, Some(start_slope)) => {
                    pending.push(Row { depth: depth + 1, start_slope, end_slope: edge });
                    open = None;
                }
                _ => {}
            }
        }
        pending.extend(open.map(|start_slope| Row { depth: depth + 1, start_slope, end_slope }));
    }
}

/// How many separate stretches of wall the line between two tiles goes through.
pub(crate) fn walls_between(grid: &impl Grid, from: Tile, to: Tile) -> u32 {
    let tiles = grid.moves().line(from, to);
    let enters = |&(last, next): &(Tile, Tile)| {
        let squeezes = !grid.moves().is_hex()
            && !grid.is_floor([last[0], next[1]])
            && !grid.is_floor([next[0], last[1]]);
        // A noise in a wall, such as a door's, is not muffled by that wall.
        grid.is_floor(last) && (squeezes || !grid.is_floor(next))
    };
    tiles.clone().zip(tiles.skip(1)).filter(enters).count() as u32
}
