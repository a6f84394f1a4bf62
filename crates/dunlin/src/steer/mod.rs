//! The behaviors as pure functions, for a game that keeps its own entities.
//!
//! Each function looks at a [`Body`](crate::Body) and returns a [`Steering`]. [`advance`] blends
//! them and moves the body. A world runs the same formulas.
//!
//! ```
//! use dunlin::{Kind, steer};
//!
//! let mut mouse = Kind::new().with_max_speed(3.0).body(0, [0.0, 0.0])?;
//! let (cheese, cat) = ([10.0, 0.0], [5.0, 1.0]);
//! for _ in 0..600 {
//!     let hunger = steer::seek(&mouse, cheese)?;
//!     let fear = steer::flee(&mouse, cat, Some(2.0))?.with_priority(1);
//!     steer::advance(&mut mouse, &[hunger, fear], 1.0 / 60.0)?;
//! }
//! assert!(mouse.position()[0] > 9.0);
//! # Ok::<(), dunlin::Error>(())
//! ```

mod alignment;
pub(crate) mod behavior;
mod blend;
mod cohesion;
mod flee;
mod neighbors;
pub(crate) mod program;
pub(crate) mod rule;
mod seek;
mod separation;
mod steering;
pub(crate) mod target;
mod wish;

pub use alignment::alignment;
pub use cohesion::cohesion;
pub use flee::flee;
pub use seek::seek;
pub use separation::separation;
pub use steering::{Steering, advance};
