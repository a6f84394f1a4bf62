//! The motion model in f64, by brute force. It shares no code with the engine.

use std::array::from_fn;

use dunlin::{Agent, Bounds, Edges};

pub type V<const D: usize> = [f64; D];

pub fn wide<const D: usize>(v: [f32; D]) -> V<D> {
    v.map(f64::from)
}

pub fn length<const D: usize>(v: V<D>) -> f64 {
    v.iter().map(|c| c * c).sum::<f64>().sqrt()
}

pub fn plus<const D: usize>(a: V<D>, scale: f64, b: V<D>) -> V<D> {
    from_fn(|axis| a[axis] + scale * b[axis])
}

pub fn unit<const D: usize>(v: V<D>) -> V<D> {
    if length(v) > 0.0 { v.map(|c| c / length(v)) } else { v }
}

pub fn clamp<const D: usize>(v: V<D>, most: f64) -> V<D> {
    if length(v) > most { unit(v).map(|c| c * most) } else { v }
}

pub fn offset<const D: usize>(bounds: Bounds<D>, from: [f32; D], to: [f32; D]) -> V<D> {
    let direct = plus(wide(to), -1.0, wide(from));
    match bounds.size().filter(|_| bounds.edges() == Edges::Wrap).map(wide) {
        Some(size) => {
            from_fn(|axis| direct[axis] - size[axis] * (direct[axis] / size[axis]).round())
        }
        None => direct,
    }
}

/// How far inside a cone `offset` is, as a share of the range or in radians. Outside is negative.
pub fn depth<const D: usize>(heading: [f32; D], offset: V<D>, range: f32, angle: f32) -> f64 {
    let cosine: f64 = unit(wide(heading)).iter().zip(unit(offset)).map(|(a, b)| a * b).sum();
    let off_edge = f64::from(angle).to_radians() / 2.0 - cosine.clamp(-1.0, 1.0).acos();
    (1.0 - length(offset) / f64::from(range)).min(if angle < 360.0 { off_edge } else { 1.0 })
}

/// A flocking kind. Sets of kinds are bits.
#[derive(Clone, Debug)]
pub struct Flocker {
    pub range: f32,
    pub angle: f32,
    pub radius: f32,
    /// Separation, alignment, cohesion.
    pub weights: [f32; 3],
    pub of: [u32; 3],
}

pub const RESPONSE: f64 = 0.25;

/// The velocity after one tick, unless a neighbor is so near an edge of the view that rounding
/// decides whether it is seen.
pub fn flock<const D: usize>(
    bounds: Bounds<D>,
    me: &Agent<D>,
    all: &[Agent<D>],
    kind: &Flocker,
    dt: f32,
) -> Option<V<D>> {
    let (mut push, mut velocities, mut center) = ([0.0; D], [0.0; D], [0.0; D]);
    let (mut aligning, mut cohering) = (0.0, 0.0);
    let radius = f64::from(kind.radius);
    for other in all.iter().filter(|other| other.id() != me.id()) {
        let d = offset(bounds, me.position(), other.position());
        let depth = depth(me.heading(), d, kind.range, kind.angle);
        if depth.abs() < 1e-4 {
            return None;
        }
        let heeds = kind.of.map(|of| depth > 0.0 && of >> other.kind().index() & 1 == 1);
        if heeds[0] && length(d) < radius {
            push = plus(push, -(radius / length(d).powi(2) - 1.0 / radius), d);
        }
        if heeds[1] {
            (velocities, aligning) = (plus(velocities, 1.0, wide(other.velocity())), 1.0);
        }
        if heeds[2] {
            (center, cohering) = (plus(center, 1.0, d), cohering + 1.0);
        }
    }
    let (speed, weights, velocity) =
        (f64::from(me.max_speed()), wide(kind.weights), wide(me.velocity()));
    let mut change = plus([0.0; D], weights[0] * speed, clamp(push, 1.0));
    change = plus(
        change,
        weights[1] * aligning,
        plus(unit(velocities).map(|c| c * speed), -1.0, velocity),
    );
    change =
        plus(change, weights[2] * speed / f64::from(kind.range) / f64::max(cohering, 1.0), center);
    Some(accelerate(me, change, dt))
}

pub fn accelerate<const D: usize>(me: &Agent<D>, change: V<D>, dt: f32) -> V<D> {
    let mass = f64::from(me.mass());
    let force = clamp(change.map(|c| mass * c / RESPONSE), me.max_force().into());
    clamp(plus(wide(me.velocity()), f64::from(dt) / mass, force), me.max_speed().into())
}
