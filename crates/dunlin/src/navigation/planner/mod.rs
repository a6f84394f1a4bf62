//! Answering agents' requests for routes, a budget of nodes at a time.
//!
//! Requests are served in the order that they came, so nobody starves. Once enough agents are bound
//! for one place they share a field instead.

mod saving;
mod showing;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::atlas::Atlas;
use super::chart::{Chart, Ending};
use super::errand::{Errand, Kit};
use super::flow::Flow;
use super::journey::{Destination, Journey, Key, Request, Waypoint};
use super::level::Level;
use super::passage::Passage;
use super::route::Route;
use crate::id::{AgentId, KindId};
use crate::math::{Extremes, Flat, Point, height};
use crate::obstacle::Obstacles;

/// Nodes in a tick, unless the game says otherwise. That is about a millisecond.
const BUDGET: usize = 16_000;
/// So many agents with one destination get a field, while there are no more fields than the most.
const SMALLEST_HORDE: u32 = 16;
const MOST_FLOWS: usize = 64;

/// An agent as the planner needs it.
pub(crate) struct Traveler<const D: usize> {
    pub kind: KindId,
    pub position: Point<D>,
}

#[derive(Clone)]
pub(crate) struct Planner<const D: usize> {
    pub level: Level<D>,
    pub budget: usize,
    /// Those of the last tick, by agent.
    pub requests: Vec<Request<D>>,
    /// By slot.
    pub passages: BTreeMap<u32, Passage<D>>,
    /// Kinds have changed since the charts were made.
    pub outdated: bool,
    /// The level has changed since this was last cleared.
    pub level_changed: bool,
    atlas: Atlas,
    /// For each kind that has one: its chart, and the first kind that shares it.
    charts: Vec<Option<(Arc<Chart>, KindId)>>,
    /// By behavior, then by slot. Snapshots share those that have not changed.
    journeys: Vec<Vec<Option<Arc<Journey<D>>>>>,
    /// That of the latest route. It counts from 1, and wraps where an f32 stops being exact.
    serial: u32,
    /// How many journeys have each key.
    holders: BTreeMap<Key, u32>,
    /// The behavior and slot of each journey that is pending.
    queue: VecDeque<(usize, u32)>,
    errand: Option<(Request<D>, Errand<D>)>,
    /// The game's own queries have another, so that they cannot change how soon agents are served.
    kit: Kit,
    query_kit: Kit,
    /// The first has the next turn.
    flows: VecDeque<Flow<D>>,
}

impl<const D: usize> Planner<D> {
    pub fn new() -> Self {
        Self {
            level: Level::default(),
            budget: BUDGET,
            requests: Vec::new(),
            passages: BTreeMap::new(),
            outdated: false,
            level_changed: false,
            atlas: Atlas::default(),
            charts: Vec::new(),
            journeys: Vec::new(),
            serial: 0,
            holders: BTreeMap::new(),
            queue: VecDeque::new(),
            errand: None,
            kit: Kit::default(),
            query_kit: Kit::default(),
            flows: VecDeque::new(),
        }
    }

    #[inline]
    fn chart(&self, kind: KindId) -> Option<&(Arc<Chart>, KindId)> {
        self.charts.get(kind.index())?.as_ref()
    }

    /// Whether a kind needs routes. If not, its agents go straight.
    #[inline]
    pub fn plans_for(&self, kind: KindId) -> bool {
        self.chart(kind).is_some()
    }

    #[inline]
    pub fn journey(&self, behavior: usize, slot: u32) -> Option<&Journey<D>> {
        self.journeys.get(behavior)?.get(slot as usize)?.as_deref()
    }

    #[inline]
    pub fn flow(&self, kind: KindId, destination: &Destination<D>) -> Option<&Flow<D>> {
        let key = Key::new(self.chart(kind)?.1, destination);
        self.flows.iter().find(|flow| flow.key == key)
    }

    /// Whether a body of this kind can walk straight from one point to the other.
    pub fn is_clear(&self, kind: KindId, from: Point<D>, to: Point<D>) -> bool {
        let Some((chart, _)) = self.chart(kind) else { return true };
        let mesh = &chart.mesh;
        // A waypoint was rounded to f32, which may have put it just inside its corner.
        let short = Flat::of(to)
            + (Flat::of(from) - Flat::of(to)).unit()
                * (mesh.radius * 0.1).lesser((Flat::of(from) - Flat::of(to)).length());
        let end =
            chart.place(from).and_then(|start| mesh.walk(start, short, |cell| chart.is_open(cell)));
        end.is_some_and(|cell| {
            mesh.surface.rise(mesh.cells[cell as usize].polygon, short, height(to)) == 0.0
        })
    }

