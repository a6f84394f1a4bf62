//! What obstacles hide from sight, and muffle.

use super::piece::{Piece, Sweep};
use super::tree::{Part, laps};
use super::{Nearby, Obstacles};
use crate::check::COORDINATE;
use crate::error::Result;
use crate::math::{Extent, Mask, Point, Real, Vector, per_axis};

/// The lines of sight of a block of agents.
#[derive(Clone, Copy)]
pub(crate) struct Gaze<R, const D: usize> {
    pub from: Vector<R, D>,
    /// The way to the far end.
    pub line: Vector<R, D>,
}

impl<R: Real, const D: usize> Gaze<R, D> {
    #[inline(always)]
    pub fn extent(&self) -> Extent<R, D> {
        Extent::between(self.from, self.from + self.line)
    }

    /// The lanes whose line crosses the surface of `piece`. Touching counts, so that no line slips
    /// through the seam between two pieces. Two who are in one bush see each other.
    #[inline(always)]
    fn crosses(&self, piece: &Piece<D>) -> R::Mask {
        let (Self { from, line }, lanes) = (*self, self.from[0]);
        match *piece {
            Piece::Ball(center, radius) => {
                let (center, squared) = (center.splat(lanes) - from, radius * radius);
                let share = (center.dot(line) / line.length_squared().at_least(1e-30)).saturated();
                let furthest = center.length_squared().at_least((center - line).length_squared());
                (center - line * share).length_squared().below(squared) & !furthest.below(squared)
            }
            Piece::Box(min, max) => {
                let (solid, ends) = (Extent { min, max }, self.extent());
                let (low, high) = (min.splat(lanes) - from, max.splat(lanes) - from);
                let (mut meets, mut inside) = (ends.meets(&solid), lanes.mask(true));
                for axis in 0..D {
                    inside =
                        inside & ends.min[axis].above(min[axis]) & ends.max[axis].below(max[axis]);
                    for other in 0..axis {
                        // Seen along the third axis, the box's corners must lie on both sides.
                        let (a, b) = (line[axis] * low[other], line[axis] * high[other]);
                        let (c, d) = (line[other] * low[axis], line[other] * high[axis]);
                        meets = meets
                            & !a.at_most(b).above(c.at_least(d))
                            & !c.at_most(d).above(a.at_least(b));
                    }
                }
                meets & !inside
            }
            Piece::Segment(start, end) => {
                let (start, end) = (start.splat(lanes) - from, end.splat(lanes) - from);
                let (wall, across) = ((end - start).side(), line.side());
                straddle(start.dot(across), end.dot(across))
                    & straddle(start.dot(wall), (start - line).dot(wall))
                    & self
                        .extent()
                        .meets(&piece.extent().unwrap_or(Extent::around(Point::ZERO, 0.0)))
            }
            Piece::Plane(on, normal) => {
                let (height, normal) = (from - on.splat(lanes), normal.splat(lanes));
                straddle(height.dot(normal), (height + line).dot(normal))
            }
        }
    }
}

/// Whether zero lies between the two, or on one of them.
#[inline(always)]
fn straddle<R: Real>(one: R, other: R) -> R::Mask {
    !one.at_most(other).above(0.0) & !one.at_least(other).below(0.0)
}

impl<const D: usize> Obstacles<D> {
    /// Whether something that [blocks](super::Blocks) sight lies between two points.
    ///
    /// In a wrapping world the line is the shortest one, and may cross a seam.
    pub fn blocks_sight(&self, from: impl Into<[f32; D]>, to: impl Into<[f32; D]>) -> Result<bool> {
        let from = self.bounds.wrapped(COORDINATE.vector("from", from)?);
        let to = self.bounds.wrapped(COORDINATE.vector("to", to)?);
        Ok(self.hides_one(Gaze { from, line: self.bounds.offset(from, to) }))
    }

    #[inline(never)]
    pub(crate) fn hides_one(&self, gaze: Gaze<f32, D>) -> bool {
        self.hides(&gaze, true)
    }

