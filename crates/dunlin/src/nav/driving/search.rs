//! Hybrid A* (Dolgov, Thrun, Montemerlo and Diebel 2010).
//!
//! It drives short strokes from pose to pose, and keeps the cheapest pose in each cell of a lattice of places and headings. Near the goal
//! it tries the curves that end on that exactly. What it finds is then shortened by such curves too.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::f64::consts::TAU;

use super::curves::Stroke;
use super::road::{Road, Spot};
use crate::base::math::{DVec2, Extremes};
use crate::body::angle_between;

/// The estimate counts so many times, which finds a way much sooner.
const WEIGHT: f64 = 1.5;
/// A cell's width, as a share of a stroke. Hardly any stroke ends in the cell that it began in.
const CELL: f64 = 0.7;
/// The estimate knows nothing of turning, and may lead to a gap that no car can take. So that the search does not try every pose
/// there before it looks elsewhere, those beyond so many in one block of cells are each put off by half a stroke more than the last.
const BLOCK: i32 = 3;
const UNCROWDED: u32 = 24;
/// In strokes, what it costs to turn the wheel.
const STEERING_COST: f64 = 0.05;
/// In turning radii, how near to the goal it tries curves from every pose. Further off it does from one in so many.
const NEAR: f64 = 3.0;
const SELDOM: usize = 8;
/// How many of the cheapest curves it tries from one pose.
const CURVES_TRIED: usize = 3;
/// Once it has a way, it expands at most so many more poses for a better one.
const AFTERTHOUGHT: usize = 150;
/// In nodes of the budget, what it costs to expand a pose, and to make the curves between two.
const POSE_COST: usize = 16;
const CURVES_COST: usize = 48;

/// What is known of the way on from a spot.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub cost: f64,
    pub length: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// A point to end on exactly, and the heading to have there.
    pub exact: Option<(DVec2, Option<DVec2>)>,
    /// Any spot will do whose estimate is no longer than this.
    pub within: Option<f64>,
}

/// How finely it searches, and how long.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    /// The radians that one stroke turns by.
    pub angle: f64,
    pub most_poses: usize,
}

pub(super) struct Found {
    pub strokes: Vec<Stroke>,
    /// If not, they lead as near as it got.
    pub reaches: bool,
    pub poses: usize,
}

#[derive(Clone, Copy)]
struct Node {
    spot: Spot,
    /// The stroke that led here, and its gear.
    stroke: Stroke,
    gear: f64,
    parent: usize,
    cost: f64,
    estimate: Estimate,
}

pub(super) struct Search<'a> {
    road: &'a Road<'a>,
    goal: Goal,
    lattice: Lattice,
    estimate: &'a mut dyn FnMut(&Spot) -> Estimate,
    nodes: Vec<Node>,
    /// By the bits of a cost that is not negative, which are in its order.
    open: BinaryHeap<Reverse<(u64, usize, [i32; 4])>>,
    /// The cheapest node of each cell, and whether that has been expanded.
    cells: BTreeMap<[i32; 4], (usize, bool)>,
    /// How many nodes each block has.
    blocks: BTreeMap<[i32; 3], u32>,
}

impl<'a> Search<'a> {
    pub fn new(
        road: &'a Road<'a>,
        goal: Goal,
        lattice: Lattice,
        estimate: &'a mut dyn FnMut(&Spot) -> Estimate,
    ) -> Self {
        let (nodes, open, cells, blocks) = Default::default();
        Self { road, goal, lattice, estimate, nodes, open, cells, blocks }
    }

