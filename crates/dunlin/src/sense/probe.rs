//! Rays, sweeps and overlaps against bodies: what a game asks.

use crate::agents::whom::Whom;
use crate::base::check::{self, COORDINATE, NOT_NEGATIVE, OPENING};
use crate::base::error::{Error, Result};
use crate::base::handles::Directory;
use crate::base::id::AgentId;

/// A shot or a blow, to [try against bodies](crate::World::probe).
///
/// Any part of a body counts. A body is a ball, or on ground an upright capsule of its kind's height.
///
/// ```
/// use dunlin::{Bounds, Kind, Probe, Spawn, World2};
///
/// let mut world = World2::new(Bounds::open())?;
/// let ogre = world.add_kind(Kind::new().with_radius(2.0))?;
/// let ogre = world.spawn(Spawn::at(ogre, [10.0, 0.0]))?;
///
/// let mut hits = Vec::new();
/// world.probe(&[Probe::ray([0.0, 0.0], [20.0, 0.0])], &mut hits)?;
/// assert_eq!((hits[0].agent(), hits[0].position()), (Some(ogre), [8.0, 0.0]));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Probe<const D: usize> {
    pub(crate) origin: [f32; D],
    pub(crate) form: Form<D>,
    pub(crate) whom: Whom,
    pub(crate) by: Option<AgentId>,
    pub(crate) max_hits: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form<const D: usize> {
    Sweep { to: [f32; D], radius: f32 },
    Ball { radius: f32 },
    Box { size: [f32; D], angle: f32 },
    Cone { heading: [f32; D], range: f32, angle: f32 },
}

impl<const D: usize> Probe<D> {
    /// The first body or wall on a line. One that starts inside hits at once.
    pub fn ray(from: impl Into<[f32; D]>, to: impl Into<[f32; D]>) -> Self {
        Self::sweep(from, to, 0.0)
    }

    /// The first body or wall that a ball meets on its way. One that starts on a body hits it at once.
    pub fn sweep(from: impl Into<[f32; D]>, to: impl Into<[f32; D]>, radius: f32) -> Self {
        Self::new(from.into(), Form::Sweep { to: to.into(), radius }).with_max_hits(1)
    }

    /// All bodies that reach into a ball.
    pub fn ball(center: impl Into<[f32; D]>, radius: f32) -> Self {
        Self::new(center.into(), Form::Ball { radius })
    }

    /// All bodies that reach into a box of this whole `size`, turned as [`Shape::turned_box`](crate::Shape::turned_box) is.
    pub fn turned_box(center: impl Into<[f32; D]>, size: impl Into<[f32; D]>, angle: f32) -> Self {
        Self::new(center.into(), Form::Box { size: size.into(), angle })
    }

    /// All bodies that reach into a cone about `heading`, within `range` of its apex. Its whole opening is `angle` degrees.
    pub fn cone(
        apex: impl Into<[f32; D]>,
        heading: impl Into<[f32; D]>,
        range: f32,
        angle: f32,
    ) -> Self {
        Self::new(apex.into(), Form::Cone { heading: heading.into(), range, angle })
    }

    fn new(origin: [f32; D], form: Form<D>) -> Self {
        Self { origin, form, whom: Whom::anybody(), by: None, max_hits: usize::MAX }
    }

    /// Only these can be hit. It passes through the rest.
    pub fn among(self, whom: impl Into<Whom>) -> Self {
        Self { whom: whom.into(), ..self }
    }

    /// Whose probe it is. That agent is never hit, and enemies and friends are those of its team.
    pub fn by(self, agent: AgentId) -> Self {
        Self { by: Some(agent), ..self }
    }

    /// Only the nearest so many hits. The default is 1 for a ray or a sweep, and all for the others.
    pub fn with_max_hits(self, max_hits: usize) -> Self {
        Self { max_hits, ..self }
    }

    pub(crate) fn validate(&self, world: &impl Directory) -> Result<()> {
        let origin = match self.form {
            Form::Sweep { to, radius } => {
                COORDINATE.vector("to", to)?;
                NOT_NEGATIVE.number("radius", radius).map(|_| "from")?
            }
            Form::Ball { radius } => NOT_NEGATIVE.number("radius", radius).map(|_| "center")?,
            Form::Box { size, angle } => {
                NOT_NEGATIVE.vector("size", size)?;
                COORDINATE.number("angle", angle).map(|_| "center")?
            }
            Form::Cone { heading, range, angle } => {
                check::direction("heading", heading)?;
                NOT_NEGATIVE.number("range", range)?;
                OPENING.number("angle", angle).map(|_| "apex")?
            }
        };
        COORDINATE.vector(origin, self.origin)?;
        if self.max_hits == 0 {
            return Err(Error::Invalid { setting: "max_hits", problem: "must be at least 1" });
        }
        self.whom.check("among", world.kind_count())?;
        match self.by {
            Some(agent) => world.check_agent(agent),
            None if self.whom.is_relative() => Err(Error::Invalid {
                setting: "among",
                problem: "names enemies or friends, but the probe is by nobody: give it an agent, or name a team",
            }),
            None => Ok(()),
        }
    }
}
