//! Obstacles as a film keeps them.

use dunlin::{Blocks, Shape, World};

use super::Vector;
use super::region::Region;
use super::vector::{add_scaled, dot, unit, widen};

pub enum Form {
    Ball { center: Vector, radius: f32 },
    Box(Region),
    Polygon(Vec<Vector>),
    Wall(Vec<Vector>),
    Plane { point: Vector, normal: Vector },
}

/// An obstacle where it is at the end of the run. Its velocity is constant, and so tells where it
/// was in every frame.
pub struct Prop {
    pub form: Form,
    pub blocks: Blocks,
    velocity: Vector,
}

impl Prop {
    pub fn all<const D: usize>(world: &World<D>) -> Vec<Self> {
        let widen_all = |points: &[[f32; D]]| points.iter().copied().map(widen).collect();
        let props = world.obstacles().iter().filter_map(|(_, obstacle)| {
            let form = match *obstacle.shape() {
                Shape::Ball { center, radius } => Form::Ball { center: widen(center), radius },
                Shape::Box { min, max } => Form::Box(Region { min: widen(min), max: widen(max) }),
                Shape::Polygon(ref points) => Form::Polygon(widen_all(points)),
                Shape::Wall(ref points) => Form::Wall(widen_all(points)),
                Shape::Plane { point, normal } => {
                    Form::Plane { point: widen(point), normal: unit(widen(normal)) }
                }
                _ => return None,
            };
            Some(Self { form, blocks: obstacle.blocks(), velocity: widen(obstacle.velocity()) })
        });
        props.collect()
    }

    pub fn moves(&self) -> bool {
        self.velocity != [0.0; 3]
    }

    /// Where it was, from its last place, when the run had this long to go.
    pub fn offset(&self, seconds_left: f32) -> Vector {
        self.velocity.map(|speed| -speed * seconds_left)
    }

    /// A box around it, or for a plane around its point nearest to `near`.
    pub fn extent(&self, seconds_left: f32, near: Vector) -> Region {
        let offset = self.offset(seconds_left);
        match self.form {
            Form::Ball { center, radius } => Region::at(center).grown(radius).shifted(offset),
            Form::Box(region) => region.shifted(offset),
            Form::Polygon(ref points) | Form::Wall(ref points) => {
                Region::around(points.iter().copied()).expect("it has points").shifted(offset)
            }
            Form::Plane { point, normal } => {
                let height = dot(add_scaled(near, add_scaled(point, offset, 1.0), -1.0), normal);
                Region::at(add_scaled(near, normal, -height))
            }
        }
    }
}
