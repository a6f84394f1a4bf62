//! Which way a navigating agent has: a shared field, a route of its own, or a straight line. It asks
//! the planner for a new one when it needs to.

use super::mind::{Mind, Report};
use super::rule::Situation;
use super::senses::Surroundings;
use crate::math::{Extremes, Flat, Point, height};
use crate::navigation::{Destination, Ending, Field, Journey, Lead, Request, Waypoint};
use crate::obstacle::Sweep;

/// What it remembers: the serial of its own route and the waypoint that it makes for, or a field's
/// stamp, which is negative, and the corner.
const SERIAL: usize = 0;
const NEXT: usize = 1;
pub(super) const WORDS: usize = 2;

/// How often in a second one that is off its route looks whether it can still get to its waypoint.
const LOOKS: f32 = 4.0;
/// Within this many radii of its corner, an agent reads its field in every tick.
const NEAR_CORNER: f32 = 4.0;

pub(super) enum Way<'a, const D: usize> {
    Straight(Point<D>),
    Own(&'a [Waypoint<D>], Ending),
    Shared(&'a Field, Lead),
}

/// How near to a waypoint counts as on it.
#[inline]
pub(super) fn reach<const D: usize>(now: &Situation<f32, D>, waypoint: &Waypoint<D>) -> f32 {
    let physique = now.agent.physique;
    match waypoint.link {
        Some(_) => physique.radius.greater(now.agent.velocity.length() * now.dt),
        None => (physique.radius * 0.05).greater(now.agent.velocity.length() * now.dt * 0.5),
    }
}

/// `None` while it waits for one. With `retries` it asks for a new route whatever it has.
#[inline(always)]
pub(super) fn find<'a, const D: usize>(
    now: &Situation<f32, D>,
    destination: &Destination<D>,
    world: &'a dyn Surroundings<D>,
    retries: bool,
    mind: &mut Mind<D>,
) -> Option<Way<'a, D>> {
    let (agent, planner, kind, behavior) =
        (&now.agent, world.planner(), now.setup.kind, now.setup.number);
    let (bounds, radius) = (world.obstacles().bounds(), agent.physique.radius);
    let offset = bounds.offset(agent.position, destination.point);
    let over_seam = || {
        let sweep = Sweep::along(agent.position, offset, radius);
        offset != destination.point - agent.position
            && world.obstacles().first_touch(sweep).is_none()
    };
    if !planner.plans_for(kind) || (bounds.wraps() && over_seam()) {
        return Some(Way::Straight(if bounds.wraps() {
            agent.position + offset
        } else {
            destination.point
        }));
    }
    let flow = planner.flow(kind, destination);
    if let Some(flow) = flow {
        let field = flow.ready.as_ref().map(|(field, _)| field);
        let lead = field.and_then(|field| Some((field, lead(now, field, mind.own())?)));
        if !mind.is_sketching() {
            flow.note_user(lead.map_or(0.0, |(_, lead)| lead.distance as f32));
        }
        if let Some((field, lead)) = lead {
            return Some(Way::Shared(field, lead));
        }
    }
    let journey = planner.journey(behavior, agent.identity);
    let (mut needs_new, mut way) = (true, None);
    if let Some(journey) = journey.filter(|journey| !journey.waypoints.is_empty()) {
        let next = advance(now, journey, mind.own());
        let [last, waypoint] = [next - 1, next].map(|nth| journey.waypoints[nth]);
        let left = (waypoint.at - agent.position).length() + waypoint.beyond;
        let moved = (destination.point - journey.destination.point).length();
        let same_agent =
            destination.agent.is_some() && destination.agent == journey.destination.agent;
        let tolerance =
            if same_agent || destination.agent.is_none() && journey.ending == Ending::OnGoal {
                (radius * 0.5).greater(left * 0.1)
            } else {
                radius * 0.01
            };
        let lost = is_off_leg(agent.position, [last.at, waypoint.at], radius)
            && now.own_dice().fraction::<f32>(agent.identity) < now.dt * LOOKS
            && !planner.is_clear(kind, agent.position, waypoint.at);
        needs_new = journey.stale || lost || retries || moved > tolerance;
        if same_agent || moved <= (radius * 2.0).greater(left * 0.25) {
            // It must not arrive at the end of a route that led somewhere else.
            let ending = if moved > tolerance && journey.ending == Ending::BesideGoal {
                Ending::OnGoal
            } else {
                journey.ending
            };
            way = Some(Way::Own(&journey.waypoints[next..], ending));
        }
    }
    let pending = journey.and_then(|journey| journey.pending).map(|pending| pending.destination);
    let asked = pending.is_some_and(|asked| {
        if asked.agent.is_some() {
            asked.agent == destination.agent
        } else {
            asked.point == destination.point
        }
    });
    if needs_new && !asked && flow.is_none_or(|flow| !flow.is_on_its_way()) {
        let request =
            Request { agent: world.identify(mind.lane).0, behavior, destination: *destination };
        mind.report(agent.identity, Report::Request(request));
    }
    way
}

