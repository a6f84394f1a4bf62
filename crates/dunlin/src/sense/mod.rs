//! What agents perceive of each other: neighbors, sight, hearing and awareness.

mod attention;
mod cone;
mod crowding;
mod fan;
mod hearing;
mod nearest;
mod perception;
mod plan;
mod sight;
mod sums;
mod survey;
pub(crate) mod tile_sight;
mod watch;
mod window;

pub(crate) use attention::{Attention, Attentions, Glance, News, Sighting, rank};
pub(crate) use cone::{Cone, View};
pub(crate) use fan::{shape, view_shapes};
pub(crate) use hearing::{Call, Listener, Noise};
pub(crate) use nearest::{Census, EVERYWHERE, NOBODY, closest_within};
pub use perception::Perception;
pub(crate) use plan::{Interest, Plan, Question};
pub(crate) use sight::Sight;
pub(crate) use sums::{Eye, SumColumns, Sums};
pub(crate) use survey::Surveyor;
pub(crate) use watch::Who;
pub use watch::{Watch, Watched};
pub(crate) use window::{Span, Window};

use crate::ground::Ground;
use crate::id::KindId;
use crate::math::random::Dice;
use crate::space::{Bounds, Index, SortedLayer};
use crate::table::Table;

/// The snapshot that every agent reads during a tick.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a, const D: usize> {
    pub bounds: &'a Bounds<D>,
    /// Sorted as `index` says.
    pub table: &'a Table<D>,
    pub index: &'a Index,
    pub ground: Option<&'a Ground>,
    /// This tick's random numbers.
    pub dice: Dice,
}

impl<const D: usize> Field<'_, D> {
    /// The layer that holds `kind`.
    pub fn sorted(&self, kind: KindId) -> SortedLayer<'_, D> {
        let Self { bounds, table, index, .. } = *self;
        SortedLayer { index, bounds, xs: &table.position[0], layer: index.layout.layer_of(kind) }
    }
}
