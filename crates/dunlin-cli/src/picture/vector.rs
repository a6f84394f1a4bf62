//! The little geometry that pictures need. 2D is drawn as 3D with a z of 0.

use std::array::from_fn;
use std::f32::consts::TAU;

pub use crate::simulation::{Vector, widen};

pub const X: Vector = [1.0, 0.0, 0.0];
pub const Y: Vector = [0.0, 1.0, 0.0];
pub const Z: Vector = [0.0, 0.0, 1.0];

pub fn add_scaled(start: Vector, step: Vector, times: f32) -> Vector {
    from_fn(|axis| start[axis] + step[axis] * times)
}

pub fn dot(one: Vector, other: Vector) -> f32 {
    (0..3).map(|axis| one[axis] * other[axis]).sum()
}

pub fn cross(one: Vector, other: Vector) -> Vector {
    from_fn(|axis| {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        one[next] * other[last] - one[last] * other[next]
    })
}

/// `vector` must not be zero.
pub fn unit(vector: Vector) -> Vector {
    let length = vector.into_iter().fold(0.0, f32::hypot);
    vector.map(|part| part / length)
}

/// Points round a circle in the plane of two unit vectors at right angles.
pub fn circle(center: Vector, radius: f32, [one, other]: [Vector; 2], count: usize) -> Vec<Vector> {
    let point = |nth: usize| {
        let (sine, cosine) = (nth as f32 / count as f32 * TAU).sin_cos();
        add_scaled(add_scaled(center, one, radius * cosine), other, radius * sine)
    };
    (0..count).map(point).collect()
}

/// The sides of a polygon.
pub fn sides(points: &[Vector]) -> impl Iterator<Item = [Vector; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}