    /// Drops what it holds for an agent that has left, or has become another kind.
    pub fn forget(&mut self, slot: u32) {
        (0..self.journeys.len()).for_each(|behavior| self.end_journey(behavior, slot));
        self.passages.remove(&slot);
    }

    fn end_journey(&mut self, behavior: usize, slot: u32) {
        if let Some(journey) =
            self.journeys.get_mut(behavior).and_then(|all| all.get_mut(slot as usize)?.take())
        {
            self.release(journey.key);
        }
    }

    fn release(&mut self, key: Key) {
        match self.holders.get_mut(&key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(self.holders.remove(&key)),
        }
    }

    /// Finds a route at once, outside the budget, for a game's `query` or else for the simulation.
    pub fn route_now(
        &mut self,
        obstacles: &Obstacles<D>,
        (radius, kind): (f32, Option<KindId>),
        ends: [Point<D>; 2],
        query: bool,
    ) -> Route<D> {
        self.read_changes();
        let Some(chart) = self.atlas.chart(obstacles, &self.level, radius.into(), kind) else {
            return Route::new(
                ends[0],
                [Waypoint { at: ends[1], link: None, beyond: 0.0 }],
                Ending::OnGoal,
            );
        };
        let (mut budget, kit) =
            (usize::MAX, if query { &mut self.query_kit } else { &mut self.kit });
        if query {
            kit.improve(&mut budget);
        }
        let found = Errand::new(chart, kit, ends, &mut budget).run(kit, &mut budget);
        let (waypoints, ending) = found.unwrap_or((Vec::new(), Ending::Short));
        Route::new(waypoints.first().map_or(ends[0], |first| first.at), waypoints, ending)
    }

    /// Marks what the level's changes have put out of date.
    fn read_changes(&mut self) {
        for change in self.level.changes.drain(..) {
            self.atlas.note(change.place);
            (self.outdated, self.level_changed) = (true, true);
            [&mut self.kit, &mut self.query_kit].into_iter().for_each(Kit::forget);
            for journey in
                self.journeys.iter_mut().flatten().flatten().filter(|journey| !journey.stale)
            {
                let chart = self.charts.get(journey.key.chart.index()).and_then(Option::as_ref);
                if journey
                    .is_touched_by(&change, chart.map_or(0.0, |(chart, _)| chart.mesh.radius) * 1.1)
                {
                    Arc::make_mut(journey).stale = true;
                }
            }
        }
    }

    /// One tick's work. `radii` has one for each kind that navigates.
    pub fn serve(
        &mut self,
        obstacles: &Obstacles<D>,
        radii: impl Iterator<Item = Option<f32>>,
        find: impl Fn(AgentId) -> Option<Traveler<D>>,
    ) {
        self.read_changes();
        if std::mem::take(&mut self.outdated) {
            self.draw_charts(obstacles, radii);
        }
        self.drop_idle_flows(&find);
        let mut requests = std::mem::take(&mut self.requests);
        for request in requests.drain(..) {
            find(request.agent).into_iter().for_each(|traveler| self.accept(request, &traveler));
        }
        self.requests = requests;

        // Fields and single routes each get half, and what the other leaves.
        let mut budget = if self.queue.is_empty() && self.errand.is_none() {
            self.budget
        } else {
            self.budget / 2
        };
        let held_back = self.budget - budget;
        for _ in 0..self.flows.len() {
            let Some(mut flow) = self.flows.pop_front() else { break };
            if let Some((chart, _)) = self.chart(flow.key.chart) {
                flow.refresh(chart, &mut budget);
            }
            self.flows.push_back(flow);
            if budget == 0 {
                break;
            }
        }
        budget += held_back;
        let mut spare = budget / 2;
        budget -= spare;
        self.kit.improve(&mut spare);
        budget += spare;
        while budget > 0 && self.run_errand(&find, &mut budget) {}
    }

    fn draw_charts(&mut self, obstacles: &Obstacles<D>, radii: impl Iterator<Item = Option<f32>>) {
        self.charts.clear();
        for (kind, radius) in (0..).map(KindId).zip(radii) {
            let chart = radius.and_then(|radius| {
                self.atlas.chart(obstacles, &self.level, radius.into(), Some(kind))
            });
            let sharer = |chart: &Arc<Chart>| {
                self.charts
                    .iter()
                    .flatten()
                    .find(|other| Arc::ptr_eq(&other.0, chart))
                    .map(|other| other.1)
            };
            self.charts.push(chart.map(|chart| (chart.clone(), sharer(&chart).unwrap_or(kind))));
        }
        self.atlas.prune(|radius| {
            self.charts.iter().flatten().any(|(chart, _)| chart.mesh.radius == radius)
        });
    }

