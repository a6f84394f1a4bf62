//! What a step derives from the world's state. It stays as the step left it until the next one,
//! for queries and explanations.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::agents::activity::Activity;
use crate::agents::copying::Uses;
use crate::agents::table::Table;
use crate::base::jobs::{Workers, pieces, take_front};
use crate::base::math::random::Rng;
use crate::base::math::{Extremes, Point};
use crate::crowd::{AvoidParams, KindInfo, NeighborRecord};
use crate::kind::Kind;
use crate::sense::{KindMembers, Layer, LayerPlan, Rosters};
use crate::spatial::{Bounds, NeighborIndex, SortedLayer, Sorter};
use crate::steer::program::Program;

pub(crate) struct Frame<const D: usize> {
    /// Kinds have changed since `programs` and `plan` were made.
    pub outdated: bool,
    pub programs: Arc<Vec<Program<D>>>,
    pub plan: Arc<LayerPlan>,
    /// For each kind.
    pub avoid_params: Arc<[Option<AvoidParams>]>,
    /// For each layer.
    pub uses: Arc<[Uses]>,
    /// For each layer, its [`reach`](Self::reach) into each. Only layers in which somebody sleeps need them.
    reaches: Arc<[OnceLock<Vec<f32>>]>,
    /// By dense index, for the layers that some kind avoids.
    pub records: Vec<NeighborRecord<D>>,
    pub index: NeighborIndex,
    /// The agents as the last step found them. They have the same dense indices in the world's table.
    pub before: Table<D>,
    pub kind_members: KindMembers,
    pub rosters: Rosters<D>,
    pub dt: f32,
    pub rng: Rng,
    /// For each layer, the bits of its [`drift`](Self::drift). Those of numbers that are not negative order as the numbers do.
    drifts: Vec<AtomicU32>,
    sorter: Sorter,
}

impl<const D: usize> Frame<D> {
    pub fn new() -> Self {
        Self {
            outdated: false,
            programs: Arc::default(),
            plan: Arc::default(),
            avoid_params: Arc::default(),
            uses: Arc::default(),
            reaches: Arc::default(),
            records: Vec::new(),
            index: NeighborIndex::default(),
            before: Table::new(),
            kind_members: KindMembers::default(),
            rosters: Rosters::default(),
            dt: 0.0,
            rng: Rng::new(0),
            drifts: Vec::new(),
            sorter: Sorter::default(),
        }
    }

