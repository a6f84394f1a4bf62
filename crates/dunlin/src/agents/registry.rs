//! Handles, and the state that a tick seldom reads. Neither moves when the table is sorted.

use super::table::AgentHeader;
use crate::base::error::{Error, Result};
use crate::base::handles::Handles;
use crate::base::id::AgentId;
use crate::base::math::Point;

const FREE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Record<const D: usize> {
    pub tag: u64,
    /// The velocity that the game holds it at, while it is driven.
    pub drive: Point<D>,
    /// Its top speed is its own, not its kind's.
    pub own_speed: bool,
    /// Its requests for routes go first.
    pub is_urgent: bool,
}

/// Everything is indexed by slot.
#[derive(Clone, Default)]
pub(crate) struct Registry<const D: usize> {
    pub records: Vec<Record<D>>,
    indices: Vec<u32>,
    pub handles: Handles,
}

impl<const D: usize> Registry<D> {
    /// One with these slots, in which nobody has a dense index yet.
    pub fn with_slots(handles: Handles) -> Self {
        let blank = Record { tag: 0, drive: Point::ZERO, own_speed: false, is_urgent: false };
        Self {
            records: vec![blank; handles.extent()],
            indices: vec![FREE; handles.extent()],
            handles,
        }
    }

    pub fn len(&self) -> usize {
        self.handles.len()
    }

    pub fn reserve(&mut self, more: usize) {
        let more = self.handles.reserve(more);
        self.records.reserve(more);
        self.indices.reserve(more);
    }

    pub fn insert(&mut self, record: Record<D>, dense: usize) -> AgentId {
        let agent = self.handles.take();
        self.records.resize(self.handles.extent(), record);
        self.indices.resize(self.handles.extent(), FREE);
        self.records[agent.index()] = record;
        self.set_dense(agent.slot, dense);
        agent
    }

    /// `agent` must be alive.
    pub fn remove(&mut self, agent: AgentId) {
        self.indices[agent.index()] = FREE;
        self.handles.release(agent);
    }

    pub fn id(&self, slot: u32) -> AgentId {
        self.handles.id(slot)
    }

    /// Where the agent is in the table.
    #[inline]
    pub fn dense(&self, agent: AgentId) -> Result<usize> {
        match self.indices.get(agent.index()) {
            Some(&dense) if dense != FREE && self.id(agent.slot) == agent => Ok(dense as usize),
            _ => Err(Error::StaleAgent(agent)),
        }
    }

    /// The same for whoever has `slot`. A forged file can name one that never was.
    #[inline]
    pub fn dense_at(&self, slot: u32) -> Option<usize> {
        self.indices.get(slot as usize).filter(|&&dense| dense != FREE).map(|&dense| dense as usize)
    }

    pub fn set_dense(&mut self, slot: u32, dense: usize) {
        self.indices[slot as usize] = dense as u32;
    }

    /// Notes the dense indices of a freshly sorted table.
    pub fn follow(&mut self, headers: &[AgentHeader]) {
        for (dense, header) in headers.iter().enumerate() {
            self.set_dense(header.slot, dense);
        }
    }

    /// The dense indices of all agents, by slot.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.indices.iter().filter(|&&dense| dense != FREE).map(|&dense| dense as usize)
    }
}
