//! Keeping bodies out of obstacles.
//!
//! Moves are by collide and slide (Fauerby 2003): sweep to the first surface, project the rest of
//! the move onto it, and repeat. Ours also remembers the surfaces that it has touched, to follow
//! the crease between two.

use super::hull::Hull;
use super::{Nearby, Obstacles, Shape};
use crate::base::id::ObstacleId;
use crate::base::math::random::Rng;
use crate::base::math::{Extent, Extremes, Point};
use crate::level::piece::{Sweep, tolerance};

/// The most surfaces that one move runs into before it ends.
const MOST_TOUCHES: usize = 6;
/// Pushes out of the deepest overlap, before looking further for a free position.
const MOST_PUSHES: usize = 8;

impl<const D: usize> Obstacles<D> {
    /// Moves a body by `offset`, sliding along what it meets. Returns where it ends, and `velocity`
    /// less what the surfaces took.
    pub(crate) fn slide(
        &self,
        nearby: &mut Nearby<D>,
        mut position: Point<D>,
        hull: &Hull,
        offset: Point<D>,
        velocity: Point<D>,
    ) -> (Point<D>, Point<D>) {
        let (remaining, radius) = (offset.clamped(self.longest_move()), hull.radius);
        let around = |position: Point<D>| {
            Extent::around(
                position,
                (remaining.length() + radius) * 1.01 + tolerance(position, radius),
            )
        };
        nearby.gather_for(self, hull, position, around(position));
        if nearby.least_gap(position).is_some_and(|(gap, _)| overlaps(gap, position, radius)) {
            position = self.depenetrate(nearby, position, hull);
            nearby.gather_for(self, hull, position, around(position));
        }
        nearby.slide_or_squeeze(position, radius, remaining, velocity)
    }

    /// Where a body ends up that `pusher`, which has already moved, pushes by `push`.
    pub(crate) fn slide_ahead_of(
        &self,
        pusher: ObstacleId,
        nearby: &mut Nearby<D>,
        position: Point<D>,
        hull: &Hull,
        push: Point<D>,
    ) -> Point<D> {
        let push = movable_part(hull, push.clamped(self.longest_move()));
        nearby.gather_for(
            self,
            hull,
            position,
            Extent::around(position, (push.length() + hull.radius) * 1.01),
        );
        nearby.parts.retain(|part| part.slot != pusher.slot);
        let end = nearby.slide(position, hull.radius, push, Point::ZERO).0;
        hull.underfoot
            .map_or(end, |underfoot| underfoot.walk(position, end - position, Point::ZERO, 0.0).0)
    }

    /// Whether a body can be at `position`.
    pub(crate) fn is_free(&self, nearby: &mut Nearby<D>, position: Point<D>, hull: &Hull) -> bool {
        self.overlap(nearby, position, hull).is_none()
    }

    /// The gap to the solid that a body's center is deepest in, or else to the nearest, and the way out of that.
    fn least_gap(
        &self,
        nearby: &mut Nearby<D>,
        position: Point<D>,
        hull: &Hull,
    ) -> Option<(f32, Point<D>)> {
        let is_solid = |slot: u32| !hull.passes(self, slot);
        let inside = match hull.underfoot {
            None => self.enclosing(position, is_solid).map(|inside| (inside.gap, inside.normal)),
            Some(_) => {
                let slot = self
                    .polygons_around(hull.upright(position, Extent::around(position, 0.0)))
                    .into_iter()
                    .filter(|&slot| is_solid(slot))
                    .min();
                let sides = slot
                    .and_then(|slot| self.in_slot(slot))
                    .into_iter()
                    .flat_map(|own| own.1.shape.pieces());
                let gaps =
                    sides.filter_map(|side| Some(hull.section(position, side)?.gap(position)));
                gaps.min_by(|one, other| one.0.total_cmp(&other.0))
                    .map(|(gap, inward)| (-gap, -inward))
            }
        };
        inside.or_else(|| {
            nearby.gather_for(self, hull, position, Extent::around(position, hull.radius));
            nearby.least_gap(position)
        })
    }

