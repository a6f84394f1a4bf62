//! What each kind that avoids makes of every other kind.

use std::cmp::Ordering;

use super::Avoid;
use crate::body::Physique;
use crate::id::KindId;

/// A kind, as far as avoidance cares.
pub(crate) struct Party<'a> {
    pub physique: &'a Physique,
    /// Its settings, and where its agents' words begin in their memory.
    pub avoid: Option<(&'a Avoid, usize)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    /// How far off their centers count. Zero if they are ignored.
    pub reach: f32,
    pub radius: f32,
    /// Where their words begin, if they avoid us too.
    pub words: Option<usize>,
    /// How their priority compares with ours.
    pub standing: Ordering,
}

#[derive(Clone, Debug)]
pub(crate) struct Avoider {
    pub(super) neighbors: usize,
    pub(super) horizon: f32,
    pub(super) headway: f32,
    pub range: f32,
    pub words: usize,
    /// For each kind.
    pub(super) stances: Vec<Stance>,
}

impl Avoider {
    pub fn new(own: KindId, parties: &[Party]) -> Option<Self> {
        let Party { physique, avoid } = parties[own.index()];
        let ((avoid, words), radius) = (avoid?, physique.radius);
        let range = avoid
            .range
            .unwrap_or(physique.max_speed.clamp(radius * 10.0, radius * 40.0))
            .max(radius * 2.2);
        let stance = |(kind, other): (KindId, &Party)| {
            let mutual = other.avoid.filter(|(theirs, _)| theirs.heeds(own));
            Stance {
                reach: if avoid.heeds(kind) {
                    range + (other.physique.radius - radius).max(0.0)
                } else {
                    0.0
                },
                radius: other.physique.radius,
                words: mutual.map(|(_, words)| words),
                standing: mutual
                    .map_or(Ordering::Greater, |(theirs, _)| theirs.priority.cmp(&avoid.priority)),
            }
        };
        let stances = (0..).map(KindId).zip(parties).map(stance).collect();
        Some(Self {
            neighbors: avoid.neighbors,
            horizon: avoid.horizon,
            headway: avoid.headway,
            range,
            words,
            stances,
        })
    }

    pub fn avoided(&self) -> impl Iterator<Item = KindId> {
        (0..)
            .map(KindId)
            .zip(&self.stances)
            .filter(|(_, stance)| stance.reach > 0.0)
            .map(|(kind, _)| kind)
    }
}
