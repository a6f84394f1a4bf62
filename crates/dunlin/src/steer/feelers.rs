//! How [`AvoidObstacles`](crate::AvoidObstacles) feels its way.

use super::mind::Mind;
use super::rule::Situation;
use super::wish::Wish;
use crate::debug::{DebugRole, DebugShape, Figure};
use crate::math::{Extent, Point, Real, Vector};
use crate::obstacle::{Nearby, Obstacles, Sweep, Touch};

/// The word that holds how far ahead the obstacle of a detour reached, or 0 if there is no detour.
/// The side that it takes comes after.
pub(super) const DEPTH: usize = 0;

/// A way is blocked if it leaves less than this share of the margin. A detour looks for all of it,
/// so that an agent does not flicker between the two.
const NEEDED_MARGIN: f32 = 0.25;
/// The longest that feelers grow in a dead end, in their usual lengths.
const DEEPEST: f32 = 24.0;
/// The fan goes all round in this many steps, whose cosine and sine follow.
const FAN: usize = 16;
const FAN_STEP: [f32; 2] = [0.923_879_5, 0.382_683_43];
/// How often the step that ends free is halved.
const REFINEMENTS: usize = 3;

#[inline(always)]
pub(super) fn length<R: Real, const D: usize>(now: &Situation<R, D>, least: f32) -> R {
    let physique = now.agent.physique;
    let speed =
        now.agent.velocity.length_squared().at_least(now.intent.velocity.length_squared()).sqrt();
    (physique.foresight(speed) + speed * now.dt + physique.radius).at_least(least)
}

/// A box around the two feelers that are always out.
#[inline(always)]
pub(super) fn extent<R: Real, const D: usize>(
    now: &Situation<R, D>,
    length: R,
    margin: f32,
) -> Extent<R, D> {
    let at = now.agent.position;
    let wanted = Extent::between(at, at + now.intent.velocity.with_length(length));
    let coasting = Extent::between(at, at + now.agent.velocity.with_length(length));
    wanted
        .union(coasting)
        .grown(length.splat((now.agent.physique.radius + margin * NEEDED_MARGIN) * 1.01))
}

struct Feelers<'a, const D: usize> {
    nearby: &'a Nearby<D>,
    sketch: &'a mut Option<Vec<DebugShape<D>>>,
    from: Point<D>,
    radius: f32,
    margin: f32,
}

#[inline(never)]
pub(super) fn feel<const D: usize>(
    now: &Situation<f32, D>,
    obstacles: &Obstacles<D>,
    usual: f32,
    margin: f32,
    mind: &mut Mind<D>,
) -> Wish<f32, D> {
    let (agent, intent, radius) = (&now.agent, now.intent, now.agent.physique.radius);
    let (words, desk) = mind.own_and_desk();
    let (way, course) = (intent.velocity.unit(), agent.velocity.unit());
    let on_detour = words[DEPTH] > 0.0;
    let depth = if on_detour { words[DEPTH] - agent.velocity.dot(way) * now.dt } else { 0.0 };
    let length = usual.max(depth + radius).min(usual * DEEPEST);
    desk.nearby[0]
        .gather(obstacles, Extent::around(agent.position, (length + radius + margin) * 1.01));
    let mut feelers = Feelers {
        nearby: &desk.nearby[0],
        sketch: &mut desk.sketch,
        from: agent.position,
        radius,
        margin,
    };

    let ahead = feelers.probe(way, length.min(intent.range));
    let coasting =
        feelers.probe(course, agent.physique.foresight(agent.velocity.length()).min(intent.range));
    let mut desired = intent.velocity;
    words[DEPTH] = 0.0;
    if let Some(touch) = ahead {
        let held = on_detour.then(|| Vector(std::array::from_fn(|axis| words[DEPTH + 1 + axis])));
        let lean = (touch.normal + course * 2.0).aside_from(way, agent.favored_side(way));
        let side = held.map_or(lean, |held: Point<D>| held.aside_from(way, lean));
        let (detour, side) = feelers.detour(way, side, on_detour, course, length);
        desired = detour * intent.velocity.length();
        if let Some(side) = side {
            words[DEPTH] = depth.max(touch.distance).max(radius * 0.01).min(usual * DEEPEST);
            words[DEPTH + 1..][..D].copy_from_slice(&side.0);
        }
    }
    let mut wish = Wish::toward(desired, agent.velocity).ending_at(intent.range);
    if let Some(touch) = coasting {
        // Shed the speed into the surface in half the time that is left.
        let seconds = touch.distance.over(agent.velocity.length());
        let inward = -agent.velocity.dot(touch.normal);
        let hurry = now.hurry_for(seconds * 1.5);
        wish.change =
            wish.change + touch.normal * (inward * hurry - wish.change.dot(touch.normal)).max(0.0);
        wish.feedback = hurry;
    }
    wish.when(ahead.is_some() || coasting.is_some())
}

