//! A field that many agents share, and keeping it fresh.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::chart::Chart;
use super::field::Field;
use super::journey::{Destination, Key};
use super::search::{Scratch, Search};
use crate::math::Point;

/// With fewer users than this a field is dropped, and they get routes of their own.
const FEWEST_USERS: u32 = 4;
/// How much further than its furthest user a field reaches.
const SPARE_REACH: f64 = 1.25;
/// The nodes between looks at whether a field reaches far enough.
const STINT: usize = 256;

pub(crate) struct Flow<const D: usize> {
    pub(super) key: Key,
    pub(super) destination: Destination<D>,
    /// The latest that is finished, and the point that it leads to.
    pub ready: Option<(Arc<Field>, Point<D>)>,
    /// It covers every place from which there is a way.
    complete: bool,
    search: Option<(Search, Point<D>)>,
    scratch: Scratch,
    /// Where agents are whom it does not cover yet.
    wanted: Vec<Point<D>>,
    /// How far the search must go.
    reach: f64,
    /// In the last tick: its users up to the fewest, and the bits of the greatest distance.
    users: AtomicU32,
    furthest: AtomicU32,
}

impl<const D: usize> Flow<D> {
    pub(super) fn new(key: Key, destination: Destination<D>) -> Self {
        let (users, furthest) = (AtomicU32::new(0), AtomicU32::new(0));
        Self {
            key,
            destination,
            ready: None,
            complete: false,
            search: None,
            scratch: Scratch::default(),
            wanted: Vec::new(),
            reach: 0.0,
            users,
            furthest,
        }
    }

    /// Notes an agent that follows it or waits for it. Most calls only read, so threads do not contend.
    #[inline]
    pub fn note_user(&self, distance: f32) {
        if self.users.load(Relaxed) < FEWEST_USERS {
            self.users.fetch_add(1, Relaxed);
        }
        if self.furthest.load(Relaxed) < distance.to_bits() {
            self.furthest.fetch_max(distance.to_bits(), Relaxed);
        }
    }

    /// Reads and clears the last tick's use. Returns whether it is still worth keeping.
    pub(super) fn take_stock(&mut self) -> bool {
        let furthest = f64::from(f32::from_bits(std::mem::take(self.furthest.get_mut())));
        self.reach = if self.search.is_some() { self.reach.max(furthest) } else { furthest };
        std::mem::take(self.users.get_mut()) >= FEWEST_USERS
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
            let scratch = std::mem::take(&mut self.scratch);
            (Search::new(chart.clone(), scratch, &chart.ends_from_anywhere(goal), None), goal)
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
                self.reach = self.reach.max(lead.distance);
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
            (self.ready, self.scratch) = (Some((Arc::new(field), goal)), scratch);
            self.wanted.clear();
        }
    }
}
