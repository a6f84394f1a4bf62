//! Handles, and the state that a tick seldom reads. Neither moves when the table is sorted.

use crate::error::{Error, Result};
use crate::id::AgentId;
use crate::math::Point;
use crate::slots::Handles;
use crate::table::Label;

const FREE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Record<const D: usize> {
    pub tag: u64,
    /// The velocity that the game holds it at, while it is driven.
    pub drive: Point<D>,
    /// Its top speed is its own, not its kind's.
    pub own_speed: bool,
}

/// Everything is indexed by slot.
#[derive(Clone, Default)]
pub(super) struct Registry<const D: usize> {
    pub records: Vec<Record<D>>,
    places: Vec<u32>,
    pub handles: Handles,
}

impl<const D: usize> Registry<D> {
    /// One with these slots, in which nobody has a place yet.
    pub fn with_slots(handles: Handles) -> Self {
        let blank = Record { tag: 0, drive: Point::ZERO, own_speed: false };
        Self {
            records: vec![blank; handles.extent()],
            places: vec![FREE; handles.extent()],
            handles,
        }
    }

    pub fn len(&self) -> usize {
        self.handles.len()
    }

    pub fn reserve(&mut self, more: usize) {
        let more = self.handles.reserve(more);
        self.records.reserve(more);
        self.places.reserve(more);
    }

    pub fn insert(&mut self, record: Record<D>, place: usize) -> AgentId {
        let agent = self.handles.take();
        self.records.resize(self.handles.extent(), record);
        self.places.resize(self.handles.extent(), FREE);
        self.records[agent.index()] = record;
        self.set_place(agent.slot, place);
        agent
    }

    /// `agent` must be alive.
    pub fn remove(&mut self, agent: AgentId) {
        self.places[agent.index()] = FREE;
        self.handles.release(agent);
    }

    pub fn id(&self, slot: u32) -> AgentId {
        self.handles.id(slot)
    }

    /// Where the agent is in the table.
    #[inline]
    pub fn place(&self, agent: AgentId) -> Result<usize> {
        match self.places.get(agent.index()) {
            Some(&place) if place != FREE && self.id(agent.slot) == agent => Ok(place as usize),
            _ => Err(Error::StaleAgent(agent)),
        }
    }

    pub fn set_place(&mut self, slot: u32, place: usize) {
        self.places[slot as usize] = place as u32;
    }

    /// Notes the places of a freshly sorted table.
    pub fn follow(&mut self, labels: &[Label]) {
        for (place, label) in labels.iter().enumerate() {
            self.set_place(label.slot, place);
        }
    }

    /// The places of all agents, by slot.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.places.iter().filter(|&&place| place != FREE).map(|&place| place as usize)
    }
}
