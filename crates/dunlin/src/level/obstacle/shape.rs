//! What a user says an obstacle is.

use super::prism;
use crate::agents::whom::{Side, Whom};
use crate::base::check::{self, COORDINATE, POSITIVE};
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::id::KindId;
use crate::base::limits::{MAX_KINDS, MAX_POINTS, MAX_PRISM_POINTS};
use crate::base::math::{DVec2, Point, Rect, Vector, edges};
use crate::base::shift::Shift;
use crate::level::piece::Piece;

/// The form of an obstacle or an area, in world coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape<const D: usize> {
    /// A circle in 2D, a sphere in 3D.
    Ball {
        /// Its middle.
        center: [f32; D],
        /// Its radius.
        radius: f32,
    },
    /// A box whose sides lie along the axes. It may have no thickness.
    Box {
        /// Its least corner.
        min: [f32; D],
        /// Its greatest corner.
        max: [f32; D],
    },
    /// A filled outline in 2D: convex or concave, in either winding.
    Polygon(Vec<[f32; D]>),
    /// A line of no thickness through these points, in 2D. It is solid from both sides.
    Wall(Vec<[f32; D]>),
    /// Everything behind an endless plane, or in 2D an endless line.
    Plane {
        /// Any point on it.
        point: [f32; D],
        /// Points to the free side.
        normal: [f32; D],
    },
    /// All within a radius of a line.
    Capsule {
        /// One end of the line.
        from: [f32; D],
        /// The other.
        to: [f32; D],
        /// Its radius.
        radius: f32,
    },
    /// An upright solid in 3D, whose outline is convex or concave, in either winding.
    Prism {
        /// The x and z of its corners.
        points: Vec<[f32; 2]>,
        /// Its least y.
        bottom: f32,
        /// Its greatest y.
        top: f32,
    },
    /// All [ground of this material](crate::GroundPiece::with_materials). Only an area can have it, and other areas
    /// lie on top of that.
    Material(u16),
}

impl Shape<2> {
    /// A filled circle.
    pub fn circle(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::Ball { center: center.into(), radius }
    }

    /// A filled outline: convex or concave, in either winding.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        Self::Polygon(points.into_iter().map(Into::into).collect())
    }

    /// A line of no thickness through these points.
    pub fn wall(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        Self::Wall(points.into_iter().map(Into::into).collect())
    }
}

impl Shape<3> {
    /// A filled sphere.
    pub fn sphere(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self::Ball { center: center.into(), radius }
    }

    /// An upright solid between two heights, with an outline of x and z.
    pub fn prism(
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        bottom: f32,
        top: f32,
    ) -> Self {
        Self::Prism { points: points.into_iter().map(Into::into).collect(), bottom, top }
    }
}

impl<const D: usize> Shape<D> {
    /// All within `radius` of a line.
    pub fn capsule(from: impl Into<[f32; D]>, to: impl Into<[f32; D]>, radius: f32) -> Self {
        Self::Capsule { from: from.into(), to: to.into(), radius }
    }

    /// A box of this whole `size`, turned by `angle` degrees: in 2D from +x toward +y, which gives a polygon, and in 3D
    /// about y from +z toward +x, which gives a prism.
    pub fn turned_box(center: impl Into<[f32; D]>, size: impl Into<[f32; D]>, angle: f32) -> Self {
        let (center, half) = (Vector(center.into()), Vector(size.into()) * 0.5);
        let (sine, cosine) =
            libm::sincos(f64::from(if D == 2 { angle } else { -angle }).to_radians());
        let (along, corners) =
            (DVec2(cosine, sine), Rect { min: -DVec2::of(half), max: DVec2::of(half) }.corners());
        let corners =
            corners.map(|corner| DVec2::of(center) + along * corner.0 + along.left() * corner.1);
        if D == 2 {
            return Self::Polygon(corners.map(|corner| corner.at_height(0.0).0).to_vec());
        }
        let points = corners.map(|corner| corner.at_height(0.0).0).to_vec();
        Self::Prism { points, bottom: center[1] - half[1], top: center[1] + half[1] }
    }

    /// A box whose sides lie along the axes.
    pub fn box_between(min: impl Into<[f32; D]>, max: impl Into<[f32; D]>) -> Self {
        Self::Box { min: min.into(), max: max.into() }
    }

    /// Everything behind the plane through `point`. `normal` points to the free side.
    pub fn plane(point: impl Into<[f32; D]>, normal: impl Into<[f32; D]>) -> Self {
        Self::Plane { point: point.into(), normal: normal.into() }
    }
}

/// What an obstacle stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blocks {
    /// Movement and sight, as a wall does.
    #[default]
    All,
    /// Movement only, as a window or a fence does.
    Movement,
    /// Sight only, as smoke or a bush does. Two who are inside it see each other.
    Sight,
    /// Nothing, as an open door. It keeps its handle for when it shuts again.
    Nothing,
}

impl Blocks {
    pub(crate) fn movement(self) -> bool {
        matches!(self, Self::All | Self::Movement)
    }
}

