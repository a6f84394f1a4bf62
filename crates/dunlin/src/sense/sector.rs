//! A field of view seen from above, cut into rows.

use std::f32::consts::{FRAC_PI_2, PI};

use super::VisionCone;
use crate::base::math::{DVec2, Extremes};

/// A [`VisionCone`] about the origin.
pub(super) struct Sector {
    range: f64,
    near: f64,
    opening: Opening,
}

/// Each vector is the inward normal of a half-plane through the origin.
enum Opening {
    AllRound,
    /// What is in all of them. The third keeps a cone of no width from going backward.
    Narrow([DVec2; 3]),
    /// What is in either.
    Wide([DVec2; 2]),
}

/// The part of a row's span that is in a half-plane.
#[inline]
fn clip([low, high]: [f64; 2], y: f64, normal: DVec2) -> [f64; 2] {
    let edge = -y * normal.1 / normal.0;
    match normal.0 {
        ..0.0 => [low, high.lesser(edge)],
        0.0 if y * normal.1 < 0.0 => [f64::MAX, f64::MIN],
        0.0 => [low, high],
        _ => [low.greater(edge), high],
    }
}

impl Sector {
    /// Lengths are multiplied by `scale`. One who looks straight up or down has no `heading`, and sees all round.
    pub fn new(cone: &VisionCone, heading: DVec2, scale: f64) -> Self {
        let opening = if cone.half_angle >= PI || heading == DVec2::ZERO {
            Opening::AllRound
        } else {
            let ((sine, cosine), ahead) = (libm::sincos(cone.half_angle.into()), heading.unit());
            let [left, right] = [-cosine, cosine].map(|side| ahead * sine + ahead.left() * side);
            match cone.half_angle < FRAC_PI_2 {
                true => Opening::Narrow([left, right, ahead]),
                false => Opening::Wide([left, right]),
            }
        };
        Self { range: f64::from(cone.range) * scale, near: f64::from(cone.near) * scale, opening }
    }

    pub fn reach(&self) -> f64 {
        self.range.greater(self.near)
    }

    /// Visits spans of x that together are its row at `y`. They may overlap, or end before they start.
    #[inline]
    pub fn spans(&self, y: f64, mut visit: impl FnMut([f64; 2])) {
        let chord = |radius: f64| {
            let half = (y.abs() <= radius).then(|| (radius * radius - y * y).sqrt())?;
            Some([-half, half])
        };
        let spans = match (&self.opening, chord(self.range)) {
            (_, None) => [None; 2],
            (Opening::AllRound, whole) => [whole, None],
            (Opening::Narrow(sides), Some(whole)) => {
                [Some(sides.iter().fold(whole, |span, &side| clip(span, y, side))), None]
            }
            (Opening::Wide(sides), Some(whole)) => sides.map(|side| Some(clip(whole, y, side))),
        };
        for span in [spans[0], spans[1], chord(self.near)].into_iter().flatten() {
            visit(span);
        }
    }
}
