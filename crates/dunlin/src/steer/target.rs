//! What a behavior aims at.

use crate::check::COORDINATE;
use crate::error::Result;
use crate::id::{AgentId, KindId};
use crate::math::{Point, Real, Vector};

/// What a behavior aims at. While it does not exist, the behavior has no opinion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target<const D: usize> {
    /// A fixed point.
    Point([f32; D]),
    /// One agent, wherever it is, until it is removed.
    Agent(AgentId),
    /// The nearest other agent of a kind, at any distance.
    Nearest(KindId),
}

impl<const D: usize> Target<D> {
    pub(crate) fn validate(&self, setting: &'static str) -> Result<()> {
        match self {
            Self::Point(point) => COORDINATE.vector(setting, *point).map(drop),
            Self::Agent(_) | Self::Nearest(_) => Ok(()),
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

/// A target as each lane finds it in this tick.
#[derive(Clone, Copy)]
pub(crate) struct Mark<R: Real, const D: usize> {
    /// The shortest way to it.
    pub offset: Vector<R, D>,
    pub exists: R::Mask,
}

impl<const D: usize> Mark<f32, D> {
    pub fn point(from: Point<D>, point: impl Into<[f32; D]>) -> Result<Self> {
        Ok(Self { offset: COORDINATE.vector("target", point)? - from, exists: true })
    }
}

impl<R: Real, const D: usize> Mark<R, D> {
    /// The lanes in which it exists, and is no further than `radius` if there is one.
    #[inline(always)]
    pub fn within(&self, radius: Option<f32>) -> R::Mask {
        match radius {
            Some(radius) => self.exists & !self.offset.length_squared().above(radius * radius),
            None => self.exists,
        }
    }
}
