//! All cars' trips, and one tick's work on them.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::course::Course;
use super::road::{Lane, Road};
use super::stretch::{Aim, Planning, Stretch};
use super::traffic::{Claim, RoadUser, judge};
use super::trip::{Order, STANDING, Trip, Vehicle, Want};
use crate::base::codec::{require, saved};
use crate::base::id::AgentId;
use crate::base::jobs::lock;
use crate::base::math::random::Rng;
use crate::base::math::{DVec2, Extremes, Point, height};
use crate::level::change::Change;
use crate::nav::meshes::NavMeshes;
use crate::nav::path::FoundPath;
use crate::nav::planner::Planner;
use crate::nav::router::Effort;
use crate::spatial::Bounds;

/// The seconds between two looks at the traffic. All cars look in the same ticks, so that they agree.
const LOOKS: f32 = 0.1;
/// The most poses that a search expands, and one among other bodies.
const MOST_POSES: usize = 10_000;
const MOST_POSES_IN_TRAFFIC: usize = 2500;
/// The end of a stretch may lie where only a walker can go. It then tries one that is so many times as long.
const FURTHER: f64 = 3.0;
/// The most bodies that a course is planned round.
const MOST_BODIES: usize = 48;

/// The agents as one tick found them.
pub(crate) struct Streets<'a, const D: usize> {
    /// There is none if the agent has left, or is no car now.
    pub vehicle: &'a dyn Fn(AgentId) -> Option<Vehicle<'a, D>>,
    /// Those whom a car avoids, and whose bodies are within some reach of it.
    pub others: &'a dyn Fn(AgentId, f32) -> Vec<RoadUser>,
    pub bounds: &'a Bounds<D>,
    pub rng: Rng,
    pub dt: f32,
}

#[derive(Clone, Default)]
pub(crate) struct Fleet<const D: usize> {
    /// Those of the last tick. A trip for which there is none is over.
    pub orders: Vec<Order<D>>,
    /// By slot, then by navigator.
    trips: Vec<Trip<D>>,
    /// The nodes that searches have taken, and the budget has yet to pay for.
    debt: usize,
    /// The seconds until the next look.
    until_look: f32,
}

fn key<const D: usize>(order: &Order<D>) -> (u32, usize) {
    (order.agent.slot, order.navigator)
}

impl<const D: usize> Fleet<D> {
    pub fn is_idle(&self) -> bool {
        self.orders.is_empty() && self.trips.is_empty()
    }

    pub fn trip(&self, slot: u32, navigator: usize) -> Option<&Trip<D>> {
        let index = self.trips.binary_search_by_key(&(slot, navigator), |trip| key(&trip.order));
        index.ok().map(|index| &self.trips[index])
    }

    /// The first of an agent's.
    fn trip_of(&self, agent: AgentId) -> Option<usize> {
        let index = self.trips.partition_point(|trip| trip.order.agent.slot < agent.slot);
        self.trips.get(index).is_some_and(|trip| trip.order.agent == agent).then_some(index)
    }

    /// Has the agent in `slot` plan again.
    pub fn forget(&mut self, slot: u32) {
        let first = self.trips.partition_point(|trip| trip.order.agent.slot < slot);
        for trip in self.trips[first..].iter_mut().take_while(|trip| trip.order.agent.slot == slot)
        {
            (trip.planned, trip.is_suspect) = (None, true);
        }
    }

    pub fn shift(&mut self, by: Point<D>) {
        self.trips.iter_mut().for_each(|trip| trip.shift(by));
        self.orders.iter_mut().for_each(|own| own.destination.point = own.destination.point + by);
    }

