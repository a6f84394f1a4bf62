//! The goals that wait for one agent.

use std::sync::Arc;

use crate::base::codec::{require, saved};
use crate::tiles::topology::square::Tile;

#[derive(Clone, Debug)]
pub(crate) struct Waypoints {
    pub tiles: Arc<Vec<Tile>>,
    /// The index of the present goal.
    pub next: usize,
    pub looped: bool,
}

impl Waypoints {
    pub fn goal(&self) -> Tile {
        self.tiles[self.next]
    }

    /// The index of the goal after the present one.
    pub fn following(&self) -> Option<usize> {
        let next = (self.next + 1) % self.tiles.len();
        (next > 0 || (self.looped && self.next > 0)).then_some(next)
    }

    /// The present goal first.
    pub fn ahead(&self) -> Vec<Tile> {
        let (passed, ahead) = self.tiles.split_at(self.next);
        [ahead, if self.looped { passed } else { &[] }].concat()
    }
}

saved!(Waypoints { 1 => tiles, 2 => next, 3 => looped } checked by |read: &Self| {
    require(read.next < read.tiles.len(), "an agent is past its waypoints")
});
