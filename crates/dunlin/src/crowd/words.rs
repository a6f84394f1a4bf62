//! What an avoiding agent remembers.

/// Where each number is, from the first of them.
pub(crate) struct Words<const D: usize>;

impl<const D: usize> Words<D> {
    /// The velocity that it wanted.
    pub(super) const INTENT: usize = 0;
    /// Lower goes first.
    pub(super) const RANK: usize = D;
    /// A [`Rest`](super::settle::Rest).
    pub(super) const REST: usize = D + 1;
    /// Where it is bound, or [`NOWHERE`](super::card::NOWHERE).
    pub(super) const GOAL: usize = D + 2;
    /// How far it turns aside from those who block it, from -1 to 1.
    pub(super) const VEER: usize = 2 * D + 2;
    /// The seconds that it has spent among those who rest at its goal.
    pub(super) const WAITED: usize = 2 * D + 3;
    /// What contact adds to its velocity for the coming move.
    pub const NUDGE: usize = 2 * D + 4;
    pub const COUNT: usize = 3 * D + 4;
}
