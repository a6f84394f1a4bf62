//! A world's ground, areas and links, its routes, and the stage of a tick that plans them.

use super::compiled::Compiled;
use super::state::World;
use crate::check::{COORDINATE, NOT_NEGATIVE};
use crate::error::{Error, Result};
use crate::ground::Ground;
use crate::id::{AgentId, AreaId, KindId, LinkId};
use crate::limits::MAX_BUDGET;
use crate::math::{Flat, Point};
use crate::navigation::area::Area;
use crate::navigation::link::Link;
use crate::navigation::{Route, Traveler};
use crate::table::Motion;

impl World<3> {
    /// Makes every agent walk on `ground` from the next step on, or with `None` fly again.
    pub fn set_ground(&mut self, ground: Option<Ground>) -> Result<()> {
        if ground.is_some() && self.bounds.size().is_some() {
            return Err(Error::Invalid {
                setting: "ground",
                problem: "needs a world with open edges: it has edges of its own",
            });
        }
        self.obstacles.ground = ground;
        self.planner.level.note_everything();
        Ok(())
    }
}

impl<const D: usize> World<D> {
    /// What its agents walk on. Only a 3D world can have any.
    pub fn ground(&self) -> Option<&Ground> {
        self.obstacles.ground.as_ref()
    }

    /// Adds an area that routes prefer, shun or keep out of.
    pub fn add_area(&mut self, area: Area<D>) -> Result<AreaId> {
        self.planner.level.add_area(area, self.kinds.len())
    }

    /// Removes an area.
    pub fn remove_area(&mut self, id: AreaId) -> Result<()> {
        self.planner.level.remove_area(id)
    }

    /// Its areas, by [`AreaId::index`].
    pub fn areas(&self) -> impl Iterator<Item = (AreaId, &Area<D>)> {
        self.planner.level.areas()
    }

    /// Adds a jump, a ladder or a teleporter.
    pub fn add_link(&mut self, link: Link<D>) -> Result<LinkId> {
        self.planner.level.add_link(link, self.kinds.len())
    }

    /// Removes a link. Agents that are on it go on across.
    pub fn remove_link(&mut self, id: LinkId) -> Result<()> {
        self.planner.level.remove_link(id)
    }

    /// Its links, by [`LinkId::index`].
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link<D>)> {
        self.planner.level.links()
    }

    /// Puts an agent that is on a link at its far end, from where it goes on.
    pub fn finish_link(&mut self, agent: AgentId) -> Result<()> {
        self.registry.place(agent)?;
        let passage = self.planner.passages.remove(&agent.slot);
        self.teleport(
            agent,
            passage.ok_or(Error::Invalid { setting: "agent", problem: "is not on a link" })?.exit.0,
        )
    }

    /// The most nodes that searches take in one tick. The default is 16,000, about a millisecond.
    /// Agents wait longer for their routes with less. It is work and not time, so it repeats.
    pub fn set_planning_budget(&mut self, nodes: usize) -> Result<()> {
        if nodes < 2 {
            return Err(Error::Invalid {
                setting: "planning_budget",
                problem: "must be at least 2 nodes",
            });
        }
        self.planner.budget = nodes.min(MAX_BUDGET);
        Ok(())
    }

    /// The shortest route for a body of `radius`, which may be 0, at the usual costs. It is found at
    /// once, outside the budget, and changes nothing for the agents.
    pub fn find_route(
        &mut self,
        from: impl Into<[f32; D]>,
        to: impl Into<[f32; D]>,
        radius: f32,
    ) -> Result<Route<D>> {
        self.route_between([from.into(), to.into()], (NOT_NEGATIVE.number("radius", radius)?, None))
    }

    /// [`find_route`](Self::find_route) with a kind's radius and costs.
    pub fn find_route_for(
        &mut self,
        kind: KindId,
        from: impl Into<[f32; D]>,
        to: impl Into<[f32; D]>,
    ) -> Result<Route<D>> {
        self.route_between([from.into(), to.into()], (self.kind(kind)?.radius(), Some(kind)))
    }

    fn route_between(
        &mut self,
        [from, to]: [[f32; D]; 2],
        body: (f32, Option<KindId>),
    ) -> Result<Route<D>> {
        let ends = [COORDINATE.vector("from", from)?, COORDINATE.vector("to", to)?]
            .map(|end| self.bounds.wrapped(end));
        Ok((Compiled::get().find_route)(&mut self.planner, &self.obstacles, body, ends, true)
            .grounded(self.ground()))
    }

    /// The way that an agent that [navigates](crate::Navigate) had before it in the last step, from
    /// where it is now. Its length is the remaining distance. There is none while it is planning or
    /// on a link, or has no target. Ask before editing the world, as for [`explain`](Self::explain).
    pub fn route(&self, agent: AgentId) -> Result<Option<Route<D>>> {
        let place = self.registry.place(agent)?;
        let way = (place < self.workspace.index.len())
            .then(|| (Compiled::get().way)(self, place))
            .flatten();
        Ok(way.map(|(waypoints, ending)| {
            Route::new(self.table.position(place), waypoints, ending).grounded(self.ground())
        }))
    }

    /// Serves the requests of the last tick.
    pub(super) fn plan_routes(&mut self) {
        let Self { planner, obstacles, programs, registry, table, .. } = self;
        let radii =
            programs.iter().map(|program| program.navigates.then_some(program.physique.radius));
        planner.serve(obstacles, radii, |agent| {
            let place = registry.place(agent).ok()?;
            Some(Traveler { kind: table.labels[place].kind, position: table.position(place) })
        });
    }

    /// Moves the agents that are on links, in place of the move that they have just made.
    pub(super) fn carry_over_links(&mut self, dt: f32) {
        let mut passages = std::mem::take(&mut self.planner.passages);
        passages.retain(|&slot, passage| {
            let Ok(place) = self.registry.place(self.registry.id(slot)) else { return false };
            let (velocity, across) = passage.advance(self.table.labels[place].max_speed, dt);
            let heading =
                Flat::of(velocity).at_height::<D>(0.0).unit_or(self.table.motion(place).heading);
            let position = self
                .ground()
                .filter(|_| across)
                .map_or(passage.position, |ground| ground.snap(passage.exit));
            self.put(
                place,
                Motion { position, velocity: if across { Point::ZERO } else { velocity }, heading },
            );
            !across
        });
        self.planner.passages = passages;
    }
}
