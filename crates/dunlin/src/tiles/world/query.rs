//! Finding agents on tiles.

use super::state::TileWorld;
use crate::agents::whom::Whom;
use crate::base::error::Result;
use crate::base::id::{AgentId, KindId};
use crate::sense::query::Filter;
use crate::tiles::agents::agent::Agent;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::square::{Tile, plus, point, tile_of};

/// Which agents to [`find`](TileWorld::find), or to take the [`nearest`](TileWorld::nearest) of.
///
/// Distances are straight lines between the middles of tiles, through any wall. An agent on the
/// edge counts. A large one is where its position is.
///
/// ```
/// use dunlin::tiles::{self, Kind, Moves, Query, Spawn, TileMap, TileWorld};
///
/// let mut world = TileWorld::new(TileMap::new(&tiles::grid([9, 9], Moves::Eight, |_| 1))?);
/// let orcs = world.add_kind(Kind::new())?;
/// let (near, far) = (world.spawn(Spawn::at(orcs, [3, 3]))?, world.spawn(Spawn::at(orcs, [8, 4]))?);
///
/// assert_eq!(world.find(Query::around([4, 4]).within(1.5))?, [near]);
/// assert_eq!(world.nearest(Query::around([4, 4]).facing([1, 0], 90.0))?, Some(far));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query(Terms);

#[derive(Clone, Debug)]
struct Terms {
    query: crate::sense::query::Query<2>,
    /// A heading, and the whole angle round it.
    cone: Option<([i32; 2], f32)>,
}

impl Query {
    /// All agents, as seen from a tile of the map.
    pub fn around(center: impl Into<Tile>) -> Self {
        Self(Terms {
            query: crate::sense::query::Query::around(point(center.into()).0),
            cone: None,
        })
    }

    /// All other agents, at any distance from where this one is.
    pub fn near(agent: AgentId) -> Self {
        Self(Terms { query: crate::sense::query::Query::near(agent), cone: None })
    }

    /// As [`near`](Self::near), but only those that the agent [can see](TileWorld::can_see).
    pub fn seen_by(agent: AgentId) -> Self {
        Self(Terms { query: crate::sense::query::Query::seen_by(agent), cone: None })
    }

    /// Only those this many tiles near.
    pub fn within(self, radius: f32) -> Self {
        Self(Terms { query: self.0.query.within(radius), ..self.0 })
    }

    /// Only those in a cone about `heading`, whose whole opening is `angle` degrees.
    pub fn facing(self, heading: impl Into<[i32; 2]>, angle: f32) -> Self {
        Self(Terms { cone: Some((heading.into(), angle)), ..self.0 })
    }

    /// Only those of these kinds.
    pub fn of(self, kinds: impl IntoIterator<Item = KindId>) -> Self {
        Self(Terms { query: self.0.query.of(kinds), ..self.0 })
    }

    /// Only these. Friends and enemies are those of the agent that it is [near](Self::near) or seen by.
    pub fn among(self, whom: impl Into<Whom>) -> Self {
        Self(Terms { query: self.0.query.among(whom), ..self.0 })
    }

    /// Not this agent.
    pub fn except(self, agent: AgentId) -> Self {
        Self(Terms { query: self.0.query.except(agent), ..self.0 })
    }
}

impl TileWorld {
    /// The agents that match, by [`AgentId::index`].
    pub fn find(&self, query: Query) -> Result<Vec<AgentId>> {
        let (filter, mut found) = (self.filter(query)?, Vec::new());
        self.each_match(&filter, filter.radius, |agent| found.push(agent.id));
        found.sort_unstable();
        Ok(found)
    }

    /// The nearest agent that matches. Of two equally near, it is the one with the lower index.
    pub fn nearest(&self, query: Query) -> Result<Option<AgentId>> {
        let (filter, mut radius) = (self.filter(query)?, 2.0);
        let center = tile_of(filter.center.0);
        loop {
            // In a crowd the answer is close by, so it looks there first.
            let is_last = radius >= filter.radius || !self.is_worth_scanning(radius);
            let mut best = None;
            self.each_match(&filter, if is_last { filter.radius } else { radius }, |agent| {
                let next = (self.map.moves().distance_squared(center, agent.position), agent.id);
                best = Some(best.map_or(next, |best| next.min(best)));
            });
            if is_last || best.is_some() {
                return Ok(best.map(|(_, agent)| agent));
            }
            radius *= 2.0;
        }
    }

    /// The straight line between the middles of two agents' tiles, through any wall.
    pub fn distance(&self, agent: AgentId, other: AgentId) -> Result<f32> {
        let from = self.agent(agent)?.position;
        Ok(self.map.moves().offset(from, self.agent(other)?.position).length())
    }

    fn filter(&self, Query(Terms { mut query, cone }): Query) -> Result<Filter<2>> {
        if let Some((heading, angle)) = cone {
            // The angle of one of the six directions is known only with the map.
            let moves = self.map.moves();
            let is_hex_move = moves.is_hex() && moves.has_direction(heading);
            query = query
                .facing(if is_hex_move { moves.unit(heading) } else { point(heading) }.0, angle);
        }
        let filter = Filter::new(query, self)?;
        self.map.check_in_bounds("center", tile_of(filter.center.0)).map(|_| filter)
    }

    /// Whether there are fewer tiles that near than agents in all.
    fn is_worth_scanning(&self, radius: f32) -> bool {
        let side = 2.0 * radius + 1.0;
        side * side < self.len() as f32
    }

    fn each_match(&self, filter: &Filter<2>, radius: f32, mut visit: impl FnMut(&Agent)) {
        let center = tile_of(filter.center.0);
        let offer = |agent: Agent| {
            let offset = self.map.moves().offset(center, agent.position);
            if offset.length() <= radius && filter.admits(self, agent.id, agent.kind, offset) {
                visit(&agent);
            }
        };
        if self.is_worth_scanning(radius) {
            let reach = self.map.moves().window(radius as i32);
            let reach = -reach..=reach;
            let square = reach.clone().flat_map(|y| reach.clone().map(move |x| [x, y]));
            let tiles = square.map(|offset| plus(center, offset));
            tiles
                .filter_map(|tile| self.agent_at(tile).filter(|agent| agent.position == tile))
                .for_each(offer);
        } else {
            self.agents().for_each(offer);
        }
    }
}
