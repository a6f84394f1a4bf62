//! Noises and calls reach those who listen.

use super::context::Turn;
use crate::base::id::KindId;
use crate::base::math::{Point, Vector};
use crate::sense::{Acoustics, Listener, Noise, Watch};
use crate::tiles::agents::event::Event;
use crate::tiles::topology::grid::Grid;
use crate::tiles::topology::square::tile_of;
use crate::tiles::topology::visibility::walls_between;

impl Turn<'_> {
    /// Lets everybody hear the noises that are queued.
    pub(super) fn deliver_noises(&mut self) {
        let (mut attentions, mut hearers) =
            (std::mem::take(&mut self.population.attentions), Vec::new());
        for noise in std::mem::take(&mut self.population.noises) {
            let kinds = (0..self.kinds.len() as u16).map(KindId);
            noise.spread(self, kinds, &mut attentions, |agent| hearers.push(agent));
            let (position, caller) = (tile_of(noise.place().0), noise.caller());
            self.events.extend(hearers.drain(..).map(|agent| Event::Heard {
                agent,
                position,
                caller,
            }));
        }
        self.population.attentions = attentions;
    }
}

impl Acoustics<2> for Turn<'_> {
    fn watch(&self, kind: KindId) -> Option<&Watch> {
        self.kinds[kind.index()].watch.as_ref()
    }

    fn listeners(&self, noise: &Noise<2>, kind: KindId, range: f32, found: &mut Vec<Listener<2>>) {
        let (origin, place) = (tile_of(noise.origin.0), tile_of(noise.place().0));
        let caller = noise.caller().and_then(|caller| self.population.agent(caller).ok());
        self.population.for_each_near(origin, range as i32, kind, |agent| {
            if caller.is_some_and(|caller| agent.is_enemy_of(caller.team)) {
                return;
            }
            found.push(Listener {
                id: agent.id,
                offset: self.map.moves().offset(origin, agent.position),
                to_place: self.map.moves().offset(agent.position, place).length(),
                max_speed: agent.speed(self.kinds),
            });
        });
        found.sort_unstable_by_key(|listener| listener.id);
    }

    fn walls(&self, origin: Point<2>, offset: Point<2>) -> u32 {
        let (moves, origin) = (self.map.moves(), tile_of(origin.0));
        walls_between(&*self.map, origin, moves.tile_at((Vector(moves.center(origin)) + offset).0))
    }
}
