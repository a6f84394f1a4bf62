//! The map that a world owns, and the plain copy of it that snapshots and saves keep.

pub(super) mod gates;
pub(super) mod tile_data;
pub(super) mod tile_map;
