//! The shortest ways of a car on an empty plane: those of Dubins 1957, and with a reverse gear those of Reeds and Shepp 1990.
//!
//! Each is a chain of turning circles that touch, with at most one straight line. The chains are built from the circles' centers, in
//! units of their radius. Any arc may then be driven either way round, which gives all the words of both papers.

use std::f64::consts::TAU;

use crate::base::codec::saved;
use crate::base::math::DVec2;
use crate::body::angle_between;

/// In turning radii, a length that is only rounding.
const NOTHING: f64 = 1e-6;
const SIDES: [f64; 2] = [1.0, -1.0];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub at: DVec2,
    /// A unit vector.
    pub heading: DVec2,
}

/// A drive with the wheel held still.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stroke {
    /// Positive with the center on the left.
    pub curvature: f64,
    /// Negative in reverse.
    pub length: f64,
}

impl Stroke {
    /// 1 forward, and -1 in reverse.
    pub fn gear(self) -> f64 {
        if self.length < 0.0 { -1.0 } else { 1.0 }
    }

    /// Its first `length`.
    pub fn cut(self, length: f64) -> Self {
        Self { length: length * self.gear(), ..self }
    }
}

impl Pose {
    pub fn after(self, Stroke { curvature, length }: Stroke) -> Self {
        let Self { at, heading } = self;
        if curvature == 0.0 {
            return Self { at: at + heading * length, heading };
        }
        let (sine, cosine) = libm::sincos(curvature * length);
        Self {
            at: at + (heading * sine + heading.left() * (1.0 - cosine)) * (1.0 / curvature),
            heading: heading * cosine + heading.left() * sine,
        }
    }
}

/// How a car may be planned to move, and what that costs in lengths driven forward.
#[derive(Clone, Copy)]
pub(super) struct Chassis {
    pub turn_radius: f64,
    /// For each length in reverse, if it may back up.
    pub reverse_cost: Option<f64>,
    /// For each change of gear.
    pub cusp_cost: f64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Curve {
    strokes: [Stroke; 5],
    count: usize,
    pub cost: f64,
}

impl Curve {
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes[..self.count]
    }
}

#[derive(Clone, Copy)]
enum Link {
    /// Round the circle on this side, 1 for the left, until it has this heading.
    Turn(f64, DVec2),
    Straight(f64),
}

impl Chassis {
    /// What each length of `stroke` costs.
    pub fn rate(&self, stroke: Stroke) -> f64 {
        if stroke.length < 0.0 { self.reverse_cost.unwrap_or(f64::INFINITY) } else { 1.0 }
    }

    /// What it costs to go on in `next` gear after `gear`, which is 0 at rest.
    pub fn shift_cost(&self, gear: f64, next: f64) -> f64 {
        if gear * next < 0.0 { self.cusp_cost } else { 0.0 }
    }

    /// The ways from a pose in some `gear` to a point, with any heading unless it is `facing` one. The cheapest comes first.
    pub fn curves(&self, from: Pose, gear: f64, to: DVec2, facing: Option<DVec2>) -> Vec<Curve> {
        let (to, mut curves) = ((to - from.at) * (1.0 / self.turn_radius), Vec::new());
        let mut add = |chain: &[Link]| curves.extend(self.curve(from.heading, gear, chain));
        for side in SIDES {
            let first = from.heading.left() * side;
            let Some(facing) = facing else {
                chains_to_point(first, side, to, &mut add);
                continue;
            };
            for last_side in SIDES {
                let ends = [(first, side), (to + facing.left() * last_side, last_side)];
                chains_with_line(ends, facing, self.reverse_cost.is_some(), &mut add);
                chains_of_circles(ends, facing, self.reverse_cost.is_some(), &mut add);
            }
        }
        curves.sort_by(|one: &Curve, other| one.cost.total_cmp(&other.cost));
        curves.dedup_by(|one, other| {
            let is_same = |(a, b): (&Stroke, &Stroke)| {
                a.curvature == b.curvature
                    && (a.length - b.length).abs() < NOTHING * self.turn_radius
            };
            one.count == other.count && one.strokes().iter().zip(other.strokes()).all(is_same)
        });
        curves
    }

