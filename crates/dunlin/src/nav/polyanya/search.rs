//! Shortest paths at any angle, by Polyanya (Cui, Harabor and Grastien 2017).
//!
//! A node is an interval of a portal, with the root from which all of it is visible. Expanding it
//! projects the interval across the next cell, which gives its observable successors. Where an
//! interval ends at a corner, that corner becomes the root of the non-observable successors behind
//! it. With a start to aim for this is A*, and without one it is the continuous form of Dijkstra's
//! algorithm.
//!
//! Unlike the paper, it searches from the goal outward, and can stop and go on at any node. A
//! corner is a node of its own, and dominated intervals are pruned. It takes off-mesh links. At a
//! change of cost intervals stop, and the ends of those portals become roots.

use std::cmp::Reverse;

use super::flow_field::{FlowField, NONE, Root, Sector};
use super::heuristic::AltHeuristic;
use super::scratch::{EXPANDED, Node, Scratch};
use crate::agents::nav_state::Ending;
use crate::base::math::{DVec2, Extremes};
use crate::nav::navmesh::mesh::NavMesh;
use crate::nav::navmesh::tile::{MeshPoint, Portal, TileRef};

/// What is visible from a root, as the inward normals of its two sides. Zero is no limit.
type Cone = [DVec2; 2];

/// What a search is to find.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    /// The agent to aim for. Without one, the field keeps every sector.
    pub start: Option<MeshPoint>,
    pub heuristic: Option<AltHeuristic>,
    /// It stays in this tile, and takes no links.
    pub tile: Option<u32>,
    /// It assumes that no length costs less, in place of the least of the whole level.
    pub cheapest: Option<f64>,
    /// All ends are goals, and not places for those who have no way to the first.
    pub ends_are_equal: bool,
    /// Turn at the ends of all portals. That is slow, but no rounding can hide a path from it.
    pub careful: bool,
}

/// One search after another, in the same memory.
#[derive(Default)]
pub(crate) struct Search {
    pub field: FlowField,
    scratch: Scratch,
    scope: Scope,
    /// No path from the start that takes an off-mesh link can cost less than this.
    by_link: f64,
    /// The best path to the start so far: its cost, and the root that it goes to first.
    pub best: Option<(f64, u32)>,
    /// The f-value of the last node off the open list. Every path that costs less is known.
    pub horizon: f64,
    /// No length that it can come to costs less.
    cheapest: f64,
    /// Lengths up to this are only rounding.
    thin: f64,
    /// How far outside a cone a corner may lie and still count as visible.
    slack: f64,
}

/// The cell that is being crossed, and its cost.
#[derive(Clone, Copy)]
struct Across {
    cell: TileRef,
    cost: f64,
}

impl Search {
    /// Forgets the last search, and begins one outward from `ends`. The first of those takes links.
    pub fn begin(&mut self, navmesh: &NavMesh, ends: &[(MeshPoint, Ending)], scope: Scope) {
        let takes_links = scope.tile.is_none();
        self.scratch
            .reset(navmesh.tiles.len(), if takes_links { navmesh.links.all.len() } else { 0 });
        self.field.reset(navmesh);
        self.cheapest = scope.tile.map_or(scope.cheapest.unwrap_or(navmesh.cheapest), |tile| {
            navmesh.tile(tile).carving.costs[0].into()
        });
        let to_links = scope.start.iter().filter(|_| takes_links).flat_map(|start| {
            navmesh.links.shortcuts.iter().map(|link| (link.entry.at - start.at).length())
        });
        self.by_link = to_links.fold(f64::INFINITY, f64::lesser) * self.cheapest;
        (self.scope, self.best, self.horizon) = (scope, None, 0.0);
        (self.thin, self.slack) = (navmesh.epsilon * 8.0, navmesh.epsilon * 1e3);
        for (nth, &(location, ending)) in ends.iter().enumerate() {
            let takes_links = takes_links && (nth == 0 || self.scope.ends_are_equal);
            let root = Root {
                location,
                distance: 0.0,
                length: 0.0,
                parent: NONE,
                link: None,
                ending,
                takes_links,
            };
            self.expand_root(navmesh, root, None);
        }
    }

