//! The world: its agents and kinds, and the order of a tick's stages.

mod agent;
mod checksum;
mod compiled;
mod edit;
mod event;
mod explain;
mod inspect;
mod jostle;
mod kinds;
mod level;
mod lookout;
mod notice;
mod occlusion;
mod orders;
mod perceive;
mod query;
mod registry;
mod routes;
mod save;
mod snapshot;
mod spawn;
mod state;
mod step;
mod task;
mod vigil;
mod workspace;

pub use agent::Agent;
pub use event::Event;
pub use snapshot::Snapshot;
pub use spawn::Spawn;
pub use state::{World, World2, World3};
