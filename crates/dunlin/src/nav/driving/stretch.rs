//! Planning the next stretch of one car's way.
//!
//! The route that a walker would take says where the stretch ends, and the distances over the navmesh to there guide the search. Both
//! are bounded, so a long trip never costs the whole level.

use std::borrow::Cow;

use super::course::{Course, Piece};
use super::curves::Pose;
use super::road::{Lane, Road, Spot};
use super::search::{Estimate, Found, Goal, Lattice, Search};
use super::trip::{Trip, Vehicle};
use crate::agents::nav_state::Ending;
use crate::base::math::{DVec2, Extremes, Point};
use crate::nav::navmesh::mesh::NavMesh;
use crate::nav::navmesh::tile::MeshPoint;
use crate::nav::outward::Outward;
use crate::nav::path::FoundPath;

/// The radians of a stroke, and the radii to spare at each side. It tries the second only if the first runs out of poses to go to.
const TRIES: [(f64, f64); 2] = [(0.4, 0.15), (0.2, 0.06)];
/// The most nodes that the distances may take.
const MOST_NODES: usize = 50_000;
/// In turning radii, how near to the end of a stretch will do.
const STRETCH_END: f64 = 4.0;
/// A car that is within so many radii of its goal, and radians of its heading there, does not set out.
const THERE: [f64; 2] = [0.25, 0.1];

/// Where a stretch ends.
#[derive(Clone, Copy)]
pub(super) struct Aim<const D: usize> {
    point: Point<D>,
    /// The length of the way after it.
    beyond: f32,
    ending: Ending,
    /// Where all of the way ends.
    end: Point<D>,
}

impl<const D: usize> Aim<D> {
    pub fn is_last(&self) -> bool {
        self.beyond == 0.0
    }

    /// At most `length` along a walker's `route`.
    pub fn along(route: &FoundPath<D>, length: f64) -> Self {
        let (points, ending) = (&route.waypoints, route.ending);
        let end = points[points.len() - 1].at;
        let (beyond, whole) =
            (points[0].beyond - length as f32, Self { point: end, beyond: 0.0, ending, end });
        // A car takes no link, so such a route is no guide. Nor is a little rest worth a search of its own.
        let legs = points
            .windows(2)
            .take_while(|leg| leg[0].link.is_none() && f64::from(beyond) > length * 0.25);
        legs.into_iter().find(|leg| leg[1].beyond < beyond).map_or(whole, |leg| {
            let share = (leg[0].beyond - beyond) / (leg[0].beyond - leg[1].beyond);
            Self { point: leg[0].at + (leg[1].at - leg[0].at) * share, beyond, ..whole }
        })
    }
}

/// The distances to one place, found as far out as they are asked for.
struct Distances<'a> {
    outward: Option<(&'a NavMesh, Outward<'a>)>,
    source: DVec2,
    stride: f64,
}

impl Distances<'_> {
    fn of(&mut self, spot: &Spot) -> Estimate {
        let straight = (spot.pose.at - self.source).length();
        let (Some((mesh, outward)), Some(place)) = (&mut self.outward, spot.place) else {
            return Estimate { cost: straight, length: straight };
        };
        loop {
            let (field, horizon) = (outward.field(), outward.horizon());
            let is_over = horizon == f64::INFINITY || field.nodes as usize >= MOST_NODES;
            match field.sample(mesh, place) {
                Some(sample) if is_over || sample.distance <= horizon => {
                    let root = &field.roots[sample.root as usize];
                    let length = root.length + (root.location.at - place.at).length();
                    return Estimate { cost: sample.distance, length };
                }
                None if is_over => {
                    let cost = straight + if horizon.is_finite() { horizon } else { 0.0 };
                    return Estimate { cost, length: f64::INFINITY };
                }
                _ => outward.extend(horizon.greater(0.0) * 1.1 + self.stride, MOST_NODES),
            }
        }
    }
}

/// A new course, and what goes with it.
pub(super) struct Stretch {
    pub course: Course,
    /// It gets to where it was aimed.
    pub reaches: bool,
    pub beyond: f32,
    pub ending: Ending,
    pub goal_offset: f32,
}

/// The searches for one car in one tick.
pub(super) struct Planning<'a, const D: usize> {
    pub road: Road<'a>,
    /// What it drives of its old course before it could stand, and where that ends.
    kept: Vec<Piece>,
    start: (Pose, f64),
    gear: f64,
}

impl<'a, const D: usize> Planning<'a, D> {
    pub fn new(road: Road<'a>, trip: &Trip<D>, vehicle: &Vehicle<D>) -> Self {
        let until = (trip.along + vehicle.stopping()).lesser(trip.course.ahead(trip.along)[0].halt);
        let mut kept = trip.course.between(trip.along, until);
        let end = kept.pop().unwrap_or(*trip.course.end());
        // One that stands may be a little off its course.
        let pose = if vehicle.speed() == 0.0 { vehicle.pose() } else { end.from };
        let gear = kept.last().map_or(0.0, |last| last.stroke.gear());
        Self { road, kept, start: (pose, end.height), gear }
    }

    pub fn start(&self) -> Point<D> {
        self.start.0.at.at_height(self.start.1)
    }

    /// Has it keep `reach` from a body, or come no nearer if it is within that.
    pub fn shun(&mut self, center: DVec2, reach: f64) {
        self.road.bodies.push((center, reach.lesser((center - self.start.0.at).length() * 0.999)));
    }

