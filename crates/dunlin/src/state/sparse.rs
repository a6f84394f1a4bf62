//! What few agents have, and so is kept by slot and not in the table.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::agents::itinerary::Itinerary;
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::base::math::Point;
use crate::base::math::random::mix;
use crate::base::shift::Shift;

#[derive(Clone, Default)]
pub(crate) struct Sparse<const D: usize> {
    /// The velocity that impulses have given each, beside its own.
    pub blows: BTreeMap<u32, Point<D>>,
    pub itineraries: BTreeMap<u32, Arc<Itinerary<D>>>,
    /// In order, each who heeds touches with each whom it has touched and not parted from.
    pub touching: Vec<(AgentId, AgentId)>,
}

impl<const D: usize> Sparse<D> {
    pub fn forget(&mut self, slot: u32) {
        self.blows.remove(&slot);
        self.itineraries.remove(&slot);
    }

    pub fn shift(&mut self, shift: Shift<D>) -> Result<()> {
        let itineraries = self.itineraries.values_mut().map(Arc::make_mut);
        itineraries
            .flat_map(|own| own.ahead.iter_mut().chain(&mut own.behind))
            .try_for_each(|point| shift.apply(&mut point.0))
    }

    /// Folds it into a checksum.
    pub fn digest(&self, sum: u64) -> u64 {
        let blows = self.blows.iter().map(|(&slot, &blow)| (slot, blow));
        let waypoints = self
            .itineraries
            .iter()
            .flat_map(|(&slot, own)| own.ahead.iter().map(move |&point| (slot, point)));
        let words = blows
            .chain(waypoints)
            .flat_map(|(slot, point)| point.0.map(f32::to_bits).into_iter().chain([slot]));
        let touching = self.touching.iter().flat_map(|(one, other)| [one.slot, other.slot]);
        words.chain(touching).map(u64::from).fold(sum, mix)
    }
}
