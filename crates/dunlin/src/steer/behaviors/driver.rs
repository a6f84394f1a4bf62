//! How [`Navigate`](crate::Navigate) drives a car along its course.
//!
//! The heading is that of the course, plus an angle that closes any gap to it, as in the controller of Stanley (Thrun and others, 2006).

use super::arrive::stopping_distance;
use super::follower::Leg;
use crate::agents::debug::{DebugRole, Figure};
use crate::agents::nav_state::{Ending, Following};
use crate::agents::status::Status;
use crate::base::math::{DVec2, Extremes, Point};
use crate::body::Car;
use crate::nav::{Order, Trip, planned_force};
use crate::steer::approach::{braking_speed, resting};
use crate::steer::context::Context;
use crate::steer::output::SteeringOutput;
use crate::steer::rule::Situation;
use crate::steer::senses::{NavTarget, Surroundings};

/// In turning radii: the length over which it closes a gap, and the most that it goes in one tick in a bend.
const CLOSING: f32 = 0.3;
const LONGEST_STEP: f32 = 0.1;
/// The tangent of the steepest angle at which it closes a gap.
const STEEPEST: f64 = 0.3;

/// One car on its way in one tick.
pub(super) struct Driver<'a, const D: usize> {
    pub now: &'a Situation<'a, f32, D>,
    pub car: Car,
    pub target: &'a NavTarget<D>,
    /// How far from the end it stops.
    pub short: f32,
    pub passes: bool,
    /// The furthest that its goal may be moved.
    pub tolerance: Option<f32>,
}

impl<const D: usize> Driver<'_, D> {
    /// What it does, and whether its way falls short. While it waits for a way, it only has an output.
    #[inline(never)]
    pub fn drive(
        &self,
        world: &dyn Surroundings<D>,
        context: &mut Context<D>,
    ) -> Result<(Leg<D>, bool), SteeringOutput<f32, D>> {
        let Self { now, target: NavTarget { destination, radius, .. }, passes, .. } = *self;
        let (agent, params, navigator) = (&now.agent, now.agent.params, now.setup.navigator);
        context.scratch.orders.push(Order {
            agent: world.identify(context.lane).0,
            navigator,
            destination: *destination,
            short: stopping_distance(params, *radius, self.short),
            passes,
        });
        context.statuses.must_reach |= 1 << context.lane;
        context.scratch.goals.gears[context.lane] = agent.velocity.dot(agent.heading).signum();
        let waits = |output, context: &mut Context<D>| {
            context.nav_state(navigator).progress = Default::default();
            context.hinder(Status::Planning);
            Err(output)
        };
        let Some(trip) = world.navigation().fleet.trip(agent.identity, navigator) else {
            return waits(SteeringOutput::toward(agent.velocity, agent.velocity), context);
        };
        if context.is_explaining() {
            for ends in trip.course.ahead(trip.along).windows(2) {
                context.draw(DebugRole::Path, Figure::Line(ends[0].point().0, ends[1].point().0));
            }
        }
        let (leg, is_there) = self.follow(trip, context);
        if !trip.serves(destination, params.radius) {
            return waits(leg.output, context);
        }
        context.nav_state(navigator).following = Following::Path(trip.ending);
        let is_there = is_there && trip.ends_at(destination, params.radius);
        context.arrive(is_there && agent.velocity.length() <= params.budget(now.dt), is_there);
        let is_too_far = self.tolerance.is_some_and(|limit| trip.goal_offset > limit);
        Ok((leg, trip.ending == Ending::Short || is_too_far))
    }

    /// Also says whether it has got as far as it will.
    fn follow(&self, trip: &Trip<D>, context: &mut Context<D>) -> (Leg<D>, bool) {
        let (now, agent, params) = (self.now, &self.now.agent, self.now.agent.params);
        let piece = &trip.course.ahead(trip.along)[0];
        let (gear, left) = (piece.stroke.gear(), trip.left() as f32 + trip.beyond);
        let room = trip.stop.map_or(f32::MAX, |(mark, _)| (mark - trip.along).greater(0.0) as f32);
        let is_there = trip.left() == 0.0 || (trip.is_behind_mate && room < params.radius * 0.5);
        if is_there {
            return (Leg { output: resting(now), left, forward: Point::ZERO, speed: 0.0 }, true);
        }
        let top = now.speed.lesser(agent.max_speed);
        let top = if gear < 0.0 { top.lesser(self.car.reverse_speed) } else { top };
        let (force, old) =
            (planned_force(params, top), agent.velocity.dot(agent.heading) * gear as f32);
        let free = self.speed_limit(trip, top, force);
        let limit = free.lesser(braking_speed(room.lesser(1e12), 0.0, force, now.dt));
        // However hard it is to brake, it goes on steering.
        let speed = (old.greater(0.0) + (top - old.greater(0.0)) * params.ease(now.dt))
            .lesser(limit)
            .greater(old - params.budget(now.dt));

        let step = f64::from(speed.lesser(old.greater(0.0) + params.budget(now.dt)) * now.dt);
        // A tick's move is a chord, which has the heading of the middle of its arc.
        let middle = (trip.along + step * 0.5).lesser(piece.halt);
        let ahead = trip.course.pose_at(middle).heading * gear;
        let closing =
            f64::from(self.car.turn_radius.greater(params.radius) * CLOSING).greater(step * 3.0);
        let own = piece.pose_at(trip.along);
        let gap = (own.heading * gear).cross(own.at - DVec2::of(agent.position));
        let forward: Point<D> = (ahead + ahead.left() * (gap / closing).clamp(-STEEPEST, STEEPEST))
            .unit()
            .at_height(0.0);
        context.scratch.goals.gears[context.lane] = gear as f32;
        let output = SteeringOutput::toward(forward * speed, agent.velocity)
            .hurried(now.utmost_hurry())
            .ending_at((piece.halt - trip.along) as f32);
        (Leg { output, left, forward, speed: free }, false)
    }

    /// The most that lets it take the bends ahead, and stand at the next halt.
    fn speed_limit(&self, trip: &Trip<D>, top: f32, force: f32) -> f32 {
        let (ahead, dt) = (trip.course.ahead(trip.along), self.now.dt);
        let to = |mark: f64| (mark - trip.along).greater(0.0) as f32;
        let horizon = to(ahead[0].halt).lesser(top * top / (force * 2.0) + top * dt);
        let pieces = ahead.iter().take_while(|piece| to(piece.begins) <= horizon);
        let bends = pieces.filter(|piece| piece.stroke.curvature != 0.0).map(|piece| {
            let radius = (1.0 / piece.stroke.curvature.abs()) as f32;
            let speed = (force * radius).sqrt().lesser(radius * LONGEST_STEP / dt);
            braking_speed(to(piece.begins), speed, force, dt)
        });
        bends.fold(top.lesser(braking_speed(to(ahead[0].halt), 0.0, force, dt)), f32::lesser)
    }
}
