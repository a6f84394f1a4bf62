//! What a tool shows of a tile world: routes, fields, and the cost of a turn.

use std::collections::BTreeMap;
use std::time::Duration;

use super::state::TileWorld;
use crate::agents::debug::DebugShape;
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::base::math::Vector;
use crate::base::stopwatch::{Stage, Stopwatch};
use crate::tiles::agents::access::Access;
use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::behavior::{Rule, Style};
use crate::tiles::search::distance_map::DistanceMap;
use crate::tiles::search::route::{Route, find_route};
use crate::tiles::topology::grid::Grid;
use crate::tiles::topology::square::Tile;

/// In tiles.
const ARROW: f32 = 0.45;

impl TileWorld {
    /// As [`World::set_clock`](crate::World::set_clock).
    pub fn set_clock(&mut self, clock: Option<fn() -> Duration>) {
        self.stopwatch = Stopwatch::on(clock);
    }

    /// As [`World::stage_times`](crate::World::stage_times), for the last turn.
    pub fn stage_times(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.stopwatch.costs(&[Stage::Watch, Stage::Decide, Stage::Move, Stage::Events])
    }

    /// The way from an agent to what it chases, or else to its next waypoint. Other agents may turn it
    /// aside, and a chase that seeks no path may lead through walls, which cost as plain floor does.
    pub fn route(&self, agent: AgentId) -> Result<Option<Route>> {
        let record = self.population.get(agent)?;
        let (from, kind) = (record.agent.position, &self.kinds[record.agent.kind.index()]);
        let behaviors = kind.behaviors.iter().zip(&record.behavior_states);
        let mut acting =
            behaviors.filter(|(behavior, _)| self.population.is_active(&record.agent, behavior));
        let ahead = acting.find_map(|(_, state)| state.route.ahead.first());
        let to = match (self.chase_of(&record.agent), ahead) {
            (Some((Style::Path, to)), _) | (None, Some(&to)) => to,
            (Some((_, to)), _) => {
                let path = self.map.moves().line(from, to).collect();
                return Ok(Some(Route::new(self.map.moves(), path, |_, tile| {
                    self.map.cost(tile).max(1).into()
                })));
            }
            (None, None) => return Ok(None),
        };
        match self.access_of(&record.agent) {
            access if access.is_plain() => find_route(&self.map, from, to),
            access => find_route(&access.view(&self.map, &self.gates), from, to),
        }
    }

    /// An arrow from the middle of each of `tiles` toward the place that most agents chase by a path.
    /// It searches the whole map.
    pub fn flow_shapes(
        &self,
        tiles: impl IntoIterator<Item = impl Into<Tile>>,
    ) -> Result<Vec<DebugShape<2>>> {
        let mut chasers = BTreeMap::new();
        for agent in self.agents() {
            if let Some((Style::Path, tile)) = self.chase_of(&agent) {
                *chasers.entry(tile).or_insert(0) += 1;
            }
        }
        let goal = chasers.into_iter().max_by_key(|&(_, count)| count);
        let Some((goal, _)) = goal else { return Ok(Vec::new()) };
        let (field, mut shapes) = (DistanceMap::new(&self.map, [goal])?, Vec::new());
        for tile in tiles.into_iter().map(Into::into) {
            let along =
                field.next_step(&self.map, tile)?.map(|next| self.map.moves().offset(tile, next));
            let middle = Vector(self.map.moves().center(tile)) + Vector([0.5; 2]);
            shapes.extend(along.and_then(|along| DebugShape::flow("chase", middle, along, ARROW)));
        }
        Ok(shapes)
    }

    pub(super) fn access_of(&self, agent: &Agent) -> Access {
        Access::new(&self.gates, &self.kinds, agent.kind, agent.team)
    }

    /// The chase of the highest priority that has an aim now.
    fn chase_of(&self, agent: &Agent) -> Option<(Style, Tile)> {
        let behaviors = self.kinds[agent.kind.index()].behaviors.iter().rev();
        let chases = behaviors.filter_map(|behavior| match behavior.rule {
            Rule::Chase(style)
                if agent.drive.is_none() && self.population.is_active(agent, behavior) =>
            {
                Some((
                    behavior.priority,
                    (style, self.population.target_of(&self.map, agent, behavior)?.tile),
                ))
            }
            _ => None,
        });
        chases.max_by_key(|&(priority, _)| priority).map(|(_, chase)| chase)
    }
}
