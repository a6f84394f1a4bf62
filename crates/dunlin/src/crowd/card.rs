//! What avoiding agents can tell of each other, laid out so that a neighbor is one line of the cache.

use super::words::Rest;
use super::{Avoider, Words};
use crate::body::Physique;
use crate::limits::MAX_KINDS;
use crate::math::{Point, ROW, per_axis};
use crate::table::Table;

/// Further than any goal.
pub(super) const NOWHERE: f32 = 1e10;
/// The tier of one that avoids nobody, or cannot. It is above every priority.
pub(super) const UNYIELDING: f32 = MAX_KINDS as f32;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Card<const D: usize>(pub(super) [f32; ROW]);

impl<const D: usize> Card<D> {
    pub(super) const RADIUS: usize = 0;
    pub(super) const RANK: usize = 1;
    /// A [`Rest`], and a half more if it waits among those who rest at its goal.
    pub(super) const REST: usize = 2;
    /// Its tier, and as a fraction its kind's share of the most kinds.
    pub(super) const CASTE: usize = 3;
    pub(super) const POSITION: usize = 4;
    pub(super) const VELOCITY: usize = 4 + D;
    pub(super) const INTENT: usize = 4 + 2 * D;
    pub(super) const GOAL: usize = 4 + 3 * D;
    pub(super) const USED: usize = 4 + 4 * D;

    #[inline]
    pub fn new(
        table: &Table<D>,
        place: usize,
        physique: &Physique,
        avoider: Option<&Avoider>,
    ) -> Self {
        let (label, velocity, mut card) = (&table.labels[place], table.velocity(place), [0.0; ROW]);
        let (intent, goal, rank, rest, tier): (_, Point<D>, _, _, _) =
            match avoider.filter(|_| !label.driven && label.max_speed > 0.0) {
                None => (velocity, per_axis!(_axis => NOWHERE), -1.0, Rest::ON_ITS_WAY, UNYIELDING),
                Some(avoider) => {
                    let words = &table.memory_of(place)[avoider.words..][..Words::<D>::COUNT];
                    let vector = |first: usize| per_axis!(axis => words[first + axis]);
                    let waits = if words[Words::<D>::WAITED] > 0.0 { 0.5 } else { 0.0 };
                    let (rank, rest) = (words[Words::<D>::RANK], words[Words::<D>::REST] + waits);
                    (vector(Words::<D>::INTENT), vector(Words::<D>::GOAL), rank, rest, avoider.tier)
                }
            };
        let caste = tier + f32::from(label.kind.0) / MAX_KINDS as f32;
        card[..Self::POSITION].copy_from_slice(&[physique.radius, rank, rest, caste]);
        let vectors = [table.position(place), velocity, intent, goal].map(|vector| vector.0);
        card[Self::POSITION..][..4 * D].copy_from_slice(vectors.as_flattened());
        Self(card)
    }
}
