//! How an agent is getting on.

use crate::base::codec::saved;

/// How an agent is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It is on its way, or has nowhere to arrive.
    Moving,
    /// It has finished [`Arrive`](crate::Arrive), [`FollowPath`](crate::FollowPath) or
    /// [`Navigate`](crate::Navigate), and is still there.
    Arrived,
    /// There is no way to where it is bound, so it goes as near as it can.
    Unreachable,
    /// It waits for a route.
    Planning,
    /// It has a route, but has got no further along it for two seconds, and neither has any queue that it is in. It keeps trying.
    Stuck,
    /// It is on a [`Link`](crate::Link).
    Crossing,
    /// It has left the ground: it was [thrown](crate::World::throw), went over a ledge, or lost its floor.
    Falling,
    /// Every place from which it could attack its target is taken. It waits near by for one.
    Waiting,
}

impl Status {
    /// Its name in traces, such as `"arrived"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::Unreachable => "unreachable",
            Self::Planning => "planning",
            Self::Stuck => "stuck",
            Self::Crossing => "crossing",
            Self::Falling => "falling",
            Self::Waiting => "waiting",
        }
    }
}

saved!(enum Status { 0 => Moving, 1 => Arrived, 2 => Unreachable, 3 => Planning, 4 => Stuck, 5 => Crossing, 6 => Falling, 7 => Waiting });
