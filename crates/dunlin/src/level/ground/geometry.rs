//! A level's own triangles, which give exact heights, stop rays and block sight.

use super::piece::GroundPiece;
use crate::base::math::{DVec2, Extent, Extremes, Point, Rect, height};
use crate::level::piece::{Piece, Sweep, Touch};
use crate::level::triangle::{Corner, Triangle, corner_of, dot, flat, minus};
use crate::spatial::UniformGrid;

pub(crate) struct Geometry {
    /// In the order of their numbers.
    pub(super) pieces: Vec<(u32, GroundPiece)>,
    boxes: Vec<Rect>,
    grid: UniformGrid,
    pub whole: Rect,
    /// The least and the greatest.
    pub heights: [f64; 2],
}

/// A point of the level's surface.
#[derive(Clone, Copy)]
pub(crate) struct Floor {
    pub height: f64,
    /// The index of its piece, and its triangle's number there.
    piece: usize,
    triangle: u32,
}

impl Geometry {
    pub(super) fn new(pieces: Vec<(u32, GroundPiece)>) -> Self {
        let boxes: Vec<_> = pieces.iter().map(|(_, piece)| piece.rect()).collect();
        let heights = pieces
            .iter()
            .map(|(_, piece)| piece.source.heights.map(|own| own + piece.pose.position[1]));
        Self {
            grid: UniformGrid::over_most(&boxes, boxes.len() * 4),
            whole: boxes.iter().copied().fold(Rect::EMPTY, Rect::union),
            heights: heights.fold([f64::MAX, f64::MIN], |all, own| {
                [all[0].lesser(own[0]), all[1].greater(own[1])]
            }),
            boxes,
            pieces,
        }
    }

    pub(super) fn piece(&self, number: u32) -> Option<&GroundPiece> {
        self.pieces
            .binary_search_by_key(&number, |own| own.0)
            .ok()
            .map(|index| &self.pieces[index].1)
    }

