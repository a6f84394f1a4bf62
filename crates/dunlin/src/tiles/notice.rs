//! Sight, hearing and awareness on tiles.

use super::agent::Agent;
use super::choice::unit;
use super::event::Event;
use super::turn::speed;
use super::world::TileWorld;
use crate::debug::{DebugRole, Explanation, Figure};
use crate::error::Result;
use crate::id::{AgentId, KindId};
use crate::math::{Point, Vector};
use crate::route::grid::{
    DIRECTIONS, Grid, Moves, Tile, Walk, apart, direction_of, minus, point, tile_of,
};
use crate::sense::tile_sight::{field_of_view, is_clear, walls_between};
use crate::sense::{
    Call, Glance, Listener, News, Noise, Perception, Sight, Sighting, Watch, Watched, Who, rank,
    shape,
};

/// An agent fills its tile.
const RADIUS: f32 = 0.5;

fn distance(from: Tile, to: Tile) -> f32 {
    point(minus(to, from)).length()
}

impl TileWorld {
    /// Makes a noise in the next turn. Agents with a [`Watch`] hear it within `range`, or less
    /// through walls. Unless they are alert or afraid, they start searching there.
    pub fn make_noise(&mut self, position: impl Into<Tile>, range: f32) -> Result<()> {
        let position = position.into();
        self.preview = None;
        Noise::queue(
            &mut self.population.noises,
            point(self.map.admit("position", position)?),
            range,
        )
    }

    /// What an agent had noticed when it last decided how to move.
    pub fn perception(&self, agent: AgentId) -> Result<Perception<Tile>> {
        self.population.get(agent)?;
        Ok(Perception::of(self.population.attentions.of(agent.slot), tile_of))
    }

    /// Whether `other` is in an agent's view just now, with nothing between. It needs no watch: the
    /// view is that of its kind's range and angle, with a watch's `near` if it has one.
    pub fn can_see(&self, agent: AgentId, other: AgentId) -> Result<bool> {
        let (me, other) = (self.agent(agent)?, self.agent(other)?);
        Ok(me.id != other.id && self.sees(&me, &self.sight_of(&me), other.position))
    }

    /// All that an agent [can see](Self::can_see), of any kind, by [`AgentId::index`].
    pub fn seen_by(&self, agent: AgentId) -> Result<Vec<AgentId>> {
        let others = self.visible_tiles(agent)?.into_iter().filter_map(|tile| self.agent_at(tile));
        let mut seen: Vec<_> =
            others.map(|other| other.id).filter(|&other| other != agent).collect();
        seen.sort_unstable();
        Ok(seen)
    }

    /// The part of an agent's [`field_of_view`] that lies in its cone or its near sense.
    pub fn visible_tiles(&self, agent: AgentId) -> Result<Vec<Tile>> {
        let me = self.agent(agent)?;
        let sight = self.sight_of(&me);
        let mut tiles = field_of_view(&self.map, me.position, sight.reach())?;
        tiles.retain(|&tile| {
            sight.covers(unit(me.heading), point(minus(tile, me.position)), RADIUS)
        });
        Ok(tiles)
    }

    /// Shapes that show what an agent with a watch sees and remembers. Tile (x, y) is the square
    /// from (x, y) to (x + 1, y + 1). Moves have no forces, so it lists no contributions.
    pub fn explain(&self, agent: AgentId) -> Result<Explanation<2>> {
        let (me, attention) = (self.agent(agent)?, self.population.attentions.of(agent.slot));
        if self.kinds[me.kind.index()].watch.is_none() {
            return Ok(Explanation::default());
        }
        let floor = self.visible_tiles(agent)?.into_iter().filter(|&tile| self.map.is_floor(tile));
        let square = |tile: Tile| Figure::Box(point(tile).0, (point(tile) + Vector([1.0; 2])).0);
        let view = floor.map(|tile| shape(DebugRole::View(attention.awareness), square(tile)));
        let here = point(me.position);
        let memory =
            attention.shapes(here + Vector([RADIUS; 2]), attention.position - here, RADIUS);
        Ok(Explanation { contributions: Vec::new(), shapes: view.chain(memory).collect() })
    }

    /// Where an agent is, and a distance beyond which it sees nobody.
    pub(super) fn outlook(&self, agent: AgentId) -> Result<(Point<2>, f32)> {
        let me = self.agent(agent)?;
        Ok((point(me.position), (self.sight_of(&me).reach() + RADIUS) * 1.001))
    }

    fn sight_of(&self, agent: &Agent) -> Sight {
        self.kinds[agent.kind.index()].sight()
    }

    fn sees(&self, me: &Agent, sight: &Sight, tile: Tile) -> bool {
        sight.covers(unit(me.heading), point(minus(tile, me.position)), RADIUS)
            && is_clear(&self.map, me.position, tile)
    }

    /// Lets the watchers in `slots` look, `dt` turns after they last did, and then everybody listen.
    pub(super) fn notice(&mut self, slots: impl Iterator<Item = u32>, dt: f32) {
        let sights: Vec<_> =
            self.kinds.iter().map(|kind| kind.watch.as_ref().map(|_| kind.sight())).collect();
        for slot in slots.take(if sights.iter().any(Option::is_some) { usize::MAX } else { 0 }) {
            let Some(me) =
                self.population.members[slot as usize].as_ref().map(|member| member.agent)
            else {
                continue;
            };
            if let Some(sight) = &sights[me.kind.index()] {
                self.look(&me, sight, dt);
            }
        }
        for noise in std::mem::take(&mut self.population.noises) {
            (0..self.kinds.len()).for_each(|kind| self.spread(&noise, KindId(kind as u16)));
        }
    }

