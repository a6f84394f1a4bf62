//! Routes through continuous worlds.
//!
//! The ground, or a 2D world cut into squares, is a set of convex polygons. For each radius of body,
//! every polygon is [carved](carve) by the obstacles and areas on it into convex cells, which together
//! make a [mesh]. A [chart] adds what one kind pays for areas and links. A [search] spreads from the
//! goal like light that bends round corners, to one agent or over a whole [field]. The [planner]
//! shares out a budget of work among searches.

pub(crate) mod area;
mod atlas;
mod beacons;
mod bearings;
mod carve;
mod chart;
mod errand;
mod field;
mod flow;
mod journey;
pub(crate) mod level;
pub(crate) mod link;
mod mesh;
mod origin;
mod outline;
pub(crate) mod passage;
mod planner;
mod route;
mod saving;
mod scratch;
mod search;
mod squares;

pub(crate) use chart::Ending;
pub(crate) use field::{Field, Lead};
pub(crate) use journey::{Destination, Itinerary, Journey, Request, Waypoint};
pub(crate) use planner::{Planner, Traveler};
pub use route::Route;
