//! The parts of a world that a turn works on.

use super::path_follower::PathFollower;
use super::traffic::Traffic;
use super::workspace::Workspace;
use crate::base::event_list::EventList;
use crate::tiles::agents::access::{AccessMaps, MapIndex};
use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::event::Event;
use crate::tiles::agents::kind::Kind;
use crate::tiles::agents::population::{BehaviorState, Population};
use crate::tiles::map::gates::Gates;
use crate::tiles::map::tile_map::TileMap;

/// A world, borrowed for one turn. Each stage is a method, in a file of its own.
pub(crate) struct Turn<'a> {
    /// Mutable only for the memory of its searches.
    pub map: &'a mut TileMap,
    pub map_version: u64,
    pub gates: &'a Gates,
    pub maps: &'a mut AccessMaps,
    pub kinds: &'a [Kind],
    pub seed: u64,
    /// Some kind has a zone of control.
    pub has_zones: bool,
    pub population: &'a mut Population,
    pub events: &'a mut EventList<Event>,
    pub workspace: &'a mut Workspace,
}

impl<'a> Turn<'a> {
    pub(super) fn kind_of(&self, agent: &Agent) -> &'a Kind {
        &self.kinds[agent.kind.index()]
    }

    /// Calls `work` with the agent in `slot`, if there is one, and a state for each of its
    /// behaviors.
    pub(super) fn with_behavior_states(
        &mut self,
        slot: u32,
        work: impl FnOnce(&mut Self, &Agent, &mut [BehaviorState]),
    ) {
        let Some(record) = &mut self.population.records[slot as usize] else { return };
        let (agent, mut states) = (record.agent, std::mem::take(&mut record.behavior_states));
        states.resize_with(self.kind_of(&agent).behaviors.len(), BehaviorState::default);
        work(self, &agent, &mut states);
        if let Some(record) = &mut self.population.records[slot as usize] {
            record.behavior_states = states;
        }
    }

    /// Which map an agent moves on. Sight and touch go by the world's own.
    #[inline]
    pub(super) fn map_index(&mut self, agent: &Agent) -> MapIndex {
        self.maps.index(self.map, self.gates, self.kinds, agent)
    }

    #[inline]
    pub(super) fn map_of(&mut self, agent: &Agent) -> &TileMap {
        let index = self.map_index(agent);
        self.maps.get(self.map, index)
    }

    pub(super) fn path_follower(&mut self, agent: &Agent) -> PathFollower<'_> {
        let index = self.map_index(agent);
        PathFollower {
            map: self.maps.get_mut(self.map, index),
            map_version: self.map_version,
            traffic: Traffic::new(self.population, self.has_zones.then_some(self.kinds), agent),
            dijkstra: &mut self.workspace.dijkstra,
        }
    }
}
