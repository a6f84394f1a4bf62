//! Grids of tiles: lines, shortest paths, distance maps, escapes and sight.

mod astar;
mod bitboard;
pub(crate) mod distance_map;
pub(crate) mod escape;
pub(crate) mod flood;
mod jump;
pub(crate) mod line;
pub(crate) mod loops;
mod nodes;
pub(crate) mod ranking;
mod regions;
pub(crate) mod sight;
pub(crate) mod steps;
pub(crate) mod tile;
pub(crate) mod tile_map;
pub(crate) mod way;
