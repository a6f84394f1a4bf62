//! A cube of 8 by 8 by 8 cells, as bits.

use super::solids::AirSolids;
use crate::base::math::{Extent, Extremes, Point, Vector};

/// The cells along one side.
pub(super) const SIDE: i32 = 8;

/// The number of a cell on each axis.
pub(super) type Cell = [i32; 3];

/// A set of a brick's cells: a word for each z, with the bit x + 8y.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cells([u64; 8]);

const LOW_X: u64 = 0x0101_0101_0101_0101;

impl Cells {
    const NONE: Self = Self([0; 8]);

    /// Where `cell` is in whichever brick holds it.
    fn locate(cell: Cell) -> (usize, u64) {
        let [x, y, z] = cell.map(|part| part & (SIDE - 1));
        (z as usize, 1 << (x + y * SIDE))
    }

    fn only(cell: Cell) -> Self {
        let (mut cells, (layer, bit)) = (Self::NONE, Self::locate(cell));
        cells.0[layer] = bit;
        cells
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        let (layer, bit) = Self::locate(cell);
        self.0[layer] & bit != 0
    }

    /// With those of `free` that share a face with them.
    fn grown(&self, free: &Self) -> Self {
        Self(std::array::from_fn(|z| {
            let own = self.0[z];
            let across =
                self.0.get(z.wrapping_sub(1)).unwrap_or(&0) | self.0.get(z + 1).unwrap_or(&0);
            (own | (own << 1 & !LOW_X) | (own & !LOW_X) >> 1 | own << SIDE | own >> SIDE | across)
                & free.0[z]
        }))
    }

    /// Those on its low or its high face across `axis`, with the bit u + 8v for the other two axes in their order.
    fn face(&self, axis: usize, is_high: bool) -> u64 {
        let depth = if is_high { SIDE - 1 } else { 0 };
        let row = |layer: u64| match axis {
            // The product gathers one bit of each byte in the top one.
            0 => (layer >> depth & LOW_X).wrapping_mul(0x0102_0408_1020_4080) >> 56,
            _ => layer >> (depth * SIDE) & 0xff,
        };
        match axis {
            2 => self.0[depth as usize],
            _ => (0..8).fold(0, |face, z| face | row(self.0[z]) << (z * 8)),
        }
    }

    /// Whether it has all cells of the box between two.
    pub fn fills(&self, one: Cell, other: Cell) -> bool {
        let [xs, ys, mut zs] = [0, 1, 2].map(|axis| {
            one[axis].min(other[axis]) & (SIDE - 1)..=one[axis].max(other[axis]) & (SIDE - 1)
        });
        let row = xs.fold(0_u64, |row, x| row | 1 << x);
        let layer = ys.fold(0, |layer, y| layer | row << (y * SIDE));
        zs.all(|z| self.0[z as usize] & layer == layer)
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
            let is_inside = |cell: &Cell| (0..3).all(|axis| cell[axis] >> 3 == from[axis] >> 3);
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
    pub faces: [[u64; 2]; 3],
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
        let mut free = Cells([u64::MAX; 8]);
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
                        free.0[z as usize] &= !Cells::locate(cell).1;
                    }
                    // A convex piece is no nearer than the plane through its nearest point.
                    let spare = ((gap - clearance) / (size * -out[0]).greater(size * 1e-3))
                        .clamp(0.0, SIDE as f32);
                    x += 1 + (spare * 0.999) as i32;
                }
            }
        }
        (free.0 != [u64::MAX; 8]).then(|| Self { free, rooms: rooms_of(free) })
    }
}

/// The connected components, by flood fill.
fn rooms_of(mut left: Cells) -> Vec<Room> {
    let mut rooms = Vec::new();
    while let Some(layer) = left.0.iter().position(|&own| own != 0) {
        let (mut cells, mut last) = (Cells::NONE, Cells::NONE);
        cells.0[layer] = 1 << left.0[layer].trailing_zeros();
        while cells != last {
            (cells, last) = (cells.grown(&left), cells);
        }
        left = Cells(std::array::from_fn(|z| left.0[z] & !cells.0[z]));
        rooms.push(Room {
            cells,
            faces: [0, 1, 2].map(|axis| [false, true].map(|is_high| cells.face(axis, is_high))),
        });
    }
    rooms
}
