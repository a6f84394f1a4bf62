//! A body that turns only by driving: the kinematic car of Dubins 1957, or with a reverse gear that of Reeds and Shepp 1990.
//!
//! In each tick it turns by no more than its move allows, and then moves along its new heading. What is in its way cuts both short.

use super::{BodyParams, Car, Demand, Mover, Solids};
use crate::agents::table::Motion;
use crate::base::math::{DVec2, Extremes, MAX_LANES, Point, Real, Vector};
use crate::level::obstacle::Nearby;

/// The most of its force that turning takes. Braking gets what is left, at right angles to that.
const GRIP: f32 = 0.8;
/// A wall may deflect a move by this share of its length, as rounding does along one.
const GRAZE: f64 = 0.005;
/// With no gear chosen for it, it backs round until the cosine of the angle to where it wants to go is above this.
const LINED_UP: f64 = 0.7;
/// The least share of the speed that is asked for which it keeps while it turns round.
const TURNING_PACE: f64 = 0.5;

impl<R: Real, const D: usize> Demand<R, D> {
    /// `planned` in the lanes that have a gear. Those follow a course, and give way along it.
    #[inline(always)]
    pub fn unless_in_gear(self, planned: &Self) -> Self {
        let Some(gear) = planned.gear else { return self };
        let keeps = gear.abs().above(0.0);
        Self {
            change: Vector::select(keeps, planned.change, self.change),
            full_size: R::select(keeps, planned.full_size, self.full_size),
            pace: R::select(keeps, planned.pace, self.pace),
            ..self
        }
    }

    /// The velocity that it is for.
    #[inline(always)]
    pub fn wanted(&self, velocity: Vector<R, D>) -> Vector<R, D> {
        velocity + self.change.with_length(self.full_size)
    }
}

/// What one car is asked for.
struct Command {
    velocity: DVec2,
    pace: f64,
    gear: f64,
    /// The share of its speed that drag leaves, and whether it works against that.
    kept: f64,
    is_propelled: bool,
}

impl Car {
    /// The new velocity and heading. Drag leaves the share `kept` of the speed.
    #[inline(always)]
    pub(super) fn apply<R: Real, const D: usize>(
        &self,
        agent: &Mover<R, D>,
        demand: &Demand<R, D>,
        kept: f32,
        dt: f32,
    ) -> Motion<R, D> {
        let (lanes, wanted) = (agent.max_speed, demand.wanted(agent.velocity));
        let propelled = lanes.splat(1.0).only(demand.propelled);
        let [mut velocities, mut headings] = [[Point::ZERO; MAX_LANES]; 2];
        for lane in 0..R::LANES {
            let command = Command {
                velocity: DVec2::of(wanted.lane(lane)),
                pace: demand.pace.lane(lane).into(),
                gear: demand.gear.map_or(0.0, |gear| gear.lane(lane).into()),
                kept: kept.into(),
                is_propelled: propelled.lane(lane) > 0.0,
            };
            Motion { velocity: velocities[lane], heading: headings[lane], .. } =
                self.obey(&agent.lane(lane), &command, dt);
        }
        Motion {
            position: agent.position,
            velocity: Vector::from_lanes(lanes, &velocities),
            heading: Vector::from_lanes(lanes, &headings),
        }
    }

    #[inline(never)]
    fn obey<const D: usize>(
        &self,
        agent: &Mover<f32, D>,
        command: &Command,
        dt: f32,
    ) -> Motion<f32, D> {
        let heading = level_heading(agent);
        let (old, budget) =
            (DVec2::of(agent.velocity).dot(heading), f64::from(agent.params.budget(dt)));
        // What is left of a demand to stop is rounding, and has no direction.
        let size = Some(command.velocity.length()).filter(|&size| size > old.abs() * 1e-4);
        let (way, size) = size.map_or((heading, 0.0), |size| (command.velocity.unit(), size));
        let (aim, target) = if command.gear != 0.0 {
            let aim = way * command.gear;
            let is_opposed = size == 0.0 || aim.dot(heading) < 0.0;
            (
                if is_opposed { heading } else { aim },
                (command.velocity.dot(heading) * command.gear).greater(0.0) * command.gear,
            )
        } else {
            let ahead = way.dot(heading);
            let backs = self.reverse_speed > 0.0
                && if old < 0.0 { ahead < LINED_UP } else { old == 0.0 && ahead < 0.0 };
            (way, if backs { -size } else { size * ahead.greater(TURNING_PACE) })
        };
        let top = f64::from(agent.max_speed);
        let limited = |speed: f64| speed.clamp(-top.lesser(self.reverse_speed.into()), top);
        let drag = old * (command.kept - 1.0);
        let thrust = (target - old) * command.pace - if command.is_propelled { drag } else { 0.0 };
        let speed_with = |force: f64| {
            let speed = limited(old + drag + thrust.clamp(-force, force));
            if speed.abs() > old.abs() * 1e-4 { speed } else { 0.0 }
        };
        let (asked, unhindered) =
            (angle_between(heading, aim) * command.pace, speed_with(budget).abs());
        let most = (budget * f64::from(GRIP) / unhindered).lesser(self.most_turn(unhindered, dt));
        let turn = asked.clamp(-most, most);
        let sideways = turn * unhindered;
        let speed = speed_with((budget * budget - sideways * sideways).greater(0.0).sqrt());
        self.motion(agent, turn, speed, dt)
    }

