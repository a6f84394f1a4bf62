//! What tells one navmesh from another.

use crate::base::codec::saved;
use crate::base::id::KindId;
use crate::level::Level;
use crate::level::ground::{Abilities, Gait};
use crate::level::obstacle::Obstacles;

/// All that a navmesh follows from. Two with the same key give the same results, whenever and from
/// whatever they were made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MeshKey {
    /// How often the level had changed.
    pub revision: u64,
    pub radius: f32,
    /// Whose costs it has, unless those are the usual ones.
    pub kind: Option<KindId>,
    /// Whose gates are open on it, or 0.
    pub team: u8,
    pub gait: Gait,
}

impl MeshKey {
    /// Whether routes go round the solid in `slot`.
    pub(super) fn goes_round<const D: usize>(&self, obstacles: &Obstacles<D>, slot: u32) -> bool {
        !obstacles.is_moving(slot) && !obstacles.is_open(slot, self.kind, self.team)
    }
}

saved!(MeshKey { revision, radius, kind, team, gait });

/// A body that routes are for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Traveler {
    pub radius: f32,
    /// Whose costs count, if not the usual ones.
    pub kind: Option<KindId>,
    pub team: u8,
    pub abilities: Abilities,
    /// The radius of the tightest turn of one that cannot stop, or 0.
    pub swing: f32,
}

impl Traveler {
    /// How far a route through the air keeps from a corner, beyond the radius. An arc that cuts a right angle passes it at 0.41 of its
    /// own radius.
    pub fn margin(&self) -> f32 {
        self.radius * 0.2 + self.swing * 0.41
    }

    // In a loop, the compiler would read the options of a ground that is not there, which valgrind reports.
    #[inline(never)]
    pub fn key<const D: usize>(&self, level: &Level<D>, revision: u64) -> MeshKey {
        let gait =
            level.obstacles.ground.as_ref().map(|ground| ground.options.gait(&self.abilities));
        let kind = self.kind.and_then(|kind| level.own_costs(kind));
        let team = if level.gated_teams.contains(&self.team) { self.team } else { 0 };
        MeshKey { revision, radius: self.radius, kind, team, gait: gait.unwrap_or_default() }
    }
}
