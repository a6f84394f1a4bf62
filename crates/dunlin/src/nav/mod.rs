//! Routes through continuous worlds.
//!
//! Each radius of body has a [navmesh] of tiles, and a [coarse] graph over those. An agent's own [path] is
//! found on the graph, and straightened just ahead of it by [Polyanya](polyanya). A horde shares a
//! [flow field](shared_field) instead. Behaviors make [requests], which wait in a [queue]. The [planner]
//! answers them under a budget, and agents [follow] what it found. One that is held up in a [jam] may get a [detour].
//! Cars have their own planner, for [driving].
//! Those who fly have their paths from the [air].
//! Prey is given ways to [refuges].

mod ahead;
mod air;
mod bidding;
mod cache;
mod coarse;
mod cover;
mod detour;
mod drawing;
mod driving;
mod follow;
mod jam;
mod level_edits;
mod meshes;
mod navigation;
mod navmesh;
mod outward;
mod path;
mod paths;
mod planner;
mod polyanya;
mod posts;
mod quarry;
mod queries;
mod queue;
mod refuges;
mod requests;
mod route;
mod router;
mod saving;
mod shared_field;
mod shared_fields;
mod sleepers;
mod spare;
mod surveys;
mod traversal;
mod walker;

pub(crate) use ahead::{Ahead, has_rounded, looks_at_field, looks_at_path, sides_of};
pub(crate) use bidding::Bid;
pub(crate) use cover::{CoverQuery, find_cover};
pub(crate) use detour::Round;
pub(crate) use driving::{Order, RoadUser, Streets, Trip, Vehicle, planned_force};
pub(crate) use follow::{Guidance, Way};
pub(crate) use jam::Bystander;
pub(crate) use meshes::{NavMeshes, Navigator};
pub(crate) use navigation::{Navigation, RouteQuery};
pub(crate) use navmesh::key::Traveler;
pub(crate) use path::{FoundPath, Waypoint};
pub(crate) use planner::NavAgent;
pub(crate) use posts::Post;
pub(crate) use quarry::Quarry;
pub use queries::Navmesh;
pub(crate) use refuges::Fugitive;
pub(crate) use requests::{Destination, Need, Request};
pub use route::Route;
pub(crate) use saving::SavedNavigation;
pub(crate) use shared_fields::Heard;
pub(crate) use traversal::LinkTraversal;
pub(crate) use walker::{Walker, waypoint_reach};
