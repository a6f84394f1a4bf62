//! The stage in which agents move.

use super::conflicts::{self, MoveRequest};
use super::context::Turn;
use super::decision::Decision;
use super::traffic::Traffic;
use super::workspace::Workspace;
use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::population::MOVE_ENERGY;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::{DIRECTIONS, minus, plus};

use crate::tiles::topology::ranked_moves::RankedMoves;

impl Turn<'_> {
    /// Gives each agent in `slots` the best of its moves that is free.
    pub fn move_agents(&mut self, slots: &[u32]) {
        self.request_moves(slots);
        let Workspace { move_requests, stack, .. } = self.workspace;
        conflicts::resolve(self.population, move_requests, slots, stack);
        self.apply_moves(slots);
        self.population.mark_stationary_agents();
    }

    fn request_moves(&mut self, slots: &[u32]) {
        let Workspace { decisions, move_requests, .. } = self.workspace;
        move_requests.clear();
        move_requests.resize(self.population.records.len(), MoveRequest::default());
        for &slot in slots {
            let Some(record) = &self.population.records[slot as usize] else { continue };
            let decision = &decisions[slot as usize];
            let index = self.maps.index(self.map, self.gates, self.kinds, &record.agent);
            let exits = self.maps.get(self.map, index).exits(record.agent.position);
            let moves = wanted_moves(self.map.moves(), exits, &record.agent, decision);
            // Zones count as they were when it decided.
            let zone =
                Traffic::new(self.population, self.has_zones.then_some(self.kinds), &record.agent)
                    .zone(record.agent.position);
            move_requests[slot as usize] = MoveRequest::new(record, moves, exits, zone, decision);
        }
    }

    /// Updates the agents from their resolved requests. Waiting costs the energy of a plain move.
    fn apply_moves(&mut self, slots: &[u32]) {
        for &slot in slots {
            let Some(record) = &mut self.population.records[slot as usize] else { continue };
            let MoveRequest { from, to, zone, .. } = self.workspace.move_requests[slot as usize];
            if to == from {
                record.moves_waited = record.moves_waited.saturating_add(1);
                record.energy -= MOVE_ENERGY;
            } else {
                let agent = &mut record.agent;
                let index = self.maps.index(self.map, self.gates, self.kinds, agent);
                let map = self.maps.get(self.map, index);
                let toll = map.toll(from, to).unwrap_or(0).saturating_add(zone);
                (agent.position, agent.heading) = (to, map.moves().heading(from, to));
                agent.velocity = plus(agent.velocity, minus(to, from));
                record.moves_waited = 0;
                record.energy -= MOVE_ENERGY * (i32::from(map.cost(to)) + i32::from(toll));
            }
        }
    }
}

fn wanted_moves(grid: Moves, exits: u8, agent: &Agent, decision: &Decision) -> RankedMoves {
    if let Some(direction) = agent.drive {
        return RankedMoves::by(exits, |nth| (DIRECTIONS[nth] == direction).then_some(0));
    }
    let moves = decision.ranked_moves(exits);
    match decision.destination {
        // It takes its prey's tile if that leaves it, and so keeps its catch.
        Some(prey) if decision.at_destination && moves.get(0).is_none() => {
            RankedMoves::by(exits, |nth| (grid.neighbor(agent.position, nth) == prey).then_some(0))
        }
        _ => moves,
    }
}
