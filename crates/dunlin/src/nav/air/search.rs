//! Lazy Theta* (Nash, Koenig and Tovey 2010) over the free nodes of an octree and the rooms of its bricks.
//!
//! Each is entered at one cell, where the line from its parent to the goal would come in. The longer a search takes, the more it
//! trusts its heuristic, so that a vast level does not cost its volume.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use super::brick::{Cell, Face, Room, SIDE, WHOLE_FACE};
use super::space::{Branch, Cube, Finder, Leaf};
use crate::base::math::Extremes;
use crate::base::math::random::mix;

/// A free node, or one room of a brick.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub cube: Cube,
    pub room: Option<(usize, &'a Room)>,
}

impl<'a> Place<'a> {
    /// That of a cell, if it is free.
    pub fn at(Leaf { cube, brick }: Leaf<'a>, cell: Cell) -> Option<Self> {
        let Some(brick) = brick else { return Some(Self { cube, room: None }) };
        Some(Self {
            cube,
            room: Some(brick.rooms.iter().enumerate().find(|(_, room)| room.cells.has(cell))?),
        })
    }

    fn key(&self) -> (u64, u64) {
        let [x, y, z] = self.cube.origin.map(|own| u64::from(own as u32));
        (x << 32 | y, z << 32 | self.room.map_or(0, |(nth, _)| nth as u64))
    }

    fn face(&self, axis: usize, is_high: bool) -> &'a Face {
        self.room.map_or(&WHOLE_FACE, |(_, room)| &room.faces[axis][usize::from(is_high)])
    }
}

/// How a search came into a place.
#[derive(Clone, Copy)]
pub(super) struct Visit<'a> {
    pub place: Place<'a>,
    /// The last cell of the place before, and the first of this.
    pub exit: Cell,
    pub entry: Cell,
    /// The visit of the place before.
    pub from: usize,
    /// The one whose entry it comes straight from. That is not checked until it is expanded.
    parent: usize,
    /// The length of its way so far, and the straight line that is left, in cells.
    cost: f32,
    left: f32,
    is_closed: bool,
}

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0, word);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    /// With the visit of the goal's place.
    Found(usize),
    /// It has been everywhere that it can.
    Exhausted,
    Paused,
}

pub(super) struct Search<'a, const D: usize> {
    finder: Finder<'a, D>,
    goal: Cell,
    /// There is none if the goal's cell is not free.
    goal_place: Option<(u64, u64)>,
    /// The least and the greatest cell that it may come to.
    limits: [Cell; 2],
    pub visits: Vec<Visit<'a>>,
    /// It is only looked up in, so its order means nothing.
    known: HashMap<(u64, u64), usize, BuildHasherDefault<Mixer>>,
    /// With the bits of each estimate, which order as that does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    weight: f32,
    pub expanded: usize,
    /// The visit whose place comes nearest to the goal, and how near.
    pub nearest: (usize, f32),
}

fn distance(one: Cell, other: Cell) -> f32 {
    (0..3).map(|axis| (one[axis] - other[axis]) as f32).fold(0.0, |sum, own| sum + own * own).sqrt()
}