    /// The cost of the best path found to the right end of the portal with this label.
    pub fn distance_to(&self, label: TileRef) -> f64 {
        self.scratch.labels.get(label).map_or(f64::INFINITY, |labels| labels.reached)
    }

    /// Goes on while `budget` lasts, one for each node. Returns true once it has found the best
    /// path to its start, or has nowhere left to go.
    pub fn run(&mut self, navmesh: &NavMesh, budget: &mut usize) -> bool {
        while *budget > 0 {
            let node = match self.scratch.next.pop() {
                Some(node) => node,
                None => {
                    let Some(Reverse(key)) = self.scratch.open.pop() else {
                        self.horizon = f64::INFINITY;
                        return true;
                    };
                    self.horizon = f32::from_bits((key >> 32) as u32).into();
                    self.scratch.nodes[key as u32 as usize]
                }
            };
            if self.best.is_some_and(|(cost, _)| cost <= self.horizon * (1.0 + 1e-6)) {
                return true;
            }
            *budget -= 1;
            self.field.nodes += 1;
            let portal =
                |portal: TileRef| &navmesh.tile(portal.tile).portals[portal.index as usize];
            match node {
                Node::Interval { root, portal: own, shares } => {
                    self.expand_interval(navmesh, root, portal(own), shares)
                }
                Node::Corner { root, cell, portal: own, end, distance } => {
                    let cell = TileRef { index: cell, ..own };
                    self.expand_corner(navmesh, root, cell, portal(own), end.into(), distance);
                }
                Node::OffMeshLink { root, link, distance } => {
                    self.expand_link(navmesh, root, link, distance)
                }
            }
        }
        false
    }

    #[inline(always)]
    fn queue(&mut self, node: Node, estimate: f64) {
        if estimate <= self.horizon * (1.0 + 1e-6) {
            return self.scratch.next.push(node);
        }
        let key = u64::from((estimate as f32).to_bits()) << 32 | self.scratch.nodes.len() as u64;
        self.scratch.open.push(Reverse(key));
        self.scratch.nodes.push(node);
    }

    /// The least that the path from `at` to the start can cost.
    #[inline(always)]
    fn remaining(&self, at: DVec2) -> f64 {
        self.scope
            .start
            .map_or(0.0, |start| ((start.at - at).length() * self.cheapest).lesser(self.by_link))
    }

    #[inline(always)]
    fn may_cross(&self, portal: &Portal) -> bool {
        self.scope.tile.is_none_or(|tile| tile == portal.into.tile)
    }

    /// Expands an interval into the cell beyond its portal, unless it has become dominated.
    #[inline(always)]
    fn expand_interval(&mut self, navmesh: &NavMesh, root: u32, portal: &Portal, shares: [f64; 2]) {
        let (Root { location, distance, .. }, cost) =
            (self.field.roots[root as usize], f64::from(portal.cost));
        let [right, left] =
            shares.map(|share| portal.ends[0].toward(portal.ends[1], share) - location.at);
        let (lengths, label) =
            ([right.length(), left.length()], self.scratch.label(navmesh, portal));
        if !self.is_dominated(
            portal,
            label,
            shares,
            lengths.map(|length| distance + length * cost),
            cost,
        ) {
            let cone = [right.left() * (1.0 / lengths[0]), left.left() * (-1.0 / lengths[1])];
            let back = TileRef { index: portal.label.index ^ 1, ..portal.label };
            self.project(navmesh, root, Across { cell: portal.into, cost }, cone, Some(back));
        }
    }

    /// Whether every point of an interval is cheaper to reach by an end of its portal. Xin and Wang
    /// (2009) filter the windows of geodesic searches in this way.
    #[inline(always)]
    fn is_dominated(
        &self,
        portal: &Portal,
        label: usize,
        shares: [f64; 2],
        distances: [f64; 2],
        cost: f64,
    ) -> bool {
        let [right, left] = [0, 1].map(|end| self.scratch.labels.values[label ^ end].reached);
        let (whole, slack) = (portal.length * cost, self.slack * cost);
        distances[1] > right + whole * shares[1] + slack
            || distances[0] > left + whole * (1.0 - shares[0]) + slack
    }

