//! Where an agent can go.

use super::state::TileWorld;
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::tiles::agents::agent::Agent;
use crate::tiles::search::reach::{Flood, Reach};
use crate::tiles::topology::grid::GridExt;
use crate::tiles::topology::square::Tile;
use crate::tiles::topology::visibility::has_line_of_sight;
use crate::tiles::turn::traffic::Traffic;

impl TileWorld {
    /// The free tile out of sight of `threat` that an agent reaches soonest, if that takes no more than
    /// `within` turns at a speed of 1. It may be its own. Enemies and those who hold bar the way.
    pub fn find_cover(
        &self,
        agent: AgentId,
        threat: impl Into<Tile>,
        within: u32,
    ) -> Result<Option<Tile>> {
        let (me, threat) = (self.agent(agent)?, self.map.check_in_bounds("threat", threat.into())?);
        let access = self.access_of(&me);
        let view = access.view(&self.map, &self.gates);
        let grid = self.traffic(&me).over(&view);
        let is_hidden = |tile: Tile| {
            view.footprint().tiles(tile).all(|tile| !has_line_of_sight(&self.map, threat, tile))
        };
        let mut tiles = Flood::new(&grid, me.position, within, |tile| self.may_pass(&me, tile))
            .map(|(tile, _)| tile);
        Ok(tiles.find(|&tile| self.may_end(&me, tile) && is_hidden(tile)))
    }

    /// Where `points` take an agent, by its size, its kind's costs, gates, tolls and zones of control. Enemies and
    /// those who hold bar the way. It passes others, but cannot end on them.
    pub fn reachable(&self, agent: AgentId, points: u32) -> Result<Reach> {
        let me = self.agent(agent)?;
        let access = self.access_of(&me);
        let view = access.view(&self.map, &self.gates);
        let grid = self.traffic(&me).over(&view);
        Ok(Flood::new(&grid, me.position, points, |tile| self.may_pass(&me, tile))
            .finish(|tile| self.may_end(&me, tile)))
    }

    fn traffic(&self, me: &Agent) -> Traffic<'_> {
        Traffic::new(&self.population, self.has_zones().then_some(&self.kinds), me)
    }

    fn may_pass(&self, me: &Agent, tile: Tile) -> bool {
        let mut others = self
            .population
            .others_under(me, tile)
            .flat_map(|slot| &self.population.records[slot as usize]);
        others.all(|other| !other.agent.holds && !other.agent.is_enemy_of(me.team))
    }

    fn may_end(&self, me: &Agent, tile: Tile) -> bool {
        self.population.others_under(me, tile).next().is_none()
    }
}
