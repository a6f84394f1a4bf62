//! The edits of agents that touch more than their own row.

use super::State;
use crate::agents::duty::Duty;
use crate::agents::status::Status;
use crate::agents::table::{AgentHeader, Motion};
use crate::agents::target::Target;
use crate::agents::whom::Pass;
use crate::base::error::Result;
use crate::base::id::{AgentId, KindId};
use crate::base::math::Point;

impl<const D: usize> State<D> {
    pub fn remove(&mut self, agent: AgentId) -> Result<()> {
        let dense = self.registry.dense(agent)?;
        self.frame.kind_members.population[self.table.headers[dense].kind.index()] -= 1;
        if self.is_sorted(dense) {
            self.vacate(dense);
        } else {
            self.registry.set_dense(self.table.headers[self.table.len() - 1].slot, dense);
            self.table.swap_remove(dense);
        }
        self.registry.remove(agent);
        self.navigation.forget(agent.slot);
        self.navigation.falls.remove(&agent.slot);
        self.sparse.forget(agent.slot);
        self.attentions.forget(agent.slot);
        Ok(())
    }

    pub fn teleport(&mut self, agent: AgentId, position: [f32; D]) -> Result<()> {
        let dense = self.registry.dense(agent)?;
        let mut position = self.bounds().admit("position", position)?;
        match self.navigation.traversals.get_mut(&agent.slot) {
            Some(traversal) => traversal.position = position,
            None => {
                self.navigation.falls.remove(&agent.slot);
                position = self.clear_position(self.table.pass(dense), position);
            }
        }
        self.put(dense, Motion { position, ..self.table.motion(dense) });
        Ok(())
    }

    /// Gives the agent at `dense` a motion with another position.
    pub fn put(&mut self, mut dense: usize, motion: Motion<f32, D>) {
        if !self.frame.still_finds(self.level.bounds(), dense, motion.position) {
            dense = self.unsort(dense);
        }
        self.table.set_motion(dense, motion);
    }

    pub fn set_goal(&mut self, agent: AgentId, goal: Option<Target<D>>) -> Result<()> {
        let dense = self.registry.dense(agent)?;
        self.check_target("goal", goal)?;
        if self.table.goal(dense) != goal {
            self.table.header_mut(dense).status = Status::Moving;
            self.sparse.itineraries.remove(&agent.slot);
            self.table.set_duty(
                dense,
                Duty { passes: false, is_diverted: false, ..self.table.duty(dense) },
            );
        }
        self.table.set_goal(dense, goal);
        Ok(())
    }

    pub fn set_kind(&mut self, agent: AgentId, kind: KindId) -> Result<()> {
        let dense = self.registry.dense(agent)?;
        self.check_road(self.kind(kind)?)?;
        let (max_speed, flew) =
            (self.kind(kind)?.max_speed(), self.params_at(dense).abilities.flies);
        if self.table.headers[dense].kind != kind {
            self.table.forget(dense);
            self.table.header_mut(dense).status = Status::Moving;
            self.navigation.forget(agent.slot);
            self.journal.pending_hits.retain(|hit| hit.agent != agent);
            self.unsettled = true;
        }
        if self.kinds[kind.index()].watch.is_none() {
            self.attentions.forget(agent.slot);
        }
        let dense = self.unsort(dense);
        let header = self.table.header_mut(dense);
        self.frame.kind_members.population[header.kind.index()] -= 1;
        self.frame.kind_members.population[kind.index()] += 1;
        header.kind = kind;
        if !self.registry.records[agent.index()].own_speed {
            header.max_speed = max_speed;
        }
        self.come_down(dense, flew);
        Ok(())
    }

    /// Takes the agent at `dense` out of the index, until the next step. Returns its new dense index.
    fn unsort(&mut self, dense: usize) -> usize {
        if !self.is_sorted(dense) {
            return dense;
        }
        let last = self.table.len();
        self.table.resize(last + 1);
        self.table.copy_row(dense, last);
        self.vacate(dense);
        self.registry.set_dense(self.table.headers[last].slot, last);
        last
    }

    /// Empties a row that is in the index.
    fn vacate(&mut self, dense: usize) {
        *self.table.header_mut(dense) = AgentHeader::VACANT;
        if self.table.activity.is_used() {
            let before = &self.frame.before;
            self.alarms.departures.push((before.headers[dense].kind, before.position(dense)));
        }
    }

    /// Where a body that is put at `point` ends up, clear of walls and obstacles.
    pub fn clear_position(&mut self, pass: Pass, point: Point<D>) -> Point<D> {
        let (obstacles, nearby) = (&self.level.obstacles, &mut self.nearby);
        let hull = self.programs[pass.kind.index()].params.hull(obstacles).with_pass(pass);
        if obstacles.triangles_round(&hull).is_some() {
            return obstacles.place_in_air(nearby, point, &hull);
        }
        let settle = |point: Point<D>| match hull.underfoot {
            Some(underfoot) => underfoot.snap(point, f64::INFINITY).unwrap_or(point),
            None => obstacles.bounds().nearest_inside(hull.radius, point),
        };
        let mut point = settle(point);
        if hull.underfoot.is_some_and(|underfoot| underfoot.extra_radius() > 0.0) {
            point = settle(nearby.keep_off_edges(&hull, point, Point::ZERO, Point::ZERO).0);
        }
        if obstacles.is_empty() {
            point
        } else {
            settle(obstacles.depenetrate(nearby, point, &hull))
        }
    }
}