    /// Makes an end of a portal a root, for what cannot be observed from the root before it. It is
    /// dropped if a shorter path to it is known, which is root-level pruning.
    fn expand_corner(
        &mut self,
        navmesh: &NavMesh,
        root: u32,
        cell: TileRef,
        portal: &Portal,
        end: usize,
        distance: f64,
    ) {
        let (label, cost) = (self.scratch.label(navmesh, portal), navmesh.cell(cell).cost);
        let labels = &self.scratch.labels.values;
        let reached = labels[label ^ end].reached + self.slack * f64::from(cost);
        if distance > labels[label].queued[end].lesser(reached) {
            return;
        }
        let at = portal.ends[end];
        if self.scope.careful || cost != portal.cost {
            let root = self.field.after(root, MeshPoint { cell, at }, distance);
            return self.expand_root(navmesh, root, None);
        }
        let onward = (at - self.field.roots[root as usize].location.at).unit();
        let hidden_side = onward.left() * if end == 0 { -1.0 } else { 1.0 };
        let root = self.field.after(root, MeshPoint { cell: portal.into, at }, distance);
        self.expand_root(navmesh, root, Some([onward, hidden_side]));
    }

    /// Makes the entry of an off-mesh link a root, unless a shorter path to it has been found since.
    fn expand_link(&mut self, navmesh: &NavMesh, root: u32, link: usize, distance: f64) {
        if distance <= self.scratch.links[link] {
            let link = navmesh.links.all[link];
            let exit = self.field.after(root, link.exit, distance - link.cost);
            let (parent, length) = (self.field.add_root(exit), exit.length + link.length);
            let entry = Root {
                location: link.entry,
                distance,
                length,
                parent,
                link: Some(link.id),
                ..exit
            };
            self.expand_root(navmesh, entry, None);
        }
    }

    /// Adds a root, and projects from it across the cells that touch it: all round, or only into its `shadow`. That is
    /// the way that a path came to it, and the side of that which is hidden.
    fn expand_root(&mut self, navmesh: &NavMesh, root: Root, shadow: Option<[DVec2; 2]>) {
        let [onward, hidden_side] = shadow.unwrap_or([DVec2::ZERO; 2]);
        let (cone, all_round) = ([hidden_side, DVec2::ZERO], shadow.is_none());
        let (at, mut around) = (root.location.at, std::mem::take(&mut self.scratch.around));
        around.clear();
        around.push((
            root.location.cell,
            navmesh.cell(root.location.cell).cost,
            self.field.add_root(root),
        ));
        let mut done = 0;
        while let Some(&(cell, cost, number)) = around.get(done) {
            done += 1;
            for portal in navmesh.exits(cell) {
                let [right, left] = portal.ends.map(|end| end - at);
                if right.cross(left).abs() > self.thin * portal.length
                    || right.dot(left) > self.thin * portal.length
                    || !self.may_cross(portal)
                {
                    continue;
                }
                let under_root =
                    [right, left].map(|offset| all_round && offset.length() <= self.thin);
                for end in (0..2).filter(|&end| under_root[end]) {
                    let label = self.scratch.label(navmesh, portal);
                    self.relax(label ^ end, root.distance);
                    self.scratch.labels.values[label].queued[end] = EXPANDED;
                    self.scratch.labels.values[label ^ 1].queued[1 - end] = EXPANDED;
                }
                let same_cost = portal.cost == cost;
                // What is hidden may begin only beyond a needle along the shadow's edge, or beyond a cell that is not hidden
                // and does not know of the corner.
                let (out, end) =
                    ((right - left).left(), usize::from(right.dot(right) > left.dot(left)));
                let visible = all_round
                    || (same_cost
                        && (cone[0].dot(right).greater(cone[0].dot(left)) > self.thin
                            || (cone[0].dot(out) > portal.length * 0.999 && is_slanted(out))
                            || (!portal.corners[end] && out.dot(onward) > 0.0)));
                if visible
                    && portal.cost < f32::INFINITY
                    && around.iter().all(|known| known.0 != portal.into)
                {
                    let location = MeshPoint { cell: portal.into, at };
                    let number = if same_cost {
                        number
                    } else {
                        self.field.add_root(Root { location, ..root })
                    };
                    around.push((portal.into, portal.cost, number));
                }
            }
        }
        for &(cell, cost, number) in &around {
            self.project(navmesh, number, Across { cell, cost: cost.into() }, cone, None);
        }
        self.scratch.around = around;
    }