    /// There is none if it would have to back up, and may not.
    fn curve(&self, mut heading: DVec2, mut gear: f64, chain: &[Link]) -> Option<Curve> {
        let (mut curve, radius) = (Curve::default(), self.turn_radius);
        for &link in chain {
            let (side, length) = match link {
                Link::Straight(length) => (0.0, length),
                Link::Turn(side, to) => {
                    let angle = angle_between(std::mem::replace(&mut heading, to), to) * side;
                    let forward = if angle < -NOTHING { angle + TAU } else { angle };
                    let backs = self.reverse_cost.is_some_and(|rate| {
                        (TAU - forward) * rate + self.cusp_cost / radius < forward
                    });
                    (side, if backs { forward - TAU } else { forward })
                }
            };
            if length.abs() > NOTHING {
                let stroke = Stroke { curvature: side / radius, length: length * radius };
                curve.cost +=
                    stroke.length.abs() * self.rate(stroke) + self.shift_cost(gear, stroke.gear());
                (curve.strokes[curve.count], gear) = (stroke, stroke.gear());
                curve.count += 1;
            }
        }
        curve.cost.is_finite().then_some(curve)
    }
}

/// A circle's center, and the side of the car that it is on.
type Circle = (DVec2, f64);

/// The heading at the point of a circle that lies along `outward` from its center.
fn heading_at(side: f64, outward: DVec2) -> DVec2 {
    outward.unit().left() * side
}

/// The heading and the signed length of the lines, forward and backward, that leave one circle and touch another. A side of 0 makes
/// that a point.
fn tangents((from, side): Circle, (to, last_side): Circle) -> impl Iterator<Item = (DVec2, f64)> {
    let (between, across) = (to - from, last_side - side);
    let (squared, spare) = (between.dot(between), between.dot(between) - across * across);
    let length = if spare > 0.0 { spare.sqrt() } else { 0.0 };
    let lengths = (spare > -NOTHING && squared > NOTHING * NOTHING).then_some([length, -length]);
    lengths
        .into_iter()
        .flatten()
        .map(move |length| ((between * length - between.left() * across).unit(), length))
}

/// The points that are `near` from `from`, and `far` from `to`.
fn crossings(from: DVec2, near: f64, to: DVec2, far: f64) -> impl Iterator<Item = DVec2> {
    let (apart, way) = ((to - from).length(), (to - from).unit());
    let along = (apart * apart + near * near - far * far) / (apart * 2.0);
    let aside =
        (apart > NOTHING && along.abs() <= near).then(|| (near * near - along * along).sqrt());
    aside
        .into_iter()
        .flat_map(move |aside| SIDES.map(|side| from + way * along + way.left() * (aside * side)))
}

/// CS, and CC for a point that is inside a turning circle.
fn chains_to_point(first: DVec2, side: f64, to: DVec2, add: &mut impl FnMut(&[Link])) {
    for (heading, length) in tangents((first, side), (to, 0.0)) {
        add(&[Link::Turn(side, heading), Link::Straight(length)]);
    }
    for second in crossings(first, 2.0, to, 1.0) {
        add(&[
            Link::Turn(side, heading_at(side, second - first)),
            Link::Turn(-side, heading_at(-side, to - second)),
        ]);
    }
}

