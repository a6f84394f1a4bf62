//! What a saved state holds of the planner.

use super::{MOST_FLOWS, Planner};
use crate::error::Result;
use crate::limits::{MAX_BEHAVIORS, MAX_BUDGET};
use crate::save::{Reader, Saved, Writer, require};

/// It comes last in a file. Its routes and searches mean something only to the simulation that made
/// them, so any other leaves them unread, and its agents ask again.
impl<const D: usize> Saved for Planner<D> {
    fn write(&self, out: &mut Writer) {
        let Self {
            level,
            budget,
            requests,
            passages,
            outdated,
            level_changed,
            atlas,
            charts,
            journeys,
            serial,
            holders: _,
            queue,
            errand,
            kit,
            query_kit: _,
            flows,
        } = self;
        let passages: Vec<_> = passages.iter().map(|(&slot, &passage)| (slot, passage)).collect();
        out.put(level).put(budget).put(&passages).put(level_changed).put(serial);
        out.put(outdated).put(atlas).put(charts).put(requests).put(journeys).put(queue);
        out.put(errand).put(kit).put(flows);
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let lasting = Self {
            level: input.get()?,
            budget: input.get()?,
            passages: input.get::<Vec<_>>()?.into_iter().collect(),
            level_changed: input.get()?,
            serial: input.get()?,
            outdated: true,
            ..Self::new()
        };
        require((2..=MAX_BUDGET).contains(&lasting.budget), "its planning budget is out of range")?;
        if !input.same_simulation {
            return Ok(lasting);
        }
        let mut planner = Self {
            outdated: input.get()?,
            atlas: input.get()?,
            charts: input.get()?,
            requests: input.get()?,
            journeys: (0..input.count(MAX_BEHAVIORS)?)
                .map(|_| input.get())
                .collect::<Result<_>>()?,
            queue: input.get()?,
            errand: input.get()?,
            kit: input.get()?,
            flows: (0..input.count(MOST_FLOWS)?).map(|_| input.get()).collect::<Result<_>>()?,
            ..lasting
        };
        for journey in planner.journeys.iter().flatten().flatten() {
            *planner.holders.entry(journey.key).or_insert(0) += 1;
        }
        input.finish().map(|()| planner)
    }
}
