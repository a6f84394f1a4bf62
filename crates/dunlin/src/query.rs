//! Which agents to look for, in any sort of world.

use crate::check::{self, COORDINATE, NOT_NEGATIVE, OPENING};
use crate::error::{Error, Result};
use crate::id::{AgentId, KindId};
use crate::math::Point;
use crate::sense::{Cone, EVERYWHERE};

/// Which agents to [`find`](crate::World::find), or to take the [`nearest`](crate::World::nearest) of.
///
/// An agent counts when its center is inside or on the edge. A wrapping world is searched across
/// its seams.
///
/// ```
/// use dunlin::{Bounds, Kind, Query, Spawn, World2};
///
/// let mut world = World2::new(Bounds::open())?;
/// let orc = world.add_kind(Kind::new())?;
/// let ahead = world.spawn(Spawn::at(orc, [4.0, 1.0]))?;
/// let behind = world.spawn(Spawn::at(orc, [-2.0, 0.0]))?;
///
/// let here = Query::around([0.0, 0.0]);
/// assert_eq!(world.find(here.clone().within(5.0).facing([1.0, 0.0], 90.0))?, [ahead]);
/// assert_eq!(world.nearest(here.of([orc]))?, Some(behind));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query<const D: usize> {
    center: [f32; D],
    radius: Option<f32>,
    cone: Option<([f32; D], f32)>,
    kinds: Option<Vec<KindId>>,
    except: Option<AgentId>,
}

impl<const D: usize> Query<D> {
    /// All agents, as seen from a point.
    pub fn around(center: impl Into<[f32; D]>) -> Self {
        Self { center: center.into(), radius: None, cone: None, kinds: None, except: None }
    }

    /// Only those this near.
    pub fn within(self, radius: f32) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Only those in a cone about `heading`, whose whole opening is `angle` degrees.
    pub fn facing(self, heading: impl Into<[f32; D]>, angle: f32) -> Self {
        Self { cone: Some((heading.into(), angle)), ..self }
    }

    /// Only those of these kinds.
    pub fn of(self, kinds: impl IntoIterator<Item = KindId>) -> Self {
        Self { kinds: Some(kinds.into_iter().collect()), ..self }
    }

    /// Not this agent, which is usually the one who asks.
    pub fn except(self, agent: AgentId) -> Self {
        Self { except: Some(agent), ..self }
    }
}

/// A [`Query`] whose numbers were checked. Its handles are for the world to check.
pub(crate) struct Filter<const D: usize> {
    pub center: Point<D>,
    pub radius: f32,
    pub heading: Point<D>,
    pub cone: Cone<f32>,
    pub kinds: Option<Vec<KindId>>,
    pub except: Option<AgentId>,
}

impl<const D: usize> Filter<D> {
    pub fn new(query: Query<D>) -> Result<Self> {
        if query.kinds.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::Invalid { setting: "of", problem: "lists no kind" });
        }
        NOT_NEGATIVE.optional("radius", query.radius)?;
        let (heading, angle) = query.cone.unwrap_or((Point::axis(0).0, 360.0));
        Ok(Self {
            center: COORDINATE.vector("center", query.center)?,
            radius: query.radius.unwrap_or(EVERYWHERE),
            heading: check::direction("heading", heading)?,
            cone: Cone::new(OPENING.number("angle", angle)?),
            kinds: query.kinds,
            except: query.except,
        })
    }

    /// Whether one of this kind counts, if it is `offset` away and near enough.
    #[inline]
    pub fn admits(&self, kind: KindId, offset: Point<D>) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&kind))
            && self.cone.holds(self.heading, offset, offset.length_squared())
    }
}
