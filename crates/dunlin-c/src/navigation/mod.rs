//! Routes, areas, links and group orders.

mod finding;
mod level;
mod orders;

pub use finding::*;
pub use level::*;
pub use orders::*;
