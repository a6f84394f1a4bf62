//! Connected-component labeling, which says without a search whether a path exists.
//!
//! Runs of floor that touch are merged by union-find (Galler and Fischer 1964) with path halving.
//! The work grows with the number of runs, which is far less than that of tiles.

use super::bitboard::RotatedBitboards;
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::Tile;

#[derive(Clone, Copy)]
struct Run {
    start: i32,
    end: i32,
    /// A run of the same component, no later than this one. After labeling, the component's first.
    parent: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Components {
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last row's end.
    rows: Vec<u32>,
    /// The runs go down columns, because those are what is shifted.
    is_transposed: bool,
}

impl Components {
    pub fn label(&mut self, floor: &RotatedBitboards, [width, height]: [i32; 2], moves: Moves) {
        self.is_transposed = moves.hex().is_some_and(|hex| hex.is_flat);
        let (floor, width, height) = if self.is_transposed {
            (floor.columns(), height, width)
        } else {
            (floor.rows(), width, height)
        };
        self.runs.clear();
        self.rows.clear();
        for y in 0..height {
            // How many tiles before and after a run touch it in the row above.
            let [before, after] = match moves.hex() {
                Some(hex) => [1 - hex.shift(y), hex.shift(y)],
                None => [i32::from(moves == Moves::EightCuttingCorners); 2],
            };
            let (mut above, row) =
                (self.rows.last().copied().unwrap_or(0) as usize, self.runs.len());
            self.rows.push(row as u32);
            let mut start = floor.run_length([0, y], false, width);
            while start < width {
                let (end, own) =
                    (start + floor.run_length([start, y], true, width - start), self.runs.len());
                self.runs.push(Run { start, end, parent: own as u32 });
                while above < row && self.runs[above].end + before <= start {
                    above += 1;
                }
                for other in above..row {
                    if self.runs[other].start >= end + after {
                        break;
                    }
                    let (one, other) = (self.find(own), self.find(other));
                    self.runs[one.max(other)].parent = one.min(other) as u32;
                }
                start = end + floor.run_length([end, y], false, width - end);
            }
        }
        self.rows.push(self.runs.len() as u32);
        for run in 0..self.runs.len() {
            self.runs[run].parent = self.runs[self.runs[run].parent as usize].parent;
        }
    }

    fn find(&mut self, mut run: usize) -> usize {
        while self.runs[run].parent as usize != run {
            self.runs[run].parent = self.runs[self.runs[run].parent as usize].parent;
            run = self.runs[run].parent as usize;
        }
        run
    }

    /// The component of a tile of the map, unless it is wall.
    pub fn component_of(&self, [x, y]: Tile) -> Option<u32> {
        let [x, y] = if self.is_transposed { [y, x] } else { [x, y] };
        let runs = &self.runs[self.rows[y as usize] as usize..self.rows[y as usize + 1] as usize];
        runs.get(runs.partition_point(|run| run.end <= x))
            .filter(|run| run.start <= x)
            .map(|run| run.parent)
    }
}
