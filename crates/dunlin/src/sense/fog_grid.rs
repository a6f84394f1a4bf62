//! The cells of a fog, and sets of them as rows of bits.

use std::ops::Range;

use crate::base::math::{DVec2, Extremes};

/// Square cells, seen from above. In its own coordinates a cell is 1 wide, and its center is at whole numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FogGrid {
    /// The center of the first cell.
    pub origin: DVec2,
    pub cell_size: f64,
    pub size: [usize; 2],
}

impl FogGrid {
    pub fn to_cells(self, point: DVec2) -> DVec2 {
        (point - self.origin) * (1.0 / self.cell_size)
    }

    pub fn to_world(self, cells: DVec2) -> DVec2 {
        self.origin + cells * self.cell_size
    }

    /// The center of the cell that holds a point, in cells. The grid goes on beyond its edges.
    pub fn center_near(self, point: DVec2) -> DVec2 {
        let DVec2(x, y) = self.to_cells(point);
        DVec2((x + 0.5).floor(), (y + 0.5).floor())
    }

    /// The column and row of the cell that holds a point.
    pub fn cell_at(self, point: DVec2) -> Option<[usize; 2]> {
        let DVec2(x, y) = self.center_near(point);
        let is_in = |at: f64, axis: usize| (0.0..self.size[axis] as f64).contains(&at);
        (is_in(x, 0) && is_in(y, 1)).then_some([x as usize, y as usize])
    }
}

/// Those of `all` that are from `low` to `high`. It truncates, since rounding down is a call on some processors.
#[inline]
pub(super) fn whole_numbers([low, high]: [f64; 2], all: &Range<usize>) -> Range<usize> {
    let (start, end) = (f64::from(all.start as i32), f64::from(all.end as i32));
    let from_end = (end - low.greater(start)).greater(0.0) as i32 as usize;
    all.end - from_end..(high + 1.0).greater(0.0).lesser(end) as i32 as usize
}

/// The number of each word that `columns` reach into, and their bits there.
#[inline]
pub(super) fn words_of(columns: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let Range { start, end } = columns;
    let words = if start < end { start / 64..end.div_ceil(64) } else { 0..0 };
    words.map(move |word| {
        let (before, after) =
            (start.saturating_sub(word * 64), (word * 64 + 64).saturating_sub(end));
        (word, (u64::MAX << before) & (u64::MAX >> after))
    })
}

/// The bits of `mask` in a word whose columns pass `test`.
#[inline]
pub(super) fn bits_where(word: usize, mut mask: u64, mut test: impl FnMut(usize) -> bool) -> u64 {
    let mut passed = 0;
    while mask != 0 {
        let bit = mask.trailing_zeros();
        passed |= u64::from(test(word * 64 + bit as usize)) << bit;
        mask &= mask - 1;
    }
    passed
}

/// A bit for each cell of a window on a grid. The words of all windows line up.
#[derive(Clone, Default)]
pub(super) struct CellSet {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// Words in a row.
    stride: usize,
    words: Vec<u64>,
}

impl CellSet {
    /// Empties it, and moves its window.
    pub fn reset(&mut self, columns: Range<usize>, rows: Range<usize>) {
        self.stride = words_of(columns.clone()).count();
        self.words.clear();
        self.words.resize(self.stride * rows.len(), 0);
        (self.columns, self.rows) = (columns, rows);
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    #[inline]
    fn place(&self, word: usize, row: usize) -> usize {
        (row - self.rows.start) * self.stride + word - self.columns.start / 64
    }

    #[inline]
    pub fn word(&mut self, word: usize, row: usize) -> &mut u64 {
        let place = self.place(word, row);
        &mut self.words[place]
    }

    pub fn has(&self, [column, row]: [usize; 2]) -> bool {
        self.words[self.place(column / 64, row)] >> (column % 64) & 1 == 1
    }
}
