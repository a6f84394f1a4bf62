//! What counts as a pile-up in one row of the index. There an agent looks only at the candidates who are next to it in
//! the row's order, so its work is bounded, and whom it heeds depends on others who are out of its reach.

/// In a pile-up an agent looks at no more than this many candidates to each side of it in a row.
pub(super) const MAX_SCAN: usize = 48;
/// A longer span counts as a pile-up.
pub(super) const LONGEST_SPAN: usize = MAX_SCAN * 4;

/// Whether anybody may have more than [`MAX_SCAN`] of the candidates at the sorted `xs` within `reach` on one side.
#[inline(always)]
pub(super) fn is_pile_up(xs: &[f32], reach: f32) -> bool {
    let is_dense = |own: &[f32]| own[MAX_SCAN] - own[0] < reach * 1.01;
    xs.len() > LONGEST_SPAN || xs.windows(MAX_SCAN + 1).any(is_dense)
}

/// Whether the `nth` of those candidates may be one of so many. It then has at least half of them on one side of it.
#[inline]
pub(crate) fn may_be_in_pile_up(xs: &[f32], nth: usize, reach: f32) -> bool {
    let is_near = |other: usize| xs.get(other).is_some_and(|x| (x - xs[nth]).abs() < reach);
    is_near(nth + MAX_SCAN / 2) || is_near(nth.wrapping_sub(MAX_SCAN / 2))
}