    /// Takes on all of `other` but its scratch space.
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            outdated,
            programs,
            plan,
            avoid_params,
            uses,
            reaches,
            index,
            before,
            kind_members,
            dt,
            rng,
            drifts,
            records: _,
            rosters: _,
            sorter: _,
        } = other;
        (self.outdated, self.dt, self.rng) = (*outdated, *dt, *rng);
        (self.programs, self.plan, self.avoid_params) =
            (programs.clone(), plan.clone(), avoid_params.clone());
        (self.index, self.kind_members) = (index.clone(), kind_members.clone());
        (self.uses, self.reaches) = (uses.clone(), reaches.clone());
        self.before.copy_from(before);
        self.rosters.forget();
        self.drifts = drifts.iter().map(|drift| drift.load(Relaxed).into()).collect();
    }

    /// The furthest that any agent of a layer is from where it was sorted.
    pub fn drift(&self, layer: usize) -> f32 {
        f32::from_bits(self.drifts[layer].load(Relaxed))
    }

    /// Notes that an agent of a layer is so far from where it was sorted.
    #[inline]
    pub fn note_drift(&self, layer: usize, drift: f32) {
        self.drifts[layer].fetch_max(drift.to_bits(), Relaxed);
    }

    /// Notes that any agent may have gone so much further.
    pub fn add_drift(&mut self, further: f32) {
        for drift in self.drifts.iter_mut().map(AtomicU32::get_mut) {
            *drift = (f32::from_bits(*drift) + further).to_bits();
        }
    }

    pub fn forget_drifts(&mut self) {
        self.drifts.fill_with(AtomicU32::default);
    }

    /// The largest radius of the kinds of a layer.
    pub fn widest(&self, layer: usize) -> f32 {
        let kinds = self.plan.layers[layer].kinds.iter();
        kinds.map(|kind| self.programs[kind.index()].params.radius).fold(0.0, f32::greater)
    }

    pub fn sorted_layer<'a>(&'a self, bounds: &'a Bounds<D>, layer: usize) -> SortedLayer<'a, D> {
        SortedLayer { index: &self.index, bounds, xs: &self.before.position[0], layer }
    }

    /// Lets searches find the agent at `dense` at a new position, unless that would slow them.
    pub fn still_finds(&mut self, bounds: &Bounds<D>, dense: usize, position: Point<D>) -> bool {
        if dense >= self.index.len() {
            return false;
        }
        let layer = self.index.layout.layer_of(self.before.headers[dense].kind);
        let drift = bounds.offset(self.before.position(dense), position).length();
        let near = drift <= self.index.layout.row_height(layer);
        if near {
            self.note_drift(layer, drift);
        }
        near
    }

    /// Works out again what follows from the kinds, if they have changed.
    pub fn replan(&mut self, kinds: &[Kind<D>], programs: &Arc<Vec<Program<D>>>) {
        if !std::mem::take(&mut self.outdated) {
            return;
        }
        self.programs = programs.clone();
        let infos: Vec<_> = programs
            .iter()
            .zip(kinds)
            .map(|(program, kind)| KindInfo { params: &program.params, avoid: kind.avoid() })
            .collect();
        self.avoid_params = AvoidParams::of_all(&infos);
        let mut all_needs: Vec<_> =
            programs.iter().map(|program| program.neighbor_needs.clone()).collect();
        for (needs, avoid) in all_needs.iter_mut().zip(&*self.avoid_params) {
            if let Some(avoid) = avoid {
                (needs.avoided, needs.avoid_range) = (avoid.avoided.clone(), avoid.range);
            }
        }
        self.plan = Arc::new(LayerPlan::new(&all_needs));
        let uses = |layer: &Layer| {
            let any = |uses: fn(&Program<D>) -> bool| {
                layer.kinds.iter().any(|kind| uses(&programs[kind.index()]))
            };
            Uses {
                memory: any(|own| own.memory > 0),
                avoidance: any(|own| own.params.avoids),
                navigation: any(|own| own.navigators > 0),
            }
        };
        self.uses = self.plan.layers.iter().map(uses).collect();
        self.reaches = self.plan.layers.iter().map(|_| OnceLock::new()).collect();
        if self.index.layout != self.plan.layout {
            self.index = NeighborIndex { layout: self.plan.layout.clone(), rows: Vec::new() };
        }
        self.drifts.resize_with(self.index.layers(), AtomicU32::default);
    }

    /// Takes the copy of the agents that the tick reads.
    pub fn sort(&mut self, workers: Workers, table: &Table<D>) {
        self.sorter.sort(workers, &mut self.index, table, &self.uses, &mut self.before);
        self.rosters.forget();
        self.kind_members.rebuild(&self.plan, &self.index, &self.before);
        if self.avoid_params.iter().any(Option::is_some) {
            self.write_records(workers);
        }
    }

    /// How far the agents of `layer` look into `source`, for their sums and to avoid. It is zero if they do not.
    pub fn reach(&self, layer: usize, source: usize) -> f32 {
        let all = || (0..self.reaches.len()).map(|source| self.find_reach(layer, source)).collect();
        self.reaches[layer].get_or_init(all)[source]
    }

    fn find_reach(&self, layer: usize, source: usize) -> f32 {
        let layers = &self.plan.layers;
        let sources = layers[layer].passes.iter().flat_map(|pass| &pass.sources);
        let avoiders =
            layers[layer].kinds.iter().filter_map(|kind| self.avoid_params[kind.index()].as_ref());
        sources
            .filter(|own| own.layer == source)
            .flat_map(|own| own.reaches)
            .fold(AvoidParams::furthest_reach(avoiders, &layers[source].kinds), f32::greater)
    }

    fn write_records(&mut self, workers: Workers) {
        let Self { records, before, programs, avoid_params, index, plan, .. } = self;
        records.resize(before.len(), NeighborRecord::default());
        let (grain, mut rest) = (workers.grain(before.len()), &mut records[..]);
        let tasks = (0..index.layers())
            .flat_map(|layer| pieces(index.layer_range(layer), grain).map(move |own| (layer, own)))
            .map(|(layer, indices)| (layer, take_front(&mut rest, indices.len()), indices))
            .filter(|&(layer, ..)| plan.layers[layer].is_avoided);
        workers.each(tasks, |_, (_, records, indices)| {
            let activities = before.activity.of_all(indices.clone());
            for rows in Activity::out_of_place(activities, indices.len()) {
                for (dense, record) in (indices.start + rows.start..).zip(&mut records[rows]) {
                    let kind = before.headers[dense].kind.index();
                    *record = NeighborRecord::new(
                        before,
                        dense,
                        programs[kind].params.radius,
                        avoid_params[kind].as_ref(),
                        programs[kind].params.car.is_some(),
                    );
                }
            }
        });
        // It stands for nobody.
        records.push(NeighborRecord::default());
    }
}
