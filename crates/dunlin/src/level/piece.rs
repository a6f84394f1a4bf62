//! The narrow phase: convex pieces of obstacles. Each only has to give its signed distance from a
//! point, and the normal there.

use super::triangle::{Triangle, corner_of};
use crate::base::math::{Extent, Extremes, Point, Vector, per_axis, share_along};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece<const D: usize> {
    Ball(Point<D>, f32),
    Box(Point<D>, Point<D>),
    Segment(Point<D>, Point<D>),
    /// A point on it, and its unit normal.
    Plane(Point<D>, Point<D>),
    /// All within a radius of a segment. That may be negative, for a line that only wide bodies meet.
    Capsule(Point<D>, Point<D>, f32),
    /// An upright rectangle in 3D, from a lower corner to the upper one at its other end.
    Panel(Point<D>, Point<D>),
    Triangle(Point<D>, Point<D>, Point<D>),
}

/// Where a moving ball first touches a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch<const D: usize> {
    /// How far the ball's center went.
    pub distance: f32,
    /// Points out of the piece.
    pub normal: Point<D>,
}

/// A ball that moves in a straight line.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<const D: usize> {
    pub from: Point<D>,
    /// A unit vector.
    pub direction: Point<D>,
    pub length: f32,
    pub radius: f32,
}

/// The gap that still counts as touching: a little more than positions round by.
#[inline]
pub(crate) fn tolerance<const D: usize>(at: Point<D>, radius: f32) -> f32 {
    at.longest_component() * f32::EPSILON * 2.0 + radius * 1e-4
}

/// Motion at a shallower slope than this runs along a surface, not into it.
const GRAZING: f32 = 1e-5;

/// Long or large pieces are measured in f64, where their far ends do not blur the gap.
fn offset_f64<const D: usize>(to: Point<D>, from: Point<D>) -> [f64; D] {
    std::array::from_fn(|axis| f64::from(to[axis]) - f64::from(from[axis]))
}

fn dot<const D: usize>(a: [f64; D], b: [f64; D]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}

/// The length of `offset` less `radius`, and its direction.
#[inline]
fn outward<const D: usize>(
    offset: [f64; D],
    radius: f32,
    fallback: impl Fn() -> Point<D>,
) -> (f32, Point<D>) {
    let length = dot(offset, offset).sqrt();
    let scale = 1.0 / length;
    let normal = if length > 0.0 { Vector(offset.map(|c| (c * scale) as f32)) } else { fallback() };
    ((length - f64::from(radius)) as f32, normal)
}

impl<const D: usize> Piece<D> {
    /// The signed distance from the surface to `point`, negative inside, and the shortest way out.
    #[inline]
    pub fn gap(&self, point: Point<D>) -> (f32, Point<D>) {
        match *self {
            Self::Ball(center, radius) => {
                outward(offset_f64(point, center), radius, || Point::axis(0))
            }
            Self::Box(min, max) => {
                let nearest = Extent { min, max }.clamp(point);
                if nearest != point {
                    return outward(offset_f64(point, nearest), 0.0, || Point::axis(0));
                }
                let faces = (0..D).flat_map(|axis| {
                    [
                        (min[axis] - point[axis], -Point::axis(axis)),
                        (point[axis] - max[axis], Point::axis(axis)),
                    ]
                });
                faces.fold(
                    (f32::MIN, Point::ZERO),
                    |best, face| if face.0 > best.0 { face } else { best },
                )
            }
            Self::Segment(start, end) => gap_to_segment(point, [start, end], 0.0),
            Self::Capsule(..) | Self::Panel(..) | Self::Triangle(..) => self.rare_gap(point),
            Self::Plane(on, normal) => {
                (dot(offset_f64(point, on), normal.0.map(f64::from)) as f32, normal)
            }
        }
    }

    /// Kept apart, so that [`gap`](Self::gap) stays small.
    #[inline(never)]
    fn rare_gap(&self, point: Point<D>) -> (f32, Point<D>) {
        match *self {
            Self::Capsule(start, end, radius) => gap_to_segment(point, [start, end], radius),
            Self::Panel(mut start, mut end) => {
                let level = point[1].clamp(start[1], end[1]);
                (start[1], end[1]) = (level, level);
                gap_to_segment(point, [start, end], 0.0)
            }
            Self::Triangle(a, b, c) => {
                let triangle = Triangle::of([a, b, c]);
                let offset = triangle.offset_to(corner_of(point));
                let up = || {
                    Vector(std::array::from_fn(|axis| triangle.normal()[axis] as f32))
                        .unit_or(Point::axis(1))
                };
                outward(std::array::from_fn(|axis| offset[axis]), 0.0, up)
            }
            _ => self.gap(point),
        }
    }

