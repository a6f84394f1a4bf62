//! The engine's explaining shapes, in any space.

use dunlin::{DebugRole, DebugShape, Figure};

use super::colors::Rgb;
use super::region::Region;
use super::vector::widen;

/// A [`DebugShape`] with its color.
#[derive(Clone, Copy)]
pub struct Mark {
    pub figure: Figure<3>,
    pub role: DebugRole,
    pub color: Rgb,
}

/// A [`DebugShape`] of any space.
pub struct Reason {
    pub figure: Figure<3>,
    pub role: DebugRole,
    pub behavior: &'static str,
}

/// Why one agent moved as it did.
pub struct Reasons {
    pub behaviors: Vec<&'static str>,
    pub shapes: Vec<Reason>,
}

impl Reason {
    /// The shapes, moved by `shift` along each of their axes.
    pub fn all<const D: usize>(shapes: &[DebugShape<D>], shift: f32) -> Vec<Self> {
        shapes.iter().filter_map(|shape| Self::of(shape, shift)).collect()
    }

    fn of<const D: usize>(shape: &DebugShape<D>, shift: f32) -> Option<Self> {
        let place = |point: [f32; D]| widen(point.map(|part| part + shift));
        let figure = match shape.figure {
            Figure::Line(from, to) => Figure::Line(place(from), place(to)),
            Figure::Arrow(from, to) => Figure::Arrow(place(from), place(to)),
            Figure::Ball(center, radius) => Figure::Ball(place(center), radius),
            Figure::Box(min, max) => Figure::Box(place(min), place(max)),
            Figure::Triangle(a, b, c) => Figure::Triangle(place(a), place(b), place(c)),
            _ => return None,
        };
        // A route is one agent's and changes as it goes, so it is no guide for its kind.
        let is_route = shape.role == DebugRole::Path && shape.behavior == "navigate";
        let role = if is_route { DebugRole::Aim } else { shape.role };
        Some(Self { figure, role, behavior: shape.behavior })
    }
}

impl Mark {
    pub fn new(shape: &Reason, color: Rgb) -> Self {
        Self { figure: shape.figure, role: shape.role, color }
    }

    pub fn extent(&self) -> Option<Region> {
        match self.figure {
            Figure::Line(one, other) | Figure::Arrow(one, other) | Figure::Box(one, other) => {
                Region::around([one, other])
            }
            Figure::Ball(center, radius) => Some(Region::at(center).grown(radius)),
            _ => None,
        }
    }
}
