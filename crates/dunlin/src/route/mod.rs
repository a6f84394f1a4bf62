//! Ways across grids: lines, shortest paths, distance maps and escapes.

mod astar;
mod bitboard;
pub(crate) mod distance_map;
pub(crate) mod escape;
pub(crate) mod flood;
pub(crate) mod grid;
mod jump;
pub(crate) mod line;
pub(crate) mod loops;
mod nodes;
pub(crate) mod ranking;
mod regions;
pub(crate) mod steps;
pub(crate) mod tile_map;
pub(crate) mod way;
