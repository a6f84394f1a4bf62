//! Neighbor sums outside a world.

use crate::body::Body;
use crate::sense::{NeighborFilter, Sums, Tally};

/// The sums over those of `others` that `body` sees. Intruders are those within `radius`.
pub(super) fn sums<'a, const D: usize>(
    body: &Body<D>,
    others: impl IntoIterator<Item = &'a Body<D>>,
    radius: f32,
) -> Sums<f32, D> {
    let filter = NeighborFilter::new(body.params.view, radius);
    let mut tally = Tally::new(0.0);
    for other in others.into_iter().filter(|other| other.id != body.id) {
        let offset = other.motion.position - body.motion.position;
        let (ids, velocity) = ([body.id, other.id], other.motion.velocity);
        tally.add_neighbor(&filter, body.motion.heading, ids, offset, velocity, [true; 2]);
    }
    tally.sums()
}