impl<const D: usize> Feelers<'_, D> {
    /// Feels with the least margin, or with half the gap to a piece that is already nearer.
    fn probe(&mut self, direction: Point<D>, length: f32) -> Option<Touch<D>> {
        let (radius, needed) = (self.radius, self.margin * NEEDED_MARGIN);
        let sweep = Sweep { from: self.from, direction, length, radius: radius + needed };
        let touch = self.nearby.first_touch(sweep).and_then(|_| {
            self.nearby.first_touch_sized(sweep, |piece| match piece.gap(sweep.from).0 - radius {
                gap if gap < needed * 1.1 => radius + gap.max(0.0) * 0.5,
                _ => sweep.radius,
            })
        });
        self.draw(sweep, touch);
        touch
    }

    fn free_length(&mut self, direction: Point<D>, length: f32, radius: f32) -> f32 {
        let sweep = Sweep { from: self.from, direction, length, radius };
        let touch = self.nearby.first_touch(sweep);
        self.draw(sweep, touch);
        touch.map_or(f32::INFINITY, |touch| touch.distance)
    }

    /// The free direction with the least turn from `way`, and the side that it is on. Only `side`
    /// is tried if that is `held`. If nothing is free, the roomiest direction and no side.
    fn detour(
        &mut self,
        way: Point<D>,
        side: Point<D>,
        held: bool,
        course: Point<D>,
        length: f32,
    ) -> (Point<D>, Option<Point<D>>) {
        let third = if D == 3 { way.cross(side) } else { side };
        let sides = &[side, -side, third, -third][..if held { 1 } else { 2 * (D - 1) }];
        let mut roomiest = (0.0, Point::ZERO);
        // Where the margin does not fit, the body alone may.
        for radius in [self.radius + self.margin, self.radius] {
            let [mut cosine, mut sine] = [1.0, 0.0];
            for _ in 1..if held { FAN } else { FAN / 2 + 1 } {
                let before = [cosine, sine];
                [cosine, sine] = [
                    cosine * FAN_STEP[0] - sine * FAN_STEP[1],
                    sine * FAN_STEP[0] + cosine * FAN_STEP[1],
                ];
                for &side in sides {
                    let (blocked, direction) =
                        (way * before[0] + side * before[1], way * cosine + side * sine);
                    // The way out of a narrow place may lie between two steps, where it is going now.
                    let between = held && course.dot((blocked + direction).unit()) > 0.98;
                    for direction in [direction, course].into_iter().take(1 + usize::from(between))
                    {
                        let room = self.free_length(direction, length, radius);
                        if room > length {
                            return (self.refine(blocked, direction, length, radius), Some(side));
                        }
                        if room > roomiest.0 {
                            roomiest = (room, direction);
                        }
                    }
                }
            }
        }
        (roomiest.1 * (roomiest.0 / length), None)
    }

    fn refine(
        &mut self,
        mut blocked: Point<D>,
        mut free: Point<D>,
        length: f32,
        radius: f32,
    ) -> Point<D> {
        for _ in 0..REFINEMENTS {
            let middle = (blocked + free).unit();
            *if self.free_length(middle, length, radius) > length {
                &mut free
            } else {
                &mut blocked
            } = middle;
        }
        free
    }

    #[inline]
    fn draw(&mut self, sweep: Sweep<D>, touch: Option<Touch<D>>) {
        if let Some(sketch) = self.sketch.as_mut().filter(|_| sweep.direction.has_direction()) {
            let (role, length) = touch.map_or((DebugRole::Feeler, sweep.length), |touch| {
                (DebugRole::BlockedFeeler, touch.distance)
            });
            let end = (sweep.from + sweep.direction * length).0;
            let figures = [Figure::Line(sweep.from.0, end), Figure::Ball(end, self.radius)];
            sketch.extend(figures.map(|figure| DebugShape {
                figure,
                role,
                behavior: "avoid_obstacles",
            }));
        }
    }
}
