//! What an agent attacks, and the places from which it can.

use crate::base::id::ObstacleId;
use crate::base::math::{Extremes, Point};
use crate::level::obstacle::{Hull, Obstacles, SightLine};

/// In radii: how far inside its range a place lies, and the distance between two rings.
const INSET: f32 = 0.4;
const SPACING: f32 = 2.1;
/// The most rings of places, and of steps each way along one.
const RINGS: u32 = 6;
const STEPS: u32 = 56;
/// The first step in radii, and how much longer each is than the last.
const FIRST_STEP: f32 = 0.4;
const GROWTH: f32 = 1.05;
/// A place on an inner ring counts as so many times further as it is deeper, because the way to it leads between others.
const DEPTH_COST: f32 = 3.0;

#[derive(Clone, Copy)]
pub(crate) struct Quarry<const D: usize> {
    /// Tells it from other targets.
    pub aim: u32,
    /// Its center, unless it is an obstacle.
    pub point: Point<D>,
    pub obstacle: Option<ObstacleId>,
    /// The least and the greatest distance to attack from.
    pub range: [f32; 2],
    /// It must be in sight.
    pub is_ranged: bool,
    /// Its point is in the air, and not where feet are.
    pub is_aloft: bool,
    /// The least distance between two places, as a share of that at which their bodies touch.
    pub spacing: f32,
}

impl<const D: usize> Quarry<D> {
    /// The distance of a body at `position`, and the way from the quarry to that.
    pub fn gap(
        &self,
        obstacles: &Obstacles<D>,
        hull: &Hull,
        position: Point<D>,
    ) -> (f32, Point<D>) {
        match self.obstacle.and_then(|id| obstacles.get(id).ok()) {
            Some(obstacle) => {
                let (shape, bounds) = (obstacle.shape(), obstacles.bounds());
                let middle = bounds
                    .wraps()
                    .then(|| Obstacles::extent_of(shape))
                    .flatten()
                    .map(|own| own.center());
                shape.gap(hull, middle.map_or(position, |own| own + bounds.offset(own, position)))
            }
            None => {
                let away = obstacles.bounds().offset(self.point, position);
                (away.length(), away.unit_or(Point::axis(0)))
            }
        }
    }

    /// Whether a body can attack from `position`, which has this [`gap`](Self::gap), with so much of its range to `spare` at each end.
    pub fn is_in_reach(
        &self,
        obstacles: &Obstacles<D>,
        hull: &Hull,
        position: Point<D>,
        own @ (gap, _): (f32, Point<D>),
        spare: [f32; 2],
    ) -> bool {
        gap <= self.range[1] - spare[1]
            && (self.range[0] == 0.0 || gap >= self.range[0] + spare[0])
            && !self.is_barred(obstacles, hull, position, own)
    }

    /// Whether a body could attack from `place`, with nothing to spare.
    pub fn is_in_reach_of(&self, obstacles: &Obstacles<D>, hull: &Hull, place: Point<D>) -> bool {
        self.is_in_reach(obstacles, hull, place, self.gap(obstacles, hull, place), [0.0; 2])
    }

    /// Whether something is in the way of an attack from `position`, which has this [`gap`](Self::gap), at any range.
    pub fn is_barred(
        &self,
        obstacles: &Obstacles<D>,
        hull: &Hull,
        position: Point<D>,
        (gap, out): (f32, Point<D>),
    ) -> bool {
        // An obstacle must not hide itself.
        let line = out * -(gap - if self.obstacle.is_some() { hull.radius * 0.05 } else { 0.0 });
        match (self.is_ranged, hull.underfoot) {
            (true, feet) => obstacles
                .hides_between(SightLine { from: position, line }, [feet.is_none(), self.is_aloft]),
            _ if self.obstacle.is_some() => false,
            (_, None) => obstacles.separates(position, line),
            (_, Some(feet)) => {
                let waist = Point::axis(1) * (feet.gait.stature.height * 0.5);
                obstacles
                    .separates(position + waist, if self.is_aloft { line - waist } else { line })
            }
        }
    }

    /// How far inside its range the outermost places lie, for a body of this radius.
    pub fn inset(&self, radius: f32) -> f32 {
        (radius * INSET).lesser((self.range[1] - self.range[0]) * 0.5)
    }

    /// Places in range, on rings round it, the best for one who comes `from` there first. They may be taken, or in a wall.
    pub(super) fn places(
        &self,
        obstacles: &Obstacles<D>,
        hull: &Hull,
        from: Point<D>,
    ) -> impl Iterator<Item = Point<D>> {
        let (radius, outermost) = (hull.radius, self.range[1] - self.inset(hull.radius));
        let project = move |point: Point<D>, distance: f32| {
            let (gap, out) = self.gap(obstacles, hull, point);
            (point + out * (distance - gap), out)
        };
        let depths = (0..RINGS).map(|nth| nth as f32 * radius * SPACING);
        let depths = depths.filter(|depth| {
            *depth == 0.0 || outermost - depth > self.range[0].greater(radius * SPACING)
        });
        let arc = |depth: f32, side: f32| {
            let (distance, step) = (outermost - depth, side * radius * FIRST_STEP);
            RingWalk {
                cost: depth * DEPTH_COST,
                distance,
                step,
                place: project(from, distance),
                steps_left: STEPS,
            }
        };
        let mut arcs: Vec<_> =
            depths.flat_map(|depth| [arc(depth, 1.0), arc(depth, -1.0)]).collect();
        std::iter::from_fn(move || {
            let arc = arcs
                .iter_mut()
                .filter(|own| own.steps_left > 0)
                .min_by(|a, b| a.cost.total_cmp(&b.cost))?;
            let (here, out) = arc.place;
            arc.place = project(here + out.side() * arc.step, arc.distance);
            (arc.cost, arc.step, arc.steps_left) =
                (arc.cost + arc.step.abs(), arc.step * GROWTH, arc.steps_left - 1);
            Some((here, out, arc.distance))
        })
        .flat_map(move |(here, out, distance)| {
            // Places taken at random leave a quarter of a wall in gaps, so all try evenly spaced ones first.
            let (along, pitch) = (here.dot(out.side()), radius * SPACING);
            let even = here + out.side() * ((along / pitch).round() * pitch - along);
            self.obstacle.map(|_| project(even, distance).0).into_iter().chain([here])
        })
    }
}

/// A walk along one ring of places, one way.
struct RingWalk<const D: usize> {
    cost: f32,
    /// That of the ring from the quarry.
    distance: f32,
    /// The next, whose sign is the way round.
    step: f32,
    /// With the way out from the quarry.
    place: (Point<D>, Point<D>),
    steps_left: u32,
}