    /// A course to `aim`, within `most_poses`. If that is the end of its way, it stops `short` of it, `facing` some way.
    pub fn toward(
        &mut self,
        aim: Aim<D>,
        trip: &Trip<D>,
        facing: Option<DVec2>,
        most_poses: usize,
    ) -> Stretch {
        let (mesh, radius, turn_radius) =
            (self.road.mesh, self.road.radius, self.road.chassis.turn_radius);
        let is_last = aim.is_last();
        let facing = facing.filter(|_| is_last && aim.ending != Ending::Short);
        let mut short = if is_last { f64::from(trip.order.short) } else { 0.0 };
        let mut place = mesh.and_then(|mesh| mesh.locate(aim.point));
        let mut point = place.map_or(DVec2::of(aim.point), |own| own.at);
        if let Some(facing) = facing.filter(|_| short > 0.0) {
            let before = point - facing * std::mem::take(&mut short);
            place = mesh
                .zip(place)
                .map(|(mesh, own)| mesh.ray(own, before).unwrap_or_else(|edge| edge.0));
            point = place.map_or(before, |own| own.at);
        }
        let unlinked = mesh.map(without_links);
        let outward =
            unlinked.as_deref().zip(place).map(|(mesh, own)| (mesh, Outward::new(mesh, own)));
        let mut distances = Distances { outward, source: point, stride: turn_radius };
        let is_lined_up = facing.is_none_or(|way| (way - self.start.0.heading).length() < THERE[1]);
        let is_there = is_lined_up && (point - self.start.0.at).length() < radius * THERE[0];
        let within = match facing {
            _ if !is_last => Some(turn_radius * STRETCH_END),
            _ if is_there => Some(short.greater(radius * THERE[0])),
            Some(_) => None,
            None if aim.ending != Ending::OnGoal || trip.order.passes => {
                Some(short.greater(radius * 0.5))
            }
            None => Some(short),
        };
        let goal = Goal { exact: is_last.then_some((point, facing)), within };
        let (start, found) = self.search(goal, place, most_poses, &mut |spot| distances.of(spot));
        self.road.charge(distances.outward.map_or(0, |own| own.1.field().nodes as usize));
        let mut course = self.course(start, &found);
        if found.reaches && short > 0.0 {
            course = stopped_short(&course, self.kept.len(), point, short);
        }
        let (goal, end) = (trip.order.destination.point, course.end().point::<D>());
        if found.reaches {
            let rest = if is_last { 0.0 } else { aim.beyond + (aim.point - end).length() };
            let goal_offset =
                if aim.ending == Ending::OnGoal { 0.0 } else { (aim.end - goal).length() };
            return Stretch {
                course,
                reaches: true,
                beyond: rest,
                ending: aim.ending,
                goal_offset,
            };
        }
        // A search that was cut off may get further from where this one ends.
        let gain = (aim.point - self.start()).length() - (aim.point - end).length();
        let goes_on = found.poses >= most_poses && f64::from(gain) > turn_radius * STRETCH_END;
        let goal_offset = (end - goal).length();
        let beyond = if goes_on { goal_offset } else { 0.0 };
        Stretch { course, reaches: false, beyond, ending: Ending::Short, goal_offset }
    }

    /// A course out of `lane`, or as far to its side as there is room for. There is none if that gains nothing.
    pub fn out_of(&mut self, lane: &Lane, most_poses: usize) -> Option<Course> {
        let mut estimate = |spot: &Spot| {
            let depth = lane.depth(spot.pose.at);
            Estimate { cost: depth * 4.0, length: depth }
        };
        let goal = Goal { exact: None, within: Some(0.0) };
        let (start, found) = self.search(goal, None, most_poses, &mut estimate);
        self.road.charge(found.poses * lane.points.len());
        (!found.strokes.is_empty()).then(|| self.course(start, &found))
    }

    fn search(
        &mut self,
        goal: Goal,
        end: Option<MeshPoint>,
        most_poses: usize,
        estimate: &mut dyn FnMut(&Spot) -> Estimate,
    ) -> (Spot, Found) {
        let mut attempt = |(angle, margin): (f64, f64), spent: usize| {
            self.road.margin = self.road.radius * margin;
            self.road.tight_goal = end.filter(|&end| self.road.is_tight(end)).map(|end| end.at);
            let start = self.road.spot::<D>(self.start.0, self.start.1);
            let lattice = Lattice { angle, most_poses: most_poses - spent };
            (start, Search::new(&self.road, goal, lattice, estimate).run(start, self.gear))
        };
        let coarse = attempt(TRIES[0], 0);
        if coarse.1.reaches || coarse.1.poses >= most_poses {
            return coarse;
        }
        Some(attempt(TRIES[1], coarse.1.poses)).filter(|fine| fine.1.reaches).unwrap_or(coarse)
    }

    fn course(&self, start: Spot, found: &Found) -> Course {
        let mut pieces = self.kept.clone();
        self.road.lay::<D>(start, &found.strokes, &mut pieces);
        Course::new(pieces)
    }
}

fn without_links(mesh: &NavMesh) -> Cow<'_, NavMesh> {
    let mut mesh = Cow::Borrowed(mesh);
    if !mesh.links.all.is_empty() {
        mesh.to_mut().links = Default::default();
    }
    mesh
}

/// `course` up to where it last comes within `short` of `point`, but with its first `kept` pieces.
fn stopped_short(course: &Course, kept: usize, point: DVec2, short: f64) -> Course {
    let (pieces, is_outside) = (&course.ahead(0.0), |at: DVec2| (at - point).length() > short);
    let pieces = &pieces[kept.min(pieces.len() - 1)..];
    let last = pieces.iter().rfind(|piece| is_outside(piece.from.at)).unwrap_or(&pieces[0]);
    let mut marks = [last.begins, last.begins + last.stroke.length.abs()];
    for _ in 0..16 {
        let middle = (marks[0] + marks[1]) * 0.5;
        marks[usize::from(!is_outside(last.pose_at(middle).at))] = middle;
    }
    Course::new(course.between(0.0, marks[0]))
}
