//! Where an agent can go.

use super::state::TileWorld;
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::tiles::agents::agent::Agent;
use crate::tiles::search::reach::Flood;
use crate::tiles::topology::grid::{GridExt, Tile};
use crate::tiles::topology::visibility::has_line_of_sight;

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
        let mut tiles = Flood::new(&view, me.position, within, |tile| self.may_pass(&me, tile))
            .map(|(tile, _)| tile);
        Ok(tiles.find(|&tile| {
            self.others_on(&me, tile).next().is_none()
                && !has_line_of_sight(&self.map, threat, tile)
        }))
    }

    fn may_pass(&self, me: &Agent, tile: Tile) -> bool {
        self.others_on(me, tile).all(|other| !other.holds && !other.is_enemy_of(me.team))
    }

    /// Who would be under an agent on `tile`.
    fn others_on(&self, me: &Agent, tile: Tile) -> impl Iterator<Item = Agent> {
        self.agent_at(tile).into_iter().filter(|other| other.id != me.id)
    }
}
