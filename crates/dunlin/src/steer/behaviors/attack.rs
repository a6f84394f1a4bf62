//! How [`Navigate`](crate::Navigate) comes within range of its target, or up to the edge of an obstacle or an enemy.

use super::arrive::stopping_distance;
use crate::agents::nav_state::Attack;
use crate::agents::status::Status;
use crate::base::math::{DVec2, Extremes, Point};
use crate::nav::{Bid, Destination, Post, Quarry};
use crate::steer::approach::resting;
use crate::steer::context::Context;
use crate::steer::output::SteeringOutput;
use crate::steer::rule::Situation;
use crate::steer::senses::{NavTarget, Surroundings};

/// In radii: how far beyond a touch it is still at the edge, and how near to its place it stops.
const EDGE: f32 = 0.5;
const THERE: f32 = 0.3;
/// In radii beyond its range: where it bids for a place of its own, and where it does if it is held up.
const NEAR: [f32; 2] = [14.0, 64.0];
/// In radii beyond its range, the nearest that it waits for a place. That leaves a lane round those who have one.
const QUEUE: f32 = 4.0;
/// Above this share of its own speed, a target moves too fast to take a place at.
const STILL: f32 = 0.25;
/// Above this share of lost speed it is held up.
const HELD_UP: f32 = 0.5;
/// Below this share of its speed it has come to a halt.
const HALTED: f32 = 0.05;
/// See [`Quarry::spacing`]. Walkers shift along, so that a ring fills up. Cars cannot, and keep clear of those that are parked.
const SPACING: [f32; 2] = [0.9, 1.2];
/// How often in a second it bids again, if that is likely to help.
const BIDS: f32 = 2.0;

/// What an attacker does in one tick.
pub(super) enum Move<const D: usize> {
    Stay(SteeringOutput<f32, D>),
    /// It makes for this. If it is `hopeless`, it will not get in reach.
    Go {
        target: NavTarget<D>,
        is_hopeless: bool,
    },
}

