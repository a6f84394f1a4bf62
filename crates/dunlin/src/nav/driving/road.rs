//! Where a car has room to drive: on its navmesh with some to spare at each side, and clear of some bodies.

use std::cell::Cell;

use super::course::Piece;
use super::curves::{Chassis, Pose, Stroke};
use crate::base::math::{DVec2, Extremes, Point, height};
use crate::nav::navmesh::mesh::NavMesh;
use crate::nav::navmesh::tile::MeshPoint;

/// In radii, the most that an arc may bulge from the chords that are tested in its place.
const BULGE: f64 = 0.03;
/// How many times as much a length costs with no room to spare, and in the way of another car.
const TIGHT_COST: f64 = 2.0;
const LANE_COST: f64 = 3.0;
/// And in an area that is closed to it, which one that finds itself there has to leave.
const TRESPASS_COST: f64 = 8.0;
/// In radii, how far off the mesh one may be for having cut a corner of that.
const CUT_CORNER: f64 = 0.2;
/// In nodes of the budget, what testing one chord costs.
const CHORD_COST: usize = 3;

/// A pose with its place on the mesh. It has none on an empty plane, or in a closed area.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub pose: Pose,
    pub place: Option<MeshPoint>,
    /// The places a margin to its left and right. There is none on a side where it is nearer to an edge.
    rails: [Option<MeshPoint>; 2],
}

/// The strip that the center of one car has to keep out of, for another to pass.
pub(super) struct Lane {
    pub points: Vec<DVec2>,
    pub half_width: f64,
}

impl Lane {
    /// How far `point` is inside it.
    pub fn depth(&self, point: DVec2) -> f64 {
        let gaps =
            self.points.windows(2).map(|ends| point.nearest_between(ends[0], ends[1]) - point);
        self.half_width
            - gaps
                .map(|gap| gap.dot(gap))
                .fold(self.half_width * self.half_width, f64::lesser)
                .sqrt()
    }
}

pub(super) struct Road<'a> {
    /// There is none on an empty plane.
    pub mesh: Option<&'a NavMesh>,
    pub chassis: Chassis,
    /// That of the body.
    pub radius: f64,
    /// That at which it sets out.
    pub height: f64,
    /// The room that it keeps at each side, for what it strays from its course.
    pub margin: f64,
    /// A goal that has less room than that, and so may be come at with less.
    pub tight_goal: Option<DVec2>,
    /// The centers of bodies, and how far it keeps from each.
    pub bodies: Vec<(DVec2, f64)>,
    pub lane: Option<Lane>,
    /// In nodes of the budget.
    pub work: Cell<usize>,
}

/// How far a stroke could be driven.
pub(super) struct Driven {
    pub end: Spot,
    pub stroke: Stroke,
    pub is_whole: bool,
    pub cost: f64,
}

