//! Searching the index around one point.

use super::{Bounds, NeighborIndex};
use crate::base::math::Point;

/// One layer of the index, with what is needed to search it.
#[derive(Clone, Copy)]
pub(crate) struct SortedLayer<'a, const D: usize> {
    pub index: &'a NeighborIndex,
    pub bounds: &'a Bounds<D>,
    /// The x column as it was sorted.
    pub xs: &'a [f32],
    pub layer: usize,
}

impl<const D: usize> SortedLayer<'_, D> {
    /// Calls `visit` with the dense index of every agent whose sorted position is within `radius`
    /// of `center`, and a few beyond. `visit` returns the radius to go on with, so a search can
    /// close in. `None` ends it.
    ///
    /// A ball that laps a wrapping world repeats agents.
    pub fn scan_ball(
        self,
        center: Point<D>,
        radius: f32,
        mut visit: impl FnMut(usize) -> Option<f32>,
    ) {
        let Self { index, bounds, xs, layer } = self;
        // Callers measure in f32, so their ball may be a little larger than the true one.
        let rounding = f64::from(bounds.size.longest_component()) * 1e-6;
        let generous = |radius: f32| f64::from(radius) * (1.0 + 1e-6) + rounding;
        let mut radius = generous(radius);
        let center = center.0.map(f64::from);
        let extent = center.map(|at| (at - radius, at + radius));
        let size = f64::from(bounds.size[0]);
        index.rows_near(bounds, layer, extent, |row, shift| {
            let mut off_row_squared = 0.0;
            for axis in 1..D {
                let (low, high) = index.layout.band(row.key, axis);
                let at = center[axis] - f64::from(shift[axis]);
                let gap = at - at.clamp(low, high);
                off_row_squared += gap * gap;
            }
            let wraps = bounds.wraps();
            for lap in -i32::from(wraps)..=i32::from(wraps) {
                let x = center[0] - f64::from(lap) * size;
                let within =
                    |along: f64, radius: f64| along * along + off_row_squared <= radius * radius;
                if !within(if wraps { x - x.clamp(0.0, size) } else { 0.0 }, radius) {
                    continue;
                }
                let indices = row.indices();
                let middle =
                    indices.start + xs[indices.clone()].partition_point(|&at| f64::from(at) < x);
                let mut try_visit = |dense: usize| {
                    let inside = within(f64::from(xs[dense]) - x, radius);
                    if inside {
                        // Nothing is within a radius that is no number.
                        radius = visit(dense).map_or(f64::NAN, generous);
                    }
                    inside
                };
                // Outward both ways, until the first that is too far.
                (middle..indices.end).all(&mut try_visit);
                (indices.start..middle).rev().all(&mut try_visit);
            }
        });
    }
}