    /// Notes that the part of a cell in `cone` is visible from a root, and queues the successors on
    /// its off-mesh links and on all of its portals but the one with the label `back`.
    #[inline(always)]
    fn project(
        &mut self,
        navmesh: &NavMesh,
        root: u32,
        across: Across,
        cone: Cone,
        back: Option<TileRef>,
    ) {
        let (Root { location, distance, takes_links, .. }, Across { cell, cost }) =
            (self.field.roots[root as usize], across);
        let slack = self.slack;
        let distance_to = move |point: DVec2| {
            let offset = point - location.at;
            cone.iter()
                .all(|side| side.dot(offset) >= -slack)
                .then(|| distance + offset.length() * cost)
        };
        match self.scope.start {
            None => self.field.add_sector(navmesh, cell, Sector::new(root, cone)),
            Some(start) if start.cell == cell => {
                let better = distance_to(start.at)
                    .filter(|&found| self.best.is_none_or(|best| found < best.0));
                self.best = better.map(|found| (found, root)).or(self.best);
            }
            Some(_) => {}
        }
        for nth in navmesh.links.ending_in(cell).filter(|_| takes_links) {
            let (link, known) = (&navmesh.links.all[nth], self.scratch.links[nth]);
            if let Some(distance) = distance_to(link.exit.at)
                .map(|found| found + link.cost)
                .filter(|&found| found < known)
            {
                self.scratch.links[nth] = distance;
                self.queue(
                    Node::OffMeshLink { root, link: nth, distance },
                    distance + self.remaining(link.entry.at),
                );
            }
        }
        let tile = navmesh.tile(cell.tile);
        let exits = tile.exits(cell.index);
        for (index, portal) in (exits.start as u32..).zip(&tile.portals[exits]) {
            // Dead-end pruning. The navmesh has no corners of its own in a dead end, so only the start
            // or a link is worth going there for.
            let is_pruned = portal.is_dead_end
                && self.scope.start.is_some_and(|start| start.cell != portal.into)
                && cost == f64::from(portal.cost)
                && navmesh.links.ending_in(portal.into).is_empty();
            if Some(portal.label) != back
                && !is_pruned
                && self.may_cross(portal)
                && let Some(shares) = clip(portal, location.at, cone, slack)
            {
                self.queue_successors(navmesh, root, across, portal, index, shares);
            }
        }
    }

