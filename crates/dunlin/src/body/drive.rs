//! Turning what the behaviors demand into a velocity and a heading that the body can have.
//!
//! With no turn rate, least speed or drag this is the simple vehicle of Reynolds 1999: a point mass
//! with limits on force and speed, which faces along its velocity.

use super::{BodyParams, Mover};
use crate::agents::table::Motion;
use crate::base::math::{Point, Real, Vector};

/// What the blended behaviors demand of a body in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Demand<R: Real, const D: usize> {
    /// Within the force limit.
    pub change: Vector<R, D>,
    /// How long the change would be with no lag and no force limit.
    pub full_size: R,
    /// The share of that which one tick means to make.
    pub pace: R,
    /// The lanes in which some behavior asks for a velocity, and so works against drag.
    pub propelled: R::Mask,
    /// The way to face, or zero, if a behavior has a say in that.
    pub facing: Option<Vector<R, D>>,
    /// For cars: 1 or -1 in the lanes that follow a course forward or in reverse, and else 0.
    pub gear: Option<R>,
}

/// A body's limits in a tick of some length.
#[derive(Clone, Copy)]
pub(crate) struct Drive {
    pub(super) dt: f32,
    /// The share of the velocity that drag leaves.
    kept: f32,
    /// The tangent of half the greatest turn.
    most_turn: f32,
    /// The share of the way that an eased turn or roll goes.
    pub(super) ease: f32,
}

/// Stands for no turn limit: the tangent of half of nearly 180°.
const ANY_TURN: f32 = 1e6;

impl Drive {
    pub fn new(params: &BodyParams, dt: f32) -> Self {
        let half_turn = params.turn_rate.map(|rate| rate * dt * 0.5).filter(|&half| half < 1.57);
        Self {
            dt,
            kept: if params.drag > 0.0 { libm::expf(-params.drag * dt) } else { 1.0 },
            most_turn: half_turn.map_or(ANY_TURN, libm::tanf),
            ease: params.ease(dt),
        }
    }

    /// The agent's new velocity and heading. It has not moved yet.
    #[inline(always)]
    pub fn apply<R: Real, const D: usize>(
        &self,
        agent: &Mover<R, D>,
        demand: &Demand<R, D>,
    ) -> Motion<R, D> {
        let params = agent.params;
        if params.turn_rate.is_none()
            && params.min_speed == 0.0
            && params.drag == 0.0
            && demand.facing.is_none()
        {
            // The heading need not wait for the speed limit, so both share one square root.
            let velocity = add_or_rest(agent.velocity, demand.change);
            let moving = velocity.has_direction() & agent.max_speed.above(0.0);
            let heading = Vector::select(moving, velocity.unit(), agent.heading);
            return Motion {
                position: agent.position,
                velocity: velocity.clamped(agent.max_speed).only(moving),
                heading,
            };
        }
        agent.max_speed.outlined(
            #[inline(always)]
            || self.apply_limits(agent, demand),
        )
    }

    #[inline(always)]
    fn apply_limits<R: Real, const D: usize>(
        &self,
        agent: &Mover<R, D>,
        demand: &Demand<R, D>,
    ) -> Motion<R, D> {
        let params = agent.params;
        if let Some(car) = &params.car {
            return car.apply(agent, demand, self.kept, self.dt);
        }
        let budget = agent.max_speed.splat(params.budget(self.dt));
        let wanted = add_or_rest(agent.velocity, demand.change.with_length(demand.full_size));
        let (mut velocity, mut change) = (agent.velocity, demand.change);
        if self.kept < 1.0 {
            velocity = velocity.scaled(self.kept);
            change = (change + (agent.velocity - velocity).only(demand.propelled)).clamped(budget);
        }
        let least = agent.max_speed.at_most(params.min_speed);
        if params.turn_rate.is_some() {
            let old = velocity.dot(agent.heading).at_least(0.0);
            let speed = old + change.dot(agent.heading);
            let speed =
                speed.only(speed.above(old * 1e-5)).at_least(least).at_most(agent.max_speed);
            let spare = turning_budget(budget, (speed - old.at_least(least)).abs());
            let most = (spare * 0.5).over(speed).at_most(self.most_turn);
            let most = R::select(speed.above(0.0), most, most.splat(self.most_turn));
            let (mut aim, mut pace) = (wanted.unit(), demand.pace);
            if let Some(facing) = demand.facing {
                let free =
                    !(aim.has_direction() & demand.full_size.above(0.0)) & facing.has_direction();
                (aim, pace) = (
                    Vector::select(free, facing.unit(), aim),
                    R::select(free, pace.splat(self.ease), pace),
                );
            }
            let heading =
                turn_within_pitch(params, agent.heading, aim.unit_or(agent.heading), pace, most);
            return Motion { position: agent.position, velocity: heading * speed, heading };
        }

        let mut next = add_or_rest(velocity, change).clamped(agent.max_speed);
        if params.min_speed > 0.0 {
            // Braking that the least speed forbids turns the body instead, or it could never reverse.
            let course = velocity.unit_or(agent.heading);
            let refused = (least - next.dot(course)).at_least(0.0).at_most(change.length());
            let backward = (-wanted.unit().dot(course)).saturated();
            let turn = wanted.aside_from(course, agent.favored_side(course)) * (refused * backward);
            let slow = next.length_squared().below(least * least);
            let spare = turning_budget(budget, (velocity.length() - least).at_least(0.0));
            let held =
                ((next.without(course) + turn).clamped(spare) + course * least).with_length(least);
            next = Vector::select(slow, held, next);
        }
        let mut motion = agent.at(next);
        if let Some(facing) = demand.facing {
            let turned =
                turn(agent.heading, facing.unit(), least.splat(self.ease), least.splat(self.ease));
            motion.heading = Vector::select(facing.has_direction(), turned, motion.heading);
        }
        motion
    }
}

