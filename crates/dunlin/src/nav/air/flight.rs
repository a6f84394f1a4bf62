//! Finding one route through the air.

use super::brick::{Cell, center};
use super::search::{Outcome, Place, Search};
use super::solids::AirSolids;
use super::space::{Airspace, Branch};
use super::taut::Puller;
use crate::agents::nav_state::Ending;
use crate::base::math::{Point, Vector};
use crate::nav::path::{FoundPath, Waypoint};

/// The searches from the start and from the goal take turns. Each turn ends after so many places in all, and has this weight. The
/// second search finds that a goal is shut in, or the mouth of a cave that it is in.
const TURNS: [(usize, f32); 5] =
    [(1500, 1.04), (3000, 1.2), (6000, 1.6), (12_000, 2.5), (24_000, 4.0)];
/// In nodes of the budget: what it costs to begin, to expand a place, and to sweep the body.
const OVERHEAD: usize = 16;
const PLACE_COST: usize = 1;
const SWEEP_COST: usize = 2;
/// A route is shared by one who starts no further from it than this share of its length.
const SHARED: f32 = 0.1;
/// How many cells from a point one is looked for that it can fly to.
const NEAR: i32 = 2;

pub(crate) struct Flight<'a, const D: usize> {
    space: &'a Airspace,
    puller: Puller<'a, D>,
    expanded: usize,
}

impl<'a, const D: usize> Flight<'a, D> {
    pub fn new(space: &'a Airspace, solids: &'a AirSolids<'a, D>) -> Self {
        Self { space, puller: Puller { solids, sweeps: 0.into() }, expanded: 0 }
    }

    /// What was done, in nodes of the budget.
    pub fn work(&self) -> usize {
        OVERHEAD + self.expanded * PLACE_COST + self.puller.sweeps.get() * SWEEP_COST
    }

    /// The way from `from` into the route that another has just got to the same goal, if that began near by.
    pub fn join(&self, from: Point<D>, theirs: &FoundPath<D>) -> Option<FoundPath<D>> {
        let [start, rest @ ..] = &theirs.waypoints[..] else { return None };
        ((start.at - from).length() <= start.beyond * SHARED).then_some(())?;
        let corner =
            (0..rest.len().min(2)).rev().find(|&nth| self.puller.is_clear(from, rest[nth].at))?;
        Some(route(
            &[from].into_iter().chain(rest[corner..].iter().map(|own| own.at)).collect::<Vec<_>>(),
            theirs.ending,
        ))
    }

    /// Its corners keep a further `margin` from the solids, where there is room.
    pub fn plan(&mut self, from: Point<D>, goal: Point<D>, margin: f32) -> FoundPath<D> {
        let (solids, radius) = (self.puller.solids, self.space.key.radius);
        let (start, end) = (solids.key.in_band(from), solids.place(goal));
        // One that is outside its band climbs into it first, unless it has a straight way.
        let (mut way, is_there) = match self.puller.is_clear(from, end) {
            true => (vec![from, end], true),
            false if start != from && !self.puller.is_clear(from, start) => (vec![from; 2], false),
            false => {
                self.find_chain(start, end).map_or((vec![from; 2], false), |(chain, is_there)| {
                    let mut way =
                        self.puller.corners(&[from].into_iter().chain(chain).collect::<Vec<_>>());
                    self.puller.tighten(&mut way);
                    self.puller.loosen(&mut way, margin);
                    (way, is_there)
                })
            }
        };
        if !is_there {
            let last = way[way.len() - 1];
            let (mut near, mut far) = (last, end);
            for _ in 0..8 {
                let middle = (near + far) * 0.5;
                *(if self.puller.is_clear(last, middle) { &mut near } else { &mut far }) = middle;
            }
            way.extend(((near - last).length() > radius * 0.5).then_some(near));
        }
        let ending = match is_there {
            true if (end - goal).length() <= radius * 1e-3 => Ending::OnGoal,
            true => Ending::BesideGoal,
            false => Ending::Short,
        };
        route(&way, ending)
    }

