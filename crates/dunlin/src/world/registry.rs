//! Handles, and the state that a tick seldom reads. Neither moves when the table is sorted.

use crate::error::{Error, Result};
use crate::id::AgentId;
use crate::math::Point;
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
    pub generations: Vec<u32>,
    pub free: Vec<u32>,
}

impl<const D: usize> Registry<D> {
    /// One with these slots, in which nobody has a place yet.
    pub fn with_slots(generations: Vec<u32>, free: Vec<u32>) -> Self {
        let blank = Record { tag: 0, drive: Point::ZERO, own_speed: false };
        Self {
            records: vec![blank; generations.len()],
            places: vec![FREE; generations.len()],
            generations,
            free,
        }
    }

    pub fn len(&self) -> usize {
        self.places.len() - self.free.len()
    }

    pub fn reserve(&mut self, more: usize) {
        let more = more.saturating_sub(self.free.len());
        self.records.reserve(more);
        self.places.reserve(more);
        self.generations.reserve(more);
    }

    pub fn insert(&mut self, record: Record<D>, place: usize) -> AgentId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.records.push(record);
            self.places.push(FREE);
            self.generations.push(0);
            self.places.len() as u32 - 1
        });
        self.records[slot as usize] = record;
        self.set_place(slot, place);
        self.id(slot)
    }

    /// `agent` must be alive.
    pub fn remove(&mut self, agent: AgentId) {
        self.places[agent.index()] = FREE;
        self.generations[agent.index()] = agent.generation.wrapping_add(1);
        self.free.push(agent.slot);
    }

    pub fn id(&self, slot: u32) -> AgentId {
        AgentId { slot, generation: self.generations[slot as usize] }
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
