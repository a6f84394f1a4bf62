//! A* (Hart, Nilsson and Raphael 1968, "A Formal Basis for the Heuristic Determination of Minimum
//! Cost Paths"), for grids whose tiles differ in cost or that only a closure describes.

use super::node_pool::{Metric, NodePool};
use crate::tiles::topology::grid::{DIRECTIONS, Grid, GridExt, Tile, each_direction, plus};

/// Every tile of a cheapest path between two floor tiles. No floor costs less than `cheapest`.
/// `extra` gives the turns that a move onto a tile takes besides.
pub(crate) fn search(
    grid: &impl Grid,
    nodes: &mut NodePool,
    metric: Metric,
    cheapest: u8,
    from: Tile,
    to: Tile,
    extra: impl Fn(Tile) -> u32,
) -> Option<Vec<Tile>> {
    nodes.start(grid.size(), from);
    while let Some((index, node)) = nodes.pop_best() {
        if node.tile == to {
            return Some(nodes.path_to(index));
        }
        for nth in each_direction(grid.exits(node.tile)) {
            let next = plus(node.tile, DIRECTIONS[nth]);
            let step = [metric.straight, metric.diagonal][nth % 2]
                * u64::from(u32::from(grid.cost(next)) + extra(next));
            nodes.relax(
                next,
                index,
                node.cost + step,
                metric.heuristic(grid.moves(), next, to) * u64::from(cheapest),
            );
        }
    }
    None
}
