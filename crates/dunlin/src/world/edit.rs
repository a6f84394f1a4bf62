//! Changing and removing agents between steps.

use super::state::World;
use crate::check::{self, COORDINATE, NOT_NEGATIVE};
use crate::error::Result;
use crate::id::{AgentId, KindId};
use crate::status::Status;
use crate::table::{Label, Motion};
use crate::target::Target;

impl<const D: usize> World<D> {
    /// Removes an agent. Those that aimed at it have no target from then on, as after
    /// [`clear_goal`](Self::clear_goal).
    pub fn remove(&mut self, agent: AgentId) -> Result<()> {
        let place = self.registry.place(agent)?;
        self.workspace.census.population[self.table.labels[place].kind.index()] -= 1;
        if place < self.workspace.index.len() {
            self.table.labels[place] = Label::VACANT;
        } else {
            self.registry.set_place(self.table.labels[self.table.len() - 1].slot, place);
            self.table.swap_remove(place);
        }
        self.registry.remove(agent);
        self.planner.forget(agent.slot);
        self.attentions.forget(agent.slot);
        Ok(())
    }

    /// Puts an agent somewhere else, clear of walls and obstacles unless it is on a link. It keeps
    /// its velocity and heading.
    pub fn teleport(&mut self, agent: AgentId, position: impl Into<[f32; D]>) -> Result<()> {
        let place = self.registry.place(agent)?;
        let radius = self.kinds[self.table.labels[place].kind.index()].radius();
        let mut position = self.bounds.admit("position", position.into())?;
        match self.planner.passages.get_mut(&agent.slot) {
            Some(passage) => passage.position = position,
            None => position = self.clear_place(radius, position),
        }
        self.put(place, Motion { position, ..self.table.motion(place) });
        Ok(())
    }

    /// Gives the agent at `place` a motion with another position.
    pub(super) fn put(&mut self, mut place: usize, motion: Motion<f32, D>) {
        if !self.workspace.still_finds(&self.bounds, place, motion.position) {
            place = self.unsort(place);
        }
        self.table.set_motion(place, motion);
    }

    /// Sets an agent's velocity once, as for a knockback. Its behaviors go on from there.
    pub fn set_velocity(&mut self, agent: AgentId, velocity: impl Into<[f32; D]>) -> Result<()> {
        let place = self.registry.place(agent)?;
        let velocity = COORDINATE.vector("velocity", velocity)?;
        self.table.set_motion(place, Motion { velocity, ..self.table.motion(place) });
        Ok(())
    }

    /// Turns an agent to face along a vector of any length but zero.
    pub fn set_heading(&mut self, agent: AgentId, heading: impl Into<[f32; D]>) -> Result<()> {
        let place = self.registry.place(agent)?;
        let heading = check::direction("heading", heading)?;
        self.table.set_motion(place, Motion { heading, ..self.table.motion(place) });
        Ok(())
    }

    /// Sets what the agent's behaviors aim at when they name no target: a point, an agent, or the
    /// nearest of a kind. The goal that it already has changes nothing, so it may be set in every tick.
    pub fn set_goal(&mut self, agent: AgentId, goal: impl Into<Target<D>>) -> Result<()> {
        self.replace_goal(agent, Some(goal.into()))
    }

    /// Takes an agent's goal away. [`Arrive`](crate::Arrive) and [`Navigate`](crate::Navigate) then
    /// stop it, unless another behavior has an opinion. Other behaviors that aimed at the goal let it coast.
    pub fn clear_goal(&mut self, agent: AgentId) -> Result<()> {
        self.replace_goal(agent, None)
    }

    fn replace_goal(&mut self, agent: AgentId, goal: Option<Target<D>>) -> Result<()> {
        let place = self.registry.place(agent)?;
        self.check_target("goal", goal)?;
        if self.table.goal(place) != goal {
            self.table.labels[place].status = Status::Moving;
        }
        self.table.set_goal(place, goal);
        Ok(())
    }

    /// Sets the game's own number for an agent, such as an entity's. The engine ignores it.
    pub fn set_tag(&mut self, agent: AgentId, tag: u64) -> Result<()> {
        self.registry.place(agent)?;
        self.registry.records[agent.index()].tag = tag;
        Ok(())
    }

    /// Makes an agent one of another kind. It keeps its motion, goal, tag and own top speed, and
    /// forgets what its behaviors remembered. If both kinds keep watch, it still knows what it has noticed.
    pub fn set_kind(&mut self, agent: AgentId, kind: KindId) -> Result<()> {
        let place = self.registry.place(agent)?;
        let max_speed = self.kind(kind)?.max_speed();
        if self.table.labels[place].kind != kind {
            self.table.forget(place);
            self.table.labels[place].status = Status::Moving;
            self.planner.forget(agent.slot);
            self.forget_encounters(|other| other.id() == agent);
            self.workspace.unsettled = true;
        }
        if self.kinds[kind.index()].watch.is_none() {
            self.attentions.forget(agent.slot);
        }
        let place = self.unsort(place);
        let label = &mut self.table.labels[place];
        self.workspace.census.population[label.kind.index()] -= 1;
        self.workspace.census.population[kind.index()] += 1;
        label.kind = kind;
        if !self.registry.records[agent.index()].own_speed {
            label.max_speed = max_speed;
        }
        Ok(())
    }

    /// Gives one agent a top speed of its own, or with `None` its kind's again.
    pub fn set_max_speed(&mut self, agent: AgentId, max_speed: Option<f32>) -> Result<()> {
        let label = &mut self.table.labels[self.registry.place(agent)?];
        NOT_NEGATIVE.optional("max_speed", max_speed)?;
        label.max_speed = max_speed.unwrap_or(self.kinds[label.kind.index()].max_speed());
        self.registry.records[agent.index()].own_speed = max_speed.is_some();
        Ok(())
    }

    /// Moves an agent at exactly this velocity until it is driven at another or
    /// [released](Self::release), as for a player.
    ///
    /// Its behaviors and its limits of speed and force do not apply. Walls still stop it, and
    /// others react to it.
    pub fn drive(&mut self, agent: AgentId, velocity: impl Into<[f32; D]>) -> Result<()> {
        self.set_velocity(agent, velocity)?;
        let place = self.registry.place(agent)?;
        self.table.labels[place].driven = true;
        self.registry.records[agent.index()].drive = self.table.velocity(place);
        Ok(())
    }

    /// Hands a [driven](Self::drive) agent back to its behaviors.
    pub fn release(&mut self, agent: AgentId) -> Result<()> {
        self.table.labels[self.registry.place(agent)?].driven = false;
        Ok(())
    }

    /// Takes the agent at `place` out of the index, until the next step. Returns its new place.
    fn unsort(&mut self, place: usize) -> usize {
        if place >= self.workspace.index.len() {
            return place;
        }
        let label = std::mem::replace(&mut self.table.labels[place], Label::VACANT);
        let (old, stride) = (place, self.table.stride);
        let place = self.table.push(label, self.table.motion(old));
        self.table.set_goal(place, self.table.goal(old));
        self.table.memory.copy_within(old * stride..(old + 1) * stride, place * stride);
        self.registry.set_place(label.slot, place);
        place
    }
}
