//! Pushing agents some tiles at once.

use std::cmp::Reverse;

use super::edit::check_direction;
use super::query::Query;
use super::state::TileWorld;
use crate::agents::whom::Whom;
use crate::base::error::{Error, Result};
use crate::base::id::AgentId;
use crate::tiles::agents::agent::Agent;
use crate::tiles::topology::grid::{
    DIRECTIONS, Grid, GridExt, Moves, Tile, distance_squared, minus, plus, point, unit,
};
use crate::tiles::topology::visibility::has_line_of_sight;

impl TileWorld {
    /// Pushes an agent up to `tiles` moves in a direction, at once, and returns where it ends. It stops
    /// before a wall, a gate that is closed to it, or another agent. It does not turn, and loses no move.
    ///
    /// A blow also moves one that holds or is stunned, but not one whose kind's `max_speed` is 0.
    pub fn impulse(
        &mut self,
        agent: AgentId,
        direction: impl Into<[i32; 2]>,
        tiles: u32,
    ) -> Result<Tile> {
        let (direction, me) = (direction.into(), self.agent(agent)?);
        check_direction("direction", direction)?;
        if self.map.moves() == Moves::Four && !direction.contains(&0) {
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
        whom: Whom,
    ) -> Result<Vec<AgentId>> {
        let center = center.into();
        let found = self.find(Query::around(center).within(radius).among(whom))?;
        let mut struck: Vec<_> =
            found.into_iter().map(|id| self.agent(id)).collect::<Result<_>>()?;
        struck.retain(|agent| has_line_of_sight(&self.map, center, agent.position));
        let ids = struck.iter().map(|agent| agent.id).collect();
        struck.sort_by_key(|agent| Reverse(distance_squared(center, agent.position)));
        let stride = if self.map.moves() == Moves::Four { 2 } else { 1 };
        for agent in struck {
            let away = if agent.position == center {
                -unit(agent.heading)
            } else {
                point(minus(agent.position, center))
            };
            let better = |best: Tile, next: Tile| {
                if away.dot(unit(next)) > away.dot(unit(best)) { next } else { best }
            };
            self.push(
                &agent,
                DIRECTIONS.into_iter().step_by(stride).fold(DIRECTIONS[0], better),
                tiles,
            )?;
        }
        Ok(ids)
    }

    fn push(&mut self, me: &Agent, direction: Tile, tiles: u32) -> Result<Tile> {
        let access = self.access_of(me);
        let (view, mut at) = (access.view(&self.map, &self.gates), me.position);
        for _ in 0..if self.kinds[me.kind.index()].max_speed() == 0.0 { 0 } else { tiles } {
            let next = plus(at, direction);
            if !view.can_step(at, next) || self.population.slot_at(next).is_some() {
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
