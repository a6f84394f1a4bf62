//! Handles to what a world holds.

/// A handle to an agent. Once the agent is removed, using the handle is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl AgentId {
    /// A small number that no other living agent has, for indexing a game's own arrays.
    ///
    /// Numbers count up from 0, and those of removed agents are given out again.
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

/// A handle to a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub(crate) u16);

impl KindId {
    /// How many kinds were added before this one.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A handle to an obstacle. Once the obstacle is removed, using the handle is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl ObstacleId {
    /// A small number that no other obstacle has at the same time.
    pub fn index(self) -> usize {
        self.slot as usize
    }
}
