//! What happened during a turn.

use crate::base::id::AgentId;
use crate::tiles::topology::square::Tile;

/// Something that happened to an agent in the last turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It came next to the agent that it chases, or to the target that it has noticed and does not
    /// run from. This is reported once until they have parted.
    #[non_exhaustive]
    Caught {
        /// The chaser.
        agent: AgentId,
        /// Its prey.
        target: AgentId,
    },
    /// It reached a waypoint of its path or its own, or passed over one on which somebody stays.
    #[non_exhaustive]
    Waypoint {
        /// Who did.
        agent: AgentId,
        /// The waypoint's index among the path's points, or among those that it was given.
        index: usize,
    },
    /// It reached the tile that it chases, its range, or the end of its path.
    #[non_exhaustive]
    Arrived {
        /// Who did.
        agent: AgentId,
    },
    /// It found that there is no way, and goes as near as it can.
    #[non_exhaustive]
    Unreachable {
        /// Who did.
        agent: AgentId,
    },
    /// It came to have somebody in view for whom it keeps [`Watch`](crate::Watch).
    #[non_exhaustive]
    Noticed {
        /// Who did.
        agent: AgentId,
        /// Whom it sees.
        target: AgentId,
    },
    /// It lost sight of the one that it had noticed, or turned to another.
    #[non_exhaustive]
    Lost {
        /// Who did.
        agent: AgentId,
        /// Whom it lost. That one may have been removed.
        target: AgentId,
    },
    /// It stopped searching, and is idle.
    #[non_exhaustive]
    GaveUp {
        /// Who did.
        agent: AgentId,
    },
    /// It heard a noise or a call, and started searching.
    #[non_exhaustive]
    Heard {
        /// Who did.
        agent: AgentId,
        /// Where the noise was, or the one whom the caller saw.
        position: Tile,
        /// The ally who called, if it was a call.
        caller: Option<AgentId>,
    },
}

impl Event {
    /// The agent that it happened to.
    pub fn agent(&self) -> AgentId {
        match *self {
            Self::Caught { agent, .. }
            | Self::Waypoint { agent, .. }
            | Self::Arrived { agent }
            | Self::Unreachable { agent }
            | Self::Noticed { agent, .. }
            | Self::Lost { agent, .. }
            | Self::GaveUp { agent }
            | Self::Heard { agent, .. } => agent,
        }
    }
}
