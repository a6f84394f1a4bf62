//! What obstacles hide from sight, and muffle.

use std::cell::Cell;
use std::sync::Arc;

use super::set::OccluderGrid;
use super::tree::{Part, laps};
use super::{Nearby, Obstacles};
use crate::base::check::COORDINATE;
use crate::base::error::Result;
use crate::base::math::{DVec2, Extent, Extremes, Point, Rect};
use crate::level::piece::{Piece, Sweep, tolerance};
use crate::level::triangle::{Triangle, corner_of};
use crate::spatial::UniformGrid;

/// With more pieces than this in one cell of the occluder grid, the tree is faster.
const MAX_OCCUPANCY: u32 = 64;

/// A line of sight.
#[derive(Clone, Copy)]
pub(crate) struct SightLine<const D: usize> {
    pub from: Point<D>,
    /// The offset to the far end.
    pub line: Point<D>,
}

impl<const D: usize> SightLine<D> {
    #[inline(always)]
    fn extent(&self) -> Extent<f32, D> {
        Extent::between(self.from, self.from + self.line)
    }

    /// Whether it crosses the surface of `piece`. Touching counts, so that no line slips through the
    /// seam between two pieces. Two who are in one bush see each other.
    #[inline(always)]
    pub fn crosses(&self, piece: &Piece<D>) -> bool {
        let (Self { from, line }, ends) = (*self, self.extent());
        if piece.extent().is_some_and(|extent| !ends.meets(&extent)) {
            return false;
        }
        match *piece {
            Piece::Ball(center, radius) => {
                let (center, squared) = (center - from, radius * radius);
                let share =
                    (center.dot(line) / line.length_squared().greater(1e-30)).clamp(0.0, 1.0);
                let furthest = center.length_squared().greater((center - line).length_squared());
                (center - line * share).length_squared() < squared && furthest >= squared
            }
            Piece::Box(min, max) => {
                let (low, high) = (min - from, max - from);
                // A separating axis test: seen along the third axis, the box's corners must lie on
                // both sides of the line.
                let meets = |axis: usize, other: usize| {
                    let (a, b) = (line[axis] * low[other], line[axis] * high[other]);
                    let (c, d) = (line[other] * low[axis], line[other] * high[axis]);
                    a.lesser(b) <= c.greater(d) && c.lesser(d) <= a.greater(b)
                };
                (0..D).all(|axis| (0..axis).all(|other| meets(axis, other)))
                    && !(0..D).all(|axis| ends.min[axis] > min[axis] && ends.max[axis] < max[axis])
            }
            Piece::Segment(start, end) => {
                let (start, end) = (start - from, end - from);
                let (wall, across) = ((end - start).side(), line.side());
                straddle(start.dot(across), end.dot(across))
                    && straddle(start.dot(wall), (start - line).dot(wall))
            }
            Piece::Plane(on, normal) => {
                straddle((from - on).dot(normal), (from - on + line).dot(normal))
            }
            Piece::Capsule(..) | Piece::Panel(..) | Piece::Triangle(..) => self.crosses_rare(piece),
        }
    }

    #[inline(never)]
    fn crosses_rare(&self, piece: &Piece<D>) -> bool {
        let (from, to) = (self.from, self.from + self.line);
        let through = |corners| Triangle::of(corners).lies_between(corner_of(from), corner_of(to));
        match *piece {
            Piece::Triangle(a, b, c) => through([a, b, c]),
            Piece::Panel(start, end) => {
                let rise = Point::axis(1) * (end[1] - start[1]);
                through([start, end, start + rise]) || through([start, end, end - rise])
            }
            _ => match [from, to].map(|end| piece.gap(end).0 < 0.0) {
                [false, false] => piece.touch(&Sweep::along(from, self.line, 0.0)).is_some(),
                [one, other] => one != other,
            },
        }
    }
}

/// Whether zero lies between the two, or on one of them.
#[inline(always)]
fn straddle(one: f32, other: f32) -> bool {
    one.lesser(other) <= 0.0 && one.greater(other) >= 0.0
}

impl<const D: usize> Obstacles<D> {
    /// Whether nothing that [blocks](super::Blocks) sight lies between two points.
    ///
    /// In a wrapping world the line is the shortest one, and may cross a seam. On a world's ground
    /// the points are feet, and the line runs at the height of eyes.
    pub fn line_of_sight(
        &self,
        from: impl Into<[f32; D]>,
        to: impl Into<[f32; D]>,
    ) -> Result<bool> {
        let from = self.bounds.wrapped(COORDINATE.vector("from", from)?);
        let to = self.bounds.wrapped(COORDINATE.vector("to", to)?);
        Ok(!self.hides(SightLine { from, line: self.bounds.offset(from, to) }))
    }

