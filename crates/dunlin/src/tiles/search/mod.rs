//! Choosing moves on any grid: shortest paths, Dijkstra maps, fleeing and greedy chasing.

pub(super) mod astar;
pub(super) mod bitboard;
pub(super) mod components;
pub(super) mod course;
pub(super) mod dijkstra;
pub(super) mod distance_map;
pub(super) mod flee_map;
pub(super) mod jps;
pub(super) mod loops;
pub(super) mod node_pool;
pub(super) mod reach;
pub(super) mod route;
