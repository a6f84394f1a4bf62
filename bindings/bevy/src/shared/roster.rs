//! Which entity stands for which agent.

use dunlin::AgentId;

use super::bevy::bevy_ecs::entity::{Entity, EntityHashMap};
use super::link::Link;

#[derive(Clone, Copy)]
pub struct Member {
    pub agent: AgentId,
    /// A restored world gives handles out again, so only the tag tells who holds one.
    pub tag: u64,
    pub entity: Entity,
}

#[derive(Default)]
pub struct Roster {
    /// By `AgentId::index`.
    members: Vec<Option<Member>>,
    agents: EntityHashMap<AgentId>,
    last_tag: u64,
}

impl Roster {
    /// Never 0, which is the tag of an agent that has none.
    pub fn new_tag(&mut self) -> u64 {
        self.last_tag += 1;
        self.last_tag
    }

    pub fn insert(&mut self, member: Member) {
        *grow_to(&mut self.members, member.agent.index()) = Some(member);
        self.agents.insert(member.entity, member.agent);
    }

    /// Removes and returns those that `leaves` picks, in the order of their handles.
    pub fn remove_where(&mut self, mut leaves: impl FnMut(&Member) -> bool) -> Vec<Member> {
        let places = self.members.iter_mut();
        let gone: Vec<_> = places.filter_map(|place| place.take_if(|one| leaves(one))).collect();
        for member in &gone {
            self.agents.remove(&member.entity);
        }
        gone
    }

    pub fn len(&self) -> usize {
        self.agents.len()
    }

    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        let member = (*self.members.get(agent.index())?)?;
        (member.agent == agent).then_some(member.entity)
    }

    pub fn agent(&self, entity: Entity) -> Option<AgentId> {
        self.agents.get(&entity).copied()
    }

    /// As [`agent`](Self::agent), without hashing, for the loops over all entities.
    pub fn linked(&self, entity: Entity, link: &Link) -> Option<AgentId> {
        link.agent.filter(|&agent| self.entity(agent) == Some(entity))
    }
}

/// The item at `index`, after padding `items` to reach it.
pub fn grow_to<T: Default>(items: &mut Vec<T>, index: usize) -> &mut T {
    if items.len() <= index {
        items.resize_with(index + 1, T::default);
    }
    &mut items[index]
}
