//! The stage that sends agents on from one waypoint to the next.
//!
//! One agent has passed a waypoint where it must begin to turn. A crowd cannot all go over one point, so it has passed where it
//! covers that: the nearest so many have, once they are within the disc that so many would fill. Those who turn cross the way of
//! those who come, so one that is slowed has passed within the disc that all would fill.

use std::sync::Arc;

use crate::agents::status::Status;
use crate::agents::target::Target;
use crate::base::math::random::Rng;
use crate::base::math::{DVec2, Extremes, Point, Vector, height};
use crate::nav::Destination;
use crate::state::State;
use crate::steer::report::Report;

/// The radius of the disc that a crowd fills, over that of all its bodies melted into one.
const LOOSENESS: f32 = 1.8;
/// Below this share of its top speed one is slowed.
const SLOWED: f32 = 0.6;
/// In radii, the furthest from a waypoint that anybody counts.
const FURTHEST: f32 = 64.0;
/// How often in a second one that can get no nearer gives up. With a patrol that is all shut off, this is how often it plans.
const GIVING_UP: f32 = 2.0;

/// An agent near a waypoint that it makes for, or has just passed.
pub(super) struct Passer<const D: usize> {
    /// The bits of the waypoint.
    point: [u32; D],
    /// How much further it is than where it would have passed alone.
    excess: f32,
    slot: u32,
    /// It is 0 for one that does not avoid.
    radius: f32,
    is_bound_there: bool,
    is_slowed: bool,
}

/// `passers` is scratch space.
pub(super) fn pass<const D: usize>(state: &mut State<D>, passers: &mut Vec<Passer<D>>, dt: f32) {
    let State { sparse, registry, table, programs, level, counters, .. } = state;
    let rng = Rng::new(counters.seed).fork(counters.ticks);
    passers.clear();
    for (&slot, itinerary) in &mut sparse.itineraries {
        let Some(dense) = registry.dense_at(slot) else { continue };
        let (header, motion, Some(Target::Point(goal))) =
            (table.headers[dense], table.motion(dense), table.goal(dense))
        else {
            continue;
        };
        if itinerary.is_fresh {
            Arc::make_mut(itinerary).is_fresh = false;
            continue;
        }
        let (program, bounds) = (&programs[header.kind.index()], level.bounds());
        let (params, speed) = (&program.params, motion.velocity.length());
        let straight = |point: Point<D>| {
            let offset = bounds.offset(motion.position, bounds.wrapped(point));
            match level.obstacles.ground_under(&params.abilities) {
                Some(ground) if height(offset).abs() < ground.eye_height().into() => {
                    DVec2::of(offset).length() as f32
                }
                _ => offset.length(),
            }
        };
        let alone = params.radius
            + (speed * params.response.greater(dt)).greater(params.turn_radius(params.min_speed));
        let mut add = |point: Point<D>, left: f32, is_bound_there| {
            let (point, radius) =
                (point.0.map(f32::to_bits), if params.avoids { params.radius } else { 0.0 });
            passers.extend((left - alone <= radius * FURTHEST).then_some(Passer {
                point,
                excess: left - alone,
                slot,
                radius,
                is_bound_there,
                is_slowed: speed < header.max_speed * SLOWED,
            }));
        };
        itinerary.behind.into_iter().for_each(|point| add(point, straight(point), false));
        if itinerary.ahead.len() < 2 || table.free_speed(dense) == 0.0 {
            continue;
        }
        let (goal, aim) =
            (Vector(goal), Destination { point: bounds.wrapped(Vector(goal)), agent: None }.hash());
        let by_route = table.navigation.of(dense)[..program.navigators]
            .iter()
            .find_map(|own| own.commitment.left_to(aim));
        let gives_up = rng.fraction::<f32>(slot) < dt * GIVING_UP;
        let status = if table.duty(dense).is_diverted { Status::Moving } else { header.status };
        match status {
            Status::Moving => add(goal, by_route.unwrap_or_else(|| straight(goal)), true),
            Status::Arrived => add(goal, 0.0, true),
            Status::Stuck
                if gives_up
                    && by_route.is_some_and(|left| left < params.radius * FURTHEST * 0.25) =>
            {
                add(goal, 0.0, true)
            }
            Status::Unreachable if gives_up && speed < header.max_speed * 0.05 => {
                add(goal, 0.0, true)
            }
            _ => {}
        }
    }
    passers.sort_unstable_by(|a, b| {
        a.point.cmp(&b.point).then(a.excess.total_cmp(&b.excess)).then(a.slot.cmp(&b.slot))
    });
    for crowd in passers.chunk_by(|one, next| one.point == next.point) {
        let (mut area, mut passed) = (0.0_f32, 0);
        for (nth, one) in crowd.iter().enumerate() {
            passed = if one.excess <= area.sqrt() * LOOSENESS { nth + 1 } else { passed };
            area += one.radius * one.radius;
        }
        let has_passed = |&(nth, one): &(usize, &Passer<D>)| {
            one.is_bound_there
                && (nth < passed || (one.is_slowed && one.excess <= area.sqrt() * LOOSENESS))
        };
        crowd.iter().enumerate().filter(has_passed).for_each(|(_, one)| send_on(state, one.slot));
    }
}

fn send_on<const D: usize>(state: &mut State<D>, slot: u32) {
    let (Some(itinerary), Some(dense)) =
        (state.sparse.itineraries.get_mut(&slot), state.registry.dense_at(slot))
    else {
        return;
    };
    state.journal.note(slot, Report::Waypoint(itinerary.index));
    Arc::make_mut(itinerary).advance();
    state.follow_itinerary(dense);
}
