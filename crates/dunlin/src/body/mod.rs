//! Bodies: their limits, how a change of velocity moves them, and what stops them.

mod bank;
mod capsule;
mod car;
mod drive;
mod fall;
mod mover;
mod params;
mod standalone;
mod travel;

pub(crate) use bank::{level_up, rotation, up_of};
pub(crate) use capsule::Capsule;
pub(crate) use car::angle_between;
pub(crate) use drive::{Demand, Drive, turn, turn_standing};
pub(crate) use fall::Fall;
pub(crate) use mover::Mover;
pub(crate) use params::{BodyParams, Car};
pub use standalone::Body;
pub(crate) use travel::{Solids, touch_time};