    /// The pieces that differ in `other`, or that only one of the two has. One that has moved comes twice.
    pub(super) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = &'a GroundPiece> {
        [(self, other), (other, self)].into_iter().flat_map(|(one, other)| {
            one.pieces
                .iter()
                .filter(|(number, piece)| other.piece(*number) != Some(piece))
                .map(|own| &own.1)
        })
    }

    /// The one of the surfaces at a point for which `rank` is least. Those without a rank do not count.
    #[inline(always)]
    pub fn floor_by(&self, at: DVec2, rank: impl Fn(f64) -> Option<f64>) -> Option<Floor> {
        let mut best: Option<(f64, Floor)> = None;
        for index in self.grid.at(at).iter().map(|&index| index as usize) {
            let GroundPiece { source, pose } = &self.pieces[index].1;
            let local = Rect::around([pose.to_local(at)]);
            if source.rect.meets(&local) {
                source.visit_at(local.min, |triangle, height| {
                    let height = height + pose.position[1];
                    if let Some(rank) = rank(height)
                        && best.is_none_or(|best| rank <= best.0)
                    {
                        best = Some((rank, Floor { height, piece: index, triangle }));
                    }
                });
            }
        }
        best.map(|best| best.1)
    }

    /// The highest surface at a point that is not above `limit`.
    #[inline(never)]
    pub fn floor_below(&self, at: DVec2, limit: f64) -> Option<Floor> {
        self.floor_by(at, |height| (height <= limit).then_some(-height))
    }

    pub fn triangle_of(&self, floor: Floor) -> Option<Triangle> {
        let piece = &self.pieces[floor.piece].1;
        piece.source.triangle(floor.triangle).map(|triangle| piece.place(triangle))
    }

    /// With its number.
    pub(super) fn piece_of(&self, floor: Floor) -> &(u32, GroundPiece) {
        &self.pieces[floor.piece]
    }

    fn pieces_in(&self, rect: Rect) -> impl Iterator<Item = &GroundPiece> {
        let mut near: Vec<_> = self
            .grid
            .within(rect)
            .filter(|&index| self.boxes[index as usize].meets(&rect))
            .collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter().map(|index| &self.pieces[index as usize].1)
    }

    /// Those whose boxes meet `rect`, each once.
    pub fn triangles_in(&self, rect: Rect) -> Vec<Triangle> {
        let (mut triangles, mut numbers) = (Vec::new(), Vec::new());
        for piece in self.pieces_in(rect) {
            let local = Rect::around(rect.corners().map(|corner| piece.pose.to_local(corner)));
            piece.source.visit(local, |number| numbers.push(number));
            numbers.sort_unstable();
            numbers.dedup();
            let near = numbers.drain(..).filter_map(|number| piece.source.triangle(number));
            triangles
                .extend(near.map(|own| piece.place(own)).filter(|own| own.rect().meets(&rect)));
        }
        triangles
    }

    /// Whether the box round any piece meets `extent`.
    pub fn may_meet<const D: usize>(&self, extent: Extent<f32, D>) -> bool {
        let rect = Rect::of(extent);
        self.grid.within(rect).any(|index| {
            let GroundPiece { source, pose } = &self.pieces[index as usize].1;
            let [low, high] = source.heights.map(|own| own + pose.position[1]);
            self.boxes[index as usize].meets(&rect)
                && low <= height(extent.max)
                && high >= height(extent.min)
        })
    }

    /// Adds the triangles whose boxes meet `extent`, each once, in an order that follows from the level alone. `numbers` is
    /// scratch space.
    pub fn gather<const D: usize>(
        &self,
        extent: Extent<f32, D>,
        numbers: &mut Vec<(u32, u32)>,
        mut add: impl FnMut(Piece<D>),
    ) {
        let rect = Rect::of(extent);
        numbers.clear();
        numbers.extend(
            self.grid
                .within(rect)
                .filter(|&index| self.boxes[index as usize].meets(&rect))
                .map(|index| (index, 0)),
        );
        numbers.sort_unstable();
        numbers.dedup();
        let pieces = numbers.len();
        for nth in 0..pieces {
            let (index, _) = numbers[nth];
            let piece = &self.pieces[index as usize].1;
            let local = local_box(piece, extent);
            piece.source.visit(Rect::of(local), |number| {
                if piece.source.may_be_in(number, &local) {
                    numbers.push((index, number));
                }
            });
        }
        numbers[pieces..].sort_unstable();
        for &(index, number) in
            numbers[pieces..].chunk_by(|one, next| one == next).map(|same| &same[0])
        {
            let piece = &self.pieces[index as usize].1;
            let Some([a, b, c]) =
                piece.source.triangle(number).map(|own| piece.place(own).points())
            else {
                continue;
            };
            if extent.meets(&Extent::between(a, b).union(Extent::around(c, 0.0))) {
                add(Piece::Triangle(a, b, c));
            }
        }
    }

    /// Whether a ball in the air meets any triangle.
    pub fn stops<const D: usize>(&self, sweep: Sweep<D>) -> bool {
        let (ends, swept) = (
            [sweep.from, sweep.end()].map(DVec2::of),
            Extent::between(sweep.from, sweep.end()).grown(sweep.radius * 1.001),
        );
        let margin = f64::from(sweep.radius) + Rect::around(ends).magnitude() * 1e-6;
        self.any_piece_along(ends, margin, |piece, ends| {
            // A triangle is in several cells. These were tried last.
            let (local, mut tried) = (local_box(piece, swept), [u32::MAX; 64]);
            piece.source.any_along(ends, margin, &mut |number| {
                std::mem::replace(&mut tried[number as usize % 64], number) != number
                    && piece.source.may_be_in(number, &local)
                    && piece.source.triangle(number).is_some_and(|own| {
                        let [a, b, c] = piece.place(own).points();
                        let extent = Extent::between(a, b).union(Extent::around(c, 0.0));
                        swept.meets(&extent)
                            && sweep.may_cross(extent)
                            && Piece::Triangle(a, b, c).touch(&sweep).is_some()
                    })
            })
        })
    }

    /// `point`, or if it is under all of the level, the lowest surface over it.
    pub fn surfaced<const D: usize>(&self, point: Point<D>) -> Point<D> {
        let lowest = self.floor_by(DVec2::of(point), Some).map(|floor| floor.height);
        lowest
            .filter(|&lowest| lowest > height(point))
            .map_or(point, |lowest| DVec2::of(point).at_height(lowest))
    }

    /// Whether `test` holds of any triangle that the line may pass within `margin` of. It may see one more than once.
    fn any_along(
        &self,
        ends: [DVec2; 2],
        margin: f64,
        mut test: impl FnMut(Triangle) -> bool,
    ) -> bool {
        self.any_piece_along(ends, margin, |piece, ends| {
            piece.source.any_along(ends, margin, &mut |number| {
                piece.source.triangle(number).is_some_and(|own| test(piece.place(own)))
            })
        })
    }

    /// The same of pieces, each with the stretch of the line that is over it, about its own origin.
    #[inline]
    fn any_piece_along(
        &self,
        ends: [DVec2; 2],
        margin: f64,
        mut test: impl FnMut(&GroundPiece, [DVec2; 2]) -> bool,
    ) -> bool {
        // A large piece is in many cells. These were tried last.
        let mut tried = [u32::MAX; 8];
        self.grid.any_along(ends[0], ends[1], margin, |index| {
            let piece = &self.pieces[index as usize].1;
            let is_new = !tried.contains(&index);
            tried[index as usize % tried.len()] = index;
            // Only the stretch over its box, since the outer cells of its grid reach on for ever.
            is_new
                && self.boxes[index as usize]
                    .grown(margin)
                    .clip(ends)
                    .is_some_and(|ends| test(piece, ends.map(|end| piece.pose.to_local(end))))
        })
    }

    /// Whether a triangle lies between two points.
    pub fn blocks(&self, from: Corner, to: Corner) -> bool {
        let ends = [flat(from), flat(to)];
        self.any_along(ends, Rect::around(ends).magnitude() * 1e-12, |triangle| {
            triangle.lies_between(from, to)
        })
    }

    /// Where `sweep` first touches a triangle that `counts`.
    pub fn first_touch<const D: usize>(
        &self,
        mut sweep: Sweep<D>,
        counts: impl Fn(&Triangle) -> bool,
    ) -> Option<Touch<D>> {
        let (ends, mut first) = ([sweep.from, sweep.end()].map(DVec2::of), None::<Touch<D>>);
        let margin = f64::from(sweep.radius) + Rect::around(ends).magnitude() * 1e-6;
        self.any_along(ends, margin, |triangle| {
            let [a, b, c] = triangle.points();
            if sweep.may_cross(Extent::between(a, b).union(Extent::around(c, 0.0)))
                && counts(&triangle)
                && !skims(&triangle, &sweep)
                && let Some(touch) = Piece::Triangle(a, b, c).touch(&sweep)
                && first.is_none_or(|first| touch.distance < first.distance)
            {
                (first, sweep.length) = (Some(touch), touch.distance);
            }
            false
        });
        first
    }
}