    /// `gear` is 0 for a car at rest.
    pub fn run(mut self, start: Spot, gear: f64) -> Found {
        let estimate = (self.estimate)(&start);
        self.add(Node {
            spot: start,
            stroke: Stroke::default(),
            gear,
            parent: 0,
            cost: 0.0,
            estimate,
        });
        let (mut best, mut nearest, mut poses) = (None::<usize>, 0, 0);
        let (mut most, mut is_exact) = (self.lattice.most_poses, false);
        while let Some(Reverse((promise, index, cell))) = self.open.pop() {
            let node = self.nodes[index];
            let is_beaten = |best: usize| self.nodes[best].cost <= f64::from_bits(promise);
            if poses >= most || best.is_some_and(is_beaten) {
                break;
            }
            match self.cells.get_mut(&cell) {
                Some((own, is_expanded)) if *own == index => *is_expanded = true,
                _ => continue,
            }
            if self.goal.within.is_some_and(|within| node.estimate.length <= within) {
                (best, is_exact) = (Some(index), false);
                break;
            }
            // It is not worth a long drive to get a little nearer.
            let merit = |node: &Node| node.estimate.cost + node.cost * 0.05;
            nearest = if merit(&node) < merit(&self.nodes[nearest]) { index } else { nearest };
            let bound = best.map_or(f64::INFINITY, |best| self.nodes[best].cost);
            if let Some((end, is_shortest)) = self.finish(index, poses, bound) {
                (best, is_exact) = (Some(end), true);
                most = most.min(poses + if is_shortest { 0 } else { AFTERTHOUGHT });
            }
            self.expand(index);
            poses += 1;
        }
        self.road.charge(poses * POSE_COST);
        let strokes = self.shortened(best.unwrap_or(nearest), is_exact);
        Found { strokes, reaches: best.is_some(), poses }
    }

    fn stroke_length(&self) -> f64 {
        self.road.chassis.turn_radius * self.lattice.angle
    }

    fn add(&mut self, node: Node) {
        let (pose, length) = (node.spot.pose, self.stroke_length());
        let at = pose.at - self.nodes.first().unwrap_or(&node).spot.pose.at;
        let headings = (TAU / (self.lattice.angle * CELL)).ceil();
        let turned = angle_between(DVec2(1.0, 0.0), pose.heading) / TAU * headings;
        // The estimate tells apart floors, and the two sides of a wall.
        let cell = [
            (at.0 / (length * CELL)).round() as i32,
            (at.1 / (length * CELL)).round() as i32,
            (turned.round() as i32).rem_euclid(headings as i32),
            (node.estimate.cost / (length * 16.0)) as i32,
        ];
        let is_better =
            |&(own, is_expanded): &(usize, bool)| !is_expanded && node.cost < self.nodes[own].cost;
        if self.cells.get(&cell).is_none_or(is_better) {
            let block = [cell[0].div_euclid(BLOCK), cell[1].div_euclid(BLOCK), cell[3]];
            let count = self.blocks.entry(block).and_modify(|count| *count += 1).or_insert(1);
            let delay = f64::from(count.saturating_sub(UNCROWDED)) * length * 0.5;
            let promise = node.cost + node.estimate.cost * WEIGHT + delay;
            self.cells.insert(cell, (self.nodes.len(), false));
            self.open.push(Reverse((promise.to_bits(), self.nodes.len(), cell)));
            self.nodes.push(node);
        }
    }

    fn expand(&mut self, parent: usize) {
        let (from, chassis, length) = (self.nodes[parent], self.road.chassis, self.stroke_length());
        for gear in [1.0, -1.0].into_iter().take(1 + usize::from(chassis.reverse_cost.is_some())) {
            for side in [0.0, 1.0, -1.0] {
                let stroke =
                    Stroke { curvature: side / chassis.turn_radius, length: length * gear };
                let driven = self.road.drive(from.spot, stroke);
                if driven.stroke.length == 0.0 {
                    continue;
                }
                let steering =
                    (stroke.curvature - from.stroke.curvature).abs() * chassis.turn_radius;
                let cost = from.cost
                    + driven.cost
                    + chassis.shift_cost(from.gear, gear)
                    + steering * length * STEERING_COST;
                let (spot, estimate) = (driven.end, (self.estimate)(&driven.end));
                self.add(Node { spot, stroke: driven.stroke, gear, parent, cost, estimate });
            }
        }
    }

