//! Tiles that are open to some agents, and wall to the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::agents::whom::Whom;
use crate::base::id::KindId;
use crate::tiles::topology::square::Tile;

/// Those who pass a gate: all whom any entry admits.
pub(crate) type OpenTo = Arc<[Whom]>;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Gates(pub BTreeMap<Tile, OpenTo>);

pub(crate) fn admits(open_to: &[Whom], kind: KindId, team: u8) -> bool {
    open_to.iter().any(|whom| whom.admits(0, kind, team))
}

impl Gates {
    /// The different lists that leave out this kind and team.
    pub fn closed_to(&self, kind: KindId, team: u8) -> Vec<OpenTo> {
        let mut closed: Vec<_> =
            self.0.values().filter(|open_to| !admits(open_to, kind, team)).cloned().collect();
        closed.sort_unstable();
        closed.dedup();
        closed
    }
}
