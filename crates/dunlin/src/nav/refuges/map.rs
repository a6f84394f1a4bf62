//! The places round one threat, and how well each can be left.
//!
//! A place is on a loop if the threat's shortest ways come to it from two sides, which is to say at the cut locus of its
//! shortest path map (Mitchell 1993). Whichever way the threat takes, the other is open. A place with room all round can be left
//! too, but only by prey that is fast enough to run round the threat. All else is a dead end.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use crate::base::math::{DVec2, Extremes, Rect};
use crate::nav::navmesh::links::OffMeshLink;
use crate::nav::navmesh::mesh::NavMesh;
use crate::nav::navmesh::tile::{MeshPoint, Portal, TileRef};
use crate::nav::outward::Outward;
use crate::nav::polyanya::flow_field::Root;

/// The most nodes of the search from the threat. In a busy level this sets how far the map goes.
const MOST_NODES: usize = 2000;
/// From this share of the map's reach on, a place counts as leading out of it.
const FRONTIER: f64 = 0.85;
/// In radii: the room that prey needs on all sides to run round a threat, and how far it keeps from a room's corner.
const ROOM: f64 = 6.0;
const INSET: f64 = 14.0;
/// In radii, half the length of a loop that is as good as any. The threat can reach across a shorter one.
const HALF_LOOP: f64 = 20.0;
/// Two ways come from different sides if the cosine between them is below this.
const OPPOSED: f64 = 0.3;
/// Large cells have no places of their own, so rings of them lead round the threat. Each has a radius in radii, and takes
/// every so many of the [`BEARINGS`].
const RINGS: [(f64, usize); 3] = [(5.0, 4), (12.0, 4), (30.0, 2)];
const BEARINGS: usize = 32;
/// The cosine and sine of the angle between two of those.
const TURN: DVec2 = DVec2(0.980_785_280_403_230_4, 0.195_090_322_016_128_25);
/// What a refuge is worth, as a share of one on a loop: in a dead end, and at the most with room or at the frontier.
const DEAD_END: f64 = 0.03;
const OPEN: f64 = 0.4;
/// Room counts in full if the threat has up to the first share of the prey's speed, and not at all with the second.
const OUTRUN: [f64; 2] = [0.6, 1.0];

/// Where the threat comes from to a point.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    /// The last corner of its way, and the length up to that.
    pub corner: DVec2,
    pub before: f64,
    /// The whole length.
    pub length: f64,
    root: u32,
    is_frontier: bool,
}

pub(super) struct Place {
    pub point: MeshPoint,
    pub threat: Approach,
    /// The areas that it is in, by index.
    pub areas: Vec<u32>,
    /// The links that begin here, each with the place at its exit.
    pub links: Vec<(u32, OffMeshLink)>,
    role: Role,
    /// From 0 to 1, how good a loop it is on.
    on_loop: f64,
    /// From 0 to 1. It is measured only for places that could win by it.
    room: OnceCell<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It moves with the threat, so prey only passes it.
    Ring,
    /// It is on a portal or a link.
    Passage,
    Inner,
}

/// A cell of the mesh. It is convex, so the way between any two of its places is straight.
pub(super) struct Area {
    cell: TileRef,
    pub places: Vec<u32>,
}

pub(super) struct RefugeMap<'a> {
    pub mesh: &'a NavMesh,
    pub source: MeshPoint,
    pub places: Vec<Place>,
    pub areas: Vec<Area>,
    area_of: BTreeMap<TileRef, u32>,
    outward: Outward<'a>,
    /// The cost up to which it goes, and how far the threat is from the source.
    reach: f64,
    gap: f64,
}

impl<'a> RefugeMap<'a> {
    /// Maps what is within `reach` of a threat that is `gap` from `source`.
    pub fn new(mesh: &'a NavMesh, source: MeshPoint, gap: f64, reach: f64) -> Self {
        let reach = reach * f64::from(mesh.cell(source.cell).cost.greater(1.0));
        let mut outward = Outward::new(mesh, source);
        outward.extend(reach, MOST_NODES);
        let (reach, (places, areas, area_of)) =
            (reach.lesser(outward.horizon()), Default::default());
        let mut map = Self { mesh, source, places, areas, area_of, outward, reach, gap };
        let rings = map.rings();
        map.enter(source.cell);
        let mut done = 0;
        while done < map.areas.len() {
            map.fill(done as u32, &rings);
            done += 1;
        }
        (0..done).for_each(|area| map.find_loops(area));
        map
    }

    /// What making it took, in nodes of the budget.
    pub fn work(&self) -> usize {
        self.outward.field().nodes as usize + self.places.len() * 2 + self.mesh.links.all.len() / 4
    }

