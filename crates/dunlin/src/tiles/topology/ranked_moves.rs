//! Moves in order of preference, so that an agent whose best tile is taken has a second choice.

use super::moves::Moves;
use super::square::{Tile, each_direction};

/// Some of the eight directions, best first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RankedMoves {
    directions: [u8; 8],
    len: u8,
}

impl RankedMoves {
    /// Those of the directions in `bits` that have a key, least first.
    #[inline]
    pub fn by<K: Ord + Copy>(bits: u8, key: impl Fn(usize) -> Option<K>) -> Self {
        let (mut ranked, mut keys) = (Self::default(), [None; 8]);
        for nth in each_direction(bits) {
            let Some(key) = key(nth) else { continue };
            let mut at = usize::from(ranked.len);
            while at > 0 && keys[at - 1] > Some(key) {
                (keys[at], ranked.directions[at]) = (keys[at - 1], ranked.directions[at - 1]);
                at -= 1;
            }
            (keys[at], ranked.directions[at]) = (Some(key), nth as u8);
            ranked.len += 1;
        }
        ranked
    }

    pub fn get(&self, rank: usize) -> Option<usize> {
        self.directions[..usize::from(self.len)].get(rank).map(|&nth| usize::from(nth))
    }

    /// Where the best direction leads from `tile`.
    pub fn step(&self, moves: Moves, tile: Tile) -> Option<Tile> {
        self.get(0).map(|nth| moves.neighbor(tile, nth))
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.directions.into_iter().take(self.len.into()).map(usize::from)
    }
}
