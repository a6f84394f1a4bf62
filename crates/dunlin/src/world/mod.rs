//! The world: its agents and kinds, and the order of a tick's stages.

mod agent;
mod checksum;
mod compiled;
mod edit;
mod kinds;
mod lookout;
mod query;
mod registry;
mod spawn;
mod state;
mod step;
mod task;

pub use agent::Agent;
pub use query::Query;
pub use spawn::Spawn;
pub use state::{World, World2, World3};
