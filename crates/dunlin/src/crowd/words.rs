//! What an avoiding agent remembers.

/// Where each number is, from the first of them.
pub(crate) struct Words<const D: usize>;

impl<const D: usize> Words<D> {
    /// The velocity that it wanted.
    pub(super) const INTENT: usize = 0;
    /// Lower goes first.
    pub(super) const RANK: usize = D;
    /// A [`Rest`].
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

/// How an agent stands to its goal. It is remembered as a number.
pub(super) struct Rest;

impl Rest {
    pub const ON_ITS_WAY: f32 = 0.0;
    /// It has rested, and was moved aside since. It makes way for all who have not.
    pub const DISPLACED: f32 = 1.0;
    /// It has arrived, or has nowhere to go.
    pub const THERE: f32 = 2.0;
    /// It is as near as the others let it come.
    pub const SETTLED: f32 = 3.0;
}
