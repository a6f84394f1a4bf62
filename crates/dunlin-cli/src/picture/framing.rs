//! Chooses the part of the world that a picture shows.

use std::array::from_fn;

use super::Vector;
use super::film::{Film, Frame};

/// Positions this many times farther from the middle than the median are left out of the frame.
const OUTLIER_DISTANCE: f32 = 10.0;

/// The least room around the agents, in radii of a typical one.
const PADDING: f32 = 8.0;

/// A box whose sides lie along the axes.
#[derive(Clone, Copy)]
pub struct Region {
    pub min: Vector,
    pub max: Vector,
}

impl Region {
    /// The point at these shares (0 to 1) of the way along each axis.
    pub fn point(&self, shares: Vector) -> Vector {
        from_fn(|axis| self.min[axis] + (self.max[axis] - self.min[axis]) * shares[axis])
    }

    /// Bit `axis` of `index` (0 to 7) chooses the far side along that axis.
    pub fn corner(&self, index: usize) -> Vector {
        from_fn(|axis| if index >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] })
    }
}

/// The world's box if it has a size; else a box around the agents in these frames.
pub fn region(film: &Film, frames: &[Frame]) -> Region {
    if let Some(size) = film.size {
        return Region { min: [0.0; 3], max: size };
    }
    let positions = || frames.iter().flatten().map(|pose| pose.position);
    let middle: Vector = from_fn(|axis| median(positions().map(|position| position[axis])));
    let distance = |position: Vector| {
        (0..3).map(|axis| (position[axis] - middle[axis]).abs()).fold(0.0, f32::max)
    };
    let padding = PADDING * median(film.cast.iter().map(|actor| actor.radius));
    let reach = OUTLIER_DISTANCE * median(positions().map(distance)).max(2.0 * padding);

    let (mut min, mut max) = (middle, middle);
    for position in positions().filter(|&position| distance(position) <= reach) {
        min = from_fn(|axis| min[axis].min(position[axis]));
        max = from_fn(|axis| max[axis].max(position[axis]));
    }
    Region { min: min.map(|side| side - padding), max: max.map(|side| side + padding) }
}

/// The upper median, so that neither of two agents is an outlier; 0 of nothing.
fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    match values.len() {
        0 => 0.0,
        count => *values.select_nth_unstable_by(count / 2, f32::total_cmp).1,
    }
}
