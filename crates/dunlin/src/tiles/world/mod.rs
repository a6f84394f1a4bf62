//! [`TileWorld`](state::TileWorld) and its public calls.

mod blows;
mod checksum;
pub(super) mod edit;
mod inspect;
mod kinds;
mod orders;
pub(super) mod probe;
pub(super) mod query;
mod reach;
mod senses;
pub(super) mod snapshot;
pub(super) mod spawn;
pub(super) mod state;
mod step;
