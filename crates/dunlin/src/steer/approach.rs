//! Getting to a point within the body's limits. Every behavior that stops somewhere uses this.

use super::output::SteeringOutput;
use super::rule::Situation;
use crate::base::math::{Real, Vector};
use crate::body::Mover;

/// How much wider than its turning circle a body flies out before it comes back.
pub(super) const SPARE_ROOM: f32 = 1.3;

/// In radii, how near to a point a car has to stop. It cannot shuffle the rest of the way.
const CAR_THERE: f32 = 0.25;

/// The greatest speed from which a body that loses `braking · dt` in each tick is down to
/// `end_speed` after `distance`, and does not step past it faster.
#[inline(always)]
pub(super) fn braking_speed<R: Real>(distance: R, end_speed: R, braking: R, dt: f32) -> R {
    let (squared, half_step) =
        (braking * distance * 2.0 + end_speed * end_speed, braking * (dt * 0.5));
    let speed = squared.over((squared + half_step * half_step).sqrt() + half_step);
    speed.at_most(distance / dt).at_least(end_speed)
}

/// The direction to take to the point at `offset`, and the lanes in which that is not toward it.
///
/// A body that cannot stop would orbit a point inside its turning circle for ever. So it flies on
/// until the point is well outside.
#[inline(always)]
pub(super) fn direction_to<R: Real, const D: usize>(
    agent: &Mover<R, D>,
    offset: Vector<R, D>,
) -> (Vector<R, D>, R::Mask) {
    let (params, lanes) = (agent.params, agent.max_speed);
    if !params.circles() {
        return (offset.unit(), lanes.mask(false));
    }
    let (course, radius) = (
        if params.car.is_some() { agent.heading } else { agent.velocity.unit_or(agent.heading) },
        params.turn_radius(lanes.at_most(params.min_speed)),
    );
    let (ahead, aside) = (offset.dot(course), offset.without(course).length() - radius);
    let near_enough = params.radius * if params.car.is_some() { CAR_THERE * 0.5 } else { 0.5 };
    let room = R::select(agent.flying_out, radius * SPARE_ROOM, radius - near_enough);
    // One that is still well ahead is worth trying for.
    let flies_out =
        (ahead * ahead + aside * aside).sqrt().below(room) & ahead.below(offset.length() * 0.5);
    (Vector::select(flies_out, course, offset.unit()), flies_out)
}

/// `speed`, or less if the point at `offset` would then be inside the body's turning circle.
#[inline(always)]
pub(super) fn turning_speed<R: Real, const D: usize>(
    agent: &Mover<R, D>,
    offset: Vector<R, D>,
    speed: R,
) -> R {
    let params = agent.params;
    // A car turns no more tightly for being slow.
    if (params.turn_rate.is_none() && params.min_speed == 0.0) || params.car.is_some() {
        return speed;
    }
    let (direction, course) = (offset.unit(), agent.velocity.unit_or(agent.heading));
    let sine = R::select(
        direction.dot(course).above(0.0),
        direction.without(course).length(),
        speed.splat(1.0),
    );
    // The circle through the point has the radius distance / (2 · sine). Lag needs some of that.
    let radius = (offset.length() * 0.3).over(sine).at_most(1e12);
    let by_force = (radius * params.max_acceleration()).sqrt();
    let most = params.turn_rate.map_or(by_force, |rate| by_force.at_most(radius * rate));
    speed.at_most(most.at_least(params.min_speed))
}

/// Heads for the point at `offset`, which moves at `drift`, never closing faster than `limit`.
///
/// It speeds up with the usual lag. Braking and holding the course are hurried as far as needed,
/// but only while it moves, so at rest other behaviors count as much as ever.
#[inline(always)]
pub(super) fn approach<R: Real, const D: usize>(
    now: &Situation<R, D>,
    offset: Vector<R, D>,
    drift: Vector<R, D>,
    limit: R,
) -> SteeringOutput<R, D> {
    let (agent, distance) = (&now.agent, offset.length());
    let (direction, flies_out) = direction_to(agent, offset);
    let (limit, relative) = (
        turning_speed(agent, offset, limit).at_least(agent.params.min_speed),
        agent.velocity - drift,
    );
    let output = SteeringOutput::toward(
        (drift + direction * limit.at_most(now.speed * 2.0)).clamped(now.speed),
        agent.velocity,
    );
    let (utmost, excess) =
        (limit.splat(now.utmost_hurry()), (relative.dot(direction) - limit).at_least(0.0));
    let holding = now.hurry_for(distance.over(relative.length()));
    let change = output.change + output.change.without(direction) * (holding - 1.0)
        - direction * (excess * (utmost - 1.0));
    SteeringOutput {
        change,
        feedback: R::select(excess.above(0.0), utmost, holding),
        flies_out,
        ..output
    }
    .ending_at(distance)
}

/// Stops `short` of the point at `offset`, which moves at `drift`. Also returns the lanes that are
/// there and can match its velocity in this tick.
#[inline(always)]
pub(super) fn stop_at<R: Real, const D: usize>(
    now: &Situation<R, D>,
    offset: Vector<R, D>,
    drift: Vector<R, D>,
    short: R,
) -> (SteeringOutput<R, D>, R::Mask) {
    let (agent, params) = (&now.agent, now.agent.params);
    let left = (offset.length() - short).at_least(0.0);
    let curve = braking_speed(left, left.zero(), params.braking(now.speed), now.dt);
    // A point that moves is never known exactly, and braking hard onto it would chatter.
    let moves = drift.has_direction();
    let limit = R::select(moves, curve.at_most(left / params.response), curve);
    let going = approach(now, offset, drift, limit).ending_at(left);
    if params.min_speed > 0.0 {
        return (going, left.below(params.radius));
    }
    // Positions far from the origin are too coarse to hit a hundredth of a radius.
    let there = left.below(
        agent.position.longest_component() * (f32::EPSILON * 4.0)
            + params.radius * if params.car.is_some() { CAR_THERE } else { 0.01 },
    );
    let output = going.unless(there & !moves, resting(now));
    (output, there & !(drift - agent.velocity).length().above(params.budget(now.dt)))
}

/// Stops as soon as its force allows.
#[inline(always)]
pub(super) fn resting<R: Real, const D: usize>(now: &Situation<R, D>) -> SteeringOutput<R, D> {
    SteeringOutput::toward(Vector::zero(now.speed), now.agent.velocity)
        .hurried(now.speed.splat(now.utmost_hurry()))
}
