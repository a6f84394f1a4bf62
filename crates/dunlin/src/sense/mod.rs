//! What agents perceive of each other: neighbors, sight, hearing and attention.

mod attention;
mod cone;
mod fan;
mod hearing;
mod kind_set;
mod nearest;
mod neighbor_pass;
mod perception;
mod plan;
pub(crate) mod query;
mod rosters;
mod sight;
mod sorted;
mod sums;
mod thinning;
mod watch;
mod window;

pub(crate) use attention::{Attention, AttentionChange, Attentions, Observation, Sighting, rank};
pub(crate) use cone::{Cone, Neighborhood};
pub(crate) use fan::{shape, view_shapes};
pub(crate) use hearing::{Acoustics, Call, Listener, Noise};
pub(crate) use kind_set::KindSet;
pub(crate) use nearest::{EVERYWHERE, KindMembers, NOBODY, closest_within};
pub(crate) use neighbor_pass::NeighborScanner;
pub use perception::Perception;
pub(crate) use plan::{LayerPlan, NeighborNeeds, SumQuery};
pub(crate) use rosters::Rosters;
pub(crate) use sight::VisionCone;
pub(crate) use sorted::SortedAgents;
pub(crate) use sums::{NeighborFilter, SumColumns, Sums};
pub(crate) use watch::Who;
pub use watch::{Watch, Watched};
pub(crate) use window::{Span, Window};
