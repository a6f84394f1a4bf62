//! Keeping agents out of each other's way.
//!
//! An agent that avoids finds its [nearest](k_nearest) [neighbors], and reads from their [records](record)
//! what they did and wanted in the last tick. It may come to rest among those who share its goal, by the
//! rules of [arrival]. Otherwise it takes a [stance] toward each, [veers](veering) and [yields](yielding), and
//! picks a velocity within the half-planes of [ORCA](orca). Last, [contact] cuts its move so that it cannot
//! enter a body. [`pipeline`] has that order, and [tuning] the numbers.

mod arrival;
mod avoid;
mod contact;
pub(crate) mod formation;
mod half_plane;
mod heading;
mod k_nearest;
mod nearest_lists;
mod nearest_scan;
mod neighbors;
mod orca;
mod params;
mod pile_up;
mod pipeline;
mod record;
mod revise;
mod solver;
mod sorting_network;
mod stance;
mod state_lanes;
mod tuning;
mod veering;
mod walls;
mod yielding;

pub use avoid::Avoid;
pub(crate) use contact::Contacts;
pub(crate) use k_nearest::KNearest;
pub(crate) use neighbors::{NeighborSet, NeighborSource};
pub(crate) use params::{AvoidParams, KindInfo};
pub(crate) use pile_up::may_be_in_pile_up;
pub(crate) use pipeline::{AvoidScratch, Crowd};
pub(crate) use record::NeighborRecord;
pub(crate) use solver::AvoidanceSolver;
