//! Ray casts and swept balls.

use std::cell::Cell;

use super::tree::{Part, laps};
use super::{Obstacle, Obstacles, Shape};
use crate::base::check::{COORDINATE, NOT_NEGATIVE};
use crate::base::error::Result;
use crate::base::id::ObstacleId;
use crate::base::math::{DVec2, Extent, Extremes, Point};
use crate::level::piece::{Piece, Sweep, Touch};

/// Where a ray or a moving ball first meets something solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact<const D: usize> {
    obstacle: Option<ObstacleId>,
    distance: f32,
    position: Point<D>,
    normal: Point<D>,
}

impl<const D: usize> Contact<D> {
    /// With something that is no obstacle.
    pub(crate) fn new(distance: f32, position: Point<D>, normal: Point<D>) -> Self {
        Self { obstacle: None, distance, position, normal }
    }

    /// What it met. `None` is the wall of a walled world, the level under its ground, or the edge of a navmesh.
    pub fn obstacle(&self) -> Option<ObstacleId> {
        self.obstacle
    }

    /// How far it went first.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Where the ray ends, or where the ball's center stops.
    pub fn position(&self) -> [f32; D] {
        self.position.0
    }

    /// The unit vector that points out of the surface there.
    pub fn normal(&self) -> [f32; D] {
        self.normal.0
    }
}

/// A point inside a solid obstacle.
#[derive(Clone, Copy)]
pub(super) struct Penetration<const D: usize> {
    pub slot: u32,
    /// The signed distance from the surface, which is negative.
    pub gap: f32,
    /// The shortest way out.
    pub normal: Point<D>,
}

impl<const D: usize> Obstacles<D> {
    /// The first thing on the line from `from` to `to`. A ray that starts inside meets it at once.
    pub fn ray(
        &self,
        from: impl Into<[f32; D]>,
        to: impl Into<[f32; D]>,
    ) -> Result<Option<Contact<D>>> {
        self.sweep(from, to, 0.0)
    }

    /// The first thing that a ball of `radius` meets on its way from `from` to `to`.
    ///
    /// A ball that already touches something meets it at once, unless it moves along or away from
    /// it. In a wrapping world the way crosses the seams, for at most four times the world's
    /// shortest side. The triangles of a world's ground are solid too, but a way along a floor does not meet that.
    pub fn sweep(
        &self,
        from: impl Into<[f32; D]>,
        to: impl Into<[f32; D]>,
        radius: f32,
    ) -> Result<Option<Contact<D>>> {
        let (from, to) = (COORDINATE.vector("from", from)?, COORDINATE.vector("to", to)?);
        let radius = NOT_NEGATIVE.number("radius", radius)?;
        let length = (to - from).length().lesser(self.longest_move());
        let sweep = Sweep {
            from: self.bounds.wrapped(from),
            direction: (to - from).unit(),
            length,
            radius,
        };
        let inside = self
            .enclosing(sweep.from, |_| true)
            .map(|Penetration { slot, normal, .. }| (slot, Touch { distance: 0.0, normal }));
        let first = inside.or_else(|| self.first_touch(sweep));
        let before = Sweep { length: first.map_or(length, |(_, touch)| touch.distance), ..sweep };
        let level =
            self.ground.as_ref().and_then(|ground| ground.geometry().first_touch(before, |_| true));
        let level = level.filter(|touch| first.is_none() || touch.distance < before.length);
        Ok(level.map(|touch| (Part::<D>::WALLS, touch)).or(first).map(
            |(slot, Touch { distance, normal })| Contact {
                obstacle: self.in_slot(slot).map(|(id, _)| id),
                distance,
                position: self.bounds.wrapped(sweep.from + sweep.direction * distance),
                normal,
            },
        ))
    }

    /// The furthest that one cast is followed round a wrapping world.
    pub(super) fn longest_move(&self) -> f32 {
        self.lap_size()
            .map_or(f32::MAX, |size| size.0.into_iter().fold(f32::MAX, f32::lesser) * 4.0)
    }

    /// The slot of the first piece that `sweep` touches, and where.
    pub(crate) fn first_touch(&self, sweep: Sweep<D>) -> Option<(u32, Touch<D>)> {
        self.first_touch_where(sweep, |_| true)
    }

    /// Whether `test` holds of any solid piece whose box meets `extent`, or of any plane, with its slot.
    pub(crate) fn any_piece(
        &self,
        extent: Extent<f32, D>,
        test: impl Fn(u32, &Piece<D>) -> bool,
    ) -> bool {
        let found = Cell::new(self.planes.iter().any(|plane| test(plane.slot, &plane.piece)));
        for lap in laps(extent, self.lap_size()) {
            let here = extent.shifted(-lap);
            self.parts.visit(
                |other| !found.get() && here.meets(&other),
                |part| found.set(found.get() || test(part.slot, &part.piece.shifted(lap))),
            );
        }
        found.get()
    }