    /// Keeps a trip for each order, and gives their cars.
    fn take_orders<'a>(&mut self, streets: &Streets<'a, D>) -> Vec<Vehicle<'a, D>> {
        self.orders.sort_by_key(key);
        self.orders.dedup_by_key(|order| key(order));
        let (mut old, mut vehicles) =
            (std::mem::take(&mut self.trips).into_iter().peekable(), Vec::new());
        for order in self.orders.drain(..) {
            let Some(vehicle) = (streets.vehicle)(order.agent) else { continue };
            while old.next_if(|trip| key(&trip.order) < key(&order)).is_some() {}
            let trip = old.next_if(|trip| {
                (trip.order.agent, trip.order.navigator) == (order.agent, order.navigator)
            });
            let mut trip = trip.unwrap_or_else(|| Trip::new(order, &vehicle));
            trip.advance(order, &vehicle, streets.dt);
            self.trips.push(trip);
            vehicles.push(vehicle);
        }
        vehicles
    }

    /// Finds where each of the trips `looking` is to wait.
    fn look(&mut self, streets: &Streets<D>, vehicles: &[Vehicle<D>], looking: &[usize]) {
        let (mut claims, mut verdicts) = (BTreeMap::new(), Vec::new());
        for &index in looking.iter().filter(|&&index| vehicles[index].priority.is_some()) {
            let (trip, vehicle) = (&self.trips[index], &vehicles[index]);
            // One who comes the other way looks about as far.
            let reach = Claim::reach(vehicle) * 2.0 + vehicle.radius();
            let others = others_of(trip, streets, reach);
            let cars = others.iter().filter_map(|other| self.trip_of(other.id));
            for car in cars.chain([index]) {
                let claim =
                    || Claim::of(&self.trips[car], &vehicles[car], Claim::reach(&vehicles[car]));
                claims.entry(car).or_insert_with(claim);
            }
            let all = others.iter().filter_map(|other| {
                let theirs = self.trip_of(other.id).map(|car| &claims[&car]);
                judge((trip, vehicle, &claims[&index]), other, theirs)
            });
            verdicts.push((index, all.min_by(|one, other| one.room.total_cmp(&other.room))));
        }
        for (index, verdict) in verdicts {
            let trip = &mut self.trips[index];
            trip.stop = verdict.as_ref().map(|own| (trip.along + own.room.greater(0.0), own.other));
            trip.is_behind_mate = verdict.as_ref().is_some_and(|own| own.is_mate);
            if verdict.is_some_and(|own| own.goes_round) && trip.pause == 0.0 {
                trip.ask(Want::Round);
            }
        }
    }
}

/// Those within `reach` that a car heeds, nearest first. What it is bound for is not in its way.
fn others_of<const D: usize>(trip: &Trip<D>, streets: &Streets<D>, reach: f64) -> Vec<RoadUser> {
    let mut others = (streets.others)(trip.order.agent, reach as f32);
    others.retain(|other| Some(other.id) != trip.order.destination.agent);
    others.truncate(MOST_BODIES);
    others
}

fn road<'a, const D: usize>(meshes: &'a NavMeshes, vehicle: &Vehicle<D>) -> Road<'a> {
    Road {
        mesh: meshes.of(vehicle.pass).map(|own| &*own.navmesh),
        chassis: vehicle.chassis(),
        radius: vehicle.radius(),
        height: height(vehicle.position),
        margin: 0.0,
        tight_goal: None,
        bodies: Vec::new(),
        lane: None,
        work: Cell::new(0),
    }
}

/// The parts of a world's navigation that serve its cars.
pub(crate) struct Dispatcher<'n, const D: usize> {
    pub fleet: &'n mut Fleet<D>,
    pub meshes: &'n NavMeshes,
    pub planner: &'n mut Planner,
    pub changes: &'n [Change],
}