    fn look(&mut self, me: &Agent, sight: &Sight, dt: f32) {
        let Some(watch) = &self.kinds[me.kind.index()].watch else { return };
        let sighting = self.most_pressing(me, sight, watch);
        let mut attention = *self.population.attentions.of(me.id.slot);
        if sighting.is_none() && attention.is_blank() {
            return;
        }
        let glance = Glance {
            sighting,
            dt,
            grace: 0.0,
            range: sight.range,
            to_last_known: (attention.position - point(me.position)).length(),
            vanished: attention.target.is_some_and(|target| self.population.get(target).is_err()),
        };
        let (agent, mut noticed) = (me.id, false);
        attention.update(watch, &glance, |news| {
            noticed |= matches!(news, News::Noticed(_));
            self.events.push(match news {
                News::Noticed(target) => Event::Noticed { agent, target },
                News::Lost(target) => Event::Lost { agent, target },
                News::GaveUp => Event::GaveUp { agent },
            });
        });
        *self.population.attentions.edit(agent.slot) = attention;
        let call = Call { caller: agent, kind: me.kind, news: attention };
        self.population
            .noises
            .extend(Noise::call(watch, point(me.position), call).filter(|_| noticed));
        if let Ok(member) = self.population.get_mut(agent) {
            member.memories.iter_mut().for_each(|memory| memory.strayed |= attention.gave_up);
        }
    }

    fn most_pressing(&self, me: &Agent, sight: &Sight, watch: &Watch) -> Option<Sighting<2>> {
        let mut best: Option<((f32, AgentId), Sighting<2>)> = None;
        let mut consider = |other: &Agent, entry: Watched, followed: bool| {
            let line = point(minus(other.position, me.position));
            let order = (rank(line.length(), entry.weight, followed), other.id);
            if other.id == me.id || best.is_some_and(|(best, _)| best <= order) {
                return;
            }
            let seen = match followed {
                true => {
                    sight.keeps(unit(me.heading), line, RADIUS)
                        && is_clear(&self.map, me.position, other.position)
                }
                false => self.sees(me, sight, other.position),
            };
            if seen {
                let (position, velocity) = (point(other.position), point(other.velocity));
                let leftward = unit(other.heading).dot(line.side()) < 0.0;
                best = Some((
                    order,
                    Sighting {
                        id: other.id,
                        entry,
                        position,
                        velocity,
                        distance: line.length(),
                        leftward,
                    },
                ));
            }
        };
        if let Some(other) =
            self.population.attentions.of(me.id.slot).followed().and_then(|id| self.agent(id).ok())
        {
            watch
                .entry_for(other.id, other.kind)
                .into_iter()
                .for_each(|entry| consider(&other, entry, true));
        }
        for &entry in &watch.watched {
            match entry.who {
                Who::Agent(id) => {
                    self.agent(id).iter().for_each(|other| consider(other, entry, false))
                }
                Who::Kind(kind) => {
                    let reach = (sight.reach() + RADIUS) as i32;
                    self.population
                        .around(me.position, reach, kind, |other| consider(other, entry, false));
                }
            }
        }
        best.map(|(_, sighting)| sighting)
    }

    /// Lets the agents of `kind` hear a noise.
    fn spread(&mut self, noise: &Noise<2>, kind: KindId) {
        let Self { kinds, map, population, events, .. } = self;
        let Some(watch) = &kinds[kind.index()].watch else { return };
        let heeds = |call: Call<2>| {
            kinds[call.kind.index()]
                .watch
                .as_ref()
                .is_some_and(|caller| caller.is_ally(call.kind, kind))
        };
        let (origin, position, mut hearers) =
            (tile_of(noise.origin.0), tile_of(noise.place().0), Vec::new());
        if noise.call.is_none_or(heeds) {
            population.around(origin, (noise.range * watch.hearing) as i32, kind, |agent| {
                hearers.push(*agent)
            });
        }
        hearers.sort_unstable_by_key(|agent| agent.id);
        for agent in hearers {
            let me = Listener {
                id: agent.id,
                watch,
                distance: distance(origin, agent.position),
                to_place: distance(agent.position, position),
                max_speed: speed(kinds, &agent),
            };
            let walls = || walls_between(map, origin, agent.position);
            if population.attentions.edit(agent.id.slot).hear(noise, &me, walls) {
                events.push(Event::Heard {
                    agent: agent.id,
                    position,
                    caller: noise.call.map(|call| call.caller),
                });
            }
        }
    }

    /// After the moves: reports a watcher's catch, and turns one that stands where it lost its target.
    pub(super) fn follow_up(&mut self, me: &Agent, had_a_move: bool) {
        let (kind, attention) =
            (&self.kinds[me.kind.index()], *self.population.attentions.of(me.id.slot));
        if attention.is_blank() {
            return;
        }
        let prey = attention.target.and_then(|target| self.agent(target).ok());
        let touches =
            kind.hunts() && prey.is_some_and(|prey| self.map.can_step(me.position, prey.position));
        let caught = self.population.attentions.edit(me.id.slot).touch(touches);
        self.events.extend(caught.map(|target| Event::Caught { agent: me.id, target }));

        let there = apart(me.position, tile_of(attention.position.0)) <= 1;
        if let Ok(member) = self.population.get_mut(me.id)
            && had_a_move
            && there
            && member.stood > 0
            && me.drive.is_none()
            && attention.is_searching_for_prey()
        {
            // A quarter turn, unless its cone is so narrow that it would miss something.
            let eighths =
                if kind.view_angle() < 90.0 && self.map.moves() != Moves::Four { 1 } else { 2 };
            let facing = direction_of(me.heading).unwrap_or(0);
            member.agent.heading =
                DIRECTIONS[(facing + if attention.leftward { 8 - eighths } else { eighths }) % 8];
        }
    }
}
