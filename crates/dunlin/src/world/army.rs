//! The groups of a world, and the stations of their members.

use crate::group::{Group, Station};
use crate::save::saved;

/// The groups of a world.
#[derive(Clone, Default)]
pub(super) struct Army<const D: usize> {
    pub groups: Vec<Group<D>>,
    /// By slot, for those who are in a group.
    pub stations: Vec<Option<Station<D>>>,
}

impl<const D: usize> Army<D> {
    #[inline]
    pub fn station(&self, slot: u32) -> Option<&Station<D>> {
        self.stations.get(slot as usize)?.as_ref()
    }
}

saved!(Army<D> { groups, stations });