/// The way on through a field. Far from its corner an agent only looks now and then for another: the
/// way to that one begins in the same direction, so a late change does not show.
#[inline(always)]
fn lead<const D: usize>(now: &Situation<f32, D>, field: &Field, words: &mut [f32]) -> Option<Lead> {
    let (agent, stamp) = (&now.agent, field.stamp());
    let travel = agent.velocity.length().greater(now.speed) * now.dt;
    let looks = now.own_dice().fraction::<f32>(agent.identity) * agent.physique.radius < travel;
    if words[SERIAL] == stamp
        && !looks
        && let Some(lead) = field.lead_again(
            words[NEXT] as u32,
            agent.position,
            agent.physique.radius * NEAR_CORNER,
        )
    {
        return Some(lead);
    }
    let lead = field.lead(agent.position);
    words[..WORDS].copy_from_slice(&lead.map_or([0.0; 2], |lead| [stamp, lead.root as f32]));
    lead
}

/// Has it read its field again at once.
#[inline]
pub(super) fn forget_corner(words: &mut [f32]) {
    words[SERIAL] = words[SERIAL].greater(0.0);
}

/// Goes on past the waypoints that the agent has rounded. Returns the index of the next.
fn advance<const D: usize>(
    now: &Situation<f32, D>,
    journey: &Journey<D>,
    words: &mut [f32],
) -> usize {
    let (waypoints, here) = (&journey.waypoints, Flat::of(now.agent.position));
    let known = if words[SERIAL] == journey.serial as f32 { words[NEXT] as usize } else { 1 };
    let mut next = known.clamp(1, waypoints.len() - 1);
    while let [last, corner, after, ..] = &waypoints[next - 1..] {
        let [from, at, to] = [last, corner, after].map(|waypoint| Flat::of(waypoint.at));
        let near = (at - here).length() as f32 <= reach(now, corner);
        let passed = match corner.link {
            // It has been carried to the far end.
            Some(_) => {
                (now.agent.position - after.at).length()
                    < (now.agent.position - corner.at)
                        .length()
                        .lesser(now.agent.physique.radius * 2.0)
            }
            // From the outer side of the next leg, the corner is no longer in the way.
            None => {
                near || (to - at).cross(here - at) * (at - from).cross(to - at) <= 0.0
                    && (at - here).dot(at - from) <= (at - from).dot(at - from)
            }
        };
        if !passed {
            break;
        }
        next += 1;
    }
    words[..WORDS].copy_from_slice(&[journey.serial as f32, next as f32]);
    next
}

fn is_off_leg<const D: usize>(position: Point<D>, [from, to]: [Point<D>; 2], radius: f32) -> bool {
    let (here, radius) = (Flat::of(position), f64::from(radius));
    let level =
        height(position).clamp(height(from).lesser(height(to)), height(from).greater(height(to)));
    (here.nearest_between(Flat::of(from), Flat::of(to)) - here).length() > radius * 0.25
        || (level - height(position)).abs() > radius * 2.0
}
