//! Ways between places that are not joined by ground.

use super::area::{Costs, cost_settings};
use crate::base::check::{COORDINATE, NOT_NEGATIVE};
use crate::base::codec::saved;
use crate::base::error::Result;

/// How an agent gets across a [`Link`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crossing {
    /// In a straight line at its top speed, through anything, as on a ladder.
    #[default]
    Straight,
    /// At once. Routes count this as one diameter of the body, times the cost.
    Teleport,
    /// The game carries it, with [`teleport`](crate::World::teleport) as it likes, and then calls
    /// [`finish_link`](crate::World::finish_link).
    Manual,
    /// On the arc of a jump, or of a drop over a ledge. In 2D that is straight.
    Arc,
}

/// A jump, a ladder or a teleporter. Each end moves to the nearest place to stand.
///
/// An agent that [navigates](crate::Navigate) by it raises [`Event::Link`](crate::Event::Link), and
/// has the status [`Crossing`](crate::Status::Crossing) until it is across.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Link<const D: usize> {
    pub(crate) ends: [[f32; D]; 2],
    pub(crate) one_way: bool,
    pub(crate) crossing: Crossing,
    pub(crate) costs: Costs,
    pub(crate) width: f32,
    pub(crate) is_open: bool,
}

impl<const D: usize> Link<D> {
    /// Joins two places, both ways.
    pub fn between(from: impl Into<[f32; D]>, to: impl Into<[f32; D]>) -> Self {
        Self {
            ends: [from.into(), to.into()],
            one_way: false,
            crossing: Crossing::Straight,
            costs: Costs::PLAIN,
            width: 0.0,
            is_open: true,
        }
    }

    /// Leads from one place to another, and not back.
    pub fn one_way(from: impl Into<[f32; D]>, to: impl Into<[f32; D]>) -> Self {
        Self { one_way: true, ..Self::between(from, to) }
    }

    /// How agents get across. The default is straight.
    pub fn with_crossing(self, crossing: Crossing) -> Self {
        Self { crossing, ..self }
    }

    /// Lets agents cross anywhere in a band this wide, side by side. The default is 0, which is one line.
    pub fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// With `false`, no route takes it until it is [opened](crate::World::set_link_open).
    pub fn with_open(self, is_open: bool) -> Self {
        Self { is_open, ..self }
    }

    /// See [`with_crossing`](Self::with_crossing).
    pub fn crossing(&self) -> Crossing {
        self.crossing
    }

    /// See [`with_width`](Self::with_width).
    pub fn width(&self) -> f32 {
        self.width
    }

    /// Whether routes may take it.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    cost_settings!();

    /// Its two ends, as they were given.
    pub fn ends(&self) -> [[f32; D]; 2] {
        self.ends
    }

    /// Whether it leads only from its first end to its second.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    pub(crate) fn validate(&self, kinds: usize) -> Result<()> {
        COORDINATE.vector("from", self.ends[0])?;
        COORDINATE.vector("to", self.ends[1])?;
        NOT_NEGATIVE.number("width", self.width)?;
        self.costs.validate(kinds)
    }
}

saved!(enum Crossing { 0 => Straight, 1 => Teleport, 2 => Manual, 3 => Arc });
saved!(Link<D> { 1 => ends, 2 => one_way, 3 => crossing, 4 => costs, 5 => width = 0.0, 6 => is_open = true }
    checked by |link: &Self| link.validate(usize::MAX));
