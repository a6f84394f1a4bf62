//! What all tasks of a tick read.

use super::army::Army;
use super::registry::Registry;
use crate::body::Terrain;
use crate::crowd::{Avoider, Card};
use crate::id::KindId;
use crate::math::Point;
use crate::navigation::Planner;
use crate::obstacle::Obstacles;
use crate::sense::{Attentions, Census, Plan, Sorted};
use crate::steer::program::Program;

/// What all tasks of a tick read.
pub(super) struct Tick<'a, const D: usize> {
    pub sorted: Sorted<'a, D>,
    pub plan: &'a Plan,
    pub avoiders: &'a [Option<Avoider>],
    /// By place, if any kind avoids.
    pub cards: &'a [Card<D>],
    pub army: &'a Army<D>,
    pub programs: &'a [Program<D>],
    pub census: &'a Census,
    pub registry: &'a Registry<D>,
    pub obstacles: &'a Obstacles<D>,
    pub attentions: &'a Attentions<D>,
    pub planner: &'a Planner<D>,
    pub terrain: Terrain<'a, D>,
    pub seed: u64,
    pub dt: f32,
}

impl<const D: usize> Tick<'_, D> {
    /// Adds the places of `kind` within `radius`, and maybe more or twice. Gives up and returns
    /// false after looking at `budget` agents.
    #[inline(never)]
    pub fn list_kind(
        &self,
        kind: KindId,
        center: Point<D>,
        radius: f32,
        mut budget: usize,
        places: &mut Vec<u32>,
    ) -> bool {
        self.sorted.layer_of(kind).scan_ball(self.sorted.bounds.wrapped(center), radius, |place| {
            places.extend((self.sorted.table.labels[place].kind == kind).then_some(place as u32));
            budget = budget.saturating_sub(1);
            if budget > 0 { radius } else { f32::NAN }
        });
        budget > 0
    }
}