    /// The nearest free cell that the body can fly straight to from `point`.
    fn attach(&self, root: Branch<'a, D>, point: Point<D>) -> Option<(Cell, Place<'a>)> {
        let (own, size, side) = (self.space.cell_at(point)?, self.space.key.cell(), NEAR * 2 + 1);
        let near = root.around(own.map(|part| part - NEAR), own.map(|part| part + NEAR));
        let reaches = |cell: Cell| {
            Some((
                cell,
                Place::at(near.leaf(cell), cell)
                    .filter(|_| self.puller.is_clear(point, center(cell, size)))?,
            ))
        };
        reaches(own).or_else(|| {
            let offsets = (0..side.pow(3)).map(|nth| {
                [nth % side, nth / side % side, nth / side / side].map(|part| part - NEAR)
            });
            let mut cells: Vec<Cell> = offsets
                .map(|offset| std::array::from_fn(|axis| own[axis] + offset[axis]))
                .collect();
            cells.sort_by_cached_key(|&cell| (center(cell, size) - point).length().to_bits());
            cells.into_iter().find_map(reaches)
        })
    }

    /// The cells that a search may come to: those of the world's box, and none under all of its ground.
    fn limits(&self, start: Cell) -> [Cell; 2] {
        let (obstacles, far) = (self.puller.solids.obstacles, 1 << 20);
        let mut limits = [[-far; 3], [far; 3]];
        if let Some(most) =
            obstacles.bounds().size().and_then(|size| self.space.cell_at(Vector(size)))
        {
            limits = [[0; 3], most];
        }
        if let Some(ground) = obstacles.ground.as_ref() {
            limits[0][1] = ((ground.geometry().heights[0] / f64::from(self.space.key.cell()))
                as i32)
                .clamp(-far, start[1].max(-far));
        }
        limits
    }

    /// Points from `from` on, each with a clear line to the next, and whether they lead to `to` or only as near as they can.
    fn find_chain(&mut self, from: Point<D>, to: Point<D>) -> Option<(Vec<Point<D>>, bool)> {
        let root = self.space.root(self.puller.solids);
        let (start, end) = (self.attach(root, from)?, self.attach(root, to));
        let (goal, limits) =
            (end.map(|own| own.0).or(self.space.cell_at(to))?, self.limits(start.0));
        let (mut forward, mut backward) = (
            Search::new(root, start, goal, limits),
            end.map(|end| Search::new(root, end, start.0, limits)),
        );
        let mut found = None;
        for (nth, (most, weight)) in TURNS.into_iter().enumerate() {
            match forward.run(most, weight) {
                Outcome::Found(last) if end.is_some() => {
                    found = Some(self.unwind(&forward, last, goal))
                }
                Outcome::Paused => {
                    match backward.as_mut().map(|own| (own.run(most, weight), &*own)) {
                        Some((Outcome::Found(last), own)) => {
                            found =
                                Some(self.unwind(own, last, start.0).into_iter().rev().collect())
                        }
                        Some((Outcome::Paused, _)) => continue,
                        // There is no way, so it only looks for where it comes nearest.
                        _ => drop(forward.run(
                            TURNS[(nth + 1).min(TURNS.len() - 1)].0,
                            TURNS[TURNS.len() - 1].1,
                        )),
                    }
                }
                _ => {}
            }
            break;
        }
        self.expanded += forward.expanded + backward.map_or(0, |own| own.expanded);
        let is_there = found.is_some();
        let cells = found.unwrap_or_else(|| {
            self.unwind(&forward, forward.nearest.0, forward.closest(forward.nearest.0))
        });
        Some(([from].into_iter().chain(cells).chain(is_there.then_some(to)).collect(), is_there))
    }

    /// The points of a search from its start to the cell `end` of its visit `last`.
    fn unwind(&self, search: &Search<'a, D>, mut last: usize, mut end: Cell) -> Vec<Point<D>> {
        let (size, mut points) = (self.space.key.cell(), Vec::new());
        loop {
            let visit = &search.visits[last];
            points.push(center(end, size));
            match visit.place.room.filter(|(_, room)| !room.cells.fills(end, visit.entry)) {
                Some((_, room)) => points.extend(
                    room.cells.chain(end, visit.entry).into_iter().map(|cell| center(cell, size)),
                ),
                None => points.push(center(visit.entry, size)),
            }
            if last == 0 {
                points.dedup();
                return points.into_iter().rev().collect();
            }
            (end, last) = (visit.exit, visit.from);
        }
    }
}

fn route<const D: usize>(way: &[Point<D>], ending: Ending) -> FoundPath<D> {
    let mut waypoints: Vec<_> = way.iter().copied().map(Waypoint::end).collect();
    for nth in (1..way.len()).rev() {
        let beyond = waypoints[nth].beyond + (way[nth] - way[nth - 1]).length();
        (waypoints[nth - 1].beyond, waypoints[nth - 1].cost) = (beyond, beyond);
    }
    FoundPath { waypoints, ending }
}