    /// `None` where the search has not come.
    pub fn approach(&self, point: MeshPoint) -> Option<Approach> {
        let sample = self.outward.field().sample(self.mesh, point)?;
        let Root { location, length, .. } = *self.root(sample.root);
        let whole = length + (point.at - location.at).length();
        Some(Approach {
            corner: location.at,
            before: length + self.gap,
            // Beyond its reach a shorter way may be unknown.
            length: whole * (self.reach / sample.distance.greater(self.reach)) + self.gap,
            root: sample.root,
            is_frontier: sample.distance >= self.reach * FRONTIER,
        })
    }

    pub fn places_in(&self, cell: TileRef) -> &[u32] {
        self.area_of.get(&cell).map_or(&[], |&area| &self.areas[area as usize].places)
    }

    /// From 0 to 1, how good a refuge a place is if the threat has `ratio` of the prey's speed. It may be given as too low
    /// where it is not above `needed`.
    pub fn grade(&self, place: &Place, ratio: f64, needed: f64) -> f64 {
        let known = match place.role {
            _ if place.threat.is_frontier => OPEN,
            Role::Ring => return 0.0,
            _ => DEAD_END,
        };
        let known = known.greater(place.on_loop);
        let with_room = OPEN * ((OUTRUN[1] - ratio) / (OUTRUN[1] - OUTRUN[0])).clamp(0.25, 1.0);
        if place.role != Role::Inner || with_room <= known.greater(needed) {
            return known;
        }
        let room = place.room.get_or_init(|| {
            let enough = self.mesh.radius * ROOM;
            let edge = self.mesh.nearest_edge(place.point, enough);
            edge.map_or(1.0, |(edge, _)| (edge.at - place.point.at).length() / enough)
        });
        known.greater(with_room * room * room)
    }

    fn root(&self, number: u32) -> &Root {
        &self.outward.field().roots[number as usize]
    }

    /// The points of the [`RINGS`], and of one at the frontier.
    fn rings(&self) -> Vec<DVec2> {
        let turn = |way: &DVec2| Some(*way * TURN.0 + way.left() * TURN.1);
        let bearings = std::iter::successors(Some(DVec2(1.0, 0.0)), turn).take(BEARINGS);
        let rings = RINGS.map(|(radii, step)| (radii * self.mesh.radius, step));
        let rings = rings.into_iter().chain([(self.reach * (1.0 + FRONTIER) * 0.5, 1)]);
        let ring = |(radius, step)| {
            bearings.clone().step_by(step).map(move |way| self.source.at + way * radius)
        };
        rings.flat_map(ring).collect()
    }

    /// The index of a cell's area, which is added if it is new.
    fn enter(&mut self, cell: TileRef) -> u32 {
        *self.area_of.entry(cell).or_insert_with(|| {
            self.areas.push(Area { cell, places: Vec::new() });
            self.areas.len() as u32 - 1
        })
    }

    /// Gives an area its places, and adds the areas that it leads to.
    fn fill(&mut self, area: u32, rings: &[DVec2]) {
        let (mesh, cell) = (self.mesh, self.areas[area as usize].cell);
        let (own, radius) = (mesh.cell(cell), mesh.radius);
        for portal in mesh.exits(cell).iter().filter(|portal| portal.cost.is_finite()) {
            self.cross(area, portal);
        }
        let middle = MeshPoint { cell, at: own.middle() };
        self.add(middle, area, Role::Inner);
        for &corner in &own.outline.ring {
            let away = (middle.at - corner).length();
            if away > radius * ROOM * 2.0 {
                let at = corner.toward(middle.at, (radius * INSET / away).lesser(0.6));
                self.add(MeshPoint { cell, at }, area, Role::Inner);
            }
        }
        // A long cell also takes those that are just outside it, so that prey can pass the threat along a wall.
        let is_long = own.outline.rect.size().length() > radius * ROOM * 4.0;
        for &point in rings {
            let slack = if is_long { (point - self.source.at).length() * 0.6 } else { 0.0 };
            let at = (own.outline.rect.distance(point) <= slack)
                .then(|| point.nearest_within(&own.outline.ring));
            if let Some(at) =
                at.filter(|&at| (at - point).length() <= slack.lesser(radius * ROOM * 2.0))
            {
                self.add(MeshPoint { cell, at }, area, Role::Ring);
            }
        }
        for link in self.outward.links_from(middle).collect::<Vec<_>>() {
            if self.approach(link.exit).is_some() {
                let beyond = self.enter(link.exit.cell);
                let exit = self.add(link.exit, beyond, Role::Passage);
                if let Some((entry, exit)) = self.add(link.entry, area, Role::Passage).zip(exit) {
                    self.places[entry as usize].links.push((exit, link));
                }
            }
        }
    }

