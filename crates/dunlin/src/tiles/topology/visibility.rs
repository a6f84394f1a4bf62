//! Field of view and line of sight.
//!
//! The field of view is symmetric shadowcasting (Albert Ford 2020, "Symmetric Shadowcasting"), with
//! a stack in place of recursion, a round range, and the rule for corners below. The line of sight
//! gives the same answer for one pair of tiles.
//!
//! One tile sees another if the line between their centers is clear in every row that it crosses.
//! A line that runs exactly between tiles may keep to either side of them. No line passes between
//! two opaque tiles that touch at a corner, unless moves cut corners too.

use super::grid::{Grid, GridExt, Moves, Tile, chebyshev_distance, minus};
use super::line::line;
use crate::base::check::NOT_NEGATIVE;
use crate::base::error::Result;
use crate::base::math::Extremes;

/// A quarter of the view from `origin`. Rows lie at a depth along one axis, and columns across it.
struct Quadrant<'a, G> {
    grid: &'a G,
    origin: Tile,
    axis: usize,
    sign: i32,
}

impl<G: Grid> Quadrant<'_, G> {
    #[inline(always)]
    fn tile(&self, depth: i32, column: i32) -> Tile {
        let (x, y) =
            if self.axis == 0 { (depth * self.sign, column) } else { (column, depth * self.sign) };
        [self.origin[0] + x, self.origin[1] + y]
    }

    #[inline(always)]
    fn is_opaque(&self, depth: i32, column: i32) -> bool {
        let tile = self.tile(depth, column);
        !self.grid.in_bounds(tile) || self.grid.is_opaque(tile)
    }

    /// Whether a line to this tile would pass between two opaque tiles that touch at a corner.
    #[inline(always)]
    fn is_diagonal_gap(&self, depth: i32, column: i32) -> bool {
        column != 0
            && self.grid.moves() != Moves::EightCuttingCorners
            && self.is_opaque(depth - 1, column)
            && self.is_opaque(depth, column - column.signum())
    }

    #[inline(always)]
    fn blocks(&self, depth: i32, column: i32) -> bool {
        self.is_opaque(depth, column) || self.is_diagonal_gap(depth, column)
    }
}

/// Whether nothing opaque lies between two tiles of the grid.
pub(crate) fn has_line_of_sight(grid: &impl Grid, from: Tile, to: Tile) -> bool {
    let (offset, rows) = (minus(to, from), chebyshev_distance(from, to));
    let axis = usize::from(offset[1].abs() > offset[0].abs());
    let (quadrant, columns) =
        (Quadrant { grid, origin: from, axis, sign: offset[axis].signum() }, offset[1 - axis]);
    // A line exactly between two columns rounds up with a `tie_break` of 0, and down with 1.
    let passes = |tie_break: i32| {
        let column = |depth: i32| (2 * columns * depth + rows - tie_break).div_euclid(2 * rows);
        (1..rows).all(|depth| !quadrant.blocks(depth, column(depth)))
    };
    (passes(0) || passes(1)) && !quadrant.is_diagonal_gap(rows, columns)
}

/// The tiles after `from` on the line of sight to `to`, and the opaque tile that cuts it short, if one does.
pub(crate) fn trace(grid: &impl Grid, from: Tile, to: Tile) -> (Vec<Tile>, Option<Tile>) {
    let (offset, rows) = (minus(to, from), chebyshev_distance(from, to));
    let axis = usize::from(offset[1].abs() > offset[0].abs());
    let (quadrant, columns) =
        (Quadrant { grid, origin: from, axis, sign: offset[axis].signum() }, offset[1 - axis]);
    let [one, other] = [0, 1].map(|tie_break: i32| {
        let mut passed = Vec::new();
        for depth in 1..=rows {
            let column = (2 * columns * depth + rows - tie_break).div_euclid(2 * rows);
            if quadrant.blocks(depth, column) {
                let depth = depth - i32::from(quadrant.is_diagonal_gap(depth, column));
                return (passed, Some(quadrant.tile(depth, column)));
            }
            passed.push(quadrant.tile(depth, column));
        }
        (passed, None)
    });
    if other.0.len() > one.0.len() { other } else { one }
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
        diagonals: Vec::new(),
    };
    let (mut pending, reach_squared) = (Vec::new(), (reach * reach) as i64);
    visible.tiles.push(origin);
    for (axis, sign) in [(0, 1), (0, -1), (1, 1), (1, -1)] {
        let [start_slope, end_slope] = [-1, 1].map(|columns| Slope { columns, depth: 1 });
        pending.push(Row { depth: 1, start_slope, end_slope });
        while let Some(row) = pending.pop() {
            let max_column_squared = reach_squared - i64::from(row.depth).pow(2);
            if max_column_squared >= 0 {
                // A constant `axis` lets each arm compile without the other's branches.
                match axis {
                    0 => visible.scan(
                        &Quadrant { grid, origin, axis: 0, sign },
                        row,
                        max_column_squared,
                        &mut pending,
                    ),
                    _ => visible.scan(
                        &Quadrant { grid, origin, axis: 1, sign },
                        row,
                        max_column_squared,
                        &mut pending,
                    ),
                }
            }
        }
    }
    visible.diagonals.sort_unstable();
    visible.diagonals.dedup();
    visible.tiles.append(&mut visible.diagonals);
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
    /// Two quadrants share each diagonal, so these may repeat.
    diagonals: Vec<Tile>,
}

impl VisibleTiles {
    /// Adds the visible tiles of one row, and pushes the unshadowed parts of the next to `pending`.
    #[inline(always)]
    fn scan(
        &mut self,
        quadrant: &Quadrant<impl Grid>,
        row: Row,
        max_column_squared: i64,
        pending: &mut Vec<Row>,
    ) {
        let Row { depth, start_slope, end_slope } = row;
        let nearest =
            |slope: Slope| (2 * depth * slope.columns + slope.depth).div_euclid(2 * slope.depth);
        let (first, last) =
            (nearest(start_slope), -nearest(Slope { columns: -end_slope.columns, ..end_slope }));

        // The slope at which the current stretch of transparent tiles began.
        let mut open = None;
        for column in first..=last {
            let (tile, edge) =
                (quadrant.tile(depth, column), Slope { columns: 2 * column - 1, depth: 2 * depth });
            let (opaque, diagonal_gap) =
                (quadrant.is_opaque(depth, column), quadrant.is_diagonal_gap(depth, column));
            // Only a tile whose center is between the slopes sees the origin in turn.
            let symmetric = column * start_slope.depth >= depth * start_slope.columns
                && column * end_slope.depth <= depth * end_slope.columns;
            let is_visible = match opaque {
                true => {
                    quadrant.grid.in_bounds(tile)
                        && (quadrant.grid.cost(tile) == 0 || (symmetric && !diagonal_gap))
                }
                false => symmetric && !diagonal_gap,
            };
            if is_visible && i64::from(column).pow(2) <= max_column_squared {
                if column.abs() == depth { &mut self.diagonals } else { &mut self.tiles }
                    .push(tile);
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
    let tiles = line(from, to);
    let enters = |&(last, next): &(Tile, Tile)| {
        let squeezes = !grid.is_floor([last[0], next[1]]) && !grid.is_floor([next[0], last[1]]);
        // A noise in a wall, such as a door's, is not muffled by that wall.
        grid.is_floor(last) && (squeezes || !grid.is_floor(next))
    };
    tiles.clone().zip(tiles.skip(1)).filter(enters).count() as u32
}
