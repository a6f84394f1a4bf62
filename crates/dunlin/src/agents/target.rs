//! What a behavior aims at.

use super::whom::Whom;
use crate::base::check::COORDINATE;
use crate::base::codec::saved;
use crate::base::error::Result;
use crate::base::id::{AgentId, KindId, ObstacleId};
use crate::base::shift::Shift;

/// What a behavior aims at. While it does not exist, the behavior has no opinion, except that
/// [`Arrive`](crate::Arrive) and [`Navigate`](crate::Navigate) stop an agent that nothing else moves.
/// They do not stop one that has merely noticed nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target<const D: usize> {
    /// A fixed point.
    Point([f32; D]),
    /// One agent, wherever it is, until it is removed.
    Agent(AgentId),
    /// The nearest other agent of a kind, at any distance.
    Nearest(KindId),
    /// Where the agent last saw the target of its [`Watch`](crate::Watch), or heard something. It does
    /// not exist while the agent is idle, or attends to a threat.
    Noticed,
    /// Where the agent last saw the threat that it attends to.
    Feared,
    /// The agent's place in the group that it was given an [order](crate::World::order) with.
    Station,
    /// The nearest other agent of these, such as the nearest [enemy](Whom::enemies), at any distance.
    Among(Whom),
    /// The nearest point of an obstacle, until that is removed. [`Navigate`](crate::Navigate) takes each agent to a free
    /// place at its edge.
    Obstacle(ObstacleId),
}

impl<const D: usize> Target<D> {
    pub(crate) fn shift(&mut self, shift: Shift<D>) -> Result<()> {
        if let Self::Point(point) = self { shift.apply(point) } else { Ok(()) }
    }

    pub(crate) fn validate(&self, setting: &'static str) -> Result<()> {
        match self {
            Self::Point(point) => COORDINATE.vector(setting, *point).map(drop),
            Self::Among(whom) => whom.validate(setting),
            _ => Ok(()),
        }
    }
}

impl<const D: usize, P: Into<[f32; D]>> From<P> for Target<D> {
    fn from(point: P) -> Self {
        Self::Point(point.into())
    }
}

impl<const D: usize> From<AgentId> for Target<D> {
    fn from(agent: AgentId) -> Self {
        Self::Agent(agent)
    }
}

impl<const D: usize> From<KindId> for Target<D> {
    fn from(kind: KindId) -> Self {
        Self::Nearest(kind)
    }
}

impl<const D: usize> From<Whom> for Target<D> {
    fn from(whom: Whom) -> Self {
        Self::Among(whom)
    }
}

impl<const D: usize> From<ObstacleId> for Target<D> {
    fn from(obstacle: ObstacleId) -> Self {
        Self::Obstacle(obstacle)
    }
}

saved!(enum Target<D> {
    0 => Point(point), 1 => Agent(agent), 2 => Nearest(kind), 3 => Noticed, 4 => Feared, 5 => Station,
    6 => Among(whom), 7 => Obstacle(obstacle),
} checked by |target: &Self| target.validate("target"));
