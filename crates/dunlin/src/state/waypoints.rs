//! Giving an agent waypoints.

use std::collections::VecDeque;
use std::sync::Arc;

use super::State;
use crate::agents::duty::Duty;
use crate::agents::itinerary::Itinerary;
use crate::agents::status::Status;
use crate::agents::target::Target;
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::base::math::{Point, Vector};

impl<const D: usize> State<D> {
    pub fn set_waypoints(
        &mut self,
        agent: AgentId,
        points: VecDeque<Point<D>>,
        is_looped: bool,
    ) -> Result<()> {
        let dense = self.registry.dense(agent)?;
        if points.is_empty() {
            return self.set_goal(agent, None);
        }
        self.sparse.itineraries.insert(agent.slot, Arc::new(Itinerary::new(points, is_looped)));
        self.follow_itinerary(dense);
        Ok(())
    }

    pub fn add_waypoint(&mut self, agent: AgentId, point: Point<D>) -> Result<()> {
        let dense = self.registry.dense(agent)?;
        let is_on_its_way = self.table.headers[dense].status != Status::Arrived;
        match (self.sparse.itineraries.get_mut(&agent.slot), self.table.goal(dense)) {
            (Some(own), _) if is_on_its_way || own.is_looped || own.ahead.len() > 1 => {
                Arc::make_mut(own).push(point).map(|()| self.follow_itinerary(dense))
            }
            (_, Some(Target::Point(goal))) if is_on_its_way => {
                self.set_waypoints(agent, [Vector(goal), point].into(), false)
            }
            _ => self.set_waypoints(agent, [point].into(), false),
        }
    }

    /// Makes the first of its waypoints the goal of the agent at `dense`.
    pub fn follow_itinerary(&mut self, dense: usize) {
        let table = &mut self.table;
        let Some(Itinerary { ahead, .. }) =
            self.sparse.itineraries.get(&table.headers[dense].slot).map(|own| &**own)
        else {
            return;
        };
        let (goal, passes) = (Some(Target::Point(ahead[0].0)), ahead.len() > 1);
        let is_carried = self.navigation.carries(table.headers[dense].slot);
        if (table.goal(dense) != goal || table.duty(dense).passes != passes) && !is_carried {
            table.header_mut(dense).status = Status::Moving;
        }
        table.set_goal(dense, goal);
        let duty = table.duty(dense);
        table.set_duty(dense, Duty { passes, is_diverted: duty.is_diverted && passes, ..duty });
    }
}
