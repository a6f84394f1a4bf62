//! What a shot along a line of tiles hits first.

use super::state::TileWorld;
use crate::agents::whom::Whom;
use crate::base::error::{Error, Result};
use crate::base::id::AgentId;
use crate::tiles::map::tile_map::TileMap;
use crate::tiles::topology::grid::{Grid, GridExt};
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::Tile;
use crate::tiles::topology::visibility::trace;

/// A shot, for [`TileWorld::probe`].
///
/// ```
/// use dunlin::tiles::{Kind, Moves, Probe, Spawn, TileMap, TileWorld};
///
/// let mut world = TileWorld::new(TileMap::from_rows([".....#."], Moves::Eight, |mark| u8::from(mark == '.'))?);
/// let orcs = world.add_kind(Kind::new())?;
/// let orc = world.spawn(Spawn::at(orcs, [2, 0]))?;
///
/// let shot = Probe::ray([0, 0], [6, 0]);
/// assert_eq!(world.probe(shot)?.and_then(|hit| hit.agent()), Some(orc));
/// assert_eq!(world.probe(shot.by(orc))?.map(|hit| hit.position()), Some([5, 0]));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Probe {
    from: Tile,
    to: Tile,
    whom: Whom,
    by: Option<AgentId>,
}

impl Probe {
    /// Along the line of sight between two tiles of the map, without the first.
    pub fn ray(from: impl Into<Tile>, to: impl Into<Tile>) -> Self {
        Self { from: from.into(), to: to.into(), whom: Whom::anybody(), by: None }
    }

    /// It passes through all others.
    pub fn among(self, whom: impl Into<Whom>) -> Self {
        Self { whom: whom.into(), ..self }
    }

    /// The shooter, who is never hit, and whose friends and enemies count.
    pub fn by(self, agent: AgentId) -> Self {
        Self { by: Some(agent), ..self }
    }
}

/// What a [`Probe`] met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    position: Tile,
    agent: Option<AgentId>,
}

impl Hit {
    /// The tile on which it did.
    pub fn position(&self) -> Tile {
        self.position
    }

    /// Who is there, unless it is a wall.
    pub fn agent(&self) -> Option<AgentId> {
        self.agent
    }
}

/// A map on which only what stops a shot is opaque.
struct Solid<'a>(&'a TileMap);

impl Grid for Solid<'_> {
    fn size(&self) -> [i32; 2] {
        self.0.size()
    }

    fn moves(&self) -> Moves {
        self.0.moves()
    }

    fn cost(&self, tile: Tile) -> u8 {
        u8::from(self.0.cost(tile) > 0 || !self.0.is_opaque(tile))
    }
}

impl TileWorld {
    /// The first agent or wall on a line. Smoke, gates, and walls that do not block sight let it pass, so
    /// no wall comes before one who is in sight.
    pub fn probe(&self, Probe { from, to, whom, by }: Probe) -> Result<Option<Hit>> {
        let (from, to) =
            (self.map.check_in_bounds("from", from)?, self.map.check_in_bounds("to", to)?);
        self.check_whom("among", whom)?;
        if whom.is_relative() && by.is_none() {
            return Err(Error::Invalid {
                setting: "among",
                problem: "names friends or enemies, so the probe needs `by`",
            });
        }
        let team = by.map_or(Ok(0), |by| self.agent(by).map(|by| by.team))?;
        let (passed, wall) = trace(&Solid(&self.map), from, to);
        let body = passed.into_iter().find_map(|position| {
            let other = self.agent_at(position)?;
            let counts = Some(other.id) != by && whom.admits(team, other.kind, other.team);
            counts.then_some(Hit { position, agent: Some(other.id) })
        });
        Ok(body.or(wall.map(|position| Hit { position, agent: None })))
    }
}