impl Road<'_> {
    pub fn charge(&self, nodes: usize) {
        self.work.set(self.work.get() + nodes);
    }

    /// How many chords stand in for a stroke.
    fn chords(&self, stroke: Stroke) -> usize {
        let turn_radius = self.chassis.turn_radius;
        let chord = (turn_radius * self.radius * BULGE * 8.0).sqrt().greater(turn_radius / 32.0);
        (stroke.length.abs() / chord).ceil().clamp(1.0, 8192.0) as usize
    }

    fn rail(&self, pose: Pose, side: usize) -> DVec2 {
        pose.at + pose.heading.left() * if side == 0 { self.margin } else { -self.margin }
    }

    /// The nearest to a pose at some height.
    pub fn spot<const D: usize>(&self, pose: Pose, height: f64) -> Spot {
        let place = self.mesh.and_then(|mesh| mesh.locate::<D>(pose.at.at_height(height)));
        let place = place.filter(|own| (own.at - pose.at).length() < self.radius * CUT_CORNER);
        // One that has only been rounded keeps its own position.
        let is_moved = |place: &MeshPoint| (place.at - pose.at).length() > self.radius * 1e-3;
        let pose = Pose { at: place.filter(is_moved).map_or(pose.at, |own| own.at), ..pose };
        let rails = [0, 1].map(|side| self.mesh?.walk(place?, self.rail(pose, side)));
        Spot { pose, place, rails }
    }

    /// Whether a place has less than the margin to spare, on any side.
    pub fn is_tight(&self, place: MeshPoint) -> bool {
        self.mesh.is_some_and(|mesh| mesh.nearest_edge(place, self.margin * 1.5).is_some())
    }

    /// Drives as much of `stroke` as there is room for.
    pub fn drive(&self, from: Spot, stroke: Stroke) -> Driven {
        let (count, rate) = (self.chords(stroke), self.chassis.rate(stroke));
        let each = stroke.length.abs() / count as f64;
        let mut driven = Driven { end: from, stroke: stroke.cut(0.0), is_whole: false, cost: 0.0 };
        for nth in 1..=count {
            let part = if nth == count { stroke } else { stroke.cut(each * nth as f64) };
            let Some((end, cost)) = self.step(&driven.end, from.pose.after(part)) else { break };
            let cost = driven.cost + cost * each * rate;
            driven = Driven { end, stroke: part, is_whole: nth == count, cost };
        }
        driven
    }

    /// The end and the cost of `strokes` after driving in `gear`, if there is room for all.
    pub fn drive_all(&self, from: Spot, gear: f64, strokes: &[Stroke]) -> Option<(Spot, f64)> {
        let (end, _, cost) =
            strokes.iter().try_fold((from, gear, 0.0), |(spot, gear, sum), &stroke| {
                let Driven { end, is_whole, cost, .. } = self.drive(spot, stroke);
                is_whole.then(|| {
                    (end, stroke.gear(), sum + cost + self.chassis.shift_cost(gear, stroke.gear()))
                })
            })?;
        Some((end, cost))
    }

    /// Along one chord, with the cost for each length of it.
    fn step(&self, from: &Spot, pose: Pose) -> Option<(Spot, f64)> {
        self.charge(CHORD_COST + self.bodies.len() / 8);
        let hits = |&(center, reach): &(DVec2, f64)| {
            let gap = center.nearest_between(from.pose.at, pose.at) - center;
            gap.dot(gap) < reach * reach
        };
        if self.bodies.iter().any(hits) {
            return None;
        }
        let is_in_lane = self.lane.as_ref().is_some_and(|lane| lane.depth(pose.at) > 0.0);
        let mut cost = if is_in_lane { LANE_COST } else { 1.0 };
        let Some(mesh) = self.mesh else { return Some((Spot { pose, ..*from }, cost)) };
        let Some(last) = from.place else {
            return Some((
                Spot { pose, place: self.entry(pose), rails: [None; 2] },
                cost * TRESPASS_COST,
            ));
        };
        let (place, mut rails) = (mesh.walk(last, pose.at)?, [None; 2]);
        let is_excused = self
            .tight_goal
            .is_some_and(|goal| (goal - pose.at).length() < self.chassis.turn_radius);
        for (side, rail) in rails.iter_mut().enumerate() {
            *rail = mesh.walk(from.rails[side].unwrap_or(place), self.rail(pose, side));
            // One that begins too near to an edge may go on so until it is clear.
            if rail.is_none() && from.rails[side].is_some() && !is_excused {
                return None;
            }
            cost *= if rail.is_none() { TIGHT_COST } else { 1.0 };
        }
        Some((
            Spot { pose, place: Some(place), rails },
            cost * f64::from(mesh.cell(place.cell).cost),
        ))
    }

    /// The place of one that comes from off the mesh, if it is on that now.
    fn entry(&self, pose: Pose) -> Option<MeshPoint> {
        self.mesh?.locate_exactly::<3>(pose.at.at_height(self.height))
    }

    /// Adds `strokes` to `pieces`, and then one of no length.
    pub fn lay<const D: usize>(&self, from: Spot, strokes: &[Stroke], pieces: &mut Vec<Piece>) {
        let (mut pose, mut place) = (from.pose, from.place);
        let height_of = |place: Option<MeshPoint>| {
            self.mesh.zip(place).map_or(self.height, |(mesh, place)| height::<D>(mesh.point(place)))
        };
        for &stroke in strokes {
            let count = self.chords(stroke);
            let part = stroke.cut(stroke.length.abs() / count as f64);
            for _ in 0..count {
                pieces.push(Piece::new(pose, height_of(place), part));
                pose = pose.after(part);
                place = place
                    .and_then(|place| self.mesh?.walk(place, pose.at))
                    .or(place)
                    .or_else(|| self.entry(pose));
            }
        }
        pieces.push(Piece::new(pose, height_of(place), Stroke::default()));
    }

    /// The mark of the first of `pieces` that leaves the mesh.
    pub fn first_break<const D: usize>(&self, pieces: &[Piece]) -> Option<f64> {
        let (mesh, start): (_, Point<D>) = (self.mesh?, pieces[0].point());
        self.charge(pieces.len());
        let mut place = mesh.locate(start);
        let broken = pieces.windows(2).find(|ends| {
            let to = ends[1].from.at;
            // It may end on an edge, or begin a little beyond one.
            place = place.and_then(|place| {
                let near = |(stop, _): (MeshPoint, _)| {
                    ((stop.at - to).length() < self.radius * 0.1).then_some(stop)
                };
                mesh.ray(place, to).map_or_else(near, Some)
            });
            place.is_none()
        });
        broken.map(|ends| ends[0].begins)
    }
}
