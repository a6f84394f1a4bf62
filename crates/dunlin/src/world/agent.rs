//! Reading agents.

use super::state::World;
use crate::agents::duty::Duty;
use crate::agents::status::Status;
use crate::agents::table::{AgentHeader, Motion};
use crate::agents::target::Target;
use crate::base::error::Result;
use crate::base::id::{AgentId, KindId};
use crate::base::math::{Point, Vector};
use crate::body::{rotation, up_of};

/// A copy of one agent's state.
#[derive(Clone, Copy, Debug)]
pub struct Agent<const D: usize> {
    id: AgentId,
    header: AgentHeader,
    motion: Motion<f32, D>,
    /// Zero stands for level.
    up: Point<D>,
    radius: f32,
    mass: f32,
    max_force: f32,
    goal: Option<Target<D>>,
    tag: u64,
    is_urgent: bool,
    duty: Duty<D>,
}

impl<const D: usize> Agent<D> {
    /// Its handle.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// The kind whose settings it has.
    pub fn kind(&self) -> KindId {
        self.header.kind
    }

    /// Where its center is.
    pub fn position(&self) -> [f32; D] {
        self.motion.position.0
    }

    /// Lengths a second.
    pub fn velocity(&self) -> [f32; D] {
        self.motion.velocity.0
    }

    /// The unit vector that it faces along. It follows the velocity, and stays when the agent stops.
    pub fn heading(&self) -> [f32; D] {
        self.motion.heading.0
    }

    /// Its kind's radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its kind's mass.
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// Its own top speed if it has one, or else its kind's.
    pub fn max_speed(&self) -> f32 {
        self.header.max_speed
    }

    /// Its kind's greatest force.
    pub fn max_force(&self) -> f32 {
        self.max_force
    }

    /// What its behaviors aim at when they name no target.
    pub fn goal(&self) -> Option<Target<D>> {
        self.goal
    }

    /// The game's own number for it, such as an entity's.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// How it is getting on.
    pub fn status(&self) -> Status {
        self.header.status
    }

    /// Whether the game moves it, instead of its behaviors.
    pub fn is_driven(&self) -> bool {
        self.header.driven
    }

    /// Its [team](World::set_team), or 0.
    pub fn team(&self) -> u8 {
        self.duty.team
    }

    /// Whether it [holds](World::set_hold) its position.
    pub fn holds(&self) -> bool {
        self.duty.holds
    }

    /// The least and the greatest distance from which it attacks, if it has a [range](World::set_range) of its own.
    pub fn range(&self) -> Option<[f32; 2]> {
        self.duty.range
    }

    /// The unit vector that it is to [face](World::set_facing) along once it has arrived.
    pub fn facing(&self) -> Option<[f32; D]> {
        self.duty.facing.map(|way| way.0)
    }

    /// Whether its requests for routes [go first](World::set_urgent).
    pub fn is_urgent(&self) -> bool {
        self.is_urgent
    }
}

impl Agent<3> {
    /// The unit vector through its top, at right angles to its heading. The world's up is y.
    pub fn up(&self) -> [f32; 3] {
        up_of(self.up, self.motion.heading).0
    }

    /// The quaternion (x, y, z, w) that turns +x to its heading and +y to its up vector.
    pub fn rotation(&self) -> [f32; 4] {
        rotation(self.motion.heading, Vector(self.up()))
    }
}

impl<const D: usize> World<D> {
    /// One agent's state.
    pub fn agent(&self, id: AgentId) -> Result<Agent<D>> {
        Ok(self.agent_at(self.state.registry.dense(id)?))
    }

    /// Whether the agent is in this world.
    pub fn contains(&self, id: AgentId) -> bool {
        self.state.registry.dense(id).is_ok()
    }

    /// All agents, by [`AgentId::index`]. That is the order of spawning until one is removed.
    pub fn agents(&self) -> impl Iterator<Item = Agent<D>> {
        self.state.registry.indices().map(|dense| self.agent_at(dense))
    }

    /// Those of [`agents`](Self::agents) that are of one kind.
    pub fn agents_of(&self, kind: KindId) -> impl Iterator<Item = Agent<D>> {
        self.agents().filter(move |agent| agent.kind() == kind)
    }

    /// All agents in the order in which they are stored, which changes with every step. It is the
    /// quickest way to copy them out.
    pub fn agents_unordered(&self) -> impl Iterator<Item = Agent<D>> {
        let (table, headers) = (&self.state.table, &self.state.table.headers[..]);
        // Cut to one length, the columns need no check of bounds for each agent.
        let columns = [&table.position, &table.velocity, &table.heading]
            .map(|axes| axes.each_ref().map(|column| &column[..headers.len()]));
        (0..headers.len()).filter_map(
            #[inline(always)]
            move |dense| {
                let read =
                    |nth: usize| Vector(std::array::from_fn(|axis| columns[nth][axis][dense]));
                let motion = Motion { position: read(0), velocity: read(1), heading: read(2) };
                (!headers[dense].is_vacant()).then(
                    #[inline(always)]
                    || self.describe(dense, headers[dense], motion),
                )
            },
        )
    }

    #[inline]
    fn agent_at(&self, dense: usize) -> Agent<D> {
        self.describe(dense, self.state.table.headers[dense], self.state.table.motion(dense))
    }

    /// Only the handle's lookup can panic, so the compiler drops each other that the caller does not use.
    #[inline(always)]
    fn describe(&self, dense: usize, header: AgentHeader, motion: Motion<f32, D>) -> Agent<D> {
        let params = self.state.programs.get(header.kind.index()).map(|program| &program.params);
        let up = self
            .state
            .table
            .memory
            .first_of(dense)
            .filter(|_| params.is_some_and(|own| own.rolls::<D>()));
        let record = self.state.registry.records.get(header.slot as usize);
        Agent {
            id: self.state.registry.id(header.slot),
            header,
            motion,
            up: up.map_or(Point::ZERO, |up| Vector(*up)),
            radius: params.map_or(0.0, |own| own.radius),
            mass: params.map_or(0.0, |own| own.mass),
            max_force: params.map_or(0.0, |own| own.max_force),
            goal: self.state.table.goal(dense),
            duty: self.state.table.duty(dense),
            tag: record.map_or(0, |record| record.tag),
            is_urgent: record.is_some_and(|record| record.is_urgent),
        }
    }
}
