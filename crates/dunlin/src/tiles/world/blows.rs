//! Pushing agents some tiles at once.

use std::cmp::Reverse;

use super::edit::check_direction;
use super::query::Query;
use super::state::TileWorld;
use crate::agents::whom::Whom;
use crate::base::error::{Error, Result};
use crate::base::id::AgentId;
use crate::tiles::agents::agent::Agent;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::square::{DIRECTIONS, Tile, each_direction};
use crate::tiles::topology::visibility::has_line_of_sight;

impl TileWorld {
    /// Pushes an agent up to `tiles` moves in a direction, at once, and returns where it ends. It stops
    /// before a wall, a move that it may not make, or another agent. It does not turn, and loses no move.
    ///
    /// A blow also moves one that holds or is stunned, but not one whose kind's `max_speed` is 0.
    pub fn impulse(
        &mut self,
        agent: AgentId,
        direction: impl Into<[i32; 2]>,
        tiles: u32,
    ) -> Result<Tile> {
        let (direction, me) = (direction.into(), self.agent(agent)?);
        check_direction(self.map.moves(), "direction", direction)?;
        if !self.map.moves().has_direction(direction) {
            return Err(Error::Invalid {
                setting: "direction",
                problem: "is diagonal, which no move on this map is",
            });
        }
        self.push(&me, direction, tiles)
    }

    /// Gives an [`impulse`](Self::impulse) away from `center` to each of `whom` that is within `radius` of
    /// it and in its sight, the furthest first. Returns them by [`AgentId::index`], moved or not. One on
    /// the center goes backward.
    pub fn blast(
        &mut self,
        center: impl Into<Tile>,
        radius: f32,
        tiles: u32,
        whom: impl Into<Whom>,
    ) -> Result<Vec<AgentId>> {
        let center = center.into();
        let found = self.find(Query::around(center).within(radius).among(whom))?;
        let mut struck: Vec<_> =
            found.into_iter().map(|id| self.agent(id)).collect::<Result<_>>()?;
        struck.retain(|agent| has_line_of_sight(&self.map, center, agent.position));
        let ids = struck.iter().map(|agent| agent.id).collect();
        let moves = self.map.moves();
        struck.sort_by_key(|agent| Reverse(moves.distance_squared(center, agent.position)));
        for agent in struck {
            let away = if agent.position == center {
                -moves.unit(agent.heading)
            } else {
                moves.offset(center, agent.position)
            };
            let directions = each_direction(moves.directions()).map(|nth| DIRECTIONS[nth]);
            let better = |best: Tile, next: Tile| {
                if away.dot(moves.unit(next)) > away.dot(moves.unit(best)) { next } else { best }
            };
            self.push(&agent, directions.reduce(better).unwrap_or(agent.heading), tiles)?;
        }
        Ok(ids)
    }

    fn push(&mut self, me: &Agent, direction: Tile, tiles: u32) -> Result<Tile> {
        let access = self.access_of(me);
        let (view, mut at) = (access.view(&self.map, &self.gates), me.position);
        for _ in 0..if self.kinds[me.kind.index()].max_speed() == 0.0 { 0 } else { tiles } {
            let next = self.map.moves().walk(at, direction, 1);
            if !view.can_step(at, next) || self.population.others_under(me, next).next().is_some() {
                break;
            }
            at = next;
        }
        if at != me.position {
            self.teleport(me.id, at)?;
        }
        Ok(at)
    }
}
