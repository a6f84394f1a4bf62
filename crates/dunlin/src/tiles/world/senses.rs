//! Making noises, and asking what an agent on tiles sees and remembers.

use super::state::TileWorld;
use crate::agents::debug::{DebugRole, Explanation, Figure};
use crate::base::error::{Error, Result};
use crate::base::id::AgentId;
use crate::base::math::{Point, Vector};
use crate::sense::query::Searchable;
use crate::sense::{Noise, Perception, VisionCone, shape};
use crate::tiles::agents::agent::{Agent, RADIUS};
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::square::{Tile, point, tile_of};
use crate::tiles::topology::visibility::field_of_view;
use crate::tiles::turn::vision::sees;

impl TileWorld {
    /// Makes a noise in the next turn. Agents with a [`Watch`](crate::Watch) hear it within `range`, or less
    /// through walls. Unless they are alert or afraid, they start searching there.
    pub fn make_noise(&mut self, position: impl Into<Tile>, range: f32) -> Result<()> {
        let position = position.into();
        self.preview = None;
        Noise::queue(
            &mut self.population.noises,
            point(self.map.check_in_bounds("position", position)?),
            range,
        )
    }

    /// What an agent had noticed when it last decided how to move.
    pub fn perception(&self, agent: AgentId) -> Result<Perception<Tile>> {
        self.population.get(agent)?;
        Ok(Perception::of(self.population.attentions.of(agent.slot), tile_of))
    }

    /// Whether `other` is in an agent's view just now, with nothing between. It needs no watch: the
    /// view is that of its kind's range and angle, with a watch's `near` if it has one.
    pub fn can_see(&self, agent: AgentId, other: AgentId) -> Result<bool> {
        let (me, other) = (self.agent(agent)?, self.agent(other)?);
        Ok(me.id != other.id && sees(&self.map, &me, &self.sight_of(&me), &other))
    }

    /// All that an agent [can see](Self::can_see), of any kind, by [`AgentId::index`].
    pub fn seen_by(&self, agent: AgentId) -> Result<Vec<AgentId>> {
        let others = self.visible_tiles(agent)?.into_iter().filter_map(|tile| self.agent_at(tile));
        let mut seen: Vec<_> =
            others.map(|other| other.id).filter(|&other| other != agent).collect();
        seen.sort_unstable();
        seen.dedup();
        Ok(seen)
    }

    /// The part of an agent's [`field_of_view`] that lies in its cone or its near sense.
    pub fn visible_tiles(&self, agent: AgentId) -> Result<Vec<Tile>> {
        let me = self.agent(agent)?;
        let sight = self.sight_of(&me);
        let (moves, eye) = (self.map.moves(), me.footprint(self.map.moves()).eye(me.position));
        let mut tiles = field_of_view(&self.map, eye, sight.reach())?;
        tiles.retain(|&tile| sight.covers(moves.unit(me.heading), moves.offset(eye, tile), RADIUS));
        Ok(tiles)
    }

    /// Fills `seen` with a team's shared sight, as for fog of war: row by row, 1 for each tile among some
    /// member's [`visible_tiles`](Self::visible_tiles), and 0 for the rest.
    pub fn reveal(&self, team: u8, seen: &mut [u8]) -> Result<()> {
        if seen.len() != self.map.area() {
            return Err(Error::Invalid {
                setting: "seen",
                problem: "must have one byte for each tile of the map",
            });
        }
        seen.fill(0);
        for member in self.agents().filter(|agent| agent.team == team) {
            self.visible_tiles(member.id)?
                .into_iter()
                .for_each(|tile| seen[self.map.index(tile)] = 1);
        }
        Ok(())
    }

    /// Shapes that show what an agent with a watch sees and remembers. Tile (x, y) is the square
    /// from (x, y) to (x + 1, y + 1), and a hexagon is as far from its [center](crate::tiles::Moves::center).
    /// Moves have no forces, so it lists no contributions.
    pub fn explain(&self, agent: AgentId) -> Result<Explanation<2>> {
        let (me, attention) = (self.agent(agent)?, self.population.attentions.of(agent.slot));
        if self.kinds[me.kind.index()].watch.is_none() {
            return Ok(Explanation::default());
        }
        let floor = self.visible_tiles(agent)?.into_iter().filter(|&tile| self.map.is_floor(tile));
        let (moves, half) = (self.map.moves(), Vector([RADIUS; 2]));
        let figures = floor.flat_map(|tile| {
            let corners: Vec<_> =
                moves.corners(tile).map(|corner| (Vector(corner) + half).0).collect();
            match corners[..] {
                [max, _, min, _] => vec![Figure::Box(min, max)],
                _ => corners[1..]
                    .windows(2)
                    .map(|side| Figure::Triangle(corners[0], side[0], side[1]))
                    .collect(),
            }
        });
        let view = figures.map(|figure| shape(DebugRole::View(attention.awareness), figure));
        let to_last_known = moves.offset(me.position, tile_of(attention.position.0));
        let memory =
            attention.shapes(Vector(moves.center(me.position)) + half, to_last_known, RADIUS);
        Ok(Explanation { contributions: Vec::new(), shapes: view.chain(memory).collect() })
    }

    fn sight_of(&self, agent: &Agent) -> VisionCone {
        self.kinds[agent.kind.index()].sight()
    }
}

impl Searchable<2> for TileWorld {
    fn team_of(&self, agent: AgentId) -> u8 {
        self.agent(agent).map_or(0, |agent| agent.team)
    }

    fn position_and_view_range(&self, agent: AgentId) -> Result<(Point<2>, f32)> {
        let me = self.agent(agent)?;
        // Neither its eye nor the tile that it sees need be a body's position.
        let bodies =
            3.0 * f32::from(self.kinds.iter().map(|kind| kind.size() - 1).max().unwrap_or(0));
        Ok((point(me.position), (self.sight_of(&me).reach() + RADIUS) * 1.001 + bodies))
    }

    fn can_see(&self, agent: AgentId, other: AgentId) -> Result<bool> {
        TileWorld::can_see(self, agent, other)
    }
}
