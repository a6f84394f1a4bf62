//! One car's course, how far along that it is, and when it needs another.

use std::sync::Arc;

use super::course::{Course, Piece};
use super::curves::{Chassis, Pose, Stroke};
use crate::agents::nav_state::Ending;
use crate::agents::whom::Pass;
use crate::base::codec::{require, saved};
use crate::base::id::AgentId;
use crate::base::limits::MAX_BEHAVIORS;
use crate::base::math::{DVec2, Extremes, Point, height};
use crate::body::{BodyParams, Car};
use crate::level::change::Change;
use crate::nav::path::Waypoint;
use crate::nav::requests::Destination;
use crate::nav::route::Route;

/// Courses turn so much more widely than the car can, which leaves it some lock to correct with.
const SPARE_LOCK: f64 = 1.06;
/// In radii: how near to a halt is on it, and how near is if it gets no further.
const THERE: f64 = 0.02;
const NEAR_ENOUGH: f64 = 0.3;
/// It has lost its course beyond so many radii from that, or with a heading that is so many radians off.
const ASTRAY: f64 = 0.3;
const ASKEW: f64 = 0.3;
/// In turning radii, the most that is planned at once. The next is, once less than this share is left.
const STRETCH: f64 = 32.0;
const RENEWAL: f64 = 0.6;
/// The seconds that it stands before it looks for another way.
pub(super) const STANDING: f32 = 1.0;

/// The acceleration that courses are driven with, in bends and in braking. Both at once are within the body's force.
pub(crate) fn planned_force(params: &BodyParams, top: f32) -> f32 {
    params.braking(top.greater(params.max_speed)).lesser(params.max_acceleration() * 0.5)
}

/// What a behavior of a car says in each tick in which it navigates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order<const D: usize> {
    pub agent: AgentId,
    pub navigator: usize,
    pub destination: Destination<D>,
    /// How far from that it stops.
    pub short: f32,
    /// It is a waypoint, where no heading is asked for.
    pub passes: bool,
}

/// A car as its planner needs it.
#[derive(Clone, Copy)]
pub(crate) struct Vehicle<'a, const D: usize> {
    pub pass: Pass,
    pub params: &'a BodyParams,
    pub car: Car,
    pub position: Point<D>,
    pub velocity: Point<D>,
    pub heading: Point<D>,
    pub facing: Option<Point<D>>,
    /// It is 0 while it holds, or the game drives it.
    pub top: f32,
    /// That of its avoidance, if it avoids.
    pub priority: Option<i32>,
    pub is_urgent: bool,
}

impl<const D: usize> Vehicle<'_, D> {
    pub(super) fn radius(&self) -> f64 {
        self.params.radius.into()
    }

    pub(super) fn pose(&self) -> Pose {
        let heading = Some(DVec2::of(self.heading).unit()).filter(|&own| own != DVec2::ZERO);
        Pose { at: DVec2::of(self.position), heading: heading.unwrap_or(DVec2(1.0, 0.0)) }
    }

    /// Negative in reverse.
    pub(super) fn speed(&self) -> f64 {
        DVec2::of(self.velocity).dot(self.pose().heading)
    }

    pub(super) fn chassis(&self) -> Chassis {
        // A lattice for a circle much smaller than the body would be too fine to get anywhere.
        let turn_radius = (f64::from(self.car.turn_radius) * SPARE_LOCK).greater(self.radius());
        let Car { reverse_speed, .. } = self.car;
        let rate = || f64::from(self.params.max_speed / reverse_speed).clamp(1.5, 3.0);
        Chassis {
            turn_radius,
            reverse_cost: (reverse_speed > 0.0).then(rate),
            cusp_cost: turn_radius * 0.5,
        }
    }

    /// The most that is planned at once.
    pub(super) fn stretch(&self) -> f64 {
        let turns = self.chassis().turn_radius.greater(self.radius() * 3.0) * STRETCH;
        turns.greater((self.stopping() * 4.0).lesser(turns * 4.0))
    }

    /// How far it goes before it can stand.
    pub(super) fn stopping(&self) -> f64 {
        let force = f64::from(planned_force(self.params, self.top)).greater(1e-30);
        (self.speed() * self.speed() / (force * 2.0))
            .lesser(self.chassis().turn_radius * STRETCH * 4.0)
    }
}

/// Why a car is to have another course, from the least pressing up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Want {
    /// It keeps the one that it has, unless the new one gets there.
    Better,
    /// Somebody is in its way.
    Round,
    Course,
}

