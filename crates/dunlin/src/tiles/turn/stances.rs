//! The tiles from which a chaser attacks.

use super::decision::BehaviorOutput;
use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::range::Range;
use crate::tiles::agents::targeting::TargetLocation;
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::topology::footprint::Footprint;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::ranked_moves::RankedMoves;
use crate::tiles::topology::square::{Tile, each_direction};
use crate::tiles::topology::visibility::field_of_view;

/// The floor of `own` that is in range of some target, and not too near to any. `map` is the world's.
pub(super) fn find(
    map: &TileMap,
    own: &TileMap,
    targets: &[TargetLocation],
    range: Range,
) -> Vec<Tile> {
    let (moves, mut tiles, mut too_near) = (map.moves(), Vec::new(), Vec::new());
    for &target in targets {
        // Sight is symmetric, so those that the target sees are those that see it.
        let mut seen: Vec<_> = target
            .tiles(moves)
            .flat_map(|tile| field_of_view(map, tile, range.reach()).unwrap_or_default())
            .collect();
        if target.sizes[1] > 1 {
            seen.sort_unstable();
            seen.dedup();
        }
        for tile in positions_over(own, target, seen.into_iter()) {
            let distance = target.distance_squared(moves, tile);
            let is_in_reach = (target.sizes == [1, 1] && !range.is_too_far(distance))
                || target.is_in_reach(map, tile);
            if is_in_reach && range.is_too_near(distance) {
                too_near.push(tile);
            } else if is_in_reach && (target.agent.is_none() || distance > 0) {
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

/// The floor of `own` from which a chaser touches its prey.
pub(super) fn beside(
    map: &TileMap,
    own: &TileMap,
    prey: TargetLocation,
) -> impl Iterator<Item = Tile> {
    let moves = map.moves();
    let around = prey.tiles(moves).flat_map(move |tile| {
        each_direction(map.adjacent(tile)).map(move |nth| moves.neighbor(tile, nth))
    });
    positions_over(own, prey, around)
        .filter(move |&tile| prey.sizes == [1, 1] || prey.is_touched(map, tile))
}

/// Where the chaser of `target` can stand to cover one of `tiles`.
fn positions_over(
    own: &TileMap,
    target: TargetLocation,
    tiles: impl Iterator<Item = Tile>,
) -> impl Iterator<Item = Tile> {
    let footprint = Footprint { moves: own.moves(), size: target.sizes[0] };
    let over = |tile| footprint.positions_over(tile);
    let mut positions: Vec<_> = tiles.flat_map(over).filter(|&tile| own.is_floor(tile)).collect();
    // Between large bodies each comes many times over, and is dear to test.
    if target.sizes != [1, 1] {
        positions.sort_unstable();
        positions.dedup();
    }
    positions.into_iter()
}

/// What an agent that is in range wants: to stay, or to step inward for one behind it.
pub(super) fn stay(
    map: &TileMap,
    own: &TileMap,
    agent: &Agent,
    target: TargetLocation,
) -> BehaviorOutput {
    let now = target.distance_squared(map.moves(), agent.position);
    let spare = RankedMoves::by(own.exits(agent.position), |nth| {
        let next = map.moves().neighbor(agent.position, nth);
        let then = target.distance_squared(map.moves(), next);
        (then < now && target.is_reached(map, next)).then_some(then)
    });
    BehaviorOutput::InRange { target: target.tile, spare }
}