/// CSC, and for one that `reverses` those with a quarter turn before the line, after it, or both.
fn chains_with_line(
    [(first, side), (last, last_side)]: [Circle; 2],
    facing: DVec2,
    reverses: bool,
    add: &mut impl FnMut(&[Link]),
) {
    if side == last_side && (last - first).length() <= NOTHING {
        return add(&[Link::Turn(side, facing)]);
    }
    let quarters = [[false, false], [true, false], [false, true], [true, true]];
    for [before, after] in quarters.into_iter().take(if reverses { 4 } else { 1 }) {
        // The circle of a quarter turn lies along the line from its neighbor, so it has that one's tangents, with the side changed.
        let sides = [if before { -side } else { side }, if after { -last_side } else { last_side }];
        for (heading, length) in tangents((first, sides[0]), (last, sides[1])) {
            let sign = if length < 0.0 { -1.0 } else { 1.0 };
            let taken = f64::from(u8::from(before) + u8::from(after)) * 2.0;
            let onto = if before { heading_at(side, heading * sign) } else { heading };
            let off = if after { heading_at(sides[1], heading * sign) } else { heading };
            add(&[
                Link::Turn(side, onto),
                Link::Turn(sides[0], heading),
                Link::Straight(length - taken * sign),
                Link::Turn(sides[1], off),
                Link::Turn(last_side, facing),
            ]);
        }
    }
}

/// CCC, and for one that `reverses` the CCCC whose two middle arcs are equal.
fn chains_of_circles(
    [(first, side), (last, last_side)]: [Circle; 2],
    facing: DVec2,
    reverses: bool,
    add: &mut impl FnMut(&[Link]),
) {
    let turn = |side, from: DVec2, to: DVec2| Link::Turn(side, heading_at(side, to - from));
    let end = Link::Turn(last_side, facing);
    if side == last_side {
        for middle in crossings(first, 2.0, last, 2.0) {
            add(&[turn(side, first, middle), turn(-side, middle, last), end]);
        }
    } else if reverses {
        let (middle, step) = (first.toward(last, 0.5), (last - first).unit() * 2.0);
        let zigzags = crossings(first, 2.0, middle, 1.0).map(|own| [own, middle * 2.0 - own]);
        let trapezoids = crossings(first, 2.0, last + step, 2.0).map(|own| [own, own - step]);
        for [second, third] in zigzags.chain(trapezoids.filter(|_| step != DVec2::ZERO)) {
            add(&[
                turn(side, first, second),
                turn(-side, second, third),
                turn(side, third, last),
                end,
            ]);
        }
    }
}

saved!(Pose { at, heading });
saved!(Stroke { curvature, length });

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::math::random::Rng;

    #[test]
    fn every_curve_ends_on_its_goal_and_no_random_drive_is_shorter_than_the_first() {
        let start = Pose { at: DVec2(3.0, -1.0), heading: DVec2(0.6, 0.8) };
        for trial in 0..6000 {
            let draw = |nth: u32| f64::from(Rng::new(trial).fraction::<f32>(nth));
            let (reverses, faces) = (trial % 2 == 0, trial % 3 > 0);
            let chassis =
                Chassis { turn_radius: 2.0, reverse_cost: reverses.then_some(1.0), cusp_cost: 0.0 };
            let (mut end, mut driven) = (start, 0.0);
            for nth in 0..1 + trial as u32 % 5 {
                let length = draw(nth) * if reverses && draw(nth + 10) < 0.5 { -3.5 } else { 3.5 };
                let curvature = ((draw(nth + 20) * 3.0).floor() - 1.0) * 0.5;
                (end, driven) = (end.after(Stroke { curvature, length }), driven + length.abs());
            }
            let curves = chassis.curves(start, 0.0, end.at, faces.then_some(end.heading));
            for curve in &curves {
                let reached = curve.strokes().iter().fold(start, |pose, &own| pose.after(own));
                assert!((reached.at - end.at).length() < 1e-4, "trial {trial}");
                assert!(!faces || (reached.heading - end.heading).length() < 1e-4, "trial {trial}");
            }
            // With a free heading and a reverse gear, the shortest way may have three parts.
            if faces || !reverses {
                assert!(
                    curves[0].cost < driven + 1e-4,
                    "trial {trial}: {} for {driven}",
                    curves[0].cost
                );
            }
        }
    }
}
