//! What each kind that avoids makes of every other kind.

use super::Avoid;
use crate::body::Physique;
use crate::id::KindId;
use crate::math::Extremes;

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
    /// Added to the distance between centers, it orders neighbors by the gaps between bodies.
    pub handicap: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Avoider {
    pub(super) neighbors: usize,
    pub(super) horizon: f32,
    pub(super) headway: f32,
    /// How many kinds have a lower priority.
    pub(super) tier: f32,
    pub range: f32,
    pub words: usize,
    /// For each kind.
    pub(super) stances: Vec<Stance>,
    /// The kinds that avoid others, but not this one.
    pub(super) ignored_by: Vec<KindId>,
}

impl Avoider {
    pub fn new(own: KindId, parties: &[Party]) -> Option<Self> {
        let Party { physique, avoid } = parties[own.index()];
        let ((avoid, words), radius) = (avoid?, physique.radius);
        let range = avoid
            .range
            .unwrap_or(physique.max_speed.clamp(radius * 10.0, radius * 40.0))
            .greater(radius * 2.2);
        let all = || (0..).map(KindId).zip(parties);
        let avoiders = || all().filter_map(|(kind, other)| Some((kind, other.avoid?.0)));
        let heeded = all().filter(|&(kind, _)| avoid.heeds(kind));
        let widest = heeded.map(|(_, other)| other.physique.radius).fold(radius, f32::greater);
        let stance = |(kind, other): (KindId, &Party)| Stance {
            reach: if avoid.heeds(kind) {
                range + (other.physique.radius - radius).greater(0.0)
            } else {
                0.0
            },
            handicap: widest - other.physique.radius + radius,
        };
        Some(Self {
            neighbors: avoid.neighbors,
            horizon: avoid.horizon,
            headway: avoid.headway,
            tier: avoiders().filter(|(_, theirs)| theirs.priority < avoid.priority).count() as f32,
            range,
            words,
            stances: all().map(stance).collect(),
            ignored_by: avoiders()
                .filter(|(_, theirs)| !theirs.heeds(own))
                .map(|(kind, _)| kind)
                .collect(),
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