/// A box about a piece's own origin that holds `extent`, with room for rounding.
#[inline]
fn local_box<const D: usize>(
    GroundPiece { pose, .. }: &GroundPiece,
    extent: Extent<f32, D>,
) -> Extent<f32, 3> {
    let Rect { min, max } =
        Rect::around(Rect::of(extent).corners().map(|corner| pose.to_local(corner)));
    let [low, high] = [extent.min, extent.max].map(|own| height(own) - pose.position[1]);
    let local = Extent { min: min.at_height(low), max: max.at_height(high) };
    local.grown((local.max.longest_component() + extent.max.longest_component()) * 1e-6)
}

/// Whether a sweep runs along a floor or away from it. It would otherwise catch on the edges between its triangles.
fn skims<const D: usize>(triangle: &Triangle, sweep: &Sweep<D>) -> bool {
    let (normal, from) = (triangle.normal(), corner_of(sweep.from));
    let size = dot(normal, normal).sqrt();
    let above = dot(normal, minus(from, triangle.corners[0])) / size;
    let rounding = f64::from(sweep.from.longest_component() * f32::EPSILON) * 4.0;
    triangle.is_gentle(1.0)
        && above >= -rounding
        && dot(normal, corner_of(sweep.direction)) >= size * -1e-4
}
