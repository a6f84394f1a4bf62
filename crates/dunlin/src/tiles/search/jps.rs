//! Jump point search (Harabor and Grastien 2011, "Online Graph Pruning for Pathfinding on Grid
//! Maps"), for grids whose floor all costs the same.
//!
//! Of all equally short paths it follows only those that go diagonally first. Such a path turns
//! only where a wall ends, so the tiles between are scanned and never queued. From their "Improving
//! Jump Point Search" (2014) it takes block-based scanning and the pruning of intermediate jump
//! points: where a diagonal branches, its branches are queued and it is not. Nothing is
//! precomputed, so the map may change between searches. With four directions, vertical moves take
//! the diagonals' part.

use super::bitboard::{RotatedBitboards, Scan};
use super::node_pool::{Metric, NodePool};

use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::{
    CARDINALS, DIRECTIONS, Tile, direction_of, each_direction, minus, plus, signs,
};

struct Search<'a, const CUTS_CORNERS: bool> {
    floor: &'a RotatedBitboards,
    nodes: &'a mut NodePool,
    moves: Moves,
    metric: Metric,
    goal: Tile,
}

/// The tiles at which a shortest path between two floor tiles turns, with both ends.
pub(crate) fn search(
    floor: &RotatedBitboards,
    nodes: &mut NodePool,
    size: [i32; 2],
    moves: Moves,
    metric: Metric,
    from: Tile,
    goal: Tile,
) -> Option<Vec<Tile>> {
    nodes.start(size, from);
    let path = match moves {
        Moves::EightCuttingCorners => Search::<true> { floor, nodes, moves, metric, goal }.run(),
        _ => Search::<false> { floor, nodes, moves, metric, goal }.run(),
    }?;
    let legs =
        path.windows(2).flat_map(|pair| [intermediate_point(moves, pair[0], pair[1]), pair[1]]);
    Some([from].into_iter().chain(legs).collect())
}

/// Where the path from one jump point to the next leaves its diagonal.
#[inline]
fn intermediate_point(moves: Moves, from: Tile, to: Tile) -> Tile {
    let offset = minus(to, from);
    match moves {
        Moves::Four => [from[0], to[1]],
        _ => plus(from, signs(offset).map(|sign| sign * offset[0].abs().min(offset[1].abs()))),
    }
}

impl<const CUTS_CORNERS: bool> Search<'_, CUTS_CORNERS> {
    fn run(mut self) -> Option<Vec<Tile>> {
        while let Some((index, node)) = self.nodes.pop_best() {
            if node.tile == self.goal {
                return Some(self.nodes.path_to(index));
            }
            for nth in
                each_direction(self.pruned_directions(self.nodes.tile(node.parent), node.tile))
            {
                match (self.moves, nth) {
                    (Moves::Four, 2) => self.jump_diagonal::<2, 0, 2>(index, node.tile, node.cost),
                    (Moves::Four, 6) => self.jump_diagonal::<6, 0, 2>(index, node.tile, node.cost),
                    (_, 1) => self.jump_diagonal::<1, 0, 1>(index, node.tile, node.cost),
                    (_, 3) => self.jump_diagonal::<3, 1, 2>(index, node.tile, node.cost),
                    (_, 5) => self.jump_diagonal::<5, 2, 3>(index, node.tile, node.cost),
                    (_, 7) => self.jump_diagonal::<7, 3, 0>(index, node.tile, node.cost),
                    _ => self.jump_straight(index, node.tile, node.cost, nth / 2),
                }
            }
        }
        None
    }

    #[inline(always)]
    fn is_floor(&self, tile: Tile, nth: usize) -> bool {
        self.floor.rows().is_floor(plus(tile, DIRECTIONS[nth % 8]))
    }

    /// The directions of the natural and forced neighbors of `tile`, as bits.
    fn pruned_directions(&self, parent: Tile, tile: Tile) -> u8 {
        let turn = intermediate_point(self.moves, parent, tile);
        let Some(arrival) =
            direction_of(signs(minus(tile, if turn == tile { parent } else { turn })))
        else {
            return if self.moves == Moves::Four { CARDINALS } else { 0xff };
        };
        let floor = |turn: usize| self.is_floor(tile, arrival + turn);
        let bit = |turn: usize| 1_u8 << ((arrival + turn) % 8);
        let mut directions = bit(0);
        // In eighths of a turn from the direction of arrival, to one side and then to the other.
        for [diagonal, side, back] in [[1, 2, 3], [7, 6, 5]] {
            directions |= match (CUTS_CORNERS, arrival % 2 == 1) {
                (true, true) => bit(diagonal) | if floor(back) { 0 } else { bit(side) },
                (true, false) if !floor(side) => bit(diagonal),
                (false, _) if floor(side) && !floor(back) => bit(side) | bit(diagonal),
                _ => 0,
            };
        }
        if self.moves == Moves::Four { directions & CARDINALS } else { directions }
    }

    /// Scans in a straight direction, and queues the jump point or goal that it meets.
    #[inline(always)]
    fn jump_straight(&mut self, parent: u32, from: Tile, cost: u64, cardinal: usize) {
        let (direction, axis) = (DIRECTIONS[cardinal * 2], cardinal % 2);
        let Scan { mut steps, mut is_jump_point } = self.floor.scan::<CUTS_CORNERS>(cardinal, from);
        if from[1 - axis] == self.goal[1 - axis] {
            let to_goal = (self.goal[axis] - from[axis]) * direction[axis];
            if (1..=steps).contains(&to_goal) {
                (steps, is_jump_point) = (to_goal, true);
            }
        }
        if is_jump_point {
            self.relax(
                parent,
                plus(from, direction.map(|part| part * steps)),
                cost + self.metric.straight * steps as u64,
            );
        }
    }

    /// Goes in direction `NTH` until a wall, and from every tile jumps in the cardinal
    /// directions `ONE` and `OTHER`.
    #[inline(never)]
    fn jump_diagonal<const NTH: usize, const ONE: usize, const OTHER: usize>(
        &mut self,
        parent: u32,
        mut tile: Tile,
        mut cost: u64,
    ) {
        let diagonal = NTH % 2 == 1;
        while self.is_floor(tile, NTH)
            && (CUTS_CORNERS
                || !diagonal
                || (self.is_floor(tile, NTH + 1) && self.is_floor(tile, NTH + 7)))
        {
            tile = plus(tile, DIRECTIONS[NTH]);
            cost += if diagonal { self.metric.diagonal } else { self.metric.straight };
            let is_forced = |back: usize, side: usize| {
                !self.is_floor(tile, NTH + back) && self.is_floor(tile, NTH + side)
            };
            if tile == self.goal || (CUTS_CORNERS && (is_forced(3, 2) || is_forced(5, 6))) {
                return self.relax(parent, tile, cost);
            }
            self.jump_straight(parent, tile, cost, ONE);
            self.jump_straight(parent, tile, cost, OTHER);
        }
    }

    #[inline(always)]
    fn relax(&mut self, parent: u32, tile: Tile, cost: u64) {
        self.nodes.relax(tile, parent, cost, self.metric.heuristic(self.moves, tile, self.goal));
    }
}