impl<const D: usize> Dispatcher<'_, D> {
    /// Tells the trips of this tick's changes of the level.
    pub fn warn<'a>(&mut self, vehicle: &dyn Fn(AgentId) -> Option<Vehicle<'a, D>>) {
        for trip in &mut self.fleet.trips {
            let Some(vehicle) = vehicle(trip.order.agent) else { continue };
            let least_cost = self.meshes.of(vehicle.pass).map_or(1.0, |own| own.navmesh.cheapest);
            self.changes.iter().for_each(|change| trip.note(change, vehicle.radius(), least_cost));
        }
    }

    /// Brings all trips up to date. Their searches get up to half of the budget, and later ticks make up for what is over.
    pub fn serve(&mut self, streets: &Streets<D>) {
        let vehicles = self.fleet.take_orders(streets);
        for (trip, vehicle) in
            self.fleet.trips.iter_mut().zip(&vehicles).filter(|own| own.0.is_suspect)
        {
            let (road, course) = (road(self.meshes, vehicle), trip.course.clone());
            let rest = Course::new(course.between(trip.along, course.length()));
            if let Some(mark) = road.first_break::<D>(rest.ahead(0.0)) {
                (trip.course, trip.along) = (Arc::new(Course::new(rest.between(0.0, mark))), 0.0);
                trip.stop = None;
                trip.ask(Want::Course);
            }
            trip.is_suspect = false;
            self.fleet.debt += road.work.get();
        }
        let mut indices: Vec<_> = (0..vehicles.len()).collect();
        self.fleet.until_look -= streets.dt;
        if self.fleet.until_look < streets.dt * 0.5 {
            self.fleet.until_look = LOOKS;
            self.fleet.look(streets, &vehicles, &indices);
        }

        let (share, trips) = (self.planner.budget.div_ceil(2), &self.fleet.trips);
        // One that the game drives would lose each course at once.
        indices.retain(|&index| {
            trips[index].want.is_some()
                && (vehicles[index].top > 0.0 || vehicles[index].speed() == 0.0)
        });
        indices.sort_by_key(|&index| {
            Reverse((vehicles[index].is_urgent, trips[index].want.map(|own| own.1)))
        });
        let mut served = 0;
        while served < indices.len() && self.fleet.debt < share {
            self.fleet.debt += self.plan_trip(streets, &vehicles, indices[served]);
            served += 1;
        }
        self.fleet.look(streets, &vehicles, &indices[..served]);
        let paid = if vehicles.is_empty() { self.fleet.debt } else { self.fleet.debt.min(share) };
        self.planner.charge(paid.min(share));
        self.fleet.debt -= paid;
    }

    /// The route that a walker would take, with the nodes that it took to find.
    fn guide(
        &mut self,
        streets: &Streets<D>,
        vehicle: &Vehicle<D>,
        goal: Point<D>,
    ) -> (FoundPath<D>, usize) {
        let from = vehicle.position;
        let Some(own) = self.meshes.of(vehicle.pass) else {
            let to = if streets.bounds.wraps() {
                from + streets.bounds.offset(from, goal)
            } else {
                goal
            };
            return (FoundPath::straight(from, to), 0);
        };
        let effort =
            Effort { has_landmarks: self.planner.surveys.is_done(own.owner), is_thorough: false };
        let mut router = lock(&self.planner.routers(1)[0]);
        (router.plan(own, effort, from, goal), router.take_work())
    }

    /// Answers what the trip of this index wants. Gives the nodes that it took.
    fn plan_trip(&mut self, streets: &Streets<D>, vehicles: &[Vehicle<D>], index: usize) -> usize {
        let (vehicle, goal) = (&vehicles[index], self.fleet.trips[index].order.destination.point);
        let (route, work) = self.guide(streets, vehicle, goal);
        let aim = Aim::along(&route, vehicle.stretch());
        let (fleet, radius) = (&self.fleet, vehicle.radius());
        let trip = &fleet.trips[index];
        let (want, facing) = (trip.want.map_or(Want::Course, |own| own.0), trip.facing(vehicle));
        let mut planning = Planning::new(road(self.meshes, vehicle), trip, vehicle);

        let blocker = trip.stop.map(|own| own.1).or(trip.yields_to).filter(|_| want == Want::Round);
        let car = blocker.and_then(|other| fleet.trip_of(other));
        let claim_of = |car: usize, length| Claim::of(&fleet.trips[car], &vehicles[car], length);
        let lane_of = |car: usize, length| Lane {
            points: claim_of(car, length).points.into_iter().map(|own| own.0).collect(),
            half_width: RoadUser::berth_between(vehicles[car].radius(), radius),
        };
        planning.road.lane = car.map(|car| lane_of(car, Claim::reach(&vehicles[car]) * 1.5));
        for other in others_of(trip, streets, vehicle.stretch() * 0.5) {
            let is_waiting = fleet
                .trip_of(other.id)
                .is_some_and(|car| fleet.trips[car].left() > 0.0 && fleet.trips[car].stood == 0.0);
            let stands = other.is_still(vehicle.top) && !is_waiting;
            // One who is on the goal cannot be gone round.
            let is_on_goal = (other.position - DVec2::of(goal)).length() < other.radius + radius;
            if (stands || Some(other.id) == blocker) && !is_on_goal {
                let to_goal = (other.position - DVec2::of(goal)).length() * 0.999;
                planning.shun(other.position, other.berth(radius).lesser(to_goal));
            }
        }

        let is_crowded = !planning.road.bodies.is_empty() || want == Want::Round;
        let most = if is_crowded { MOST_POSES_IN_TRAFFIC } else { MOST_POSES };
        let mut stretch = planning.toward(aim, trip, facing, most);
        let mut aside = None;
        if !stretch.reaches && want == Want::Round {
            // The junior makes room first, and the senior if that has not helped.
            let is_its_turn = |car: &usize| {
                let (own, theirs) = (claim_of(index, 0.0), claim_of(*car, 0.0));
                theirs.is_under_way
                    && fleet.trips[*car].yields_to != Some(trip.order.agent)
                    && (own.rank < theirs.rank || trip.failures > 1)
            };
            planning.road.lane = None;
            aside = car.filter(is_its_turn).and_then(|car| {
                let mut lane = lane_of(car, vehicles[car].stretch() * 0.5);
                // To back away to beyond its end is not to get out of the way.
                if let [.., before, last] = lane.points[..] {
                    lane.points.push(last + (last - before).unit() * vehicles[car].stretch());
                }
                planning.out_of(&lane, MOST_POSES_IN_TRAFFIC)
            });
        } else if !stretch.reaches && is_crowded {
            planning.road.bodies.clear();
            stretch = planning.toward(aim, trip, facing, MOST_POSES);
        }
        if !stretch.reaches && want != Want::Round && !aim.is_last() {
            let further = Aim::along(&route, vehicle.stretch() * FURTHER);
            stretch = Some(planning.toward(further, trip, facing, MOST_POSES))
                .filter(|own| own.reaches)
                .unwrap_or(stretch);
        }
        let work = work + planning.road.work.get();
        let has_gone = car.is_none_or(|car| !claim_of(car, 0.0).is_under_way);

        let trip = &mut self.fleet.trips[index];
        trip.failures = if stretch.reaches { 0 } else { trip.failures.saturating_add(1).min(8) };
        // Chance parts two that would else keep answering each other.
        let chance = streets.rng.fork(3).fraction::<f32>(trip.order.agent.slot);
        (trip.want, trip.pause) =
            (None, STANDING * (0.5 + chance * 0.25) * f32::from(trip.failures + 1));
        if stretch.reaches || want == Want::Course {
            let Stretch { course, beyond, ending, goal_offset, .. } = stretch;
            (trip.course, trip.along, trip.stop) = (Arc::new(course), 0.0, None);
            (trip.beyond, trip.ending, trip.goal_offset) = (beyond, ending, goal_offset);
            (trip.planned, trip.yields_to) = (Some((trip.order, facing)), None);
            // It may have to go round somebody at once.
            trip.pause = if want == Want::Round || !stretch.reaches {
                trip.pause
            } else {
                trip.pause * 0.25
            };
        } else if let Some(course) = aside {
            trip.beyond += trip.left() as f32;
            (trip.course, trip.along, trip.stop, trip.yields_to) =
                (Arc::new(course), 0.0, None, blocker);
        } else if trip.yields_to.is_some() && has_gone {
            trip.ask(Want::Course);
        }
        work
    }
}

saved!(Fleet<D> { orders, trips, debt, until_look } checked by |read: &Self| {
    let is_sound = read.trips.is_sorted_by(|one, next| key(&one.order) < key(&next.order))
        && read.debt < 1 << 30
        && (0.0..=LOOKS).contains(&read.until_look);
    require(is_sound, "its cars' trips do not add up")
});
