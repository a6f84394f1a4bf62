//! Waypoints and patrols of single agents.

use std::collections::VecDeque;

use super::state::World;
use crate::base::check::{self, COORDINATE};
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::base::limits::MAX_POINTS;

impl<const D: usize> World<D> {
    /// Makes each of `points` an agent's goal in turn, and if it is `looped` the first again after the last. With none it has no
    /// goal. Any other goal drops them.
    ///
    /// With [`Navigate`](crate::Navigate) or [`Arrive`](crate::Arrive) it slows and arrives only at the last. It passes the others
    /// as near as it can turn at speed, and a crowd as near as its size allows. Each is an [`Event::Waypoint`](crate::Event). Where
    /// it has no way to one, or is stuck, it goes as near as it can and then on.
    pub fn set_waypoints(
        &mut self,
        agent: AgentId,
        points: impl IntoIterator<Item = impl Into<[f32; D]>>,
        looped: bool,
    ) -> Result<()> {
        let points = points
            .into_iter()
            .take(MAX_POINTS + 1)
            .map(|point| COORDINATE.vector("waypoints", point));
        let points = points.collect::<Result<VecDeque<_>>>()?;
        check::count("waypoints", points.len(), MAX_POINTS)?;
        self.state.set_waypoints(agent, points, looped)
    }

    /// Queues a point after an agent's waypoints, or after the point that it is on its way to, as a shift-click does. If it has
    /// neither, this is its goal at once.
    pub fn add_waypoint(&mut self, agent: AgentId, point: impl Into<[f32; D]>) -> Result<()> {
        self.state.add_waypoint(agent, COORDINATE.vector("waypoints", point)?)
    }

    /// The waypoints that an agent has before it, its present goal first. Those of a patrol go once round.
    pub fn waypoints(&self, agent: AgentId) -> Result<Vec<[f32; D]>> {
        self.state.registry.dense(agent)?;
        let own = self.state.sparse.itineraries.get(&agent.slot);
        Ok(own.into_iter().flat_map(|own| &own.ahead).map(|point| point.0).collect())
    }
}
