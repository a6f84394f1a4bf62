//! Solid shapes: their index, casts against them, and sliding along them.

mod cast;
mod nearby;
mod piece;
mod set;
mod shape;
mod solid;
mod tree;

pub use cast::Contact;
pub(crate) use nearby::Nearby;
pub(crate) use piece::{Piece, Sweep, Touch};
pub use set::Obstacles;
pub use shape::{Obstacle, Shape};
