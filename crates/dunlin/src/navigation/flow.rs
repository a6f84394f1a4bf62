//! A field that many agents share, and keeping it fresh.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::chart::Chart;
use super::field::Field;
use super::journey::{Destination, Key};
use super::scratch::{Scratch, Spare};
use super::search::Search;
use crate::error::Result;
use crate::math::{Extremes, Point};
use crate::save::{Reader, Saved, Writer};

/// With fewer users than this a field is dropped, and they get routes of their own.
const FEWEST_USERS: u32 = 4;
/// How much further than its furthest user a field reaches.
const SPARE_REACH: f64 = 1.25;
/// The nodes between looks at whether a field reaches far enough.
const STINT: usize = 256;

#[derive(Clone)]
pub(crate) struct Flow<const D: usize> {
    pub(super) key: Key,
    pub(super) destination: Destination<D>,
    /// The latest that is finished, and the point that it leads to.
    pub ready: Option<(Arc<Field>, Point<D>)>,
    /// It covers every place from which there is a way.
    complete: bool,
    search: Option<(Search, Point<D>)>,
    spare: Spare,
    /// Where agents are whom it does not cover yet.
    wanted: Vec<Point<D>>,
    /// How far the search must go.
    reach: f64,
    usage: Usage,
}

/// In the last tick: a field's users up to the fewest, and the bits of their greatest distance.
#[derive(Default)]
struct Usage {
    users: AtomicU32,
    furthest: AtomicU32,
}

impl Usage {
    fn new([users, furthest]: [u32; 2]) -> Self {
        Self { users: users.into(), furthest: furthest.into() }
    }

    /// Threads may count a few too many.
    fn get(&self) -> [u32; 2] {
        [self.users.load(Relaxed).min(FEWEST_USERS), self.furthest.load(Relaxed)]
    }
}

impl Clone for Usage {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}

fn search_to<const D: usize>(goal: Point<D>, chart: &Arc<Chart>, scratch: Scratch) -> Search {
    Search::new(chart.clone(), scratch, &chart.ends_from_anywhere(goal), None)
}

impl<const D: usize> Flow<D> {
    pub(super) fn new(key: Key, destination: Destination<D>) -> Self {
        Self {
            key,
            destination,
            ready: None,
            complete: false,
            search: None,
            spare: Spare::default(),
            wanted: Vec::new(),
            reach: 0.0,
            usage: Usage::default(),
        }
    }

    /// Notes an agent that follows it or waits for it. Most calls only read, so threads do not contend.
    #[inline]
    pub fn note_user(&self, distance: f32) {
        let Usage { users, furthest } = &self.usage;
        if users.load(Relaxed) < FEWEST_USERS {
            users.fetch_add(1, Relaxed);
        }
        if furthest.load(Relaxed) < distance.to_bits() {
            furthest.fetch_max(distance.to_bits(), Relaxed);
        }
    }

    /// Reads and clears the last tick's use. Returns whether it is still worth keeping.
    pub(super) fn take_stock(&mut self) -> bool {
        let [users, furthest] = std::mem::take(&mut self.usage).get();
        let furthest = f64::from(f32::from_bits(furthest));
        self.reach = if self.search.is_some() { self.reach.greater(furthest) } else { furthest };
        users >= FEWEST_USERS
    }

    /// Whether an agent whom it does not cover should wait for it, and has no need to ask.
    pub fn is_on_its_way(&self) -> bool {
        self.search.is_some() || !self.wanted.is_empty()
    }

    /// Takes on covering `position`, unless it has shown that it cannot.
    pub(super) fn want(&mut self, position: Point<D>, chart: &Arc<Chart>) -> bool {
        let failed = self.complete
            && self.ready.as_ref().is_some_and(|(field, _)| {
                Arc::ptr_eq(&field.chart, chart) && field.lead(position).is_none()
            });
        self.wanted.extend((!failed).then_some(position));
        !failed
    }

    /// Works on a new field while `budget` lasts, if the level or the goal has changed.
    pub(super) fn refresh(&mut self, chart: &Arc<Chart>, budget: &mut usize) {
        let goal = self.destination.point;
        let is_fresh = |(field, old): &(Arc<Field>, Point<D>)| {
            Arc::ptr_eq(&field.chart, chart)
                && f64::from((goal - *old).length()) <= chart.mesh.radius * 0.5
        };
        if *budget == 0 || (!self.is_on_its_way() && self.ready.as_ref().is_some_and(is_fresh)) {
            return;
        }
        let (search, _) = self.search.get_or_insert_with(|| {
            *budget = budget.saturating_sub(chart.costs.len() / 16);
            (search_to(goal, chart, std::mem::take(&mut self.spare.0)), goal)
        });
        loop {
            let mut stint = STINT.min(*budget).max(1);
            *budget = budget.saturating_sub(stint);
            self.complete = search.run(&mut stint);
            *budget += stint;
            while let Some(lead) = self
                .wanted
                .last()
                .and_then(|&position| search.field.lead(position))
                .filter(|_| !self.complete)
            {
                self.reach = self.reach.greater(lead.distance);
                self.wanted.pop();
            }
            if self.complete
                || (self.wanted.is_empty()
                    && search.horizon > self.reach * SPARE_REACH + chart.mesh.radius * 16.0)
            {
                break;
            }
            if *budget == 0 {
                return;
            }
        }
        if let Some((search, goal)) = self.search.take() {
            let (field, scratch) = search.finish();
            (self.ready, self.spare.0) = (Some((Arc::new(field), goal)), scratch);
            self.wanted.clear();
        }
    }
}

impl<const D: usize> Saved for Flow<D> {
    fn write(&self, out: &mut Writer) {
        let Self { key, destination, ready, complete, search, spare: _, wanted, reach, usage } =
            self;
        let recipe = |field: &Field, goal: Point<D>| (field.chart.clone(), (goal, field.nodes));
        out.put(key).put(destination).put(complete).put(wanted).put(reach).put(&usage.get());
        out.put(&ready.as_ref().map(|(field, goal)| recipe(field, *goal)));
        out.put(&search.as_ref().map(|(search, goal)| recipe(&search.field, *goal)));
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let replay = |(chart, (goal, nodes))| {
            (search_to(goal, &chart, Scratch::default()).replay(nodes), goal)
        };
        Ok(Self {
            key: input.get()?,
            destination: input.get()?,
            complete: input.get()?,
            wanted: input.get()?,
            reach: input.get()?,
            usage: Usage::new(input.get()?),
            ready: input
                .get::<Option<_>>()?
                .map(replay)
                .map(|(search, goal)| (Arc::new(search.finish().0), goal)),
            search: input.get::<Option<_>>()?.map(replay),
            spare: Spare::default(),
        })
    }
}