    /// What a body meets of it that fills the heights of `band`, laid level at the height `feet`. The lids of a prism
    /// count for nothing, since its sides hold all of it.
    pub fn section(&self, feet: f32, [low, high]: [f32; 2]) -> Option<Self> {
        let laid = |mut point: Point<D>| {
            point[1] = feet;
            point
        };
        // The radius of a ball where it is widest within the band.
        let widest = |heights: [f32; 2], radius: f32| {
            let off = (low - heights[0].greater(heights[1]))
                .greater(heights[0].lesser(heights[1]) - high)
                .greater(0.0);
            (off < radius).then(|| ((radius - off) * (radius + off)).sqrt())
        };
        match *self {
            Self::Ball(center, radius) => {
                Some(Self::Ball(laid(center), widest([center[1]; 2], radius)?))
            }
            Self::Box(min, max) | Self::Panel(min, max) if max[1] <= low || min[1] >= high => None,
            Self::Box(min, max) => {
                // So tall that the shortest way out is never through its top.
                let tall = Point::axis(1) * ((max - min).longest_component() + (high - low));
                Some(Self::Box(laid(min) - tall, laid(max) + tall))
            }
            Self::Panel(start, end) | Self::Segment(start, end) => {
                Some(Self::Segment(laid(start), laid(end)))
            }
            Self::Capsule(start, end, radius) => {
                let share = |level: f32| ((level - start[1]) / (end[1] - start[1])).clamp(0.0, 1.0);
                let shares = if start[1] == end[1] {
                    [0.0, 1.0]
                } else {
                    [low - radius, high + radius].map(share)
                };
                let [from, to] = shares.map(|share| laid(start + (end - start) * share));
                Some(Self::Capsule(from, to, widest([start[1], end[1]], radius)?))
            }
            // It meets a ball that rests on the feet.
            Self::Plane(on, normal) => {
                Some(Self::Plane(on - Point::axis(1) * ((low - feet) * 5.0), normal))
            }
            Self::Triangle(..) => None,
        }
    }

    /// Where `sweep` first touches it while moving inward. One that starts overlapping touches at
    /// once, unless it is on its way out.
    #[inline(always)]
    pub fn touch(&self, sweep: &Sweep<D>) -> Option<Touch<D>> {
        match *self {
            Self::Ball(center, radius) => touch_ball(center, radius, sweep),
            Self::Box(min, max) => self.touch_box(Extent { min, max }, sweep),
            _ => self.advance_conservatively(sweep),
        }
    }

    #[inline(always)]
    fn touch_box(&self, solid: Extent<f32, D>, sweep: &Sweep<D>) -> Option<Touch<D>> {
        let (distance, axis) = sweep.entry(solid.grown(sweep.radius))?;
        let at = sweep.from + sweep.direction * distance;
        let nearest = solid.clamp(at);
        let beside =
            (0..D).filter(|&other| Some(other) != axis && nearest[other] != at[other]).count();
        match (axis, beside + usize::from(axis.is_some())) {
            (Some(axis), 1) if sweep.direction[axis].abs() > GRAZING => Some(Touch {
                distance,
                normal: Point::axis(axis) * -sweep.direction[axis].signum(),
            }),
            // In 2D, a ball that comes in beside two sides meets the corner or nothing.
            (_, 2) if D == 2 && sweep.radius > 0.0 => touch_ball(nearest, 0.0, sweep),
            _ => self.advance_conservatively(sweep),
        }
    }

    /// Conservative advancement (Mirtich 1996). A convex piece lies wholly behind the plane that
    /// touches its nearest point. So the ball can always go on as far as that plane, and misses for
    /// good once it stops closing in.
    #[inline(never)]
    fn advance_conservatively(&self, sweep: &Sweep<D>) -> Option<Touch<D>> {
        let mut touch = Touch { distance: 0.0, normal: Point::ZERO };
        for round in 0..32 {
            let at = sweep.from + sweep.direction * touch.distance;
            let (gap, normal) = self.gap(at);
            let slack = tolerance(at, sweep.radius) + touch.distance * f32::EPSILON * 2.0;
            // Rounding can carry a thin ray just past a thin wall, where the normal is reversed.
            if round > 0 && gap <= slack {
                break;
            }
            let closing = -sweep.direction.dot(normal);
            if closing <= GRAZING {
                return None;
            }
            touch.normal = normal;
            if gap - sweep.radius <= slack {
                break;
            }
            touch.distance += (gap - sweep.radius) / closing;
            if touch.distance > sweep.length {
                return None;
            }
        }
        Some(touch)
    }