    fn drop_idle_flows(&mut self, find: &impl Fn(AgentId) -> Option<Traveler<D>>) {
        self.flows.retain_mut(|flow| {
            follow(&mut flow.destination, find);
            flow.take_stock()
        });
    }

    fn accept(&mut self, request: Request<D>, traveler: &Traveler<D>) {
        let Some((chart, sharer)) = self.chart(traveler.kind).cloned() else { return };
        let (key, behavior, slot) =
            (Key::new(sharer, &request.destination), request.behavior, request.agent.slot);
        let flow = self.flows.iter_mut().find(|flow| flow.key == key);
        let (has_flow, covered) =
            (flow.is_some(), flow.is_some_and(|flow| flow.want(traveler.position, &chart)));
        if covered {
            return self.end_journey(behavior, slot);
        }
        self.journeys.resize_with(self.journeys.len().max(behavior + 1), Vec::new);
        let journeys = &mut self.journeys[behavior];
        journeys.resize_with(journeys.len().max(slot as usize + 1), || None);
        let old_key = journeys[slot as usize].as_ref().map(|journey| journey.key);
        let journey = Arc::make_mut(
            journeys[slot as usize]
                .get_or_insert_with(|| Arc::new(Journey::new(key, request.destination))),
        );
        journey.key = key;
        if journey.pending.replace(request).is_none() {
            self.queue.push_back((behavior, slot));
        }
        old_key.into_iter().for_each(|old| self.release(old));
        let holders = self.holders.entry(key).or_insert(0);
        *holders += 1;
        if *holders >= SMALLEST_HORDE && !has_flow && self.flows.len() < MOST_FLOWS {
            self.flows.push_front(Flow::new(key, request.destination));
        }
    }

    /// Works on the oldest request. Returns false if there is none.
    fn run_errand(
        &mut self,
        find: &impl Fn(AgentId) -> Option<Traveler<D>>,
        budget: &mut usize,
    ) -> bool {
        let Some((request, errand)) = &mut self.errand else {
            let Some((behavior, slot)) = self.queue.pop_front() else { return false };
            self.begin_errand(behavior, slot, find, budget);
            return true;
        };
        let Some((waypoints, ending)) = errand.run(&mut self.kit, budget) else { return true };
        let (request, chart) = (*request, errand.chart.clone());
        self.errand = None;
        let current = find(request.agent)
            .and_then(|traveler| self.chart(traveler.kind))
            .map(|current| Arc::ptr_eq(&current.0, &chart));
        let journey = self
            .journeys
            .get_mut(request.behavior)
            .and_then(|all| all.get_mut(request.agent.index())?.as_mut());
        if let (Some(current), Some(journey)) = (current, journey.map(Arc::make_mut)) {
            self.serial = self.serial % (1 << 24) + 1;
            // If it has asked for another since, it asks again.
            (journey.pending, journey.destination, journey.serial) =
                (None, request.destination, self.serial);
            (journey.waypoints, journey.ending, journey.stale) = (waypoints, ending, !current);
        }
        true
    }

    fn begin_errand(
        &mut self,
        behavior: usize,
        slot: u32,
        find: &impl Fn(AgentId) -> Option<Traveler<D>>,
        budget: &mut usize,
    ) {
        let Some((key, Some(mut request))) =
            self.journey(behavior, slot).map(|journey| (journey.key, journey.pending))
        else {
            return;
        };
        let start = find(request.agent)
            .and_then(|traveler| Some((self.chart(traveler.kind)?.0.clone(), traveler.position)));
        let flow = self.flows.iter_mut().find(|flow| flow.key == key);
        match start {
            Some((chart, position)) if flow.is_none_or(|flow| !flow.want(position, &chart)) => {
                if request.destination.agent != Some(request.agent) {
                    follow(&mut request.destination, find);
                }
                self.errand = Some((
                    request,
                    Errand::new(
                        chart,
                        &mut self.kit,
                        [position, request.destination.point],
                        budget,
                    ),
                ));
            }
            _ => self.end_journey(behavior, slot),
        }
    }
}

/// Brings a destination that is an agent up to date.
fn follow<const D: usize>(
    destination: &mut Destination<D>,
    find: &impl Fn(AgentId) -> Option<Traveler<D>>,
) {
    destination.point =
        destination.agent.and_then(find).map_or(destination.point, |target| target.position);
}
