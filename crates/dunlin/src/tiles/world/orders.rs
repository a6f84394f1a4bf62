//! What a strategy game tells its units: sides, holding, ranges and waypoints.

use std::sync::Arc;

use super::state::TileWorld;
use crate::agents::status::Status;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::id::AgentId;
use crate::base::limits::MAX_POINTS;
use crate::tiles::agents::behavior::Target;
use crate::tiles::agents::range::Range;
use crate::tiles::agents::waypoints::Waypoints;
use crate::tiles::topology::grid::GridExt;
use crate::tiles::topology::square::Tile;

impl TileWorld {
    /// Puts an agent on a team, or with 0 on none. Those of different teams are enemies: they never
    /// swap tiles or hear each other's calls, and paths go round an enemy that stands.
    pub fn set_team(&mut self, agent: AgentId, team: u8) -> Result<()> {
        let record = self.edit(agent)?;
        if std::mem::replace(&mut record.agent.team, team) != team {
            record.behavior_states.iter_mut().for_each(|state| state.route.key = None);
            self.population.invalidate_kind_index();
        }
        Ok(())
    }

    /// One that holds stays on its tile, even if driven. Nobody swaps with it, and paths go round it.
    /// It keeps its goal and waypoints for later. Blows still move it.
    pub fn set_hold(&mut self, agent: AgentId, holds: bool) -> Result<()> {
        self.edit(agent).map(|record| record.agent.holds = holds)
    }

    /// Gives one agent's chases a least and a greatest [range](crate::tiles::Behavior::with_range), or
    /// with `None` their own again.
    pub fn set_range(&mut self, agent: AgentId, range: Option<[f32; 2]>) -> Result<()> {
        let range = range.map(|[least, most]| Range { least, most });
        range.iter().try_for_each(Range::validate)?;
        self.edit(agent).map(|record| record.agent.range = range)
    }

    /// Makes each tile the agent's goal in turn, for ever if `looped`. Each gives an
    /// [`Event::Waypoint`](crate::tiles::Event::Waypoint), and it arrives only at the last. It passes
    /// beside a waypoint that another is on.
    pub fn set_waypoints(
        &mut self,
        agent: AgentId,
        tiles: impl IntoIterator<Item = impl Into<Tile>>,
        looped: bool,
    ) -> Result<()> {
        let tiles = tiles.into_iter().take(MAX_POINTS + 1);
        let tiles: Vec<_> = tiles
            .map(|tile| self.map.check_in_bounds("waypoints", tile.into()))
            .collect::<Result<_>>()?;
        check::count("waypoints", tiles.len(), MAX_POINTS)?;
        let &first = tiles
            .first()
            .ok_or(Error::Invalid { setting: "waypoints", problem: "lists no tile" })?;
        self.replace_goal(agent, Some(Target::Point(first)))?;
        self.edit(agent)?.waypoints = Some(Waypoints { tiles: tiles.into(), next: 0, looped });
        Ok(())
    }

    /// Queues a tile after the agent's waypoints, or after the tile that it is bound for, as a
    /// shift-click does.
    pub fn add_waypoint(&mut self, agent: AgentId, tile: impl Into<Tile>) -> Result<()> {
        let tile = self.map.check_in_bounds("waypoint", tile.into())?;
        let Some(waypoints) = &mut self.edit(agent)?.waypoints else {
            return self.set_waypoints(
                agent,
                self.waypoints(agent)?.into_iter().chain([tile]),
                false,
            );
        };
        check::count("waypoints", waypoints.tiles.len() + 1, MAX_POINTS)?;
        Arc::make_mut(&mut waypoints.tiles).push(tile);
        Ok(())
    }

    /// The tiles that an agent has yet to go to, its present goal first.
    pub fn waypoints(&self, agent: AgentId) -> Result<Vec<Tile>> {
        let record = self.population.get(agent)?;
        Ok(match (&record.waypoints, record.agent.goal) {
            (Some(waypoints), _) => waypoints.ahead(),
            (_, Some(Target::Point(goal)))
                if goal != record.agent.position && record.agent.status != Status::Arrived =>
            {
                vec![goal]
            }
            _ => Vec::new(),
        })
    }
}