impl<R: Real, const D: usize> Mover<'_, R, D> {
    /// At `velocity`, and facing that way unless it is zero.
    #[inline(always)]
    pub fn at(&self, velocity: Vector<R, D>) -> Motion<R, D> {
        let velocity = velocity.only(velocity.has_direction());
        Motion { position: self.position, velocity, heading: velocity.unit_or(self.heading) }
    }
}

/// What is left of `budget` for turning, after a change of speed by `spent`.
#[inline(always)]
fn turning_budget<R: Real>(budget: R, spent: R) -> R {
    let share = spent.over(budget).at_most(1.0);
    budget * (-(share * share) + 1.0).sqrt()
}

/// The sum, or exactly zero if all that is left is rounding. That is how a body comes to rest.
#[inline(always)]
fn add_or_rest<R: Real, const D: usize>(
    velocity: Vector<R, D>,
    change: Vector<R, D>,
) -> Vector<R, D> {
    let sum = velocity + change;
    sum.only(sum.length_squared().above(velocity.length_squared() * 1e-10))
}

/// Turns the share `pace` of the way to `aim`, but at most by twice the angle whose tangent is
/// `most`. Tangents of half angles give the sine and cosine by arithmetic alone.
#[inline(always)]
pub(crate) fn turn<R: Real, const D: usize>(
    heading: Vector<R, D>,
    aim: Vector<R, D>,
    pace: R,
    most: R,
) -> Vector<R, D> {
    let whole = (aim - heading).length().over((aim + heading).length());
    let tangent = (whole * pace).at_most(most);
    let side = (aim - heading).aside_from(heading, heading.side());
    (heading * (-(tangent * tangent) + 1.0) + side * (tangent * 2.0)).unit_or(heading)
}

/// Turns a body toward the unit vector `front` for `dt` seconds, if it stands.
pub(crate) fn turn_standing<const D: usize>(
    params: &BodyParams,
    motion: Motion<f32, D>,
    front: Point<D>,
    dt: f32,
) -> Motion<f32, D> {
    if params.car.is_some()
        || motion.velocity.has_direction()
        || (motion.heading - front).length() <= 1e-3
    {
        return motion;
    }
    let rate = params.turn_rate.unwrap_or(std::f32::consts::TAU);
    Motion { heading: turn(motion.heading, front, 1.0, rate * dt * 0.5), ..motion }
}

/// [`turn`] within the pitch limit.
#[inline(always)]
fn turn_within_pitch<R: Real, const D: usize>(
    params: &BodyParams,
    heading: Vector<R, D>,
    aim: Vector<R, D>,
    pace: R,
    most: R,
) -> Vector<R, D> {
    let Some(max_climb) = params.max_climb.filter(|_| D == 3) else {
        return turn(heading, aim, pace, most);
    };
    let up = Point::axis(1).splat(pace);
    let course = heading.aside_from(up, Point::axis(0).splat(pace));
    let mut bearing = aim.aside_from(up, course);
    // The shortest way to what is behind and above leads over the top. Go round instead.
    bearing = Vector::select(
        bearing.dot(course).below(0.0),
        bearing.aside_from(course, course.side()),
        bearing,
    );
    let next = turn(heading, pitched(bearing, aim[1], pace.splat(max_climb)), pace, most);
    pitched(next.aside_from(up, course), next[1], heading[1].abs().at_least(max_climb))
}

/// The unit vector along the level `bearing` whose y is `climb`, cut to `most` either way.
#[inline(always)]
fn pitched<R: Real, const D: usize>(bearing: Vector<R, D>, climb: R, most: R) -> Vector<R, D> {
    let climb = climb.at_least(-most).at_most(most);
    let mut direction = bearing * (-(climb * climb) + 1.0).at_least(0.0).sqrt();
    direction[1] = climb;
    direction
}