    /// The shortest push out of the deepest overlap.
    fn overlap(&self, nearby: &mut Nearby<D>, position: Point<D>, hull: &Hull) -> Option<Point<D>> {
        let ((gap, normal), radius) = (self.least_gap(nearby, position, hull)?, hull.radius);
        // On ground a slanted plane takes a longer push, which must not fling it away.
        let push = |out: Point<D>| out * ((radius - gap) / normal.dot(out).greater(0.25));
        overlaps(gap, position, radius).then(|| match hull.underfoot {
            Some(_) => push(movable_part(hull, normal).unit()),
            None => normal * (radius - gap),
        })
    }

    /// Where a body that flies ends up if it is put at `point`: clear of all solids, and over the level's lowest surface.
    pub(crate) fn place_in_air(
        &self,
        nearby: &mut Nearby<D>,
        mut point: Point<D>,
        hull: &Hull,
    ) -> Point<D> {
        if let Some(geometry) = self.triangles_round(hull) {
            point = geometry.surfaced(point);
            // On a floor, rounding would say which side it is on.
            let lift = Point::axis(1) * (hull.radius * 0.05 + tolerance(point, 0.0) * 4.0);
            if geometry.stops(Sweep::along(point + lift, lift * -1.5, 0.0)) {
                point = point + lift;
            }
        }
        self.bounds.nearest_inside(
            hull.radius,
            self.depenetrate(nearby, self.bounds.nearest_inside(hull.radius, point), hull),
        )
    }

    /// Depenetration: a free position near `position`, or that position if there is none.
    pub(crate) fn depenetrate(
        &self,
        nearby: &mut Nearby<D>,
        position: Point<D>,
        hull: &Hull,
    ) -> Point<D> {
        let radius = hull.radius;
        let gap = self.least_gap(nearby, position, hull).map(|(gap, _)| gap);
        let Some(gap) = gap.filter(|&gap| overlaps(gap, position, radius)) else { return position };
        // A body that is only squeezed must not come out on the far side of a wall.
        let (buried, waist) =
            (gap < 0.0, hull.upright(position, Extent::around(position, 0.0)).center());
        let reachable = |to: Point<D>| {
            if self.triangles_round(hull).is_some_and(|own| {
                gap > 0.0 && own.stops(Sweep::along(position, to - position, 0.0))
            }) {
                return false;
            }
            buried
                || self
                    .first_touch(Sweep::along(waist, to - position, 0.0))
                    .is_none_or(|(slot, _)| hull.passes(self, slot))
        };
        let mut settle = |offset: Point<D>| {
            let mut at = position + movable_part(hull, offset);
            for _ in 0..MOST_PUSHES {
                match self.overlap(nearby, at, hull) {
                    Some(push) => at = at + push,
                    None => return Some(at).filter(|&at| reachable(at)),
                }
            }
            None
        };
        if let Some(free) = settle(Point::ZERO) {
            return free;
        }
        // Pushes go back and forth in a narrow gap, or among solids that touch. Try rings outward.
        let mut distance = radius.greater(tolerance(position, radius) * 4.0);
        for _ in 0..if buried { 40 } else { 4 } {
            let axes = (0..D).flat_map(|axis| [Point::axis(axis), -Point::axis(axis)]);
            let directions = axes.chain((0..8).map(|nth| Rng::new(0).direction(nth)));
            let candidates = directions.filter_map(|direction| settle(direction * distance));
            let away = |at: &Point<D>| (*at - position).length_squared();
            if let Some(free) = candidates.min_by(|a, b| away(a).total_cmp(&away(b))) {
                return free;
            }
            distance *= 1.5;
        }
        position
    }
}

impl<const D: usize> Nearby<D> {
    /// Keeps a body that is wider than the ground's off its edges, while it moves by `offset`. Returns where it ends, and
    /// `velocity` less what the edges took.
    pub fn keep_off_edges(
        &mut self,
        hull: &Hull,
        mut feet: Point<D>,
        offset: Point<D>,
        velocity: Point<D>,
    ) -> (Point<D>, Point<D>) {
        self.parts.clear();
        self.add_edges(hull, feet, hull.radius * 1.5 + offset.length());
        for _ in 0..MOST_PUSHES {
            let Some((gap, out)) =
                self.least_gap(feet).filter(|own| overlaps(own.0, feet, hull.radius))
            else {
                break;
            };
            feet = feet + out * (hull.radius - gap);
        }
        self.slide_or_squeeze(feet, hull.radius, offset, velocity)
    }

