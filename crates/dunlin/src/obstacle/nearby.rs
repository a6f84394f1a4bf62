//! The pieces near one agent, gathered once for all the casts that it makes.

use super::Obstacles;
use super::piece::{Piece, Sweep, Touch};
use super::tree::{Part, laps};
use crate::math::{Extent, Point, Real};

/// Scratch space that holds the last pieces gathered.
#[derive(Default)]
pub(crate) struct Nearby<const D: usize> {
    pub parts: Vec<Part<D>>,
}

impl<const D: usize> Nearby<D> {
    /// Gathers what meets `extent`, in an order that does not depend on the index.
    pub fn gather(&mut self, obstacles: &Obstacles<D>, extent: Extent<f32, D>) {
        self.parts.clear();
        for lap in laps(extent, obstacles.lap_size()) {
            let here = extent.shifted(-lap);
            let add =
                |part: &Part<D>| self.parts.push(Part { piece: part.piece.shifted(lap), ..*part });
            obstacles.parts.visit(|other| here.meets(&other), add);
        }
        self.parts
            .extend(obstacles.planes.iter().filter(|plane| meets_plane(&extent, &plane.piece)));
        let corner =
            |part: &Part<D>| part.piece.extent().map(|extent| extent.min.0.map(f32::to_bits));
        self.parts.sort_unstable_by(|a, b| {
            a.rank().cmp(&b.rank()).then_with(|| corner(a).cmp(&corner(b)))
        });
    }

    pub fn first_touch(&self, sweep: Sweep<D>) -> Option<Touch<D>> {
        self.first_touch_sized(sweep, |_| sweep.radius)
    }

    /// As [`first_touch`](Self::first_touch), with a radius for each piece.
    #[inline]
    pub fn first_touch_sized(
        &self,
        mut sweep: Sweep<D>,
        radius: impl Fn(&Piece<D>) -> f32,
    ) -> Option<Touch<D>> {
        let mut first: Option<Touch<D>> = None;
        for Part { piece, .. } in &self.parts {
            sweep.radius = radius(piece);
            if let Some(touch) = piece
                .touch(&sweep)
                .filter(|touch| first.is_none_or(|first| touch.distance < first.distance))
            {
                (first, sweep.length) = (Some(touch), touch.distance);
            }
        }
        first
    }

    /// The least gap between `point` and any piece, and the way out of that piece.
    pub fn least_gap(&self, point: Point<D>) -> Option<(f32, Point<D>)> {
        let gaps = self.parts.iter().map(|part| part.piece.gap(point));
        gaps.reduce(|least, next| if next.0 < least.0 { next } else { least })
    }
}

/// The lanes whose box reaches behind a plane.
#[inline(always)]
fn meets_plane<R: Real, const D: usize>(boxes: &Extent<R, D>, plane: &Piece<D>) -> R::Mask {
    let mut least = boxes.min[0].zero();
    if let Piece::Plane(on, normal) = plane {
        for axis in 0..D {
            let corner = if normal[axis] > 0.0 { boxes.min } else { boxes.max };
            least = least + (corner[axis] - on[axis]) * normal[axis];
        }
    }
    !least.above(0.0)
}

impl<const D: usize> Obstacles<D> {
    /// The lanes whose box may hold a piece. Most do not, and need no closer look.
    #[inline(always)]
    pub(crate) fn may_meet<R: Real>(&self, boxes: &Extent<R, D>) -> R::Mask {
        let mut met = boxes.min[0].mask(false);
        for plane in &self.planes {
            met = met | meets_plane(boxes, &plane.piece);
        }
        if !self.parts.is_empty() {
            if let Some(size) = self.lap_size() {
                met = met | boxes.leaves(size);
            }
            self.parts.visit_lanes(
                boxes,
                #[inline(always)]
                |_, lanes| met = met | lanes,
            );
        }
        met
    }

    /// The lanes whose point may be inside a polygon.
    #[inline(always)]
    pub(crate) fn may_enclose<R: Real>(&self, points: &Extent<R, D>) -> R::Mask {
        let mut met = points.min[0].mask(false);
        self.polygons.visit_lanes(
            points,
            #[inline(always)]
            |_, lanes| met = met | lanes,
        );
        met
    }
}
