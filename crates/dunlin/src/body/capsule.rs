//! The space that a body fills, for what hits it.

use super::BodyParams;
use crate::base::math::{Extremes, Point, Vector};
use crate::level::obstacle::Obstacles;
use crate::sense::VisionCone;

/// A cone is tested against a capsule to this share of its radius.
const CONE_PRECISION: f32 = 1.0 / 256.0;

/// All within a radius of an upright line, its spine. Off ground that has no length, so it is a ball.
///
/// Its methods take the offset from a probe's origin to the body's position.
#[derive(Clone, Copy)]
pub(crate) struct Capsule {
    pub radius: f32,
    /// The heights of the spine's ends over the body's position.
    pub spine: [f32; 2],
}

impl BodyParams {
    #[inline]
    pub fn capsule<const D: usize>(&self, obstacles: &Obstacles<D>) -> Capsule {
        let height = self.hull(obstacles).underfoot.map_or(0.0, |own| own.gait.stature.height);
        let low = self.radius.lesser(height * 0.5);
        Capsule { radius: self.radius, spine: [low, height - low] }
    }
}

fn dot<const D: usize>(a: [f64; D], b: [f64; D]) -> f64 {
    (0..D).fold(0.0, |sum, axis| sum + a[axis] * b[axis])
}

/// How far a ray from the origin goes until it is within `reach` of `center`. `way` need not be a unit vector.
#[inline]
fn entry<const D: usize>(center: [f64; D], way: [f64; D], reach: f64) -> Option<f64> {
    if dot(center, center) <= reach * reach {
        return Some(0.0);
    }
    let (ahead, rate) = (dot(center, way), dot(way, way));
    if ahead <= 0.0 {
        return None;
    }
    // From the nearest approach, since the usual discriminant cancels for a far body.
    let nearest = ahead / rate;
    let aside = std::array::from_fn::<_, D, _>(|axis| center[axis] - way[axis] * nearest);
    let depth = reach * reach - dot(aside, aside);
    (depth >= 0.0).then(|| (nearest - (depth / rate).sqrt()).greater(0.0))
}

impl Capsule {
    /// How far its middle is over the body's position.
    pub fn middle(&self) -> f32 {
        (self.spine[0] + self.spine[1]) * 0.5
    }

    /// The point of the spine that is nearest to the origin.
    #[inline]
    pub fn nearest<const D: usize>(&self, mut offset: Point<D>) -> Point<D> {
        offset[1] = 0.0_f32.clamp(offset[1] + self.spine[0], offset[1] + self.spine[1]);
        offset
    }

    /// How far a ball goes from the origin until it touches, and the normal there. One that overlaps touches at once.
    #[inline]
    pub fn touch<const D: usize>(
        &self,
        mut offset: [f64; D],
        direction: Point<D>,
        radius: f32,
    ) -> Option<(f64, Point<D>)> {
        let (way, reach) = (direction.0.map(f64::from), f64::from(self.radius) + f64::from(radius));
        if D == 3 {
            // It meets the ball of the spine that is nearest to where it enters the endless cylinder.
            let level = |vector: [f64; D]| [vector[0], vector[D - 1]];
            let [low, high] = self.spine.map(|end| offset[1] + f64::from(end));
            offset[1] = (way[1] * entry(level(offset), level(way), reach)?).clamp(low, high);
        }
        let distance = entry(offset, way, reach)?;
        let out = Vector(std::array::from_fn(|axis| (way[axis] * distance - offset[axis]) as f32));
        Some((distance, out.unit_or((-direction).unit_or(Point::axis(0)))))
    }

    /// Whether it meets the box round the origin whose first axis is the level unit vector `along`.
    pub fn meets_box<const D: usize>(
        &self,
        offset: Point<D>,
        along: Point<D>,
        half: Point<D>,
    ) -> bool {
        let mut local = self.nearest(offset);
        (local[0], local[D - 1]) = (offset.dot(along), offset.dot(along.side()));
        let outside = std::array::from_fn(|axis| (local[axis].abs() - half[axis]).greater(0.0));
        Vector::<f32, D>(outside).length() <= self.radius
    }

    /// Whether it meets a cone whose apex is the origin. A wide cone is not convex, so this is by branch and bound
    /// along the spine.
    pub fn meets_cone<const D: usize>(
        &self,
        offset: Point<D>,
        heading: Point<D>,
        cone: &VisionCone,
    ) -> bool {
        let ([low, high], middle) = (self.spine, self.middle());
        let (center, half) = (offset + Point::axis(1) * middle, (high - low) * 0.5);
        let can_split = half > self.radius * CONE_PRECISION && low < middle && middle < high;
        cone.covers(heading, center, self.radius)
            || (can_split
                && cone.covers(heading, center, self.radius + half)
                && [[low, middle], [middle, high]]
                    .into_iter()
                    .any(|spine| Self { spine, ..*self }.meets_cone(offset, heading, cone)))
    }
}