    /// Adds the nodes of a curve to the goal that costs less than `bound` in all. Gives the last, and whether an empty plane would
    /// have no better curve.
    fn finish(&mut self, index: usize, poses: usize, bound: f64) -> Option<(usize, bool)> {
        let ((point, facing), from, road) = (self.goal.exact?, self.nodes[index], self.road);
        let (straight, near) =
            ((point - from.spot.pose.at).length(), road.chassis.turn_radius * NEAR);
        let is_in_sight = from.estimate.length <= straight + road.chassis.turn_radius * 0.5;
        if from.estimate.length > near && !(is_in_sight && poses.is_multiple_of(SELDOM)) {
            return None;
        }
        road.charge(CURVES_COST);
        let curves = road.chassis.curves(from.spot.pose, from.gear, point, facing);
        let (curve, cost) = curves.iter().take(CURVES_TRIED).find_map(|curve| {
            let (end, cost) = road.drive_all(from.spot, from.gear, curve.strokes())?;
            // It may have ended on another floor.
            (from.cost + cost < bound && (self.estimate)(&end).length < road.radius)
                .then_some((curve, cost))
        })?;
        let mut last = index;
        for &stroke in curve.strokes() {
            let (node, gear) = (self.nodes[last], stroke.gear());
            let driven = road.drive(node.spot, stroke);
            let cost = node.cost + driven.cost + road.chassis.shift_cost(node.gear, gear);
            self.nodes.push(Node { spot: driven.end, stroke, gear, parent: last, cost, ..node });
            last = self.nodes.len() - 1;
        }
        let least_rate = road.mesh.map_or(1.0, |mesh| mesh.cheapest).greater(0.0);
        Some((last, cost <= curves[0].cost * least_rate * 1.01))
    }

    /// The strokes that lead to the node `last`, with runs of them replaced by curves where those are cheaper.
    fn shortened(&self, last: usize, is_exact: bool) -> Vec<Stroke> {
        let indices =
            std::iter::successors(Some(last), |&own| (own > 0).then(|| self.nodes[own].parent));
        let mut way: Vec<_> = indices.map(|index| &self.nodes[index]).collect();
        way.reverse();
        let (road, mut strokes, mut from) = (self.road, Vec::<Stroke>::new(), 0);
        while from + 1 < way.len() {
            let gear = strokes.last().map_or(way[0].gear, |last| last.gear());
            let shortcut = |to: usize| {
                let (start, end, next) = (way[from], way[to], way.get(to + 1));
                let facing = match self.goal.exact {
                    Some((_, facing)) if is_exact && next.is_none() => facing,
                    _ => Some(end.spot.pose.heading),
                };
                road.charge(CURVES_COST);
                let curve = *road
                    .chassis
                    .curves(start.spot.pose, gear, end.spot.pose.at, facing)
                    .first()?;
                let (reached, cost) = road.drive_all(start.spot, gear, curve.strokes())?;
                let onward =
                    |gear| next.map_or(0.0, |next| road.chassis.shift_cost(gear, next.gear));
                // Another cell may be on another floor.
                let is_there =
                    reached.place.map(|own| own.cell) == end.spot.place.map(|own| own.cell);
                let new = cost + onward(curve.strokes().last()?.gear());
                (is_there && new < end.cost - start.cost + onward(end.gear)).then_some((to, curve))
            };
            let spans =
                std::iter::successors(Some(way.len() - 1 - from), |&span| Some(span * 2 / 3));
            match spans.take_while(|&span| span > 1).find_map(|span| shortcut(from + span)) {
                Some((to, curve)) => {
                    strokes.extend(curve.strokes());
                    from = to;
                }
                None => {
                    from += 1;
                    strokes.push(way[from].stroke);
                }
            }
        }
        strokes
    }
}
