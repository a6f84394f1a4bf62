//! The tiles from which a chaser with a range attacks.

use super::decision::BehaviorOutput;
use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::range::Range;
use crate::tiles::agents::targeting::TargetLocation;
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::topology::grid::{DIRECTIONS, GridExt, Tile, distance_squared, plus};
use crate::tiles::topology::ranked_moves::RankedMoves;
use crate::tiles::topology::visibility::field_of_view;

/// The floor of `own` that is in range of some target, and not too near to any. `map` is the world's.
pub(super) fn find(
    map: &TileMap,
    own: &TileMap,
    targets: &[TargetLocation],
    range: Range,
) -> Vec<Tile> {
    let (mut tiles, mut too_near) = (Vec::new(), Vec::new());
    for target in targets {
        // Sight is symmetric, so those that the target sees are those that see it.
        for tile in field_of_view(map, target.tile, range.reach()).unwrap_or_default() {
            let is_near = !range.is_too_far(distance_squared(tile, target.tile))
                || target.is_touched(map, tile);
            if target.is_too_near(tile) {
                too_near.push(tile);
            } else if is_near
                && own.is_floor(tile)
                && (target.agent.is_none() || tile != target.tile)
            {
                tiles.push(tile);
            }
        }
    }
    too_near.sort_unstable();
    tiles.sort_unstable();
    tiles.dedup();
    tiles.retain(|tile| too_near.binary_search(tile).is_err());
    tiles
}

/// What an agent that is in range wants: to stay, or to step inward for one behind it.
pub(super) fn stay(
    map: &TileMap,
    own: &TileMap,
    agent: &Agent,
    target: TargetLocation,
) -> BehaviorOutput {
    let now = distance_squared(agent.position, target.tile);
    let spare = RankedMoves::by(own.exits(agent.position), |nth| {
        let next = plus(agent.position, DIRECTIONS[nth]);
        let then = distance_squared(next, target.tile);
        (then < now && target.is_reached(map, next)).then_some(then)
    });
    BehaviorOutput::InRange { target: target.tile, spare }
}
