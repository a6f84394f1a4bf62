//! A world's routes.

use super::compiled::Compiled;
use super::state::World;
use crate::base::check::{COORDINATE, NOT_NEGATIVE};
use crate::base::error::{Error, Result};
use crate::base::id::{AgentId, KindId};
use crate::base::limits::MAX_BUDGET;
use crate::level::ground::Abilities;
use crate::nav::{Navmesh, Route, RouteQuery, Traveler};

impl<const D: usize> World<D> {
    /// The nodes that searches take in one tick, on average. The default is 16,000, which is about 80 routes
    /// across a large level. Agents wait longer with less. It is work and not time, so it repeats.
    pub fn set_planning_budget(&mut self, nodes: usize) -> Result<()> {
        if nodes < 2 {
            return Err(Error::Invalid {
                setting: "planning_budget",
                problem: "must be at least 2 nodes",
            });
        }
        self.state.navigation.planner.budget = nodes.min(MAX_BUDGET);
        Ok(())
    }

    /// Has an agent's requests for routes served before all others, as for a unit that the player has just
    /// given an order, or with `false` in their turn again. It holds from its next request on.
    pub fn set_urgent(&mut self, agent: AgentId, urgent: bool) -> Result<()> {
        self.state.registry.dense(agent)?;
        self.state.registry.records[agent.index()].is_urgent = urgent;
        Ok(())
    }

    /// How many requests for routes wait for the next step. Most come from agents that are under way.
    pub fn waiting_routes(&self) -> usize {
        self.state.navigation.waiting()
    }

    /// The shortest route for a body of `radius`, which may be 0, at the usual costs. It is found at
    /// once, outside the budget, through the air in a 3D world without ground, and changes nothing for the agents.
    pub fn find_route(
        &mut self,
        from: impl Into<[f32; D]>,
        to: impl Into<[f32; D]>,
        radius: f32,
    ) -> Result<Route<D>> {
        let radius = NOT_NEGATIVE.number("radius", radius)?;
        self.route_between(
            from.into(),
            to.into(),
            Traveler { radius, kind: None, team: 0, swing: 0.0, abilities: Abilities::default() },
        )
    }

    /// [`find_route`](Self::find_route) with a kind's radius and costs. It also prepares the level for
    /// that kind's agents, so that their first step does not have to.
    pub fn find_route_for(
        &mut self,
        kind: KindId,
        from: impl Into<[f32; D]>,
        to: impl Into<[f32; D]>,
    ) -> Result<Route<D>> {
        self.route_between(from.into(), to.into(), self.state.traveler(kind)?)
    }

    /// Where a body of this kind may be, to ask about places. It changes nothing for the agents, and costs next to nothing
    /// unless the level has changed. A 3D world needs ground for it.
    pub fn navmesh(&mut self, kind: KindId) -> Result<Navmesh<D>> {
        if D == 3 && self.ground().is_none() {
            return Err(Error::Invalid {
                setting: "ground",
                problem: "is needed for a navmesh in 3D",
            });
        }
        let traveler = self.state.traveler(kind)?;
        if traveler.abilities.flies {
            return Err(Error::Invalid { setting: "kind", problem: "flies, so it has no navmesh" });
        }
        Ok((Compiled::get().navmesh)(&mut self.state, &self.runtime, traveler))
    }

    fn route_between(
        &mut self,
        from: [f32; D],
        to: [f32; D],
        traveler: Traveler,
    ) -> Result<Route<D>> {
        let ends = [COORDINATE.vector("from", from)?, COORDINATE.vector("to", to)?];
        let [from, to] = ends.map(|end| self.state.bounds().wrapped(end));
        Ok((Compiled::get().find_route)(
            &mut self.state,
            &self.runtime,
            RouteQuery { from, to, traveler },
        ))
    }

    /// The way that an agent that [navigates](crate::Navigate) had before it in the last step, from
    /// where it is now. Its length is the remaining distance. There is none while it is planning or
    /// on a link, or has no target. Reading it runs no behavior.
    pub fn route(&self, agent: AgentId) -> Result<Option<Route<D>>> {
        Ok((Compiled::get().route_at)(&self.state, self.state.registry.dense(agent)?))
    }
}
