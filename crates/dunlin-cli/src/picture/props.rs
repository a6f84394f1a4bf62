//! Obstacles as a film keeps them.

use dunlin::{Obstacle, Shape};

use super::colors::Material;
use super::region::Region;
use super::vector::{Vector, add_scaled, dot, sides, unit, widen};

pub enum Form {
    Ball { center: Vector, radius: f32 },
    Box(Region),
    Polygon(Vec<Vector>),
    Wall(Vec<Vector>),
    Plane { point: Vector, normal: Vector },
}

impl Form {
    pub fn of<const D: usize>(shape: &Shape<D>) -> Option<Self> {
        let widen_all = |points: &[[f32; D]]| points.iter().copied().map(widen).collect();
        Some(match *shape {
            Shape::Ball { center, radius } => Self::Ball { center: widen(center), radius },
            Shape::Box { min, max } => Self::Box(Region { min: widen(min), max: widen(max) }),
            Shape::Polygon(ref points) => Self::Polygon(widen_all(points)),
            Shape::Wall(ref points) => Self::Wall(widen_all(points)),
            Shape::Plane { point, normal } => {
                Self::Plane { point: widen(point), normal: unit(widen(normal)) }
            }
            _ => return None,
        })
    }

    /// The corners of a flat form that has an inside, moved by `offset`. `round` gives those of a circle.
    pub fn outline(
        &self,
        offset: Vector,
        round: impl Fn(Vector, f32) -> Vec<Vector>,
    ) -> Option<Vec<Vector>> {
        let shift = |&point: &Vector| add_scaled(point, offset, 1.0);
        match self {
            Self::Ball { center, radius } => Some(round(shift(center), *radius)),
            Self::Box(region) => Some(region.shifted(offset).far_side(2).into()),
            Self::Polygon(points) => Some(points.iter().map(shift).collect()),
            Self::Wall(_) | Self::Plane { .. } => None,
        }
    }

    /// The lines that show it without its inside. `round` gives the corners of a circle.
    pub fn edges(
        &self,
        is_3d: bool,
        round: impl Fn(Vector, f32) -> Vec<Vector>,
    ) -> Vec<[Vector; 2]> {
        match self {
            Self::Box(region) if is_3d => region.edges(3).collect(),
            Self::Wall(points) => points.windows(2).map(|ends| [ends[0], ends[1]]).collect(),
            form => sides(&form.outline([0.0; 3], round).unwrap_or_default()).collect(),
        }
    }

    /// A box around it, or for a plane around its point nearest to `near`.
    pub fn extent(&self, near: Vector) -> Region {
        match *self {
            Self::Ball { center, radius } => Region::at(center).grown(radius),
            Self::Box(region) => region,
            Self::Polygon(ref points) | Self::Wall(ref points) => {
                Region::around(points.iter().copied()).expect("it has points")
            }
            Self::Plane { point, normal } => {
                let height = dot(add_scaled(near, point, -1.0), normal);
                Region::at(add_scaled(near, normal, -height))
            }
        }
    }
}

/// An obstacle where it is at the end of the run. Its velocity is constant, and so tells where it
/// was in every frame.
pub struct Prop {
    pub form: Form,
    pub material: Material,
    velocity: Vector,
}

impl Prop {
    pub fn of<const D: usize>(obstacle: &Obstacle<D>) -> Option<Self> {
        let (form, material) = (Form::of(obstacle.shape())?, Material::of(obstacle.blocks()));
        Some(Self { form, material, velocity: widen(obstacle.velocity()) })
    }

    pub fn of_door<const D: usize>(door: &Obstacle<D>) -> Option<Self> {
        Self::of(door).map(|prop| Self { material: Material::DOOR, ..prop })
    }

    pub fn moves(&self) -> bool {
        self.velocity != [0.0; 3]
    }

    /// Where it was, from its last place, when the run had this long to go.
    pub fn offset(&self, seconds_left: f32) -> Vector {
        self.velocity.map(|speed| -speed * seconds_left)
    }

    /// [`Form::extent`] when the run had this long to go.
    pub fn extent(&self, seconds_left: f32, near: Vector) -> Region {
        let offset = self.offset(seconds_left);
        self.form.extent(add_scaled(near, offset, -1.0)).shifted(offset)
    }
}
