//! A* (Hart, Nilsson and Raphael 1968, "A Formal Basis for the Heuristic Determination of Minimum
//! Cost Paths"), for grids whose tiles differ in cost or that only a closure describes.

use super::node_pool::{Metric, NodePool};
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::square::{Tile, each_direction};

/// Every tile of a cheapest path between two floor tiles. No floor costs less than `cheapest`.
/// `extra` gives the turns that a move between two tiles takes besides.
pub(crate) fn search(
    grid: &impl Grid,
    nodes: &mut NodePool,
    metric: Metric,
    cheapest: u8,
    from: Tile,
    to: Tile,
    extra: impl Fn(Tile, Tile) -> u32,
) -> Option<Vec<Tile>> {
    let moves = grid.moves();
    let estimate = |tile: Tile| match moves.is_hex() {
        true => moves.steps(tile, to) as u64 * metric.straight,
        false => metric.heuristic(moves, tile, to),
    };
    nodes.start(grid.size(), from);
    while let Some((index, node)) = nodes.pop_best() {
        if node.tile == to {
            return Some(nodes.path_to(index));
        }
        for nth in each_direction(grid.exits(node.tile)) {
            let next = moves.neighbor(node.tile, nth);
            let turns = grid.move_cost(node.tile, next) + extra(node.tile, next);
            let step = [metric.straight, metric.diagonal][usize::from(moves.is_diagonal(nth))]
                * u64::from(turns);
            nodes.relax(next, index, node.cost + step, estimate(next) * u64::from(cheapest));
        }
    }
    None
}