/// A shape that agents cannot enter or see through. Its numbers are checked when it is added.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Obstacle<const D: usize> {
    pub(super) shape: Shape<D>,
    pub(super) velocity: Point<D>,
    pub(super) blocks: Blocks,
    pub(crate) open_to: Vec<Whom>,
}

impl<const D: usize> From<Shape<D>> for Obstacle<D> {
    fn from(shape: Shape<D>) -> Self {
        Self { shape, velocity: Point::ZERO, blocks: Blocks::All, open_to: Vec::new() }
    }
}

impl Obstacle<2> {
    /// A filled circle.
    pub fn circle(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Shape::circle(center, radius).into()
    }

    /// A filled outline: convex or concave, in either winding.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        Shape::polygon(points).into()
    }

    /// A line of no thickness through these points.
    pub fn wall(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        Shape::wall(points).into()
    }
}

impl Obstacle<3> {
    /// A filled sphere.
    pub fn sphere(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Shape::sphere(center, radius).into()
    }
}

impl<const D: usize> Obstacle<D> {
    /// A box whose sides lie along the axes.
    pub fn box_between(min: impl Into<[f32; D]>, max: impl Into<[f32; D]>) -> Self {
        Shape::box_between(min, max).into()
    }

    /// Everything behind the plane through `point`. `normal` points to the free side.
    pub fn plane(point: impl Into<[f32; D]>, normal: impl Into<[f32; D]>) -> Self {
        Shape::plane(point, normal).into()
    }

    /// Makes a world move it by itself in every step, pushing agents out of its way.
    pub fn with_velocity(self, velocity: impl Into<[f32; D]>) -> Self {
        Self { velocity: Vector(velocity.into()), ..self }
    }

    /// Makes it stop only movement, only sight, or nothing.
    pub fn with_blocks(self, blocks: Blocks) -> Self {
        Self { blocks, ..self }
    }

    /// Makes it a gate, which a [team](Whom::team) or some kinds pass through as if it were not there. Call it again to add
    /// more. It stays solid to the rest and to rays, and hides what it did.
    pub fn open_to(mut self, whom: impl Into<Whom>) -> Self {
        self.open_to.push(whom.into());
        self
    }

    /// Whether a body of this `team` passes through it. `None` is a kind that no gate names.
    pub(crate) fn lets_through(&self, kind: Option<KindId>, team: u8) -> bool {
        self.open_to.iter().any(|whom| {
            whom.side.admits(0, team)
                && kind.map_or(whom.kinds().is_none(), |kind| whom.admits_kind(kind))
        })
    }

    /// What it stops.
    pub fn blocks(&self) -> Blocks {
        self.blocks
    }

    /// Its form, where it now is.
    pub fn shape(&self) -> &Shape<D> {
        &self.shape
    }

    /// Lengths a second.
    pub fn velocity(&self) -> [f32; D] {
        self.velocity.0
    }

    /// Whether routes go round it. One that moves by itself is left to the steering.
    pub(crate) fn is_fixed(&self) -> bool {
        self.blocks.movement() && self.velocity() == [0.0; D]
    }

    pub(crate) fn shift(&mut self, shift: Shift<D>) -> Result<()> {
        self.shape.shift(shift)
    }

    pub(super) fn validate(&self) -> Result<()> {
        COORDINATE.vector("velocity", self.velocity.0)?;
        check::count("open_to", self.open_to.len(), MAX_KINDS)?;
        for whom in &self.open_to {
            whom.validate("open_to")?;
            if !matches!((whom.side, whom.kinds()), (Side::Team(1..), _) | (Side::Any, Some(_))) {
                return Err(Error::Invalid {
                    setting: "open_to",
                    problem: "must name a team or kinds",
                });
            }
        }
        if let Shape::Material(_) = self.shape {
            return Err(Error::Invalid {
                setting: "shape",
                problem: "of an obstacle cannot be a material",
            });
        }
        self.shape.validate()
    }
}

impl<const D: usize> Shape<D> {
    pub(crate) fn validate(&self) -> Result<()> {
        let refuse = |setting, problem| Err(Error::Invalid { setting, problem });
        match self {
            Self::Ball { center, radius } => {
                COORDINATE.vector("center", *center)?;
                POSITIVE.number("radius", *radius).map(drop)
            }
            Self::Box { min, max } => check::corners(*min, *max).map(drop),
            Self::Polygon(_) | Self::Wall(_) if D != 2 => {
                refuse("shape", "must be a sphere, a box, a capsule, a prism or a plane in 3D")
            }
            Self::Prism { .. } | Self::Material(_) if D != 3 => {
                refuse("shape", "has a meaning only in 3D")
            }
            Self::Material(_) => Ok(()),
            Self::Capsule { from, to, radius } => {
                COORDINATE.vector("from", *from).and(COORDINATE.vector("to", *to))?;
                POSITIVE.number("radius", *radius).map(drop)
            }
            Self::Prism { points, .. } if points.len() < 3 => {
                refuse("points", "must be 3 or more for a prism")
            }
            Self::Prism { points, bottom, top } => {
                check::count("points", points.len(), MAX_PRISM_POINTS)?;
                points
                    .iter()
                    .try_for_each(|&point| COORDINATE.vector("points", point).map(drop))?;
                let is_upright =
                    COORDINATE.number("bottom", *bottom)? <= COORDINATE.number("top", *top)?;
                if is_upright { Ok(()) } else { refuse("top", "is less than bottom") }
            }
            Self::Polygon(points) if points.len() < 3 => {
                refuse("points", "must be 3 or more for a polygon")
            }
            Self::Wall(points) if points.len() < 2 => {
                refuse("points", "must be 2 or more for a wall")
            }
            Self::Polygon(points) | Self::Wall(points) => {
                check::count("points", points.len(), MAX_POINTS)?;
                points.iter().try_for_each(|&point| COORDINATE.vector("points", point).map(drop))
            }
            Self::Plane { point, normal } => {
                COORDINATE.vector("point", *point)?;
                check::direction("normal", *normal).map(drop)
            }
        }
    }

