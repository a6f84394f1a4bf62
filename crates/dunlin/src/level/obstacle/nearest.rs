//! The point of a shape that is nearest to another.

use super::{Hull, Piece, Shape};
use crate::base::math::{DVec2, Point, Vector, edges, height};

impl<const D: usize> Shape<D> {
    /// The signed distance of a body's `position` from it, and the way out. On ground that is level, if the shape reaches into the
    /// body's height. A prism is met at its sides.
    pub(crate) fn gap(&self, hull: &Hull, position: Point<D>) -> (f32, Point<D>) {
        let least = |gaps: &mut dyn Iterator<Item = Piece<D>>| {
            gaps.map(|piece| piece.gap(position)).min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let (gap, out) = if let Self::Prism { points, bottom, top } = self {
            let at = DVec2::of(position);
            let sides = edges(points).map(|side| side.map(|end| DVec2::of(Vector(end))));
            let nearest = sides.map(|[start, end]| at.nearest_between(start, end));
            let nearest = nearest
                .min_by(|a, b| (*a - at).length().total_cmp(&(*b - at).length()))
                .unwrap_or(at);
            let tall = hull.underfoot.map_or(0.0, |own| own.band()[1]);
            let away = position
                - nearest.at_height(height(position).clamp((bottom - tall).into(), (*top).into()));
            (away.length(), away.unit_or(Point::axis(0)))
        } else {
            least(&mut self.pieces().filter_map(|piece| hull.section(position, piece)))
                .or_else(|| least(&mut self.pieces()))
                .unwrap_or((0.0, Point::axis(0)))
        };
        if self.encloses(position) { (-gap, -out) } else { (gap, out) }
    }
}
