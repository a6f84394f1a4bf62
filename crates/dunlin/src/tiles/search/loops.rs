//! The loops of a map, on which prey can run for ever.
//!
//! They are found by topological thinning: floor is removed from the walls inward, wherever that
//! neither splits it nor joins two walls. Unlike a skeleton it keeps no end points, so dead ends of
//! any width vanish, and a thin line is left round each free-standing wall.

use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::{Tile, each_direction, minus};
use std::collections::VecDeque;

/// A wall whose width and height add up to less than this is too small to circle in safety.
const SMALLEST_ISLAND: i32 = 5;

/// For each tile, whether it lies on a loop.
pub(crate) fn find(grid: &impl Grid) -> Vec<bool> {
    let tiles = || (0..grid.area() as u32).map(|index| grid.tile_at(index));
    let mut kept: Vec<bool> = tiles().map(|tile| grid.cost(tile) > 0).collect();
    fill_small_islands(grid, &mut kept);

    let moves = grid.moves();
    // Diagonal neighbors count on every square grid, since they decide whether the others connect.
    let around = if moves.is_hex() { moves.directions() } else { u8::MAX };
    let neighbors = |kept: &[bool], tile: Tile| -> u8 {
        let is_kept = |next: Tile| grid.in_bounds(next) && kept[grid.index(next)];
        each_direction(around).map(|nth| u8::from(is_kept(moves.neighbor(tile, nth))) << nth).sum()
    };
    let mut border: VecDeque<_> = tiles()
        .filter(|&tile| kept[grid.index(tile)] && neighbors(&kept, tile) != around)
        .collect();
    while let Some(tile) = border.pop_front() {
        let near = neighbors(&kept, tile);
        if kept[grid.index(tile)] && (connectivity_number(near, moves) == 1 || near == 0) {
            kept[grid.index(tile)] = false;
            border.extend(each_direction(near).map(|nth| moves.neighbor(tile, nth)));
        }
    }
    kept
}

/// How many separate pieces of floor meet at a tile (Yokoi, Toriwaki and Fukumura 1975).
/// Where it is 1, removing the tile changes no connection.
fn connectivity_number(near: u8, moves: Moves) -> usize {
    if moves.is_hex() {
        // A direction that hexagons lack takes the value of the one before it.
        let ring = near | (near.rotate_left(1) & !moves.directions());
        return (ring & !ring.rotate_left(1)).count_ones() as usize;
    }
    let near: [bool; 8] =
        std::array::from_fn(|nth| (near >> nth & 1 == 1) != (moves == Moves::EightCuttingCorners));
    (0..8).step_by(2).filter(|&nth| near[nth] && !(near[nth + 1] && near[(nth + 2) % 8])).count()
}

/// Counts small free-standing walls as floor, so that no loop forms round them. It finds each wall
/// by a flood fill.
fn fill_small_islands(grid: &impl Grid, floor: &mut [bool]) {
    let (mut seen, mut island) = (floor.to_vec(), Vec::new());
    // Walls that touch at a corner are one wall, unless moves pass between them.
    let joins = match grid.moves() {
        Moves::EightCuttingCorners => Moves::Four,
        Moves::Four => Moves::Eight,
        moves => moves,
    };
    for index in 0..floor.len() {
        if std::mem::replace(&mut seen[index], true) {
            continue;
        }
        let first = grid.tile_at(index as u32);
        let (mut min, mut max, mut free_standing, mut done) = (first, first, true, 0);
        island.clear();
        island.push(first);
        while let Some(&tile) = island.get(done) {
            done += 1;
            (min, max) = (
                [0, 1].map(|axis| min[axis].min(tile[axis])),
                [0, 1].map(|axis| max[axis].max(tile[axis])),
            );
            for next in joins.neighbors(tile) {
                free_standing &= grid.in_bounds(next);
                if grid.in_bounds(next) && !std::mem::replace(&mut seen[grid.index(next)], true) {
                    island.push(next);
                }
            }
        }
        if free_standing && minus(max, min).into_iter().sum::<i32>() + 2 < SMALLEST_ISLAND {
            island.iter().for_each(|&tile| floor[grid.index(tile)] = true);
        }
    }
}
