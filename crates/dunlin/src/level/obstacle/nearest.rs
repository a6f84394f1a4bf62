//! The point of a shape that is nearest to another.

use super::Shape;
use crate::base::math::{DVec2, Point, Vector, edges, height};

impl<const D: usize> Shape<D> {
    /// The nearest point of its surface. That of a prism is on a side.
    pub(crate) fn nearest_point(&self, point: Point<D>) -> Point<D> {
        if let Self::Prism { points, bottom, top } = self {
            let at = DVec2::of(point);
            let sides = edges(points).map(|side| side.map(|end| DVec2::of(Vector(end))));
            let nearest = sides.map(|[start, end]| at.nearest_between(start, end));
            let nearest = nearest.min_by(|a, b| (*a - at).length().total_cmp(&(*b - at).length()));
            return nearest
                .unwrap_or(at)
                .at_height(height(point).clamp((*bottom).into(), (*top).into()));
        }
        let nearest =
            self.pieces().map(|piece| piece.gap(point)).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(point, |(gap, out)| point - out * gap)
    }
}
