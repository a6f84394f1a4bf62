//! Neighbor sums outside a world.

use crate::body::Body;
use crate::math::random::parting;
use crate::sense::{Eye, Sums};

/// The sums over those of `others` that `body` sees. Intruders are those within `radius`.
pub(super) fn sums<'a, const D: usize>(
    body: &Body<D>,
    others: impl IntoIterator<Item = &'a Body<D>>,
    radius: f32,
) -> Sums<f32, D> {
    let eye = Eye::new(body.physique.view, radius);
    let mut sums = Sums::zero(0.0);
    for other in others.into_iter().filter(|other| other.id != body.id) {
        let offset = other.motion.position - body.motion.position;
        let distance_squared = offset.length_squared();
        let seen = eye.cone.holds(body.motion.heading, offset, distance_squared);
        sums.add_flockmate(
            seen && distance_squared < eye.range_squared,
            offset,
            other.motion.velocity,
        );
        let (toward, pressure) = match eye.pressure(distance_squared) {
            f32::INFINITY => (parting(other.id, body.id), Sums::<f32, D>::COINCIDENT_PRESSURE),
            pressure => (offset, pressure),
        };
        sums.add_intruder(seen && distance_squared < eye.personal_squared, toward, pressure);
    }
    sums
}
