//! The feelers (or whiskers) of [`AvoidObstacles`](crate::AvoidObstacles): sweeps of the whole body
//! that look for a free direction.

use super::clearance;
use crate::agents::debug::{DebugRole, DebugShape, Figure};
use crate::base::math::{Extent, Extremes, Point, Real, Vector};
use crate::level::obstacle::{Nearby, Obstacles, Sweep, Touch};
use crate::steer::approach::approach;
use crate::steer::context::Context;
use crate::steer::output::SteeringOutput;
use crate::steer::rule::Situation;

/// The index in memory of how far ahead the obstacle of a detour reached, or 0 if there is no
/// detour. The side that it takes comes after.
pub(super) const DEPTH: usize = 0;

/// A way is blocked if it leaves less than this share of the margin. A detour looks for all of it,
/// so that an agent does not flicker between the two.
const NEEDED_MARGIN: f32 = 0.25;
/// The longest that feelers grow in a dead end, in their usual lengths.
const MAX_GROWTH: f32 = 24.0;
/// The cosine and sine of the most that one feeler turns from the last, 30°.
const WIDEST_TURN: [f32; 2] = [0.866_025_4, 0.5];
/// The most feelers on one side. They give up after about a whole turn, in radians.
const MOST_FEELERS: usize = 24;
const WHOLE_TURN: f32 = 5.8;
/// The slope by which a feeler leans away from what the last one touched.
const LEAN: f32 = 0.01;

#[inline(always)]
pub(super) fn length<R: Real, const D: usize>(now: &Situation<R, D>, least: f32) -> R {
    let params = now.agent.params;
    let speed =
        now.agent.velocity.length_squared().at_least(now.intent.velocity.length_squared()).sqrt();
    (params.foresight(speed) + speed * now.dt + params.radius).at_least(least)
}

/// A box around feelers in any direction.
#[inline(always)]
pub(super) fn extent_all_round<R: Real, const D: usize>(
    now: &Situation<R, D>,
    length: R,
    margin: f32,
) -> Extent<R, D> {
    Extent::around(now.agent.position, (length + (now.agent.params.radius + margin)) * 1.01)
}

/// A box around the two feelers that are always out. The `routed` lanes heed the whole margin.
#[inline(always)]
pub(super) fn extent<R: Real, const D: usize>(
    now: &Situation<R, D>,
    length: R,
    margin: f32,
    routed: u32,
) -> Extent<R, D> {
    let at = now.agent.position;
    let wanted = Extent::between(at, at + now.intent.velocity.with_length(length));
    let coasting = Extent::between(at, at + now.agent.velocity.with_length(length));
    let heeded = R::select(
        length.mask_of(routed),
        length.splat(margin),
        length.splat(margin * NEEDED_MARGIN),
    );
    wanted.union(coasting).grown((heeded + now.agent.params.radius) * 1.01)
}

struct Feelers<'a, const D: usize> {
    nearby: &'a mut Nearby<D>,
    debug_shapes: &'a mut Option<Vec<DebugShape<D>>>,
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
    context: &mut Context<D>,
) -> SteeringOutput<f32, D> {
    let (agent, intent, radius) = (&now.agent, now.intent, now.agent.params.radius);
    context.scratch.nearby[0].lane = context.lane;
    let (routed, bends) =
        (context.routed >> context.lane & 1 == 1, context.scratch.goals.bends(context.lane));
    let (memory, scratch) = context.memory_and_scratch();
    let (way, course) = (intent.velocity.unit(), agent.velocity.unit());
    let on_detour = memory[DEPTH] > 0.0;
    let depth = if on_detour { memory[DEPTH] - agent.velocity.dot(way) * now.dt } else { 0.0 };
    let length = usual.greater(depth + radius).lesser(usual * MAX_GROWTH);
    let (nearby, all_round) = (&mut scratch.nearby[0], extent_all_round(now, length, margin));
    let hull = agent.hull(obstacles, 0);
    let gather = |nearby: &mut Nearby<D>| {
        nearby.gather_for(obstacles, &hull, agent.position, all_round);
        if hull.underfoot.is_some() {
            nearby.add_edges(&hull, agent.position, length + radius + margin);
        }
    };
    gather(nearby);
    let mut leaning = None;
    if routed {
        leaning = clearance::lean(now, nearby, usual, margin, bends);
        // Only what routes do not plan round can block one.
        nearby.retain_moving(obstacles);
    }
    let debug_shapes = &mut scratch.debug_shapes;
    let mut feelers = Feelers { nearby, debug_shapes, from: agent.position, radius, margin };

    let ahead = feelers.probe(way, length.lesser(intent.range));
    let foresight = agent.params.foresight(agent.velocity.length()).lesser(intent.range);
    let coasting = feelers.probe(course, foresight);
    let mut desired = intent.velocity;
    memory[DEPTH] = 0.0;
    if let (Some(direction), None, None) = (leaning, ahead, coasting) {
        let aim = direction * usual.greater(intent.range);
        return approach(now, aim, Point::ZERO, desired.length()).ending_at(intent.range);
    }
    if let Some(touch) = ahead {
        if routed {
            // A detour must clear the fixed obstacles too.
            gather(feelers.nearby);
        }
        let held = on_detour.then(|| Vector(std::array::from_fn(|axis| memory[DEPTH + 1 + axis])));
        let lean = (touch.normal + course * 2.0).aside_from(way, agent.favored_side(way));
        let side = held.map_or(lean, |held: Point<D>| held.aside_from(way, lean));
        let (detour, side) =
            feelers.detour(way, side, on_detour, length.lesser(intent.range.greater(radius)));
        desired = detour * intent.velocity.length();
        if let Some(side) = side {
            memory[DEPTH] =
                depth.greater(touch.distance).greater(radius * 0.01).lesser(usual * MAX_GROWTH);
            memory[DEPTH + 1..][..D].copy_from_slice(&side.0);
        }
    }
    let mut output = SteeringOutput::toward(desired, agent.velocity).ending_at(intent.range);
    if let Some(touch) = coasting {
        // Shed the speed into the surface in half the time that is left. This fades in, or it would chatter.
        let urgency = ((1.0 - touch.distance.over(foresight)) * 3.0).saturated();
        let seconds = touch.distance.over(agent.velocity.length());
        let inward = -agent.velocity.dot(touch.normal);
        let hurry = now.hurry_for(seconds * 1.5);
        output.change = output.change
            + touch.normal
                * (inward * hurry - output.change.dot(touch.normal)).greater(0.0)
                * urgency;
        output.feedback = 1.0 + (hurry - 1.0) * urgency;
    }
    output.when(ahead.is_some() || coasting.is_some())
}