    #[inline]
    fn slide_or_squeeze(
        &self,
        position: Point<D>,
        radius: f32,
        remaining: Point<D>,
        velocity: Point<D>,
    ) -> (Point<D>, Point<D>) {
        let (end, kept) = self.slide(position, radius, remaining, velocity);
        let squeezed = (kept == Point::ZERO && remaining != Point::ZERO)
            .then(|| self.squeeze(position, radius, remaining, velocity))
            .flatten();
        squeezed
            .filter(|(further, _)| (*further - end).length() > remaining.length() * 0.1)
            .unwrap_or((end, kept))
    }

    /// A ball that is exactly as wide as a gap jams in its mouth. This slides a slightly smaller
    /// one, and gives where that ends if the real one fits there.
    #[inline(never)]
    fn squeeze(
        &self,
        position: Point<D>,
        radius: f32,
        remaining: Point<D>,
        velocity: Point<D>,
    ) -> Option<(Point<D>, Point<D>)> {
        let (end, kept) = self.slide(
            position,
            radius * 0.999 - tolerance(position, 0.0) * 2.0,
            remaining,
            velocity,
        );
        let (gap, out) = self.least_gap(end)?;
        let end = end + out * (radius - gap).greater(0.0);
        (!overlaps(self.least_gap(end)?.0, end, radius)).then_some((end, kept))
    }

    fn slide(
        &self,
        mut position: Point<D>,
        radius: f32,
        mut remaining: Point<D>,
        mut velocity: Point<D>,
    ) -> (Point<D>, Point<D>) {
        let mut touched = [Point::ZERO; MOST_TOUCHES];
        for count in 0..MOST_TOUCHES {
            let sweep = Sweep::along(position, remaining, radius);
            let Some(touch) = self.first_touch(sweep) else {
                return (position + remaining, velocity);
            };
            position = position + sweep.direction * touch.distance;
            // Surfaces that it has left behind no longer hold it.
            if touch.distance > radius {
                touched = [Point::ZERO; MOST_TOUCHES];
            }
            let normal = self.deflection(touch.normal);
            remaining =
                clip_motion(sweep.direction * (sweep.length - touch.distance), normal, &touched);
            velocity = clip_motion(velocity, normal, &touched);
            touched[count] = normal;
        }
        (position, velocity)
    }
}

impl<const D: usize> Shape<D> {
    /// How a body must move to stay ahead of this shape while that moves by `offset`.
    pub(crate) fn shove(
        &self,
        offset: Point<D>,
        position: Point<D>,
        hull: &Hull,
    ) -> Option<Point<D>> {
        let offset = if hull.underfoot.is_some() { offset.without(Point::axis(1)) } else { offset };
        let sweep = Sweep {
            from: position,
            direction: -offset.unit(),
            length: offset.length(),
            radius: hull.radius,
        };
        let touches =
            self.pieces().filter_map(|piece| hull.section(position, piece)?.touch(&sweep));
        let first = touches.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        Some(first.normal * ((first.distance - sweep.length) * sweep.direction.dot(first.normal)))
    }
}

/// The part of `offset` that a body can go.
fn movable_part<const D: usize>(hull: &Hull, offset: Point<D>) -> Point<D> {
    if hull.underfoot.is_some() { offset.without(Point::axis(1)) } else { offset }
}

fn overlaps<const D: usize>(gap: f32, position: Point<D>, radius: f32) -> bool {
    gap - radius < -2.0 * tolerance(position, radius)
}

/// What is left of `motion` on a surface, while it also keeps out of those `touched` before.
fn clip_motion<const D: usize>(
    motion: Point<D>,
    normal: Point<D>,
    touched: &[Point<D>],
) -> Point<D> {
    let noise = motion.length() * 1e-5;
    let enters = |motion: Point<D>| touched.iter().find(|other| motion.dot(**other) < -noise);
    let mut remaining = motion - normal * motion.dot(normal).lesser(0.0);
    if let Some(other) = enters(remaining) {
        // Two surfaces leave the crease between them in 3D, and nothing in 2D.
        remaining = remaining.without(other.without(normal).unit());
    }
    if enters(remaining).is_some() || remaining.length() < noise { Point::ZERO } else { remaining }
}
