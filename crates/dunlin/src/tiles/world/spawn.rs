//! Adding agents to tiles.

use std::collections::BTreeSet;

use super::edit::check_direction;
use super::state::TileWorld;
use crate::agents::status::Status;
use crate::base::check::{self, PACE};
use crate::base::error::{Error, Result};
use crate::base::id::{AgentId, KindId};
use crate::base::limits::MAX_AGENTS;
use crate::base::math::random::Rng;
use crate::tiles::agents::agent::Agent;
use crate::tiles::agents::behavior::Target;
use crate::tiles::topology::footprint::Footprint;
use crate::tiles::topology::grid::Grid;
use crate::tiles::topology::square::{DIRECTIONS, Tile, each_direction};

/// Random tiles to try for a free one, before the free ones are listed.
const MOST_DRAWS: u32 = 32;

/// Where and how a new agent starts.
#[derive(Clone, Debug)]
#[must_use]
pub struct Spawn {
    kind: KindId,
    corners: [Tile; 2],
    exact: bool,
    heading: Option<[i32; 2]>,
    goal: Option<Target>,
    tag: u64,
    max_speed: Option<f32>,
    driven: bool,
    team: u8,
    holds: bool,
}

impl Spawn {
    /// On a tile, which must be floor and free. It faces +x, or on flat-topped hexagons `[1, 1]`.
    pub fn at(kind: KindId, tile: impl Into<Tile>) -> Self {
        let tile = tile.into();
        Self { exact: true, ..Self::within(kind, tile, tile) }
    }

    /// On a random free tile from `min` to `max`, both included, facing a random way.
    pub fn within(kind: KindId, min: impl Into<Tile>, max: impl Into<Tile>) -> Self {
        Self {
            kind,
            corners: [min.into(), max.into()],
            exact: false,
            heading: None,
            goal: None,
            tag: 0,
            max_speed: None,
            driven: false,
            team: 0,
            holds: false,
        }
    }

    /// On a random free tile, facing a random way.
    pub fn anywhere(kind: KindId) -> Self {
        Self::within(kind, [0, 0], [i32::MAX; 2])
    }

    /// Starts facing one of the eight directions, such as `[0, -1]`.
    pub fn with_heading(self, heading: impl Into<[i32; 2]>) -> Self {
        Self { heading: Some(heading.into()), ..self }
    }

    /// See [`TileWorld::set_goal`].
    pub fn with_goal(self, goal: impl Into<Target>) -> Self {
        Self { goal: Some(goal.into()), ..self }
    }

    /// See [`TileWorld::set_tag`].
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// See [`TileWorld::set_max_speed`].
    pub fn with_max_speed(self, max_speed: f32) -> Self {
        Self { max_speed: Some(max_speed), ..self }
    }

    /// See [`TileWorld::set_team`].
    pub fn with_team(self, team: u8) -> Self {
        Self { team, ..self }
    }

    /// See [`TileWorld::set_hold`].
    pub fn holding(self) -> Self {
        Self { holds: true, ..self }
    }

    /// Starts [driven](TileWorld::drive), and held where it is.
    pub fn driven(self) -> Self {
        Self { driven: true, ..self }
    }
}

impl TileWorld {
    /// Adds an agent.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<AgentId> {
        Ok(self.spawn_many(spawn, 1)?[0])
    }

    /// Adds `count` agents. If there are not that many free tiles, it adds none.
    pub fn spawn_many(&mut self, spawn: Spawn, count: usize) -> Result<Vec<AgentId>> {
        check::count("count", self.len().saturating_add(count), MAX_AGENTS)?;
        self.kind(spawn.kind)?;
        self.check_target("goal", spawn.goal)?;
        PACE.optional("max_speed", spawn.max_speed)?;
        spawn
            .heading
            .map_or(Ok(()), |heading| check_direction(self.map.moves(), "heading", heading))?;
        if spawn.exact {
            self.check_free(spawn.corners[0], spawn.kind, spawn.team, None)?;
        }
        let rng = Rng::new(self.counters.seed).fork(u64::MAX).fork(self.counters.spawned);
        let tiles = self.free_tiles(&spawn, count, rng)?;
        (self.counters.spawned, self.preview) = (self.counters.spawned + count as u64, None);
        let directions: Vec<_> = each_direction(self.map.moves().directions()).collect();
        let heading = |bits: u32| match directions.len() {
            _ if spawn.exact => directions[0],
            4 => bits as usize & 6,
            count => directions[bits as usize % count],
        };
        let size = self.kinds[spawn.kind.index()].size();
        let add = |(nth, position): (u32, Tile)| {
            self.population.insert(|id| Agent {
                id,
                kind: spawn.kind,
                position,
                velocity: [0, 0],
                heading: spawn.heading.unwrap_or(DIRECTIONS[heading(rng.fork(1).bits(nth))]),
                goal: spawn.goal,
                tag: spawn.tag,
                own_speed: spawn.max_speed,
                drive: spawn.driven.then_some([0, 0]),
                status: Status::Moving,
                team: spawn.team,
                holds: spawn.holds,
                range: None,
                size,
            })
        };
        Ok((0..).zip(tiles).map(add).collect())
    }

    fn free_tiles(&self, spawn: &Spawn, count: usize, rng: Rng) -> Result<Vec<Tile>> {
        let [min, max] = spawn.corners;
        let (min, max) = (
            min.map(|part| part.max(0)),
            [0, 1].map(|axis| max[axis].min(self.map.size()[axis] - 1)),
        );
        if min[0] > max[0] || min[1] > max[1] {
            return Err(Error::Invalid { setting: "area", problem: "holds no tile of the map" });
        }
        let is_free = |tile: &Tile| self.check_free(*tile, spawn.kind, spawn.team, None).is_ok();
        let below =
            |draw: u32, end: usize| ((u64::from(rng.bits(draw)) * end as u64) >> 32) as usize;
        let draw = |nth: u32| {
            [0, 1].map(|axis| {
                min[axis]
                    + below(nth * 2 + axis as u32, (max[axis] - min[axis] + 1) as usize) as i32
            })
        };
        if let Some(tile) = (0..MOST_DRAWS).filter(|_| count == 1).map(draw).find(is_free) {
            return Ok(vec![tile]);
        }
        let mut free: Vec<_> = (min[1]..=max[1])
            .flat_map(|y| (min[0]..=max[0]).map(move |x| [x, y]))
            .filter(is_free)
            .collect();
        // The first steps of a Fisher-Yates shuffle. A large body may overlap one that was picked before.
        let body =
            Footprint { moves: self.map.moves(), size: self.kinds[spawn.kind.index()].size() };
        let (mut picked, mut covered) = (Vec::new(), BTreeSet::new());
        for nth in 0..free.len() {
            if picked.len() == count {
                break;
            }
            let pick = nth + below(MOST_DRAWS * 2 + nth as u32, free.len() - nth);
            free.swap(nth, pick);
            if body.tiles(free[nth]).all(|tile| !covered.contains(&tile)) {
                covered.extend(body.tiles(free[nth]).filter(|_| body.size > 1));
                picked.push(free[nth]);
            }
        }
        if picked.len() < count {
            return Err(Error::Invalid {
                setting: "count",
                problem: "is more than there are free tiles for, with one agent to a tile",
            });
        }
        Ok(picked)
    }
}
