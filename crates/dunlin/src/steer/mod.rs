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
mod approach;
mod arrive;
mod avoid_obstacles;
pub(crate) mod behavior;
mod blend;
mod cohesion;
mod contain;
mod cornering;
pub(crate) mod custom;
pub(crate) mod ends;
mod evade;
mod face;
mod feelers;
mod flee;
mod follow_field;
mod follow_leader;
mod follow_path;
mod hide;
mod intercept;
mod interpose;
pub(crate) mod mark;
mod match_velocity;
pub(crate) mod mind;
mod navigate;
mod neighbors;
mod offset_pursuit;
pub(crate) mod path;
pub(crate) mod program;
mod pursue;
mod queue;
mod rule;
mod seek;
pub(crate) mod senses;
mod separation;
mod solo;
mod steering;
mod wander;
mod way;
pub(crate) mod wish;

pub use alignment::alignment;
pub use arrive::arrive;
pub use avoid_obstacles::avoid_obstacles;
pub use cohesion::cohesion;
pub use contain::contain;
pub use evade::evade;
pub use face::face;
pub use flee::flee;
pub use follow_field::follow_field;
pub use follow_leader::follow_leader;
pub use follow_path::follow_path;
pub use hide::hide;
pub use intercept::{Aim, aim, intercept};
pub use interpose::interpose;
pub use match_velocity::match_velocity;
pub use offset_pursuit::offset_pursuit;
pub use pursue::pursue;
pub use queue::queue;
pub use seek::seek;
pub use separation::separation;
pub use solo::Memory;
pub use steering::{Steering, advance, advance_among};
pub use wander::wander;