    /// Makes the occluder grid if the obstacles have changed, and so many will look that it pays.
    pub(crate) fn expect_sight_lines(&mut self, watchers: usize) {
        if self.occluder_grid.is_some() || watchers * 8 < self.parts.len() + self.occluders.len() {
            return;
        }
        let mut pieces = Vec::new();
        for tree in [&self.parts, &self.occluders] {
            tree.visit(|_| true, |part| pieces.extend(part.opaque.then_some(part.piece)));
        }
        let boxes: Vec<_> = pieces.iter().filter_map(Piece::extent).map(Rect::of).collect();
        let grid = UniformGrid::over(&boxes, boxes.len() * 2);
        self.occluder_grid = Some(
            (grid.max_occupancy() <= MAX_OCCUPANCY)
                .then(|| Arc::new(OccluderGrid { pieces, grid })),
        );
    }

    /// [`hides`](Self::hides), where each end may be `aloft`: the center of one that flies, and not feet.
    #[inline(always)]
    pub(crate) fn hides_between(
        &self,
        SightLine { mut from, mut line }: SightLine<D>,
        aloft: [bool; 2],
    ) -> bool {
        if let Some(ground) = self.ground.as_ref() {
            let [own, other] = aloft.map(|flies| if flies { ground.eye_height() } else { 0.0 });
            (from[1], line[1]) = (from[1] - own, line[1] + (own - other));
        }
        self.hides(SightLine { from, line })
    }

    #[inline(never)]
    pub(crate) fn hides(&self, mut sight_line: SightLine<D>) -> bool {
        if let Some(ground) = self.ground.as_ref() {
            if ground.hides(sight_line.from, sight_line.line) {
                return true;
            }
            sight_line.from[1] += ground.eye_height();
        }
        if self.opaque_planes().any(|plane| sight_line.crosses(&plane.piece)) {
            return true;
        }
        match self.lap_size().filter(|&size| sight_line.extent().leaves(size)) {
            None => self.pieces_hide(sight_line),
            size => laps(sight_line.extent(), size).any(|lap| {
                self.pieces_hide(SightLine { from: sight_line.from - lap, ..sight_line })
            }),
        }
    }

    #[inline(always)]
    fn pieces_hide(&self, sight_line: SightLine<D>) -> bool {
        let end = sight_line.from + sight_line.line;
        if let Some(Some(occluder_grid)) = &self.occluder_grid {
            let margin = f64::from(tolerance(sight_line.from, 0.0) + tolerance(end, 0.0)) * 8.0;
            let crosses = |item: u32| sight_line.crosses(&occluder_grid.pieces[item as usize]);
            return occluder_grid.grid.any_along(
                DVec2::of(sight_line.from),
                DVec2::of(end),
                margin,
                crosses,
            );
        }
        let (hidden, ends) = (Cell::new(false), sight_line.extent());
        for tree in [&self.parts, &self.occluders] {
            let visit = |part: &Part<D>| {
                hidden.set(hidden.get() || (part.opaque && sight_line.crosses(&part.piece)))
            };
            tree.visit(|extent| !hidden.get() && ends.meets(&extent), visit);
        }
        hidden.get()
    }

    pub(super) fn opaque_planes(&self) -> impl Iterator<Item = &Part<D>> {
        self.planes.iter().chain(&self.occluding_planes).filter(|plane| plane.opaque)
    }

    /// How many separate solid walls lie on a line. Obstacles that touch are one wall, and the one
    /// that the line starts in is none.
    pub(crate) fn walls_along(&self, nearby: &mut Nearby<D>, sight_line: SightLine<D>) -> u32 {
        let there @ Sweep { direction, length, .. } =
            Sweep::along(sight_line.from, sight_line.line, 0.0);
        let back = Sweep { from: there.end(), direction: -direction, ..there };
        nearby.forget();
        nearby.gather(self, sight_line.extent());
        let mut stretches: Vec<[f32; 2]> = Vec::new();
        for parts in nearby.parts.chunk_by(|one, other| one.slot == other.slot) {
            let first = |sweep: &Sweep<D>| {
                let touches = parts.iter().filter_map(|part| part.piece.touch(sweep));
                touches.map(|touch| touch.distance).reduce(f32::lesser)
            };
            if let Some(end) = first(&back).filter(|_| parts[0].slot != Part::<D>::WALLS) {
                stretches.push([first(&there).unwrap_or(0.0), length - end]);
            }
        }
        stretches.sort_by(|one, other| one[0].total_cmp(&other[0]));
        let mut reached = 0.0_f32;
        let begins_a_wall = |&&[start, end]: &&[f32; 2]| {
            let apart = start > reached + length * 1e-4;
            reached = reached.greater(end);
            apart
        };
        let floors = self
            .ground
            .as_ref()
            .is_some_and(|ground| ground.hides(sight_line.from, sight_line.line));
        stretches.iter().filter(begins_a_wall).count() as u32 + u32::from(floors)
    }
}