    /// The box around it. A plane has none.
    pub fn extent(&self) -> Option<Extent<f32, D>> {
        match *self {
            Self::Ball(center, radius) => Some(Extent::around(center, radius)),
            Self::Box(a, b) | Self::Segment(a, b) | Self::Panel(a, b) => {
                Some(Extent::between(a, b))
            }
            Self::Capsule(a, b, radius) => Some(Extent::between(a, b).grown(radius.greater(0.0))),
            Self::Triangle(a, b, c) => Some(Extent::between(a, b).union(Extent::around(c, 0.0))),
            Self::Plane(..) => None,
        }
    }

    #[inline]
    pub fn shifted(self, by: Point<D>) -> Self {
        match self {
            Self::Ball(center, radius) => Self::Ball(center + by, radius),
            Self::Box(min, max) => Self::Box(min + by, max + by),
            Self::Segment(start, end) => Self::Segment(start + by, end + by),
            Self::Plane(on, normal) => Self::Plane(on + by, normal),
            Self::Capsule(start, end, radius) => Self::Capsule(start + by, end + by, radius),
            Self::Panel(start, end) => Self::Panel(start + by, end + by),
            Self::Triangle(a, b, c) => Self::Triangle(a + by, b + by, c + by),
        }
    }
}

#[inline]
fn gap_to_segment<const D: usize>(
    point: Point<D>,
    [start, end]: [Point<D>; 2],
    radius: f32,
) -> (f32, Point<D>) {
    let (along, offset) = (offset_f64(end, start), offset_f64(point, start));
    let share = share_along(dot(offset, along), dot(along, along));
    let offset = std::array::from_fn(|axis| offset[axis] - along[axis] * share);
    outward(offset, radius, || (end - start).unit_or(Point::axis(0)).side())
}

#[inline(always)]
fn touch_ball<const D: usize>(center: Point<D>, radius: f32, sweep: &Sweep<D>) -> Option<Touch<D>> {
    let (offset, direction) = (offset_f64(center, sweep.from), sweep.direction.0.map(f64::from));
    let (ahead, reach) = (dot(offset, direction), f64::from(radius) + f64::from(sweep.radius));
    let aside: [f64; D] = std::array::from_fn(|axis| offset[axis] - direction[axis] * ahead);
    let depth_squared = reach * reach - dot(aside, aside);
    if ahead <= reach * f64::from(GRAZING) || depth_squared < 0.0 {
        return None;
    }
    let distance = (ahead - depth_squared.sqrt()).greater(0.0);
    (distance as f32 <= sweep.length).then(|| {
        let out = std::array::from_fn(|axis| direction[axis] * distance - offset[axis]);
        Touch { distance: distance as f32, normal: outward(out, 0.0, || -sweep.direction).1 }
    })
}

impl<const D: usize> Sweep<D> {
    /// The one that goes from `from` by `offset`.
    #[inline(always)]
    pub fn along(from: Point<D>, offset: Point<D>, radius: f32) -> Self {
        Self { from, direction: offset.unit(), length: offset.length(), radius }
    }

    pub fn end(&self) -> Point<D> {
        self.from + self.direction * self.length
    }

    /// Whether it may meet anything inside `extent`.
    pub fn may_cross(&self, extent: Extent<f32, D>) -> bool {
        let far: Point<D> = per_axis!(axis => self.from[axis].abs() + self.length);
        self.entry(extent.grown(self.radius + tolerance(far, self.radius) * 4.0)).is_some()
    }

    /// How far its center goes until it is in `extent`, and the axis of the side that it comes in
    /// by, unless it starts inside. This is the slab test (Kay and Kajiya 1986).
    #[inline(always)]
    fn entry(&self, extent: Extent<f32, D>) -> Option<(f32, Option<usize>)> {
        let (mut enter, mut leave) = ((0.0, None), self.length);
        for axis in 0..D {
            // Along a side this gives NaN, which no comparison below accepts.
            let per_length = 1.0 / self.direction[axis];
            let [a, b] =
                [extent.min, extent.max].map(|side| (side[axis] - self.from[axis]) * per_length);
            let (near, far) = if per_length < 0.0 { (b, a) } else { (a, b) };
            enter = if near > enter.0 { (near, Some(axis)) } else { enter };
            leave = if far < leave { far } else { leave };
        }
        (enter.0 <= leave).then_some(enter)
    }
}