    /// In radians. It is a little less than the turning circle allows, since a wall may take a little from the move.
    fn most_turn(&self, speed: f64, dt: f32) -> f64 {
        (speed.abs() * f64::from(dt) / f64::from(self.turn_radius) * (1.0 - GRAZE * 2.0))
            .lesser(1.5)
    }

    /// At this signed `speed`, and turned by as much of `turn` as that allows.
    fn motion<const D: usize>(
        &self,
        agent: &Mover<f32, D>,
        turn: f64,
        speed: f64,
        dt: f32,
    ) -> Motion<f32, D> {
        let (old, most) = (level_heading(agent), self.most_turn(speed, dt));
        let (sine, cosine) = libm::sincos(turn.clamp(-most, most));
        let is_kept = sine == 0.0 && (D == 2 || agent.heading[1] == 0.0);
        let heading =
            if is_kept { agent.heading } else { (old * cosine + old.left() * sine).at_height(0.0) };
        let velocity = heading * speed as f32;
        Motion {
            position: agent.position,
            velocity: velocity.only(velocity.has_direction()),
            heading,
        }
    }

    /// As much of a `steered` motion as `agent` can make without being pushed aside. It has not moved yet. `nudge` is what would keep
    /// it out of other bodies. If it is stopped, it begins to back round toward any velocity that it `wants`.
    #[inline(never)]
    pub fn within<const D: usize>(
        &self,
        (solids, nearby): (&Solids<D>, &mut Nearby<D>),
        agent: &Mover<f32, D>,
        steered: Motion<f32, D>,
        [nudge, wants]: [Point<D>; 2],
        dt: f32,
    ) -> Motion<f32, D> {
        let (old, new) = (level_heading(agent), DVec2::of(steered.heading));
        let (turn, speed) = (angle_between(old, new), DVec2::of(steered.velocity).dot(new));
        let against = -nudge.dot(steered.velocity);
        let is_touching =
            against > 0.0 && nudge.length() > steered.velocity.length() * GRAZE as f32;
        let share =
            if is_touching { (1.0 - nudge.length_squared() / against).greater(0.0) } else { 1.0 };
        let mut is_free = |motion: &Motion<f32, D>| {
            let moving = Mover { velocity: motion.velocity, heading: motion.heading, ..*agent };
            nearby.forget();
            let end = solids.travel(nearby, &moving, 1, true, dt).position;
            nearby.forget();
            let (step, made) = (motion.velocity * dt, solids.bounds.offset(agent.position, end));
            let rounding = agent.position.longest_component() * f32::EPSILON * 2.0;
            DVec2::of(made - step).length()
                <= f64::from(step.length()) * GRAZE + f64::from(rounding)
        };
        if speed == 0.0 || (share == 1.0 && is_free(&steered)) {
            return steered;
        }
        let slowed = speed * f64::from(share);
        // Full lock may clear a wall that it only grazes.
        let tries = [(turn, 1.0), (1.5, 1.0), (-1.5, 1.0), (turn, 0.5), (turn, 0.125)];
        let tries = tries.map(|(turn, part)| self.motion(agent, turn, slowed * part, dt));
        let is_stopped = slowed.abs() < speed.abs() * 0.1;
        if let Some(free) = tries.into_iter().filter(|_| !is_stopped).find(&mut is_free) {
            return free;
        }
        let backs =
            speed > 0.0 && wants.has_direction() && DVec2::of(wants).unit().dot(old) < LINED_UP;
        let start = first_speed(agent.params, self.reverse_speed.lesser(agent.max_speed), dt);
        // One that has backed into something goes forward again.
        let other_way = if backs {
            -start
        } else if speed < 0.0 && wants.has_direction() {
            start
        } else {
            0.0
        };
        Some(self.motion(agent, 0.0, other_way, dt))
            .filter(is_free)
            .unwrap_or_else(|| self.motion(agent, 0.0, 0.0, dt))
    }
}

/// The speed after one tick from rest, on the way to `top`.
fn first_speed(params: &BodyParams, top: f32, dt: f32) -> f64 {
    (top * params.ease(dt)).lesser(params.budget(dt)).into()
}

fn level_heading<const D: usize>(agent: &Mover<f32, D>) -> DVec2 {
    Some(DVec2::of(agent.heading).unit())
        .filter(|&own| own != DVec2::ZERO)
        .unwrap_or(DVec2(1.0, 0.0))
}

/// In radians, and positive to the left.
pub(crate) fn angle_between(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.cross(to), from.dot(to))
}