    /// Whether something solid lies across a line. A gate that one end is inside of does not.
    #[inline(never)]
    pub(crate) fn separates(&self, from: Point<D>, line: Point<D>) -> bool {
        let [there, back] = [Sweep::along(from, line, 0.0), Sweep::along(from + line, -line, 0.0)];
        (self.first_touch(there).is_some() && self.first_touch(back).is_some())
            || self.ground.as_ref().is_some_and(|ground| ground.geometry().stops(there))
    }

    /// As [`first_touch`](Self::first_touch), among the obstacles whose slot `counts`.
    #[inline]
    pub(crate) fn first_touch_where(
        &self,
        sweep: Sweep<D>,
        counts: impl Fn(u32) -> bool,
    ) -> Option<(u32, Touch<D>)> {
        let mut first: Option<(Part<D>, Touch<D>)> = None;
        let length = Cell::new(sweep.length);
        let mut consider = |part: &Part<D>, lap: Point<D>| {
            let Some(touch) = part.piece.shifted(lap).touch(&sweep).filter(|_| counts(part.slot))
            else {
                return;
            };

            if first.is_none_or(|(other, least)| {
                (touch.distance, part.rank()) < (least.distance, other.rank())
            }) {
                first = Some((*part, touch));
                length.set(touch.distance);
            }
        };
        self.planes.iter().for_each(|plane| consider(plane, Point::ZERO));
        for lap in
            laps(Extent::between(sweep.from, sweep.end()).grown(sweep.radius), self.lap_size())
        {
            let enters = |extent| {
                Sweep { from: sweep.from - lap, length: length.get(), ..sweep }.may_cross(extent)
            };
            self.parts.visit(enters, |part| consider(part, lap));
        }
        first.map(|(part, touch)| (part.slot, touch))
    }

    /// The slots of the solid polygons and prisms that a point is inside. In 3D, `line` may be upright.
    pub(crate) fn polygons_around(&self, line: Extent<f32, D>) -> Vec<u32> {
        let (mut slots, point) = (Vec::new(), line.min);
        self.polygons.visit(
            |extent| line.meets(&extent),
            |&(slot, lap)| {
                slots.extend(
                    self.in_slot(slot)
                        .filter(|(_, obstacle)| self.encloses(slot, &obstacle.shape, point + lap))
                        .map(|_| slot),
                );
            },
        );
        slots
    }

    /// [`Shape::encloses`], which for a long outline tries only the edges that the index has beside the point.
    fn encloses(&self, slot: u32, shape: &Shape<D>, point: Point<D>) -> bool {
        const LONG: usize = 256;
        if !matches!(shape, Shape::Polygon(points) if points.len() > LONG) || self.bounds.wraps() {
            return shape.encloses(point);
        }
        let mut is_inside = false;
        self.parts.visit(
            |extent| {
                extent.max[0] >= point[0] && (extent.min[1]..=extent.max[1]).contains(&point[1])
            },
            |part| {
                if let (Piece::Segment(start, end), true) = (part.piece, part.slot == slot) {
                    is_inside ^= DVec2::of(point).ray_crosses([start, end].map(DVec2::of));
                }
            },
        );
        is_inside
    }

    /// The solid that `point` is deepest inside, of those whose slot `counts`.
    pub(super) fn enclosing(
        &self,
        point: Point<D>,
        counts: impl Fn(u32) -> bool,
    ) -> Option<Penetration<D>> {
        let mut deepest: Option<Penetration<D>> = None;
        let mut consider = |slot: u32, (gap, normal): (f32, Point<D>)| {
            if gap < 0.0
                && counts(slot)
                && deepest.is_none_or(|deepest| (gap, slot) < (deepest.gap, deepest.slot))
            {
                deepest = Some(Penetration { slot, gap, normal });
            }
        };
        self.planes.iter().for_each(|plane| consider(plane.slot, plane.piece.gap(point)));
        let point = self.bounds.wrapped(point);
        let holds = |extent: Extent<f32, D>| extent.clamp(point) == point;
        self.parts.visit(holds, |part| consider(part.slot, part.piece.gap(point)));
        self.polygons.visit(holds, |&(slot, lap)| {
            let Some((_, Obstacle { shape, .. })) = self.in_slot(slot) else { return };
            if shape.encloses(point + lap) {
                let edges = shape.pieces().map(|edge| edge.gap(point + lap));
                let nearest =
                    edges.reduce(|least, next| if next.0 < least.0 { next } else { least });
                nearest.into_iter().for_each(|(gap, inward)| consider(slot, (-gap, -inward)));
            }
        });
        deepest
    }
}
