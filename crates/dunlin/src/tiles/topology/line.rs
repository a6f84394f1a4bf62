//! Bresenham's line (Bresenham 1965, "Algorithm for computer control of a digital plotter").
//!
//! Each tile comes from a division instead of a running error term, so any step can be asked for.
//! On hexagons it is drawn in axial coordinates, sheared so that each step is to a neighbor.

use super::moves::Moves;
use super::square::{FAR, Tile, minus};
use crate::base::codec::{require, saved};

/// The tiles of Bresenham's line from `from` to `to`, with both ends.
///
/// It uses whole numbers only, and the line from `to` to `from` covers the same tiles. For hexagons there is
/// [`Moves::line`].
///
/// ```
/// let line: Vec<_> = dunlin::tiles::line([0, 0], [3, 1]).collect();
/// assert_eq!(line, [[0, 0], [1, 0], [2, 1], [3, 1]]);
/// ```
pub fn line(
    from: impl Into<Tile>,
    to: impl Into<Tile>,
) -> impl DoubleEndedIterator<Item = Tile> + Clone {
    Moves::Eight.line(from, to)
}

impl Moves {
    /// The tiles of a straight line, with both ends, which are the same from either end. On hexagons each is
    /// next to the last, and on squares it is [`line()`].
    pub fn line(
        self,
        from: impl Into<Tile>,
        to: impl Into<Tile>,
    ) -> impl DoubleEndedIterator<Item = Tile> + Clone {
        let limit = if self.is_hex() { FAR } else { i32::MAX };
        let [from, to] =
            [from.into(), to.into()].map(|tile| tile.map(|part| part.clamp(!limit, limit)));
        let line = Line { from, to };
        (0..=line.steps(self)).map(move |step| line.tile(self, step))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    pub from: Tile,
    pub to: Tile,
}

impl Line {
    /// The axis along which it is longer.
    fn axis(&self) -> usize {
        usize::from(self.from[1].abs_diff(self.to[1]) > self.from[0].abs_diff(self.to[0]))
    }

    pub fn steps(&self, moves: Moves) -> u32 {
        self.progress(moves, self.to)
    }

    /// How many steps from its start a tile is that lies on it or beside it.
    pub fn progress(&self, moves: Moves, tile: Tile) -> u32 {
        match moves.is_hex() {
            true => moves.steps(self.from, tile) as u32,
            false => self.from[self.axis()].abs_diff(tile[self.axis()]),
        }
    }

    /// The tile nearest the true line after `step` steps.
    pub fn tile(&self, moves: Moves, step: u32) -> Tile {
        let Some(hex) = moves.hex() else { return self.square(step) };
        let [from, to] = [self.from, self.to].map(|tile| hex.axial(tile));
        let [along, down] = minus(to, from);
        let shear = i32::from(along.signum() == down.signum());
        let [from, to] = [from, to].map(|[q, r]| [q + shear * r, r]);
        let [q, r] = Self { from, to }.square(step);
        hex.tile([q - shear * r, r])
    }

    /// Halfway rounds up whichever end it is drawn from, so both directions agree.
    fn square(&self, step: u32) -> Tile {
        let steps = i128::from(self.steps(Moves::Eight).max(1));
        [0, 1].map(|axis| {
            let (from, to) = (i128::from(self.from[axis]), i128::from(self.to[axis]));
            (from + (2 * (to - from) * i128::from(step) + steps).div_euclid(2 * steps)) as i32
        })
    }
}

saved!(Line { from, to } checked by |line: &Self| {
    let is_near = [line.from, line.to].as_flattened().iter().all(|part| part.unsigned_abs() < 1 << 20);
    require(is_near, "a line of tiles is far off the map")
});
