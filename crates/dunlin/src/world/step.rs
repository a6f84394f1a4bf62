//! One tick: index, then sense, steer and move.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::state::World;
use super::task::{Scratch, TASK, Task, Tick};
use crate::check::STEP;
use crate::error::Result;
use crate::id::KindId;
use crate::jobs::lock;
use crate::kind::Kind;
use crate::math::Point;
use crate::math::random::Dice;
use crate::sense::{Census, Field, Plan};
use crate::space::{Bounds, Index, SortedLayer, Sorter};
use crate::steer::program::Program;
use crate::table::Table;

/// What a step derives from the world's state, and its scratch space.
pub(super) struct Workspace<const D: usize> {
    /// Kinds have changed since `programs` and `plan` were made.
    pub outdated: bool,
    programs: Vec<Program<D>>,
    plan: Plan,
    pub index: Index,
    /// The agents as the last step found them. They have the same places in the world's table.
    before: Table<D>,
    pub census: Census,
    /// For each layer, the bits of the furthest that any agent is from where it was sorted.
    drifts: Vec<AtomicU32>,
    sorter: Sorter,
    scratch: Vec<Mutex<Scratch<D>>>,
}

impl<const D: usize> Workspace<D> {
    pub fn new() -> Self {
        Self {
            outdated: false,
            programs: Vec::new(),
            plan: Plan::default(),
            index: Index::default(),
            before: Table::new(),
            census: Census::default(),
            drifts: Vec::new(),
            sorter: Sorter::default(),
            scratch: Vec::new(),
        }
    }

    pub fn drift(&self, layer: usize) -> f32 {
        f32::from_bits(self.drifts[layer].load(Relaxed))
    }

    pub fn sorted_layer<'a>(&'a self, bounds: &'a Bounds<D>, layer: usize) -> SortedLayer<'a, D> {
        SortedLayer { index: &self.index, bounds, xs: &self.before.position[0], layer }
    }

    /// Lets searches find the agent at `place` at a new position, unless that would slow them.
    pub fn still_finds(&mut self, bounds: &Bounds<D>, place: usize, position: Point<D>) -> bool {
        if place >= self.index.len() {
            return false;
        }
        let layer = self.index.layout.layer_of(self.before.labels[place].kind);
        let drift = bounds.offset(self.before.position(place), position).length();
        let near = drift <= self.index.layout.row_height(layer);
        if near {
            self.drifts[layer].fetch_max(drift.to_bits(), Relaxed);
        }
        near
    }

    fn replan(&mut self, kinds: &[Kind<D>]) {
        let program = |(nth, kind): (usize, &Kind<D>)| {
            Program::new(KindId(nth as u16), kind.physique(), &kind.behaviors)
        };
        self.programs = kinds.iter().enumerate().map(program).collect();
        let interests: Vec<_> =
            self.programs.iter().map(|program| program.interest.clone()).collect();
        self.plan = Plan::new(&interests);
        if self.index.layout != self.plan.layout {
            self.index = Index { layout: self.plan.layout.clone(), rows: Vec::new() };
        }
        self.drifts.resize_with(self.index.layers(), AtomicU32::default);
        self.outdated = false;
    }
}

impl<const D: usize> World<D> {
    /// Moves the world on by `dt` seconds. Every agent reads the same snapshot, then all move.
    ///
    /// A `dt` of zero, as in a paused game, changes nothing.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        if STEP.number("dt", dt)? > 0.0 {
            (self.compiled.step)(self, dt);
        }
        Ok(())
    }

    pub(super) fn run_stages(&mut self, dt: f32) {
        let Self { bounds, kinds, registry, table, workspace, simd, .. } = self;
        if workspace.outdated {
            workspace.replan(kinds);
        }
        let Workspace { programs, plan, index, before, census, drifts, sorter, scratch, .. } =
            workspace;
        let dice = Dice::new(self.seed).fork(self.ticks);
        self.threads.with_crew(registry.len(), |crew| {
            sorter.sort(crew, index, table, before);
            registry.follow(&before.labels);
            census.take(plan, index, before);

            table.resize(before.len());
            drifts.fill_with(AtomicU32::default);
            scratch.resize_with(scratch.len().max(crew.workers), Mutex::default);
            let field = Field { bounds, table: before, index, dice };
            let tick = Tick { field, plan, programs, census, registry, dt };
            let mut rest = table.whole();
            let grain = crew.grain(field.table.len()).next_multiple_of(TASK);
            let shares = (0..index.layers()).flat_map(|layer| {
                pieces(field.index.layer_places(layer), grain).map(move |places| (layer, places))
            });
            let shares =
                shares.map(|(layer, places)| (layer, rest.take_front(places.len()), places));
            crew.each(shares, |worker, (layer, mut rest, places)| {
                let (scratch, drift) = (&mut *lock(&scratch[worker]), &drifts[layer]);
                for places in pieces(places, TASK) {
                    let after = rest.take_front(places.len());
                    simd.run(Task { tick: &tick, layer, places, after, scratch, drift });
                }
            });
        });
        self.ticks += 1;
    }
}

fn pieces(places: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    places.clone().step_by(size).map(move |first| first..places.end.min(first + size))
}
