//! A cube of 16 by 16 by 16 cells, as bits.

use super::solids::AirSolids;
use crate::base::math::{Extent, Extremes, Point, Vector};

/// The cells along one side.
pub(super) const SIDE: i32 = 16;

/// The number of a cell on each axis.
pub(super) type Cell = [i32; 3];

/// A square of cells: a word for each row, with a bit for each cell.
pub(super) type Face = [u16; ROWS];

const ROWS: usize = SIDE as usize;
pub(super) const WHOLE_FACE: Face = [u16::MAX; ROWS];

/// A set of a brick's cells: for each z, rows of x by y.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cells([Face; ROWS]);

/// Where `cell` is in whichever brick holds it.
#[inline]
fn locate(cell: Cell) -> [usize; 3] {
    cell.map(|part| (part & (SIDE - 1)) as usize)
}

impl Cells {
    const NONE: Self = Self([[0; ROWS]; ROWS]);
    const ALL: Self = Self([WHOLE_FACE; ROWS]);

    fn only(cell: Cell) -> Self {
        let (mut cells, [x, y, z]) = (Self::NONE, locate(cell));
        cells.0[z][y] = 1 << x;
        cells
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        let [x, y, z] = locate(cell);
        self.0[z][y] >> x & 1 != 0
    }

    /// With those of `free` that share a face with them.
    fn grown(&self, free: &Self) -> Self {
        let mut grown = *self;
        for z in 0..ROWS {
            let (own, behind, before) =
                (&self.0[z], &self.0[z.saturating_sub(1)], &self.0[(z + 1).min(ROWS - 1)]);
            let mut padded = [0; ROWS + 2];
            padded[1..=ROWS].copy_from_slice(own);
            for y in 0..ROWS {
                grown.0[z][y] = (own[y]
                    | own[y] << 1
                    | own[y] >> 1
                    | padded[y]
                    | padded[y + 2]
                    | behind[y]
                    | before[y])
                    & free.0[z][y];
            }
        }
        grown
    }

    /// Those on its low or its high face across `axis`. Of the other two axes, the first runs along a row.
    fn face(&self, axis: usize, is_high: bool) -> Face {
        let depth = if is_high { ROWS - 1 } else { 0 };
        match axis {
            0 => self.0.map(|rows| (0..ROWS).fold(0, |row, y| row | (rows[y] >> depth & 1) << y)),
            1 => self.0.map(|rows| rows[depth]),
            _ => self.0[depth],
        }
    }

    /// Whether it has all cells of the box between two.
    pub fn fills(&self, one: Cell, other: Cell) -> bool {
        let (one, other) = (locate(one), locate(other));
        let [xs, ys, zs] =
            [0, 1, 2].map(|axis| one[axis].min(other[axis])..=one[axis].max(other[axis]));
        let row = xs.fold(0_u16, |row, x| row | 1 << x);
        self.0[zs].iter().all(|rows| rows[ys.clone()].iter().all(|own| own & row == row))
    }

    /// A shortest chain of its cells from one to another, without the first, by breadth-first search.
    pub fn chain(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let mut rings = vec![Self::only(to)];
        while let Some(last) = rings.last().filter(|last| !last.has(from)) {
            let next = last.grown(self);
            if next == *last {
                return vec![to];
            }
            rings.push(next);
        }
        let mut at = from;
        let step = |ring: &Self| {
            let beside = (0..6).map(|nth| {
                std::array::from_fn(|axis| {
                    at[axis] + i32::from(axis == nth / 2) * (nth as i32 % 2 * 2 - 1)
                })
            });
            let is_inside = |cell: &Cell| (0..3).all(|axis| (cell[axis] ^ from[axis]) & -SIDE == 0);
            at = beside.filter(is_inside).find(|&cell| ring.has(cell)).unwrap_or(at);
            at
        };
        rings.iter().rev().skip(1).map(step).collect()
    }
}

/// Free cells of a brick that are joined by their faces.
pub(super) struct Room {
    pub cells: Cells,
    /// By axis, the low and the high [face](Cells::face).
    pub faces: [[Face; 2]; 3],
}

pub(super) struct Brick {
    pub free: Cells,
    pub rooms: Vec<Room>,
}

/// The center of a cell whose side is `size`.
#[inline]
pub(super) fn center<const D: usize>(cell: Cell, size: f32) -> Point<D> {
    Vector(std::array::from_fn(|axis| (cell[axis] as f32 + 0.5) * size))
}

impl Brick {
    /// The one whose least cell is `origin`. There is none if all its cells are free.
    pub fn new<const D: usize>(origin: Cell, solids: &AirSolids<D>) -> Option<Self> {
        let (size, clearance) = (solids.key.cell(), solids.key.clearance());
        let around =
            Extent::between(center(origin, size), center(origin.map(|own| own + SIDE - 1), size))
                .grown(clearance);
        let mut free = Cells::ALL;
        for piece in solids.pieces(around) {
            let Extent { min, max } = piece.extent().map_or(around, |own| own.grown(clearance));
            let span = |axis: usize| {
                let local =
                    |at: f32| (at / size - 0.5 - origin[axis] as f32).clamp(-1.0, SIDE as f32);
                (local(min[axis]).ceil() as i32).max(0)
                    ..(local(max[axis]).floor() as i32 + 1).min(SIDE)
            };
            let (xs, ys, zs) = (span(0), span(1), span(D - 1));
            for (z, y) in zs.flat_map(|z| ys.clone().map(move |y| (z, y))) {
                let mut x = xs.start;
                while x < xs.end {
                    let cell = [origin[0] + x, origin[1] + y, origin[2] + z];
                    if !free.has(cell) {
                        x += 1;
                        continue;
                    }
                    let (gap, out) = piece.gap(center(cell, size));
                    if gap < clearance {
                        free.0[z as usize][y as usize] &= !(1 << x);
                    }
                    // A convex piece is no nearer than the plane through its nearest point.
                    let spare = ((gap - clearance) / (size * -out[0]).greater(size * 1e-3))
                        .clamp(0.0, SIDE as f32);
                    x += 1 + (spare * 0.999) as i32;
                }
            }
        }
        (free != Cells::ALL).then(|| Self { free, rooms: rooms_of(free) })
    }
}

/// The connected components, by flood fill.
fn rooms_of(mut left: Cells) -> Vec<Room> {
    let mut rooms = Vec::new();
    while let Some(row) = left.0.as_flattened().iter().position(|&own| own != 0) {
        let (mut cells, mut last) = (Cells::NONE, Cells::NONE);
        cells.0.as_flattened_mut()[row] = 1 << left.0.as_flattened()[row].trailing_zeros();
        while cells != last {
            (cells, last) = (cells.grown(&left), cells);
        }
        left.0
            .as_flattened_mut()
            .iter_mut()
            .zip(cells.0.as_flattened())
            .for_each(|(left, own)| *left &= !own);
        rooms.push(Room {
            cells,
            faces: [0, 1, 2].map(|axis| [false, true].map(|is_high| cells.face(axis, is_high))),
        });
    }
    rooms
}