    /// Queues the observable interval of the portal of this `index`, and each corner that it ends at.
    #[inline(always)]
    fn queue_successors(
        &mut self,
        navmesh: &NavMesh,
        root: u32,
        Across { cell, cost }: Across,
        portal: &Portal,
        index: u32,
        shares: [f64; 2],
    ) {
        let (Root { location, distance, .. }, own) =
            (self.field.roots[root as usize], TileRef { index, ..cell });
        let offsets =
            shares.map(|share| portal.ends[0].toward(portal.ends[1], share) - location.at);
        let (lengths, label) = (offsets.map(DVec2::length), self.scratch.label(navmesh, portal));
        let distances = lengths.map(|length| distance + length * cost);
        if self.is_dominated(portal, label, shares, distances, cost) {
            return;
        }
        let same_cost = cost == f64::from(portal.cost);
        let all_round = self.scope.careful || !same_cost;
        let from_ends = self
            .scope
            .heuristic
            .as_ref()
            .map_or([f64::MIN; 2], |heuristic| heuristic.least_from(portal.label));
        for end in 0..2 {
            let gap = if end == 0 { shares[0] } else { 1.0 - shares[1] };
            let distance = distances[end] + gap * portal.length * cost;
            let turns =
                gap == 0.0 && (all_round || (portal.corners[end] && lengths[end] > self.thin));
            if distance <= self.relax(label ^ end, distance) + self.slack * cost && turns {
                let queued = &mut self.scratch.labels.values[label].queued[end];
                if distance < *queued - self.slack * cost {
                    *queued = distance;
                    let corner = Node::Corner {
                        root,
                        cell: cell.index,
                        portal: own,
                        end: end as u8,
                        distance,
                    };
                    self.queue(
                        corner,
                        distance + self.remaining(portal.ends[end]).greater(from_ends[end]),
                    );
                }
            }
        }
        let (width, area) = ((shares[1] - shares[0]) * portal.length, offsets[0].cross(offsets[1]));
        // Which way a portal faces is only rounding if it looks thin from the root. Such ones could lead in a circle.
        if same_cost
            && width > self.thin
            && area > self.thin * width.greater(lengths[0].lesser(lengths[1]))
        {
            let by_right = distances[1] + from_ends[0] - shares[1] * portal.length * cost;
            let by_left = distances[0] + from_ends[1] - (1.0 - shares[0]) * portal.length * cost;
            let estimate = (distance + self.estimate_through(location.at, offsets, lengths, cost))
                .greater(by_right)
                .greater(by_left);
            self.queue(Node::Interval { root, portal: own, shares }, estimate);
        }
    }

    /// Notes a path to the right end of the portal with these labels, and returns the best that is known.
    #[inline(always)]
    fn relax(&mut self, label: usize, distance: f64) -> f64 {
        let reached = &mut self.scratch.labels.values[label].reached;
        *reached = if distance < *reached { distance } else { *reached };
        *reached
    }

    /// Polyanya's heuristic: the least cost from a root at `from` through an interval, to the start
    /// if there is one. `right` and `left` lead from the root to the interval's ends.
    #[inline(always)]
    fn estimate_through(
        &self,
        from: DVec2,
        [right, left]: [DVec2; 2],
        lengths: [f64; 2],
        cost: f64,
    ) -> f64 {
        let to_interval = || DVec2::ZERO.nearest_between(right, left).length();
        let Some(start) = self.scope.start else { return to_interval() * cost };
        let (mut aim, along) = (start.at - from, left - right);
        // A start on the near side is as far, by way of the interval, as its mirror image.
        let near_side = along.cross(aim - right);
        if near_side > 0.0 {
            aim = aim - along.left() * (2.0 * near_side / along.dot(along));
        }
        let length = match (right.cross(aim) < 0.0, left.cross(aim) > 0.0) {
            (false, false) => aim.length(),
            (true, false) => lengths[0] + (aim - right).length(),
            (false, true) => lengths[1] + (aim - left).length(),
            (true, true) => {
                (lengths[0] + (aim - right).length()).lesser(lengths[1] + (aim - left).length())
            }
        };
        if cost == self.cheapest && self.by_link == f64::INFINITY {
            return length * cost;
        }
        (length * self.cheapest + to_interval() * (cost - self.cheapest))
            .lesser(to_interval() * cost + self.by_link)
    }
}

/// The shares of a portal's length between which it is visible in `cone` from `from`, if it faces
/// that way.
#[inline(always)]
fn clip(portal: &Portal, from: DVec2, cone: Cone, slack: f64) -> Option<[f64; 2]> {
    let [right, left] = portal.ends.map(|end| end - from);
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for side in cone {
        let (at_right, at_left) = (side.dot(right), side.dot(left));
        match (at_right < -slack, at_left < -slack) {
            (true, true) => return None,
            (true, false) => first = first.greater((at_right / (at_right - at_left)).lesser(1.0)),
            (false, true) => last = last.lesser((at_right / (at_right - at_left)).greater(0.0)),
            (false, false) => {}
        }
    }
    (first <= last && right.cross(left) >= -slack * portal.length).then_some([first, last])
}

/// Lines along the axes and the diagonals are exact, and leave no needles.
#[inline(always)]
fn is_slanted(DVec2(x, y): DVec2) -> bool {
    (x * y * (x * x - y * y)).abs() > (x * x + y * y) * (x * x + y * y) * 1e-12
}
