//! One tick of a continuous world. [`step`] lists its stages, and each has a file here.
//!
//! Stages that run in parallel read the [frame](frame_view) and write only their own agents' rows, so
//! no result depends on how the work is shared out.

mod blackboard;
mod blows;
mod census;
mod coasting;
mod detours;
mod dozing;
mod driving;
mod escapes;
mod events;
mod explain;
mod facing;
mod falls;
mod formations;
mod frame_view;
mod hearing;
mod hits;
mod index;
mod kind_run;
mod movement;
mod neighbors;
mod occlusion;
mod posts;
mod routes;
mod runtime;
mod scratch;
mod shoves;
mod steering;
mod step;
mod task;
mod touches;
mod vision;
mod waking;
mod watchers;
mod waypoints;
mod wheels;
mod workload;
mod world_view;

pub(crate) use explain::{desired_velocity, explain};
pub(crate) use routes::{find_route, navmesh};
pub(crate) use runtime::Runtime;
pub(crate) use step::{advance, step};
