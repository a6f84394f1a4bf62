//! All of a world but its agents: a copy of it, and the geometry that shows it.

mod area;
mod baked_mesh;
mod data;
mod fixtures;
mod geometry;
mod ground;
mod obstacle;
mod shape;
mod space;
mod tiles;

pub use data::Level;
pub use fixtures::Fixtures;
pub use geometry::{Detail, LevelGeometry};
pub use tiles::Tiles;
