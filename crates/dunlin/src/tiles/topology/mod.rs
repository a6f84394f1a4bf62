//! The geometry of grids of squares and hexagons: tiles, directions, lines and visibility.

pub(super) mod footprint;
pub(super) mod grid;
mod hex;
pub(super) mod line;
pub(super) mod moves;
pub(super) mod ranked_moves;
mod sector;
pub(super) mod square;
pub(super) mod visibility;