    /// Puts places on a portal: its corners, and up to three between them.
    fn cross(&mut self, area: u32, portal: &Portal) {
        let is_done = self.area_of.get(&portal.into).is_some_and(|&beyond| beyond < area);
        let near = Rect::around([self.source.at]).grown(self.reach).clip(portal.ends);
        let [right, left] = near.unwrap_or(portal.ends);
        let (cell, length) = (self.areas[area as usize].cell, (left - right).length());
        let between: &[f64] =
            if length > self.mesh.radius * ROOM * 2.0 { &[0.15, 0.5, 0.85] } else { &[0.5] };
        let corners = (0..2).filter(|&end| portal.corners[end]).map(|end| portal.ends[end]);
        let points = between.iter().map(|&share| right.toward(left, share)).chain(corners);
        for at in points.filter(|_| !is_done) {
            let Some(place) = self.add(MeshPoint { cell, at }, area, Role::Passage) else {
                continue;
            };
            if self.approach(MeshPoint { cell: portal.into, at }).is_some() {
                let beyond = self.enter(portal.into);
                self.join(place, beyond);
            }
        }
    }

    /// The place at `point`, which is added if it is new. There is none where the search has not come.
    fn add(&mut self, point: MeshPoint, area: u32, role: Role) -> Option<u32> {
        let is_here = |place: &u32| {
            (self.places[*place as usize].point.at - point.at).length() <= self.mesh.epsilon * 1e3
        };
        if let known @ Some(_) = self.areas[area as usize].places.iter().copied().find(is_here) {
            return known;
        }
        let (threat, (areas, links, on_loop, room)) = (self.approach(point)?, Default::default());
        self.places.push(Place { point, threat, areas, links, role, on_loop, room });
        let place = self.places.len() as u32 - 1;
        self.join(place, area);
        Some(place)
    }

    fn join(&mut self, place: u32, area: u32) {
        let areas = &mut self.places[place as usize].areas;
        if !areas.contains(&area) {
            areas.push(area);
            self.areas[area as usize].places.push(place);
        }
    }

    /// Grades each two places of an area between which the threat's ways meet.
    fn find_loops(&mut self, area: usize) {
        let onward = |&number: &u32| {
            let place = &self.places[number as usize];
            (number as usize, place.point.at, self.onward(place), place.threat.root)
        };
        let places: Vec<_> = self.areas[area].places.iter().map(onward).collect();
        for (nth, &(one, here, ours, our_root)) in places.iter().enumerate() {
            for &(other, there, theirs, their_root) in &places[..nth] {
                if our_root != their_root
                    && ours.dot(theirs) < OPPOSED
                    && ours.dot(there - here) > 0.0
                    && theirs.dot(there - here) < 0.0
                {
                    let half = self.girth([one, other]) * 0.5;
                    let grade = (half / (self.mesh.radius * HALF_LOOP)).lesser(1.0);
                    for own in [one, other] {
                        self.places[own].on_loop = self.places[own].on_loop.greater(grade);
                    }
                }
            }
        }
    }

    /// The direction in which the threat comes to a place, which may be one of the corners of its way.
    fn onward(&self, place: &Place) -> DVec2 {
        let roots = self.outward.field().roots_from(place.threat.root);
        let mut offsets = roots.map(|root| place.point.at - root.location.at);
        offsets.find(|offset| offset.length() > self.mesh.epsilon * 1e3).unwrap_or_default().unit()
    }

    /// The length of the loop through two places, round what the threat's ways to them go on either side of.
    fn girth(&self, places: [usize; 2]) -> f64 {
        let [one, other] = places.map(|number| &self.places[number]);
        let mut roots = [one, other].map(|place| place.threat.root);
        // Each way's first point after they part, and the length from there on.
        let mut ends = [one, other].map(|place| (place.point.at, 0.0));
        // A root's number is above its parent's.
        while roots[0] != roots[1] {
            let later = usize::from(roots[1] > roots[0]);
            let (Some(root), (at, length)) =
                (self.outward.field().roots.get(roots[later] as usize), ends[later])
            else {
                break;
            };
            ends[later] = (root.location.at, length + (root.location.at - at).length());
            roots[later] = root.parent;
        }
        let across = (ends[0].0 - ends[1].0).length() + (one.point.at - other.point.at).length();
        ends[0].1 + ends[1].1 + across
    }
}
