//! Shapes: their index, casts against them, sliding along them, and what they hide.

mod cast;
mod nearby;
mod piece;
mod screen;
mod set;
mod shape;
mod solid;
mod tree;

pub use cast::Contact;
pub(crate) use nearby::Nearby;
pub(crate) use piece::{Piece, Sweep, Touch};
pub(crate) use screen::Gaze;
pub(crate) use set::Inventory;
pub use set::Obstacles;
pub use shape::{Blocks, Obstacle, Shape};
