//! What happened during a step.

use crate::base::error::Result;
use crate::base::id::{AgentId, LinkId};
use crate::base::shift::Shift;

/// Something that happened to an agent in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<const D: usize> {
    /// It reached a waypoint of its path, or passed one of [its own](crate::World::set_waypoints) on its way to the next.
    #[non_exhaustive]
    Waypoint {
        /// Who did.
        agent: AgentId,
        /// The waypoint's index among the path's points, or among those that the agent was given.
        index: usize,
    },
    /// Its [`Status`](crate::Status) became `Arrived`.
    #[non_exhaustive]
    Arrived {
        /// Whose did.
        agent: AgentId,
    },
    /// It got a route after [`Planning`](crate::Status::Planning), and sets off.
    #[non_exhaustive]
    Departed {
        /// Who does.
        agent: AgentId,
    },
    /// Its status became [`Unreachable`](crate::Status::Unreachable).
    #[non_exhaustive]
    Unreachable {
        /// Whose did.
        agent: AgentId,
    },
    /// Its status became [`Stuck`](crate::Status::Stuck).
    #[non_exhaustive]
    Stuck {
        /// Whose did.
        agent: AgentId,
    },
    /// It began to cross a [`Link`](crate::Link).
    #[non_exhaustive]
    Link {
        /// Who did.
        agent: AgentId,
        /// Which link. For a drop or a jump that was found in the ground, it is [`LinkId::FOUND`].
        link: LinkId,
        /// Where it comes out.
        exit: [f32; D],
    },
    /// It touched the target that it [intercepts](crate::Intercept). Several can hit one target in a
    /// step, so a game that removes it asks [`World::contains`](crate::World::contains) first.
    #[non_exhaustive]
    Hit {
        /// Who did.
        agent: AgentId,
        /// Whom it touched. `None` is a point.
        target: Option<AgentId>,
        /// Where its center was at that moment.
        position: [f32; D],
        /// The seconds from the start of the step to that moment.
        time: f32,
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
        position: [f32; D],
        /// The ally who called, if it was a call.
        caller: Option<AgentId>,
    },
    /// It touched the target that it had noticed, or if it avoids, came up against it. This is reported
    /// once until they have parted, and not for a threat, or by a kind that runs from what it notices.
    #[non_exhaustive]
    Caught {
        /// The hunter.
        agent: AgentId,
        /// Its prey.
        target: AgentId,
    },
    /// A custom behavior or a field failed for it, or gave a number that is not finite, and was
    /// ignored in this step.
    #[non_exhaustive]
    Fault {
        /// Who was being steered.
        agent: AgentId,
        /// The behavior's index among those of the agent's kind.
        behavior: usize,
    },
    /// It left the ground, and is [`Falling`](crate::Status::Falling).
    #[non_exhaustive]
    Fell {
        /// Who did.
        agent: AgentId,
    },
    /// It is back on the ground after a fall.
    #[non_exhaustive]
    Landed {
        /// Who is.
        agent: AgentId,
        /// How fast it was going down.
        speed: f32,
    },
    /// It is falling, and there is no ground anywhere under it. It stays where it is until there is, or until the game
    /// teleports or removes it.
    #[non_exhaustive]
    Adrift {
        /// Who is.
        agent: AgentId,
    },
    /// Its group has come to stand in formation at the goal of its [order](crate::World::order), but for those that were left
    /// behind. Each member that is there gets this once, in the same step.
    #[non_exhaustive]
    Formed {
        /// The member.
        agent: AgentId,
    },
    /// It came to touch one of those that its kind [heeds the touch of](crate::Kind::with_touch). This is reported once
    /// until they have parted.
    #[non_exhaustive]
    Touched {
        /// Who did.
        agent: AgentId,
        /// Whom it touches.
        other: AgentId,
    },
}

impl<const D: usize> Event<D> {
    pub(crate) fn shifted(mut self, shift: Shift<D>) -> Result<Self> {
        if let Self::Link { exit: position, .. }
        | Self::Hit { position, .. }
        | Self::Heard { position, .. } = &mut self
        {
            shift.apply(position)?;
        }
        Ok(self)
    }

    /// The agent that it happened to.
    pub fn agent(&self) -> AgentId {
        match *self {
            Self::Waypoint { agent, .. }
            | Self::Arrived { agent }
            | Self::Departed { agent }
            | Self::Unreachable { agent }
            | Self::Stuck { agent }
            | Self::Link { agent, .. }
            | Self::Hit { agent, .. }
            | Self::Noticed { agent, .. }
            | Self::Lost { agent, .. }
            | Self::GaveUp { agent }
            | Self::Heard { agent, .. }
            | Self::Caught { agent, .. }
            | Self::Fell { agent }
            | Self::Landed { agent, .. }
            | Self::Adrift { agent }
            | Self::Formed { agent }
            | Self::Touched { agent, .. }
            | Self::Fault { agent, .. } => agent,
        }
    }
}