/// `range` is the least and the greatest. Without one, it is to touch.
#[inline(never)]
pub(super) fn close_in<const D: usize>(
    now: &Situation<f32, D>,
    target: &NavTarget<D>,
    range: Option<[f32; 2]>,
    world: &dyn Surroundings<D>,
    context: &mut Context<D>,
) -> Move<D> {
    let (agent, obstacles, navigator) = (&now.agent, world.obstacles(), now.setup.navigator);
    let (hull, radius) = (agent.params.hull(obstacles), agent.params.radius);
    let quarry = quarry_of(now, target, range);
    let own @ (gap, out) = quarry.gap(obstacles, &hull, agent.position);
    let (had, state) =
        (world.navigation().posts.get((navigator, agent.identity)), context.nav_state(navigator));
    let (was, is_held_up, beyond) =
        (state.attack, state.progress.hindrance > HELD_UP, (gap - quarry.range[1]) / radius);
    // Within a radius of its place it has no progress to lose, nor has a car that has pulled up.
    let is_held_up = is_held_up
        || (was == Attack::Closing
            && (beyond < 1.0 || agent.params.car.is_some())
            && agent.velocity.length() < now.speed * HALTED);
    let is_still = target.velocity.length() < now.speed * STILL;
    let is_near = beyond < NEAR[0] || (beyond < NEAR[1] && (is_held_up || was == Attack::Waiting));
    let post = had
        .filter(|own| own.0 == quarry.aim && was != Attack::None)
        .map(|own| own.1)
        .filter(|post| match *post {
            Post::Own(place) => quarry.is_in_reach_of(obstacles, &hull, place),
            Post::Approach { place, within } => {
                !is_near && gap > within && quarry.gap(obstacles, &hull, place).0 <= quarry.range[1]
            }
            Post::Queued => is_still && beyond < NEAR[1],
            Post::MovingUp => is_still && (QUEUE..NEAR[1]).contains(&beyond),
            Post::Hopeless => true,
        });
    // It goes a little way into its range, so that it need not start again at once. At an edge it goes up to its very place.
    let (width, is_under_way) = (
        quarry.range[1] - quarry.range[0],
        was != Attack::InReach && agent.velocity.has_direction(),
    );
    let spare = if is_under_way {
        [(radius * 2.0).lesser(width * 0.25), quarry.inset(radius) * 0.5]
    } else {
        [0.0; 2]
    };
    let goes_on = matches!(post, Some(Post::Own(place)) if !quarry.is_ranged && !is_held_up && (place - agent.position).length() > radius * THERE);
    let is_in_reach = !goes_on && quarry.is_in_reach(obstacles, &hull, agent.position, own, spare);
    // One who waited behind a wall would plug the door for those who have a place.
    let has_clear_line = || !quarry.is_barred(obstacles, &hull, agent.position, own);
    let is_waiting = post == Some(Post::Queued)
        && (beyond < QUEUE || was == Attack::Waiting || (is_held_up && has_clear_line()));
    state.attack = match (is_in_reach, is_waiting) {
        (true, _) => Attack::InReach,
        (_, true) => Attack::Waiting,
        _ => Attack::Closing,
    };
    if is_in_reach || is_waiting {
        state.progress = Default::default();
    }

    // Of those who wait, the nearest are likeliest to get a place that comes free.
    let is_due = now.own_rng().fork(2).fraction::<f32>(agent.identity)
        * (beyond / QUEUE).clamp(1.0, 8.0)
        < now.dt * BIDS;
    let bids = !is_in_reach
        && agent.max_speed > 0.0
        && match post {
            None => quarry.obstacle.is_some() || gap < quarry.range[0] || (is_near && is_still),
            Some(Post::Own(_)) => is_due && is_held_up,
            Some(Post::Approach { .. }) => false,
            Some(Post::Queued | Post::MovingUp | Post::Hopeless) => is_due,
        };
    if bids || (had.is_some() && (is_in_reach || post.is_none())) {
        let agent = world.identify(context.lane).0;
        context.scratch.bids.push(Bid {
            agent,
            navigator,
            quarry: bids.then_some(quarry),
            is_near,
        });
    }

    let lane = context.lane;
    if is_in_reach {
        let front = if hull.underfoot.is_some() { DVec2::of(-out).at_height(0.0) } else { -out };
        let goals = &mut context.scratch.goals;
        (goals.fronts[lane], goals.facing) =
            (front.unit_or(agent.heading), goals.facing | 1 << lane);
        context.arrive(true, true);
        context.note_goal(agent, Point::ZERO, 0.0, true);
        return Move::Stay(resting(now));
    }
    context.statuses.must_reach |= 1 << lane;
    let place = match post {
        Some(Post::Own(place) | Post::Approach { place, .. }) => place,
        _ if is_waiting => {
            context.hinder(Status::Waiting);
            context.lack_aim(None, true);
            return Move::Stay(SteeringOutput::none(0.0));
        }
        Some(Post::Hopeless) if gap < quarry.range[0] => {
            context.hinder(Status::Unreachable);
            return Move::Stay(resting(now));
        }
        None if bids && (quarry.obstacle.is_some() || gap < quarry.range[0]) => {
            context.hinder(if was == Attack::None { Status::Planning } else { Status::Moving });
            return Move::Stay(SteeringOutput::none(0.0));
        }
        _ => {
            return Move::Go {
                target: *target,
                is_hopeless: is_still && post == Some(Post::Hopeless),
            };
        }
    };
    let destination = Destination { point: place, agent: None };
    Move::Go {
        target: NavTarget { destination, velocity: Point::ZERO, radius: 0.0, ..*target },
        is_hopeless: false,
    }
}

fn quarry_of<const D: usize>(
    now: &Situation<f32, D>,
    target: &NavTarget<D>,
    range: Option<[f32; 2]>,
) -> Quarry<D> {
    let (params, [least, most]) = (now.agent.params, range.unwrap_or_default());
    let (aim, touch) = match target.obstacle {
        Some(id) => (id.slot.wrapping_mul(0x9e37_79b1) ^ id.generation, params.radius),
        None => (target.destination.hash(), stopping_distance(params, target.radius, 0.0)),
    };
    // No range is so short that the two bodies would keep it out.
    let most = if touch > 0.0 { most.greater(touch + params.radius * EDGE) } else { most };
    Quarry {
        aim,
        point: target.destination.point,
        obstacle: target.obstacle,
        range: [least, most],
        is_ranged: range.is_some(),
        is_aloft: target.flies || params.abilities.flies,
        spacing: SPACING[usize::from(params.car.is_some())],
    }
}
