//! Bodies: their limits, and how a change of velocity moves them.

mod mover;
mod standalone;

pub(crate) use mover::{Mover, Physique};
pub use standalone::Body;
