//! Where to run from threats: a flee map, or safety map (Brian Walker 2010, "The Incredible Power
//! of Dijkstra Maps").
//!
//! A first Dijkstra map measures from the threats. A second starts from every tile, with a head
//! start that grows with its distance from them. Going downhill on that, prey runs past a threat
//! when the ground beyond is worth it. Ours adds a third that starts only from the map's [loops],
//! which prey follows if it can reach one before a threat does.

use super::dijkstra::{DijkstraMap, EarlyExit, NO_EARLY_EXIT};
use super::loops;
use crate::base::error::Result;
use crate::tiles::topology::grid::{Grid, GridExt, Reversed, check_size};
use crate::tiles::topology::ranked_moves::RankedMoves;
use crate::tiles::topology::square::Tile;

/// How many turns beyond the furthest prey the maps extend.
const HORIZON: u32 = 64;
/// A turn further from the threats is worth 4, and a turn of running costs 2.
const SAFETY_WEIGHT: u32 = 4;
const TRAVEL_WEIGHT: u32 = 2;
/// What it costs besides to pass where a threat could come alongside in one move.
const DANGER_COST: u32 = 4;
/// Prey goes to a loop only if it is this many turns from the threats there, or no nearer than now.
const MIN_LOOP_DISTANCE: u32 = 4;

/// The escape routes from one group of threats. Its memory is reused for the next group.
#[derive(Clone, Default)]
pub(crate) struct FleeMap {
    threat: DijkstraMap,
    to_loops: DijkstraMap,
    to_anywhere: DijkstraMap,
    /// Each tile that the threats reach, with their turns to it, nearest first.
    destinations: Vec<(Tile, u32)>,
}

impl FleeMap {
    /// Builds the maps as far as `prey` needs them. `on_loop` comes from [`loops::find`]. The
    /// threats move on `threat_grid`, which has at least the floor of `grid`.
    pub fn build(
        &mut self,
        grid: &impl Grid,
        threat_grid: &impl Grid,
        on_loop: &[bool],
        threats: &[Tile],
        prey: impl IntoIterator<Item = Tile>,
    ) {
        let Self { threat, to_loops, to_anywhere, destinations } = self;
        destinations.clear();
        threat.run(
            &Reversed(threat_grid),
            threats.iter().map(|&tile| (tile, 0)),
            |tile| threat_grid.cost(tile).into(),
            EarlyExit { targets: prey, margin: HORIZON },
            |tile, turns| destinations.push((tile, turns)),
        );
        let furthest = destinations.last().map_or(0, |&(_, turns)| turns);
        let sources = destinations
            .iter()
            .rev()
            .filter(|&&(tile, turns)| turns > 1 && grid.cost(tile) > 0)
            .map(|&(tile, turns)| (tile, (furthest - turns).saturating_mul(SAFETY_WEIGHT)));
        let cost = |tile: Tile| entry_cost(grid, threat, tile);
        to_anywhere.run(grid, sources.clone(), cost, NO_EARLY_EXIT, |_, _| {});
        to_loops.run(
            grid,
            sources.filter(|&(tile, _)| on_loop[grid.index(tile)]),
            cost,
            NO_EARLY_EXIT,
            |_, _| {},
        );
    }

    /// The turns that a threat needs to reach `tile`, if it can.
    pub fn threat_turns(&self, tile: Tile) -> Option<u32> {
        self.threat.turns(tile)
    }

    /// The moves for prey on `tile`. Threats make `speed_ratio` moves for each of its own.
    pub fn moves(&self, grid: &impl Grid, tile: Tile, speed_ratio: f32) -> RankedMoves {
        let map = if self.can_reach_loop(grid, tile, speed_ratio) {
            &self.to_loops
        } else {
            &self.to_anywhere
        };
        let ranked = self.downhill(map, grid, tile);
        if ranked.get(0).is_some() || self.threat_distance(tile) > 1 {
            return ranked;
        }
        // Cornered: squeeze past if that gains any room.
        let exits = grid.exits(tile);
        RankedMoves::by(exits, |nth| {
            let next = grid.moves().neighbor(tile, nth);
            self.to_anywhere.turns(next).filter(|&turns| {
                self.threat_distance(next) > 0
                    && Some(turns) < self.to_anywhere.turns(tile).or(Some(u32::MAX))
            })
        })
    }

    /// Whether prey on `tile` can walk to a loop without being cut off.
    fn can_reach_loop(&self, grid: &impl Grid, tile: Tile, speed_ratio: f32) -> bool {
        let (mut at, mut turns, mut safe) = (tile, 0, self.to_loops.turns(tile).is_some());
        let at_start = self.threat_distance(tile);
        for _ in 0..HORIZON {
            let Some(next) =
                self.downhill(&self.to_loops, grid, at).step(grid.moves(), at).filter(|_| safe)
            else {
                break;
            };
            (at, turns) = (next, turns + grid.move_cost(at, next));
            // It is there first, or has lost no ground on the way.
            safe = self.threat_distance(at) as f32 > turns as f32 * speed_ratio + 1.0
                || self.threat_distance(at) >= at_start.saturating_add(turns);
        }
        safe && self.threat_distance(at) >= at_start.min(MIN_LOOP_DISTANCE)
    }

    fn threat_distance(&self, tile: Tile) -> u32 {
        self.threat_turns(tile).unwrap_or(u32::MAX)
    }

    fn downhill(&self, map: &DijkstraMap, grid: &impl Grid, tile: Tile) -> RankedMoves {
        map.downhill(grid, tile, |tile| entry_cost(grid, &self.threat, tile))
    }
}

/// What it costs prey to enter a tile. It keeps out of reach of the threats, and inside the
/// horizon.
fn entry_cost(grid: &impl Grid, threat: &DijkstraMap, tile: Tile) -> u32 {
    match threat.turns(tile) {
        None | Some(0 | 1) => 0,
        Some(turns) => {
            u32::from(grid.cost(tile)) * TRAVEL_WEIGHT + if turns == 2 { DANGER_COST } else { 0 }
        }
    }
}

/// The next tile for prey that flees `threats` by the paths of any grid, or `None` to stay.
///
/// It runs past a threat to open ground when that is better, and keeps out of dead ends while it
/// can reach a loop. Each call studies the whole grid; a [world](crate::tiles::TileWorld) does that
/// once, and shares the rest among all prey.
pub fn path_evade(
    grid: &impl Grid,
    from: impl Into<Tile>,
    threats: impl IntoIterator<Item = impl Into<Tile>>,
) -> Result<Option<Tile>> {
    check_size(grid.size())?;
    let threats: Vec<_> = threats
        .into_iter()
        .map(|threat| grid.check_in_bounds("threat", threat.into()))
        .collect::<Result<_>>()?;
    let (from, mut flee_map) = (grid.check_in_bounds("from", from.into())?, FleeMap::default());
    flee_map.build(grid, grid, &loops::find(grid), &threats, [from]);
    Ok(flee_map
        .threat_turns(from)
        .and_then(|_| flee_map.moves(grid, from, 1.0).step(grid.moves(), from)))
}
