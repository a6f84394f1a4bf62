//! Asking for routes.

use super::queue::Holder;
use crate::agents::whom::Pass;
use crate::base::codec::{Reader, Saved, Writer, require, saved};
use crate::base::error::Result;
use crate::base::id::AgentId;
use crate::base::limits::MAX_BEHAVIORS;
use crate::base::math::Point;

/// Where an agent is bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Destination<const D: usize> {
    pub point: Point<D>,
    /// Who is there, if it is an agent.
    pub agent: Option<AgentId>,
}

impl<const D: usize> Destination<D> {
    /// The same for the same agent, wherever that is, or else for the same point.
    #[inline]
    pub fn identity(&self) -> [u32; 4] {
        let at_point =
            [0, self.point[0].to_bits(), self.point[1].to_bits(), self.point[D - 1].to_bits()];
        self.agent.map_or(at_point, |agent| [1, agent.slot, agent.generation, 0])
    }

    /// Its [`identity`](Self::identity) in one word.
    #[inline]
    pub fn hash(&self) -> u32 {
        self.identity()
            .into_iter()
            .fold(0, |sum, word| (sum ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15))
    }
}

/// What agents must have in common to share a field: a navmesh, and an agent or a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FieldKey {
    /// The owner of the navmesh.
    pub owner: Pass,
    aim: [u32; 4],
}

impl FieldKey {
    #[inline]
    pub fn new<const D: usize>(owner: Pass, destination: &Destination<D>) -> Self {
        Self { owner, aim: destination.identity() }
    }
}

/// What an agent asks of the planner, from the least pressing up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    /// It follows a field now, so its own path can go.
    Nothing,
    /// A new route, if there is a cheaper one than it has.
    Better,
    /// The next stretch of its route, straightened.
    Refinement,
    Route,
    /// A way round the jam that it is in. This is served in the same tick or not at all.
    Detour,
    /// A way to flee its destination by. So is this.
    Refuge,
}

/// A behavior asks for something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<const D: usize> {
    pub agent: AgentId,
    /// Its index among those of the agent's kind that navigate.
    pub navigator: usize,
    pub need: Need,
    pub destination: Destination<D>,
}

impl<const D: usize> Request<D> {
    pub(super) fn holder(&self) -> Holder {
        (self.navigator, self.agent.slot)
    }
}

/// The requests of one tick, which the planner takes in at the start of the next.
#[derive(Clone, Default)]
pub(crate) struct Requests<const D: usize> {
    /// Each with how many came before it, which keeps one agent's in order.
    requests: Vec<(Request<D>, usize)>,
}

impl<const D: usize> Requests<D> {
    /// Takes what one worker has gathered.
    pub fn take_from(&mut self, gathered: &mut Vec<Request<D>>) {
        let first = self.requests.len();
        self.requests.extend(gathered.drain(..).zip(first..));
    }

    /// Orders them by agent, so that the order does not depend on threads.
    pub fn sort(&mut self) {
        self.requests.sort_unstable_by_key(|&(request, nth)| (request.agent.slot, nth));
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Request<D>> {
        self.requests.iter().map(|(request, _)| request)
    }

    pub(super) fn clear(&mut self) {
        self.requests.clear();
    }
}

impl<const D: usize> Saved for Requests<D> {
    fn write(&self, out: &mut Writer) {
        out.list(self.iter());
    }

    fn read(input: &mut Reader) -> Result<Self> {
        Ok(Self { requests: input.get::<Vec<_>>()?.into_iter().zip(0..).collect() })
    }
}

saved!(enum Need { 0 => Nothing, 1 => Better, 2 => Refinement, 3 => Route, 4 => Detour, 5 => Refuge });
saved!(Destination<D> { point, agent });
saved!(FieldKey { owner, aim });
saved!(Request<D> { agent, navigator, need, destination } checked by |read: &Self| {
    require(read.navigator < MAX_BEHAVIORS, "a route is for a behavior that does not exist")
});
