//! Flocking and wandering on tiles.
//!
//! The rules are separation, alignment and cohesion (Reynolds 1987, "Flocks, Herds, and Schools").
//! Their result scores the eight moves, in place of a force.

use super::decision::BehaviorOutput;
use crate::base::math::random::Rng;
use crate::sense::{NeighborFilter, Neighborhood, Tally};
use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::behavior::{Behavior, Rule};
use crate::tiles::agents::population::Population;
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::ranked_moves::RankedMoves;
use crate::tiles::topology::square::{DIRECTIONS, direction_of};
use crate::tiles::topology::visibility::has_line_of_sight;

/// The default separation radius, in tiles.
const SEPARATION_RADIUS: f32 = 2.0;
/// Cohesion pulls fully from this many tiles off the middle.
const COHESION_RANGE: f32 = 2.0;

/// The steering of one of the three rules, if the agent has neighbors for it.
pub(super) fn steer(
    map: &TileMap,
    population: &Population,
    agent: &Agent,
    view: Neighborhood,
    behavior: &Behavior,
) -> Option<BehaviorOutput> {
    let filter = NeighborFilter::new(view, behavior.radius.unwrap_or(SEPARATION_RADIUS));
    let within = if behavior.rule == Rule::Separation {
        filter.personal_squared
    } else {
        filter.range_squared
    };
    let moves = map.moves();
    let (heading, mut tally) = (moves.unit(agent.heading), Tally::new(0.0));
    let mut add = |other: &Agent| {
        let offset = moves.offset(agent.position, other.position);
        let squared = offset.length_squared();
        if other.id != agent.id
            && squared < within
            && filter.cone.holds(heading, offset, squared)
            && (!view.occlusion || has_line_of_sight(map, agent.position, other.position))
        {
            tally.add_flockmate(true, offset, moves.unit(other.heading));
            tally.add_intruder(true, offset, filter.pressure(squared));
        }
    };
    let reach = within.sqrt() as i32;
    if let Some(whom) = behavior.among {
        population.for_each_among(agent, reach, whom, add);
    } else {
        for &kind in behavior.of.as_deref().unwrap_or(&[agent.kind]) {
            population.for_each_near(agent.position, reach, kind, &mut add);
        }
    }
    let sums = tally.sums();
    let steering = match behavior.rule {
        Rule::Separation => -sums.intrusion,
        Rule::Alignment => sums.velocity.unit(),
        _ => sums.offset * (1.0 / (sums.count * COHESION_RANGE)),
    };
    (sums.count > 0.0).then(|| BehaviorOutput::Steer(steering.clamped(1.0)))
}

/// Every exit in a random order, which favors those that turn least.
pub(super) fn wander(map: &TileMap, agent: &Agent, rng: Rng) -> BehaviorOutput {
    let (moves, facing) = (map.moves(), direction_of(agent.heading).unwrap_or(0));
    let reluctance = |nth: usize| match moves.is_hex() {
        true => (900.0 * (1.0 - moves.unit(agent.heading).dot(moves.unit(DIRECTIONS[nth])))) as u32,
        false => [0, 500, 750, 1300, 1800][nth.abs_diff(facing).min(8 - nth.abs_diff(facing))],
    };
    let key = |nth: usize| Some(rng.fork(nth as u64).bits(agent.id.slot) % 1000 + reluctance(nth));
    BehaviorOutput::moves(RankedMoves::by(map.exits(agent.position), key))
}
