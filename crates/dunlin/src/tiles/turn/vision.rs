//! Watchers look for their targets, and their awareness follows what they see.

use super::context::Turn;
use crate::base::id::AgentId;
use crate::sense::{
    AttentionChange, Call, Noise, Observation, Sighting, VisionCone, Watch, Watched, Who, rank,
};
use crate::tiles::agents::agent::{Agent, RADIUS};
use crate::tiles::agents::event::Event;
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::topology::grid::Grid;
use crate::tiles::topology::square::{Tile, point, tile_of};
use crate::tiles::topology::visibility::has_line_of_sight;

impl Turn<'_> {
    /// Lets the watchers in `slots` look, `dt` turns after they last did.
    pub(super) fn update_vision(&mut self, slots: impl Iterator<Item = u32>, dt: f32) {
        let sights: Vec<_> =
            self.kinds.iter().map(|kind| kind.watch.as_ref().map(|_| kind.sight())).collect();
        if sights.iter().all(Option::is_none) {
            return;
        }
        for slot in slots {
            let Some(me) =
                self.population.records[slot as usize].as_ref().map(|record| record.agent)
            else {
                continue;
            };
            if let Some(sight) = &sights[me.kind.index()] {
                self.look(&me, sight, dt);
            }
        }
    }

    fn look(&mut self, me: &Agent, sight: &VisionCone, dt: f32) {
        let Some(watch) = &self.kinds[me.kind.index()].watch else { return };
        let sighting = self.best_sighting(me, sight, watch);
        let mut attention = *self.population.attentions.of(me.id.slot);
        if sighting.is_none() && attention.is_blank() {
            return;
        }
        let observation = Observation {
            sighting,
            dt,
            grace: 0.0,
            range: sight.range,
            to_last_known: self
                .map
                .moves()
                .offset(me.position, tile_of(attention.position.0))
                .length(),
            vanished: attention.target.is_some_and(|target| self.population.get(target).is_err()),
        };
        let (agent, mut noticed) = (me.id, false);
        attention.update(watch, &observation, |change| {
            noticed |= matches!(change, AttentionChange::Noticed(_));
            self.events.push(match change {
                AttentionChange::Noticed(target) => Event::Noticed { agent, target },
                AttentionChange::Lost(target) => Event::Lost { agent, target },
                AttentionChange::GaveUp => Event::GaveUp { agent },
            });
        });
        *self.population.attentions.edit(agent.slot) = attention;
        let call = Call { caller: agent, kind: me.kind, news: attention };
        self.population
            .noises
            .extend(Noise::call(watch, point(me.position), call).filter(|_| noticed));
        if let Ok(record) = self.population.get_mut(agent) {
            record
                .behavior_states
                .iter_mut()
                .for_each(|state| state.must_rejoin |= attention.gave_up);
        }
    }

    /// The watched agent in view that ranks first. Ties go to the lower handle.
    fn best_sighting(&self, me: &Agent, sight: &VisionCone, watch: &Watch) -> Option<Sighting<2>> {
        let mut best: Option<((f32, AgentId), Sighting<2>)> = None;
        let moves = self.map.moves();
        let mut consider = |other: &Agent, entry: Watched, followed: bool| {
            let offset = moves.offset(me.position, other.position);
            let order = (rank(offset.length(), entry.weight, followed), other.id);
            if other.id == me.id || best.is_some_and(|(best, _)| best <= order) {
                return;
            }
            let eye = me.footprint(moves).eye(me.position);
            let keeps = |tile: Tile| {
                sight.keeps(moves.unit(me.heading), moves.offset(eye, tile), RADIUS)
                    && has_line_of_sight(self.map, eye, tile)
            };
            let seen = if followed {
                other.tiles(moves).any(keeps)
            } else {
                sees(self.map, me, sight, other)
            };
            if seen {
                let (position, velocity) = (point(other.position), point(other.velocity));
                let leftward = moves.unit(other.heading).dot(offset.side()) < 0.0;
                best = Some((
                    order,
                    Sighting {
                        id: other.id,
                        entry,
                        position,
                        velocity,
                        distance: offset.length(),
                        leftward,
                    },
                ));
            }
        };
        if let Some(other) = self
            .population
            .attentions
            .of(me.id.slot)
            .followed()
            .and_then(|id| self.population.agent(id).ok())
        {
            watch
                .entry_for(other.id, other.kind, [me.team, other.team])
                .into_iter()
                .for_each(|entry| consider(&other, entry, true));
        }
        let reach = (sight.reach() + RADIUS) as i32 + i32::from(me.size - 1);
        for &entry in &watch.watched {
            match entry.who {
                Who::Agent(id) => {
                    self.population.agent(id).iter().for_each(|other| consider(other, entry, false))
                }
                Who::Among(whom) => {
                    self.population
                        .for_each_among(me, reach, whom, |other| consider(other, entry, false));
                }
                Who::Kind(kind) => {
                    self.population.for_each_near(me.position, reach, kind, |other| {
                        consider(other, entry, false)
                    });
                }
            }
        }
        best.map(|(_, sighting)| sighting)
    }
}

/// Whether some tile of `other` is in an agent's view, with nothing opaque between.
pub(crate) fn sees(map: &TileMap, me: &Agent, sight: &VisionCone, other: &Agent) -> bool {
    let (moves, eye) = (map.moves(), me.footprint(map.moves()).eye(me.position));
    other.tiles(moves).any(|tile| {
        sight.covers(moves.unit(me.heading), moves.offset(eye, tile), RADIUS)
            && has_line_of_sight(map, eye, tile)
    })
}
