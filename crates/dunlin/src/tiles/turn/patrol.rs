//! Following waypoints, and going back to them after searching for a lost target.

use super::context::Turn;
use super::decision::BehaviorOutput;
use super::traffic::Traffic;
use crate::base::math::Point;
use crate::base::math::random::Rng;
use crate::steer::path::Path;
use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::behavior::{Behavior, Target};
use crate::tiles::agents::event::Event;
use crate::tiles::agents::population::{AgentRecord, BehaviorState};
use crate::tiles::agents::targeting::TargetLocation;
use crate::tiles::agents::waypoints::Waypoints;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::line::Line;
use crate::tiles::topology::ranked_moves::RankedMoves;
use crate::tiles::topology::square::tile_of;

impl Turn<'_> {
    pub(super) fn patrol(
        &mut self,
        agent: &Agent,
        path: &Path<2>,
        state: &mut BehaviorState,
    ) -> BehaviorOutput {
        let Some(Line { from: start, to }) = self.pass_waypoints(agent, path, state) else {
            return BehaviorOutput::Stay(agent.position);
        };
        state.rejoin = state
            .rejoin
            .filter(|&tile| tile != agent.position && !self.population.has_stationary_agent(tile));
        if let Some(tile) = state.rejoin {
            match self.path_follower(agent).moves(&mut state.route, agent.position, tile, None) {
                Some(moves) => return BehaviorOutput::toward(tile, moves),
                None => state.rejoin = None,
            }
        }
        match self.path_follower(agent).moves(&mut state.route, agent.position, to, Some(start)) {
            Some(moves) => BehaviorOutput::toward(to, moves),
            None => BehaviorOutput::Unreachable(RankedMoves::default()),
        }
    }

    /// Makes the next of an agent's own waypoints its goal, if it is on the present one. It passes beside
    /// one that another is on, so that a crowd does not queue for it. Returns the agent as it then is.
    pub(super) fn pass_own_waypoint(&mut self, agent: &Agent) -> Agent {
        let Some(AgentRecord { waypoints: Some(waypoints), .. }) =
            &self.population.records[agent.id.index()]
        else {
            return *agent;
        };
        let (goal, following) = (waypoints.goal(), waypoints.following());
        let is_in_range = |behavior: &Behavior| {
            let target = || self.population.target_of(self.map, agent, behavior);
            behavior.target.is_none()
                && target().is_some_and(|target| target.is_reached(self.map, agent.position))
        };
        let is_passed = match following {
            _ if agent.position == goal => true,
            // A large body may have no room to stand on it.
            Some(_)
                if self
                    .map
                    .moves()
                    .footprint(agent.position, agent.size)
                    .any(|own| own == goal) =>
            {
                true
            }
            Some(_) => self.population.others_under(agent, goal).any(|slot| {
                let other = self.population.records[slot as usize].as_ref();
                other.is_some_and(|other| {
                    TargetLocation::of(agent, &other.agent, None)
                        .is_touched(self.map, agent.position)
                })
            }),
            None => self.kind_of(agent).behaviors.iter().any(is_in_range),
        };
        let index = waypoints.next;
        let Some(record) = self.population.get_mut(agent.id).ok().filter(|_| is_passed) else {
            return *agent;
        };
        self.events.push(Event::Waypoint { agent: agent.id, index });
        record.waypoints =
            record.waypoints.take().zip(following).map(|(own, next)| Waypoints { next, ..own });
        record.agent.goal =
            Some(Target::Point(record.waypoints.as_ref().map_or(goal, Waypoints::goal)));
        record.agent
    }

    /// Goes on past the waypoints that the agent has reached. Returns the ends of its leg, unless
    /// it has finished.
    pub(super) fn pass_waypoints(
        &mut self,
        agent: &Agent,
        path: &Path<2>,
        state: &mut BehaviorState,
    ) -> Option<Line> {
        let tile = |index: usize| tile_of(path.points[index].0);
        let moves = self.map.moves();
        let offset = |point: Point<2>| moves.offset(agent.position, tile_of(point.0));
        let leg = state.leg.get_or_insert_with(|| path.first_leg(|point| offset(point).length()));
        if std::mem::take(&mut state.must_rejoin) && !state.finished {
            *leg = path.nearest_leg(*leg, 0.0, offset);
            let map = self.map_of(agent);
            let floor = moves
                .line(tile(leg.from.unwrap_or(leg.to)), tile(leg.to))
                .filter(|&tile| map.is_floor(tile));
            state.rejoin = floor.min_by_key(|&tile| moves.distance_squared(tile, agent.position));
        }
        let moves_waited =
            self.population.at(agent.position).map_or(0, |record| record.moves_waited);
        for _ in 0..path.points.len() {
            let next = path.next_leg(*leg, Rng::new(self.seed).fork(agent.id.slot.into()));
            let to = tile(leg.to);
            let taken = next.is_some()
                && moves_waited > 1
                && moves.steps(agent.position, to) <= i32::from(agent.size)
                && Traffic::new(self.population, None, agent).is_taken(to);
            if state.finished || (to != agent.position && !taken) {
                break;
            }
            state.rejoin = None;
            self.events.push(Event::Waypoint { agent: agent.id, index: leg.to });
            (*leg, state.finished) = (next.unwrap_or(*leg), next.is_none());
        }
        // One that was displaced from the end goes back to it.
        let done = state.finished && agent.position == tile(leg.to);
        (!done).then(|| Line { from: leg.from.map_or(agent.position, tile), to: tile(leg.to) })
    }
}
