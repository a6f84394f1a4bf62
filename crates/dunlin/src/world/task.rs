//! Sensing, steering and moving one run of agents, while they are in the cache.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::lookout::Lookout;
use super::registry::Registry;
use crate::block::Block;
use crate::body::Mover;
use crate::math::{Kernel, Real, Vector, per_axis};
use crate::sense::{Census, Field, Plan, SumColumns, Surveyor};
use crate::steer::program::Program;
use crate::table::TablePart;

/// The most agents in one task.
pub(super) const TASK: usize = 512;

/// What all tasks of a tick read.
pub(super) struct Tick<'a, const D: usize> {
    pub field: Field<'a, D>,
    pub plan: &'a Plan,
    pub programs: &'a [Program<D>],
    pub census: &'a Census,
    pub registry: &'a Registry<D>,
    pub dt: f32,
}

/// One worker's scratch space.
#[derive(Default)]
pub(super) struct Scratch<const D: usize> {
    surveyor: Surveyor<D>,
    /// The answers of each survey.
    sums: Vec<SumColumns<D>>,
    /// The places of each kind, in a layer of several.
    members: Vec<Vec<u32>>,
}

pub(super) struct Task<'a, const D: usize> {
    pub tick: &'a Tick<'a, D>,
    pub layer: usize,
    pub places: Range<usize>,
    /// Where the agents at `places` are written.
    pub after: TablePart<'a, D>,
    pub scratch: &'a mut Scratch<D>,
    pub drift: &'a AtomicU32,
}

impl<const D: usize> Kernel for Task<'_, D> {
    fn run<N: Real, W: Real>(mut self, narrow: N, wide: W) {
        let Tick { field, plan, .. } = self.tick;
        let layer = &plan.layers[self.layer];
        let labels = &field.table.labels[self.places.clone()];
        self.after.labels.copy_from_slice(labels);

        let Scratch { surveyor, sums, members } = &mut *self.scratch;
        sums.resize_with(sums.len().max(layer.surveys.len()), || SumColumns::new(TASK));
        for (survey, sums) in layer.surveys.iter().zip(sums) {
            let places = self.places.clone();
            narrow.outlined(
                #[inline(always)]
                || surveyor.run(narrow, field, (plan, survey), places, sums),
            );
        }

        if layer.kinds.len() > 1 {
            members.resize_with(members.len().max(layer.kinds.len()), || Vec::with_capacity(TASK));
            members.iter_mut().for_each(Vec::clear);
            for (place, label) in self.places.clone().zip(labels) {
                members[usize::from(plan.rank_of_kind[label.kind.index()])].push(place as u32);
            }
        }
        wide.outlined(
            #[inline(always)]
            || self.steer_and_move(wide),
        );
    }
}

impl<const D: usize> Task<'_, D> {
    #[inline(always)]
    fn steer_and_move<R: Real>(&mut self, lanes: R) {
        let tick = self.tick;
        let kinds = &tick.plan.layers[self.layer].kinds;
        let any_driven = self.after.labels.iter().fold(false, |any, label| any | label.driven);
        let mut furthest = lanes.zero();
        for (rank, kind) in kinds.iter().enumerate() {
            let program = &tick.programs[kind.index()];
            let members = (kinds.len() > 1).then(|| &self.scratch.members[rank][..]);
            let count = members.map_or(self.places.len(), <[_]>::len);
            for first in (0..count).step_by(R::LANES) {
                let block = match members {
                    Some(members) => Block::picked(&members[first..count.min(first + R::LANES)]),
                    None => Block::run::<R>(self.places.start + first, self.places.end),
                };
                let local = block.counted_from(self.places.start);
                let (table, bounds) = (tick.field.table, tick.field.bounds);
                let max_speed = R::reinterpret(
                    block.label_bits(lanes, &table.labels, |label| label.max_speed.to_bits()),
                );
                let motion = block.load_motion(lanes, table);
                let agent = Mover::new(
                    &program.physique,
                    motion,
                    max_speed,
                    block.slots(lanes, &table.labels),
                );

                let lookout = Lookout {
                    tick,
                    block: &block,
                    local: &local,
                    position: agent.position,
                    sums: &self.scratch.sums,
                };
                let mut velocity = agent.accelerated(program.steer(&agent, &lookout, tick.dt));
                if any_driven {
                    velocity = tick.driven(&block, velocity);
                }
                let mut after = agent.moved(velocity, tick.dt);
                bounds.confine(program.physique.radius, &mut after.position, &mut after.velocity);

                furthest = furthest
                    .at_least(bounds.offset(agent.position, after.position).length_squared());
                local.store_motion(after, &mut self.after);
            }
        }
        // The bits of numbers that are not negative order as the numbers do.
        let furthest = (0..R::LANES).map(|lane| furthest.lane(lane).sqrt().to_bits()).max();
        self.drift.fetch_max(furthest.unwrap_or(0), Relaxed);
    }
}

impl<const D: usize> Tick<'_, D> {
    /// Replaces the velocities of the agents that the game drives.
    #[inline(always)]
    fn driven<R: Real>(&self, block: &Block, velocity: Vector<R, D>) -> Vector<R, D> {
        let label = |lane: usize| &self.field.table.labels[block.place(lane)];

        let lanes = velocity[0];
        let driven = lanes.gather(|lane| f32::from(label(lane).driven)).above(0.0);
        let drive = |lane: usize| self.registry.records[label(lane).slot as usize].drive;
        Vector::select(
            driven,
            per_axis!(lanes, axis => lanes.gather(|lane| drive(lane)[axis])),
            velocity,
        )
    }
}
