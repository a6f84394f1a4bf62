//! Shapes: their index, casts against them, sliding along them, and what they hide.

mod cast;
mod hull;
mod nearby;
mod nearest;
mod occluders;
mod occlusion;
mod prism;
mod set;
mod shape;
mod solid;
mod tree;

pub use cast::Contact;
pub(crate) use hull::Hull;
pub(crate) use nearby::Nearby;
pub(crate) use occlusion::SightLine;
pub(crate) use set::ObstacleData;
pub use set::Obstacles;
pub use shape::{Blocks, Obstacle, Shape};

pub(crate) use super::piece::{Piece, Sweep, Touch, tolerance};
