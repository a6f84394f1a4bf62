//! One agent's path to one tile: finding it, following it, and repairing it round stationary
//! agents.

use super::traffic::Traffic;
use crate::tiles::agents::population::CachedPath;
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::search::dijkstra::{DijkstraMap, EarlyExit};
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::square::Tile;

use crate::tiles::topology::ranked_moves::RankedMoves;

/// How far along its path an agent looks for a free tile beyond those who stand in its way.
const DETOUR_LOOKAHEAD: usize = 8;

pub(super) struct PathFollower<'a> {
    pub map: &'a mut TileMap,
    pub map_version: u64,
    pub traffic: Traffic<'a>,
    pub dijkstra: &'a mut DijkstraMap,
}

impl PathFollower<'_> {
    /// The moves from `from` toward `to`, if there is a path. With `line_start` it keeps to the
    /// line from that tile while no wall is on it.
    pub fn moves(
        &mut self,
        path: &mut CachedPath,
        from: Tile,
        to: Tile,
        line_start: Option<Tile>,
    ) -> Option<RankedMoves> {
        self.advance(path, from);
        let usable = path.ahead.last().is_some_and(|&next| self.map.can_step(from, next));
        let is_new = !usable || path.key != Some((to, self.map_version));
        if is_new {
            path.ahead = match line_start.and_then(|start| self.along_line(start, from, to)) {
                Some(tiles) => tiles,
                None => self.map.quickest_route(from, to)?.tiles().skip(1).collect(),
            };
            path.ahead.reverse();
            path.key = Some((to, self.map_version));
        }
        let traffic = self.traffic;
        // A new path is checked to its end, and an old one at its next tile.
        let mut in_way = path.ahead.iter().skip(1).rev().take(if is_new { usize::MAX } else { 1 });
        if in_way.any(|&tile| traffic.is_barred(tile) || traffic.zone(tile) > 0) {
            let extra = |last, next| {
                u32::from(traffic.zone(last)) + if next == to { 0 } else { traffic.delay(next) }
            };
            let tiles = self.map.quickest_tiles(from, to, extra)?;
            path.ahead = tiles.into_iter().skip(1).rev().collect();
        } else if path.ahead.last().is_some_and(|&next| next != to && traffic.is_taken(next)) {
            self.detour(path, from);
        }
        // If somebody takes the next tile, another will do from which the one after is a move away.
        let (next, after) = match path.ahead[..] {
            [.., after, next] => (next, Some(after)),
            _ => (to, None),
        };
        Some(RankedMoves::by(self.map.exits(from), |nth| {
            let tile = self.map.moves().neighbor(from, nth);
            let serves = tile == next || after.is_some_and(|after| self.map.can_step(tile, after));
            serves.then(|| self.map.moves().distance_squared(tile, next))
        }))
    }

    /// Drops the tile that the agent has reached, or has passed beside.
    fn advance(&self, path: &mut CachedPath, at: Tile) {
        match path.ahead[..] {
            [.., next] if next == at => path.ahead.pop(),
            [.., after, _] if path.from != at && self.map.can_step(at, after) => path.ahead.pop(),
            _ => None,
        };
        path.from = at;
    }

    /// The rest of the line from `start` to `to`, if the agent is on it and can walk it.
    fn along_line(&self, start: Tile, from: Tile, to: Tile) -> Option<Vec<Tile>> {
        let start =
            if self.map.moves().line(start, to).any(|tile| tile == from) { start } else { from };
        let mut tiles = vec![from];
        for next in self.map.moves().line(start, to).skip_while(|&tile| tile != from).skip(1) {
            let last = tiles[tiles.len() - 1];
            if !self.map.can_step(last, next) {
                // Two straight moves stand in for a diagonal that is not allowed.
                let corners = [[next[0], last[1]], [last[0], next[1]]];
                tiles.push(corners.into_iter().find(|&corner| {
                    self.map.can_step(last, corner) && self.map.can_step(corner, next)
                })?);
            }
            tiles.push(next);
        }
        Some(tiles.split_off(1))
    }

    /// Replaces the start of the path with the cheapest detour to its first free tile.
    fn detour(&mut self, path: &mut CachedPath, from: Tile) {
        let (map, traffic) = (&*self.map, self.traffic);
        let near = path.ahead.iter().enumerate().rev().take(DETOUR_LOOKAHEAD);
        let Some((rest, &rejoin)) =
            near.clone().find(|(nth, tile)| *nth == 0 || !traffic.is_taken(**tile))
        else {
            return;
        };
        let cost = |tile: Tile| traffic.entry_cost(map, tile);
        self.dijkstra.run(
            map,
            [(rejoin, 0)],
            cost,
            EarlyExit { targets: [from], margin: 0 },
            |_, _| {},
        );
        let detour = std::iter::successors(Some(from), |&tile| {
            self.dijkstra.downhill(map, tile, cost).step(map.moves(), tile)
        });
        let detour: Vec<_> = detour.skip(1).collect();
        path.ahead.truncate(rest);
        path.ahead.extend(detour.into_iter().rev());
    }
}
