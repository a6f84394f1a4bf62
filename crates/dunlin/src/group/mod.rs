//! Moving agents in formation. A group only moves its members' goals.

mod assign;
mod formation;
mod march;

pub use formation::{Formation, Order};
pub(crate) use march::{Group, Soldier, Station, Ways};