impl<const D: usize> Feelers<'_, D> {
    /// Feels with the least margin, or with half the gap to a piece that is already nearer.
    fn probe(&mut self, direction: Point<D>, length: f32) -> Option<Touch<D>> {
        let (radius, needed) = (self.radius, self.margin * NEEDED_MARGIN);
        let sweep = Sweep { from: self.from, direction, length, radius: radius + needed };
        let touch = self.nearby.first_touch_sized(sweep, |piece| {
            let near = piece.extent().is_none_or(|extent| {
                extent.meets(&Extent::around(sweep.from, radius + needed * 1.1))
            });
            let gap =
                near.then(|| piece.gap(sweep.from).0 - radius).filter(|&gap| gap < needed * 1.1);
            gap.map_or(sweep.radius, |gap| radius + gap.greater(0.0) * 0.5)
        });
        self.draw(sweep, touch.map(|touch| touch.distance));
        touch
    }

    /// The free direction with the least turn from `way`, and the side that it is on. Only `side`
    /// is tried if that is `held`. If nothing is free, the roomiest direction and no side.
    fn detour(
        &mut self,
        way: Point<D>,
        side: Point<D>,
        held: bool,
        length: f32,
    ) -> (Point<D>, Option<Point<D>>) {
        let third = if D == 3 { way.cross(side) } else { side };
        let sides = &[side, -side, third, -third][..if held { 1 } else { 2 * (D - 1) }];
        let mut roomiest = (0.0, Point::ZERO);
        // Where the margin does not fit, the body alone may.
        for radius in [self.radius + self.margin, self.radius] {
            let (mut best, mut most_turn) = (None, WHOLE_TURN);
            for &side in sides {
                let sweep = Sweep { from: self.from, direction: way, length, radius };
                if let Some((direction, turn)) =
                    self.turn_until_free(sweep, side, most_turn, &mut roomiest)
                {
                    // A later side must be clearly better.
                    (best, most_turn) = (Some((direction, Some(side))), turn - 0.2);
                }
            }
            if let Some(best) = best {
                return best;
            }
        }
        (roomiest.1 * (roomiest.0 / length), None)
    }

    /// Turns a feeler toward `side`, each time just far enough to clear the surface that it touched.
    /// So the answer changes smoothly as the agent moves. Returns it with about the angle turned.
    fn turn_until_free(
        &mut self,
        mut sweep: Sweep<D>,
        mut side: Point<D>,
        most_turn: f32,
        roomiest: &mut (f32, Point<D>),
    ) -> Option<(Point<D>, f32)> {
        let mut turned = 0.0;
        for _ in 0..MOST_FEELERS {
            if turned > most_turn {
                break;
            }
            let touch = self.nearby.first_touch(sweep);
            self.draw(sweep, touch.map(|touch| touch.distance));
            let Some(Touch { distance, normal }) = touch else {
                return Some((sweep.direction, turned));
            };
            if distance > roomiest.0 {
                *roomiest = (distance, sweep.direction);
            }
            // How steeply it closes on the surface now, would after a right angle, and may.
            let (closing, aside) = (-normal.dot(sweep.direction), -normal.dot(side));
            let allowed = closing * distance / sweep.length - LEAN;
            let scale = closing * closing + aside * aside;
            let rest = (scale - allowed * allowed).greater(0.0).sqrt();
            let needed =
                Vector([closing * allowed - aside * rest, aside * allowed + closing * rest]).unit();
            let [cosine, sine] =
                if needed[0] > WIDEST_TURN[0] && needed[1] > 0.0 { needed.0 } else { WIDEST_TURN };
            (sweep.direction, side) =
                (sweep.direction * cosine + side * sine, side * cosine - sweep.direction * sine);
            turned += sine;
        }
        None
    }

    #[inline]
    fn draw(&mut self, sweep: Sweep<D>, free: Option<f32>) {
        if let Some(debug_shapes) =
            self.debug_shapes.as_mut().filter(|_| sweep.direction.has_direction())
        {
            let (role, length) = free
                .map_or((DebugRole::Feeler, sweep.length), |free| (DebugRole::BlockedFeeler, free));
            let end = (sweep.from + sweep.direction * length).0;
            let figures = [Figure::Line(sweep.from.0, end), Figure::Ball(end, self.radius)];
            debug_shapes.extend(figures.map(|figure| DebugShape {
                figure,
                role,
                behavior: "avoid_obstacles",
            }));
        }
    }
}
