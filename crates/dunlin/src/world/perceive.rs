//! Making noises, and asking what an agent sees and remembers.

use super::state::World;
use crate::body::Body;
use crate::check::COORDINATE;
use crate::error::Result;
use crate::id::AgentId;
use crate::math::{Extremes, Point};
use crate::query::Query;
use crate::sense::{Noise, Perception};

impl<const D: usize> World<D> {
    /// Makes a noise in the next step. Agents with a [`Watch`](crate::Watch) hear it within `range`,
    /// or less through walls. Unless they are alert or afraid, they start searching there.
    pub fn make_noise(&mut self, position: impl Into<[f32; D]>, range: f32) -> Result<()> {
        let origin = self.bounds.wrapped(COORDINATE.vector("position", position)?);
        Noise::queue(&mut self.noises, origin, range)
    }

    /// What an agent had noticed when it last decided how to move.
    pub fn perception(&self, agent: AgentId) -> Result<Perception<[f32; D]>> {
        self.registry.place(agent)?;
        Ok(Perception::of(self.attentions.of(agent.slot), |point| point))
    }

    /// Whether `other` is in an agent's view just now, with nothing between. It needs no watch: the
    /// view is that of its kind's range and angle, with a watch's `near` if it has one.
    pub fn can_see(&self, agent: AgentId, other: AgentId) -> Result<bool> {
        Ok(self.body(agent)?.can_see(&self.body(other)?, &self.obstacles))
    }

    /// All that an agent [can see](Self::can_see), of any kind, by [`AgentId::index`].
    pub fn seen_by(&self, agent: AgentId) -> Result<Vec<AgentId>> {
        self.find(Query::seen_by(agent))
    }

    /// Where an agent is, and a distance beyond which it sees nobody's center.
    pub(super) fn outlook(&self, agent: AgentId) -> Result<(Point<D>, f32)> {
        let me = self.body(agent)?;
        let largest = self.kinds.iter().map(|kind| kind.radius()).fold(0.0, f32::greater);
        Ok((me.motion.position, (me.physique.sight.reach() + largest) * 1.001))
    }

    fn body(&self, agent: AgentId) -> Result<Body<D>> {
        let place = self.registry.place(agent)?;
        let physique = self.programs[self.table.labels[place].kind.index()].physique;
        Ok(Body {
            motion: self.table.motion(place),
            ..Body::new(agent.slot, physique, self.table.position(place))
        })
    }
}
