//! The opaque pieces in a box, for many lines of sight from one eye.

use super::Obstacles;
use super::tree::laps;
use crate::base::math::Extent;
use crate::level::piece::Piece;

impl<const D: usize> Obstacles<D> {
    /// Visits the planes that block sight, and the pieces that do and may reach into `extent`, also across seams.
    pub(crate) fn occluders_in(&self, extent: Extent<f32, D>, mut visit: impl FnMut(&Piece<D>)) {
        self.opaque_planes().for_each(|plane| visit(&plane.piece));
        for lap in laps(extent, self.lap_size()) {
            let extent = extent.shifted(-lap);
            for tree in [&self.parts, &self.occluders] {
                tree.visit(
                    |node| extent.meets(&node),
                    |part| {
                        if part.opaque {
                            visit(&part.piece.shifted(lap));
                        }
                    },
                );
            }
        }
    }
}