#[derive(Clone, Debug)]
pub(crate) struct Trip<const D: usize> {
    /// The latest.
    pub(super) order: Order<D>,
    /// What its course is for, once it has been planned, and the heading that it was to end with.
    pub(super) planned: Option<(Order<D>, Option<DVec2>)>,
    pub course: Arc<Course>,
    /// The mark that it is at.
    pub along: f64,
    /// The length of the way after its course, which is yet to be planned.
    pub beyond: f32,
    /// How all of its way ends, and how far from the goal.
    pub ending: Ending,
    pub goal_offset: f32,
    /// The mark at which it is to wait for somebody, and who that is.
    pub stop: Option<(f64, AgentId)>,
    /// That one rests on its goal, so it will get no nearer.
    pub is_behind_mate: bool,
    /// Its course only leads out of the way of this one.
    pub(super) yields_to: Option<AgentId>,
    /// With how many ticks it has waited for the planner.
    pub(super) want: Option<(Want, u32)>,
    /// The level has changed where its course goes.
    pub(super) is_suspect: bool,
    /// The seconds for which it has stood, and until it may ask for a course that it can do without.
    pub(super) stood: f32,
    pub(super) pause: f32,
    /// How many searches in a row have brought nothing.
    pub(super) failures: u8,
}

impl<const D: usize> Trip<D> {
    pub(super) fn new(order: Order<D>, vehicle: &Vehicle<D>) -> Self {
        let (from, level) = (vehicle.pose(), height(vehicle.position));
        let stroke =
            Stroke { curvature: 0.0, length: vehicle.stopping().copysign(vehicle.speed()) };
        // Until it has been planned for, it brakes in a straight line.
        let pieces = [(from, stroke), (from.after(stroke), Stroke::default())];
        Self {
            order,
            planned: None,
            course: Arc::new(Course::new(
                pieces.map(|(pose, stroke)| Piece::new(pose, level, stroke)).into(),
            )),
            along: 0.0,
            beyond: 0.0,
            ending: Ending::OnGoal,
            goal_offset: 0.0,
            stop: None,
            is_behind_mate: false,
            yields_to: None,
            want: Some((Want::Course, 0)),
            is_suspect: true,
            stood: 0.0,
            pause: 0.0,
            failures: 0,
        }
    }

    /// The length of its course that is still ahead.
    pub fn left(&self) -> f64 {
        self.course.length() - self.along
    }

    /// Whether its course leads to `destination`, give or take so many radii and a share of what is left.
    fn leads_to(
        &self,
        destination: &Destination<D>,
        radius: f32,
        [radii, share]: [f32; 2],
    ) -> bool {
        self.planned.is_some_and(|(own, _)| {
            let slack = (radius * radii).greater((self.left() as f32 + self.beyond) * share);
            (own.destination.point - destination.point).length() <= slack
        })
    }

    /// Whether it is a way to `destination`, if maybe not the last word.
    pub fn serves(&self, destination: &Destination<D>, radius: f32) -> bool {
        let was = self.planned.and_then(|(own, _)| own.destination.agent);
        (was.is_some() && was == destination.agent)
            || self.leads_to(destination, radius, [2.0, 0.25])
    }

    /// Whether to be at the end of its course is to have arrived at `destination`.
    pub fn ends_at(&self, destination: &Destination<D>, radius: f32) -> bool {
        self.beyond == 0.0
            && self.yields_to.is_none()
            && self.want.is_none_or(|own| own.0 < Want::Course)
            && self.leads_to(destination, radius, [0.5, 0.1])
    }

    /// The heading that it is to end with.
    pub(super) fn facing(&self, vehicle: &Vehicle<D>) -> Option<DVec2> {
        let facing = vehicle.facing.map(|way| DVec2::of(way).unit());
        facing.filter(|&way| way != DVec2::ZERO && !self.order.passes)
    }

    pub(super) fn ask(&mut self, want: Want) {
        self.want = Some(self.want.map_or((want, 0), |(old, ticks)| (old.max(want), ticks)));
    }