impl<'a, const D: usize> Search<'a, D> {
    pub fn new(
        root: Branch<'a, D>,
        (entry, place): (Cell, Place<'a>),
        goal: Cell,
        limits: [Cell; 2],
    ) -> Self {
        let left = distance(entry, goal);
        Self {
            finder: Finder::new(root),
            goal,
            goal_place: Place::at(root.leaf(goal), goal).map(|own| own.key()),
            limits,
            visits: vec![Visit {
                place,
                exit: entry,
                entry,
                from: 0,
                parent: 0,
                cost: 0.0,
                left,
                is_closed: false,
            }],
            known: HashMap::from_iter([(place.key(), 0)]),
            open: BinaryHeap::new(),
            weight: 0.0,
            expanded: 0,
            nearest: (0, f32::MAX),
        }
    }

    fn ticket(&self, index: usize) -> Reverse<(u32, u32)> {
        let Visit { cost, left, .. } = self.visits[index];
        Reverse(((cost + left * self.weight).to_bits(), index as u32))
    }

    /// Goes on until it has expanded so many places in all, with this `weight` on what is left.
    pub fn run(&mut self, most: usize, weight: f32) -> Outcome {
        self.weight = weight;
        self.open = (0..self.visits.len())
            .filter(|&index| !self.visits[index].is_closed)
            .map(|index| self.ticket(index))
            .collect();
        while self.expanded < most {
            let Some(ticket @ Reverse((_, index))) = self.open.pop() else {
                return Outcome::Exhausted;
            };
            let (index, own) = (index as usize, self.visits[index as usize]);
            if own.is_closed || ticket != self.ticket(index) {
                continue;
            }
            if own.parent != own.from && !self.finder.sees(self.visits[own.parent].entry, own.entry)
            {
                let before = &self.visits[own.from];
                self.visits[index] = Visit {
                    parent: own.from,
                    cost: before.cost + distance(before.entry, own.entry),
                    ..own
                };
                self.open.push(self.ticket(index));
                continue;
            }
            if Some(own.place.key()) == self.goal_place {
                return Outcome::Found(index);
            }
            (self.visits[index].is_closed, self.expanded) = (true, self.expanded + 1);
            let gap = distance(self.closest(index), self.goal);
            self.nearest = if gap < self.nearest.1 { (index, gap) } else { self.nearest };
            self.expand(index);
        }
        Outcome::Paused
    }

    /// A cell of a visit's place that is near the goal.
    pub fn closest(&self, index: usize) -> Cell {
        let Visit { place: Place { cube, room }, entry, .. } = self.visits[index];
        let cell =
            std::array::from_fn(|axis| self.goal[axis].clamp(cube.origin[axis], cube.last()[axis]));
        if room.is_none_or(|(_, room)| room.cells.has(cell)) { cell } else { entry }
    }

    fn expand(&mut self, index: usize) {
        let place @ Place { cube, .. } = self.visits[index].place;
        for (axis, is_high) in (0..6).map(|nth| (nth / 2, nth % 2 == 1)) {
            let (face, mut slab) = (place.face(axis, is_high), [cube.origin, cube.last()]);
            let beyond = if is_high { slab[1][axis] + 1 } else { slab[0][axis] - 1 };
            (slab[0][axis], slab[1][axis]) = (beyond, beyond);
            if *face == Face::default()
                || !(self.limits[0][axis]..=self.limits[1][axis]).contains(&beyond)
            {
                continue;
            }
            let (first, root) = (self.finder.leaf(slab[0]), self.finder.root);
            let mut enter = |Leaf { cube: other, brick }| {
                let shared = [
                    std::array::from_fn(|nth| slab[0][nth].max(other.origin[nth])),
                    std::array::from_fn(|nth| slab[1][nth].min(other.last()[nth])),
                ];
                let rooms =
                    brick.into_iter().flat_map(|own| own.rooms.iter().enumerate()).map(Some);
                for room in rooms.chain(brick.is_none().then_some(None)) {
                    let next = Place { cube: other, room };
                    let theirs = next.face(axis, !is_high);
                    let open: Face = std::array::from_fn(|row| face[row] & theirs[row]);
                    if open != Face::default() {
                        self.relax(index, next, Portal { axis, is_high, shared, open });
                    }
                }
            };
            if first.cube.holds(slab[1]) { enter(first) } else { root.visit(slab, &mut enter) }
        }
    }

    fn relax(&mut self, from: usize, place: Place<'a>, portal: Portal) {
        let index = *self.known.entry(place.key()).or_insert(self.visits.len());
        let old = self.visits.get(index);
        if old.is_some_and(|own| own.is_closed) {
            return;
        }
        let parent = self.visits[from].parent;
        let entry = portal.crossing(self.visits[parent].entry, self.goal);
        let (cost, left) = (
            self.visits[parent].cost + distance(self.visits[parent].entry, entry),
            distance(entry, self.goal),
        );
        let mut exit = entry;
        exit[portal.axis] += if portal.is_high { -1 } else { 1 };
        let visit = Visit { place, exit, entry, from, parent, cost, left, is_closed: false };
        match old {
            Some(old) if old.cost + old.left <= cost + left => return,
            Some(_) => self.visits[index] = visit,
            None => self.visits.push(visit),
        }
        self.open.push(self.ticket(index));
    }
}

/// Where two places meet.
struct Portal {
    axis: usize,
    is_high: bool,
    /// The least and the greatest cell of the next that they share a face at.
    shared: [Cell; 2],
    /// Unless it is all set, the cells of a brick's face that are free on both sides.
    open: Face,
}

impl Portal {
    /// Its cell that is nearest to the shortest way between two others that touches its plane.
    fn crossing(&self, from: Cell, to: Cell) -> Cell {
        let Self { axis, shared: [least, most], open, .. } = *self;
        let [before, after] = [from, to].map(|own| (own[axis] - least[axis]).abs() as f32);
        let share = before / (before + after).greater(1.0);
        let mut cell: Cell = std::array::from_fn(|nth| {
            (from[nth] + ((to[nth] - from[nth]) as f32 * share).round() as i32)
                .clamp(least[nth], most[nth])
        });
        let [u, v] = [[1, 2], [0, 2], [0, 1]][axis];
        let wanted = [cell[u] - least[u], cell[v] - least[v]];
        if open != WHOLE_FACE && open[wanted[1] as usize] >> wanted[0] & 1 == 0 {
            // In each row, the nearest set bits at or after the wanted one, and before it.
            let nearest = (0..SIDE).zip(open).flat_map(|(row, bits)| {
                let (after, before) = (bits >> wanted[0], bits & !(u16::MAX << wanted[0]));
                [
                    (after != 0).then(|| [wanted[0] + after.trailing_zeros() as i32, row]),
                    before.checked_ilog2().map(|bit| [bit as i32, row]),
                ]
            });
            let nearest = nearest
                .flatten()
                .min_by_key(|own| (own[0] - wanted[0]).pow(2) + (own[1] - wanted[1]).pow(2))
                .unwrap_or(wanted);
            (cell[u], cell[v]) = (least[u] + nearest[0], least[v] + nearest[1]);
        }
        cell
    }
}
