//! How an agent is getting on.

/// How an agent is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It is on its way, or has nowhere to arrive.
    Moving,
    /// It has finished [`Arrive`](crate::Arrive) or [`FollowPath`](crate::FollowPath), and is still there.
    Arrived,
    /// There is no way to where it is bound.
    Unreachable,
}

impl Status {
    /// Its name in traces, such as `"arrived"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::Unreachable => "unreachable",
        }
    }
}