    /// Notes where the last tick has brought the car, and what it wants because of that.
    pub(super) fn advance(&mut self, order: Order<D>, vehicle: &Vehicle<D>, dt: f32) {
        let (pose, radius, speed) = (vehicle.pose(), vehicle.radius(), vehicle.speed().abs());
        let rounding = f64::from(vehicle.position.longest_component() * f32::EPSILON * 4.0);
        let (halt, step) = (self.course.ahead(self.along)[0].halt, speed * f64::from(dt));
        let mark = self.course.project(self.along, pose.at);
        let is_stopped = self.stood > STANDING * 0.25 && self.stop.is_none();
        let is_on_halt =
            halt - mark <= radius * if is_stopped { NEAR_ENOUGH } else { THERE } + rounding;
        (self.order, self.along) = (order, if is_on_halt { halt } else { mark });
        let stands =
            speed <= f64::from(vehicle.top) * 0.02 && vehicle.top > 0.0 && self.left() > 0.0;
        self.stood = if stands { (self.stood + dt).lesser(60.0) } else { 0.0 };
        self.pause = (self.pause - dt).greater(0.0);
        self.want = self.want.map(|(want, ticks)| (want, ticks.saturating_add(1)));

        let (own, turn_radius) = (self.course.pose_at(self.along), vehicle.chassis().turn_radius);
        let room = if self.left() > 0.0 { ASTRAY } else { 1.0 };
        let level = self.course.ahead(self.along)[0].height;
        let is_lost = (own.at - pose.at).length() > radius * room + step * 0.5 + rounding
            || (own.heading - pose.heading).length() > ASKEW + step / turn_radius
            || (level - height(vehicle.position)).abs() > turn_radius * 2.0 + step;
        if is_lost {
            *self = Self { want: self.want, ..Self::new(order, vehicle) };
            return self.ask(Want::Course);
        }
        let is_same = self.planned.is_some_and(|(old, facing)| {
            (old.short, old.passes, facing) == (order.short, order.passes, self.facing(vehicle))
        });
        let is_partial = self.beyond > 0.0 && self.yields_to.is_none();
        let slack = if order.destination.agent.is_some() || self.left() > 0.0 { 0.5 } else { 0.25 };
        // A goal that has moved a little can wait, but not until the car is too near to steer for it.
        let share =
            if self.left() + f64::from(self.beyond) > turn_radius * 3.0 { 0.1 } else { 0.0 };
        if !is_same || !self.leads_to(&order.destination, vehicle.params.radius, [slack, share]) {
            self.ask(Want::Course);
        } else if self.pause > 0.0 {
        } else if self.yields_to.is_some() && self.left() == 0.0 {
            self.ask(Want::Round);
        } else if (is_partial && self.left() == 0.0)
            || (self.stood > STANDING && self.stop.is_none())
        {
            self.ask(Want::Course);
        } else if is_partial
            && self.ending != Ending::Short
            && self.left() < vehicle.stretch() * RENEWAL
        {
            self.ask(Want::Better);
        }
    }

    /// Notes an edit of the level. No length costs less than `least_cost`.
    pub(super) fn note(&mut self, change: &Change, radius: f64, least_cost: f64) {
        let (ahead, region) = (self.course.ahead(self.along), change.region);
        let touches = |piece: &Piece| {
            region.is_none_or(|own| {
                own.distance(piece.from.at) < radius * 1.5 + piece.stroke.length.abs()
            })
        };
        self.is_suspect |= change.closes && ahead.iter().any(touches);
        let ends = [ahead[0].from.at, DVec2::of(self.order.destination.point)];
        let could_gain = region.is_none_or(|own| {
            let by_there = own.distance(ends[0]) + own.distance(ends[1]);
            by_there * least_cost < (self.left() + f64::from(self.beyond)) * 0.95
        });
        if change.opens && (could_gain || self.ending != Ending::OnGoal) {
            self.ask(if self.ending == Ending::Short { Want::Course } else { Want::Better });
        }
    }

    pub(super) fn shift(&mut self, by: Point<D>) {
        Arc::make_mut(&mut self.course).shift(DVec2::of(by), height(by));
        for order in
            [&mut self.order].into_iter().chain(self.planned.as_mut().map(|own| &mut own.0))
        {
            order.destination.point = order.destination.point + by;
        }
    }

    /// What is left of its course, and then a straight line to the goal if more is to be planned.
    pub fn route(&self, from: Point<D>) -> Option<Route<D>> {
        let (goal, ahead) = (self.planned?.0.destination.point, self.course.ahead(self.along));
        let bends = ahead.windows(2).filter(|pair| {
            let [last, next] = [pair[0].stroke, pair[1].stroke];
            last.curvature != 0.0
                || next.curvature != 0.0
                || last.length * next.length <= 0.0
                || D == 3
        });
        let rest = (self.beyond > 0.0 && self.ending != Ending::Short).then_some(goal);
        let points = bends.map(|pair| pair[1].point()).chain(rest);
        Some(Route::new(from, points.map(Waypoint::end), self.ending, goal))
    }
}

saved!(enum Want { 0 => Better, 1 => Round, 2 => Course });
saved!(Order<D> { agent, navigator, destination, short, passes } checked by |read: &Self| {
    require(read.navigator < MAX_BEHAVIORS && (0.0..1e15).contains(&read.short), "a car's order is out of range")
});
saved!(Trip<D> {
    order, planned, course, along, beyond, ending, goal_offset, stop, is_behind_mate, yields_to, want, is_suspect, stood,
    pause, failures,
} checked by |read: &Self| {
    let is_sound = (0.0..=read.course.length()).contains(&read.along)
        && [read.beyond, read.goal_offset, read.stood, read.pause].iter().all(|own| (0.0..1e18).contains(own));
    require(is_sound, "a car's trip does not add up")
});
