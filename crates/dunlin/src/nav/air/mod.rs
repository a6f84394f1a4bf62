//! Routes through the air, or water.
//!
//! Free [space] is a sparse octree that is made as searches come to it, and whose smallest nodes are [bricks](brick) of cells. An
//! any-angle [search] finds a chain of its nodes, and that is pulled [taut] against the [solids] themselves.

mod brick;
mod flight;
mod search;
mod solids;
mod space;
mod taut;

pub(super) use flight::Flight;
pub(super) use solids::{AirKey, AirSolids};
pub(super) use space::Airspace;