    /// Those of the lanes `asked` whose line is blocked.
    #[inline(always)]
    pub(crate) fn hides<R: Real>(&self, gaze: &Gaze<R, D>, asked: R::Mask) -> R::Mask {
        let lanes = gaze.from[0];
        let mut hidden = lanes.mask(false);
        if self.is_empty() {
            return hidden;
        }
        for plane in self.opaque_planes() {
            hidden = hidden | gaze.crosses(&plane.piece);
        }
        let mut wraps = lanes.mask(false);
        if let Some(size) = self.lap_size() {
            wraps = asked & gaze.extent().leaves(size);
            let mut bits = 0;
            for lane in wraps.each(R::LANES) {
                let one = Gaze { from: gaze.from.lane(lane), line: gaze.line.lane(lane) };
                bits |= u32::from(self.hides_across_seams(one)) << lane;
            }
            if bits != 0 {
                hidden = hidden | lanes.mask_of(bits);
            }
        }
        (hidden | self.pieces_hide(gaze, asked & !wraps)) & asked
    }

    #[inline(never)]
    fn hides_across_seams(&self, gaze: Gaze<f32, D>) -> bool {
        let mut laps = laps(gaze.extent(), self.lap_size());
        laps.any(|lap| self.pieces_hide(&Gaze { from: gaze.from - lap, ..gaze }, true))
    }

    #[inline(always)]
    fn pieces_hide<R: Real>(&self, gaze: &Gaze<R, D>, asked: R::Mask) -> R::Mask {
        let (mut boxes, mut hidden) = (gaze.extent(), gaze.from[0].mask(false));
        boxes.min = per_axis!(boxes.min[0], axis => boxes.min[axis].beyond_all(!asked));
        for tree in [&self.parts, &self.veils] {
            if !tree.is_empty() {
                tree.visit_lanes(
                    &boxes,
                    #[inline(always)]
                    |leaf| {
                        if leaf.item.opaque {
                            hidden = hidden
                                | (boxes.meets(&leaf.extent) & gaze.crosses(&leaf.item.piece));
                        }
                    },
                );
            }
        }
        hidden
    }

    pub(super) fn opaque_planes(&self) -> impl Iterator<Item = &Part<D>> {
        self.planes.iter().chain(&self.veiling_planes).filter(|plane| plane.opaque)
    }

    /// How many separate solid walls lie on a line. Obstacles that touch are one wall, and the one
    /// that the line starts in is none.
    pub(crate) fn walls_along(&self, nearby: &mut Nearby<D>, gaze: Gaze<f32, D>) -> u32 {
        let (direction, length) = (gaze.line.unit(), gaze.line.length());
        let there = Sweep { from: gaze.from, direction, length, radius: 0.0 };
        let back = Sweep { from: there.end(), direction: -direction, ..there };
        nearby.forget();
        nearby.gather(self, gaze.extent());
        let mut stretches: Vec<[f32; 2]> = Vec::new();
        for parts in nearby.parts.chunk_by(|one, other| one.slot == other.slot) {
            let first = |sweep: &Sweep<D>| {
                let touches = parts.iter().filter_map(|part| part.piece.touch(sweep));
                touches.map(|touch| touch.distance).reduce(f32::min)
            };
            if let Some(end) = first(&back).filter(|_| parts[0].slot != Part::<D>::WALLS) {
                stretches.push([first(&there).unwrap_or(0.0), length - end]);
            }
        }
        stretches.sort_by(|one, other| one[0].total_cmp(&other[0]));
        let mut reached = 0.0_f32;
        let begins_a_wall = |&&[start, end]: &&[f32; 2]| {
            let apart = start > reached + length * 1e-4;
            reached = reached.max(end);
            apart
        };
        stretches.iter().filter(begins_a_wall).count() as u32
    }
}

impl<const D: usize> Nearby<D> {
    /// Whether one of the pieces gathered lies on the line.
    pub fn hides(&self, gaze: Gaze<f32, D>) -> bool {
        self.parts.iter().any(|part| gaze.crosses(&part.piece))
    }
}
