//! One agent on tiles.

use super::behavior::Target;
use super::kind::Kind;
use super::range::Range;
use crate::agents::status::Status;
use crate::agents::whom::are_enemies;
use crate::base::codec::saved;
use crate::base::id::{AgentId, KindId};
use crate::tiles::topology::footprint::Footprint;
use crate::tiles::topology::moves::Moves;
use crate::tiles::topology::square::Tile;

/// In tiles: an agent fills its own.
pub(crate) const RADIUS: f32 = 0.5;

/// A copy of one agent's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    pub(crate) id: AgentId,
    pub(crate) kind: KindId,
    pub(crate) position: Tile,
    pub(crate) velocity: [i32; 2],
    pub(crate) heading: [i32; 2],
    pub(crate) goal: Option<Target>,
    pub(crate) tag: u64,
    pub(crate) own_speed: Option<f32>,
    pub(crate) drive: Option<[i32; 2]>,
    pub(crate) status: Status,
    pub(crate) team: u8,
    pub(crate) holds: bool,
    pub(crate) range: Option<Range>,
    /// That of its kind.
    pub(crate) size: u8,
}

impl Agent {
    /// Its handle.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// The kind whose settings it has.
    pub fn kind(&self) -> KindId {
        self.kind
    }

    /// The tile that it stands on. A [larger](Kind::with_size) one covers more, toward greater x and y.
    pub fn position(&self) -> Tile {
        self.position
    }

    /// How far it went in the last turn, in columns and rows.
    pub fn velocity(&self) -> [i32; 2] {
        self.velocity
    }

    /// The direction of its last move: one of the eight, such as `[1, -1]`.
    pub fn heading(&self) -> [i32; 2] {
        self.heading
    }

    /// What its behaviors aim at when they name no target.
    pub fn goal(&self) -> Option<Target> {
        self.goal
    }

    /// The game's own number for it.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// Whether the game moves it, instead of its behaviors.
    pub fn is_driven(&self) -> bool {
        self.drive.is_some()
    }

    /// How it is getting on.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Its [team](crate::tiles::TileWorld::set_team), or 0 for none.
    pub fn team(&self) -> u8 {
        self.team
    }

    /// Whether it [holds](crate::tiles::TileWorld::set_hold) its tile.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// Its own least and greatest [range](crate::tiles::TileWorld::set_range).
    pub fn range(&self) -> Option<[f32; 2]> {
        self.range.map(|range| [range.least, range.most])
    }

    #[inline]
    pub(crate) fn footprint(&self, moves: Moves) -> Footprint {
        Footprint { moves, size: self.size }
    }

    /// Those that it covers.
    #[inline]
    pub(crate) fn tiles(&self, moves: Moves) -> impl Iterator<Item = Tile> + use<> {
        self.footprint(moves).tiles(self.position)
    }

    #[inline]
    pub(crate) fn is_enemy_of(&self, team: u8) -> bool {
        are_enemies(self.team, team)
    }

    /// Its moves in a turn. One that holds has none, nor has one that has no behavior and is not driven.
    pub(crate) fn speed(&self, kinds: &[Kind]) -> f32 {
        let kind = &kinds[self.kind.index()];
        if self.holds || (kind.behaviors.is_empty() && self.drive.is_none()) {
            0.0
        } else {
            self.own_speed.unwrap_or(kind.max_speed())
        }
    }
}

saved!(Agent {
    1 => id, 2 => kind, 3 => position, 4 => velocity, 5 => heading, 6 => goal, 7 => tag, 8 => own_speed, 9 => drive, 10 => status,
    11 => team = 0, 12 => holds = false, 13 => range = None, 14 => size = 1,
});