    pub(crate) fn shift(&mut self, shift: Shift<D>) -> Result<()> {
        let shifted = self.shifted(shift.0);
        // Nothing but its place has changed.
        shifted.validate().map_err(|_| Shift::<D>::TOO_FAR)?;
        *self = shifted;
        Ok(())
    }

    pub(super) fn shifted(&self, offset: Point<D>) -> Self {
        let shift = |point: &[f32; D]| (Vector(*point) + offset).0;
        match self {
            Self::Ball { center, radius } => Self::Ball { center: shift(center), radius: *radius },
            Self::Box { min, max } => Self::Box { min: shift(min), max: shift(max) },
            Self::Polygon(points) => Self::Polygon(points.iter().map(shift).collect()),
            Self::Wall(points) => Self::Wall(points.iter().map(shift).collect()),
            Self::Plane { point, normal } => Self::Plane { point: shift(point), normal: *normal },
            Self::Capsule { from, to, radius } => {
                Self::Capsule { from: shift(from), to: shift(to), radius: *radius }
            }
            Self::Prism { points, bottom, top } => Self::Prism {
                points: points.iter().map(|[x, z]| [x + offset[0], z + offset[D - 1]]).collect(),
                bottom: bottom + offset[1],
                top: top + offset[1],
            },
            Self::Material(material) => Self::Material(*material),
        }
    }

    /// The convex pieces of a valid shape. A polygon's are its edges, and a prism's its faces.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece<D>> {
        let (single, points, edges): (_, &[_], _) = match self {
            Self::Ball { center, radius } => (Some(Piece::Ball(Vector(*center), *radius)), &[], 0),
            Self::Box { min, max } => (Some(Piece::Box(Vector(*min), Vector(*max))), &[], 0),
            Self::Plane { point, normal } => {
                let normal = check::direction("normal", *normal).ok();
                (normal.map(|normal| Piece::Plane(Vector(*point), normal)), &[], 0)
            }
            Self::Polygon(points) => (None, points, points.len()),
            Self::Wall(points) => (None, points, points.len() - 1),
            Self::Capsule { from, to, radius } => {
                (Some(Piece::Capsule(Vector(*from), Vector(*to), *radius)), &[], 0)
            }
            Self::Prism { .. } | Self::Material(_) => (None, &[], 0),
        };
        let edge = |nth: usize| {
            Piece::Segment(Vector(points[nth]), Vector(points[(nth + 1) % points.len()]))
        };
        let faces = match self {
            Self::Prism { points, bottom, top } => prism::faces(points, [*bottom, *top]),
            _ => Vec::new(),
        };
        single.into_iter().chain((0..edges).map(edge)).chain(faces)
    }

    /// Whether only its surface is in its pieces, and it has an inside.
    pub(super) fn is_hollow(&self) -> bool {
        matches!(self, Self::Polygon(_) | Self::Prism { .. })
    }

    /// Whether this is a polygon or a prism that holds `point` as seen from above, by the even-odd rule.
    pub(super) fn encloses(&self, point: Point<D>) -> bool {
        fn holds<const N: usize>(points: &[[f32; N]], at: DVec2) -> bool {
            edges(points)
                .filter(|edge| at.ray_crosses(edge.map(|end| DVec2::of(Vector(end)))))
                .count()
                % 2
                == 1
        }
        match self {
            Self::Polygon(points) => holds(points, DVec2::of(point)),
            Self::Prism { points, .. } => holds(points, DVec2::of(point)),
            _ => false,
        }
    }
}

saved!(enum Shape<D> {
    0 => Ball { center, radius }, 1 => Box { min, max }, 2 => Polygon(points), 3 => Wall(points),
    4 => Plane { point, normal }, 5 => Capsule { from, to, radius }, 6 => Prism { points, bottom, top },
    7 => Material(material),
} checked by Self::validate);
saved!(enum Blocks { 0 => All, 1 => Movement, 2 => Sight, 3 => Nothing });
saved!(Obstacle<D> { 1 => shape, 2 => velocity, 3 => blocks, 4 => open_to = Vec::new() } checked by Self::validate);
