//! Sensing, steering and moving one run of agents, while they are in the cache.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::scratch::{Scratch, TASK};
use super::senses::Lookout;
use super::tick::Tick;
use crate::block::Block;
use crate::body::{Drive, Mover};
use crate::crowd::{Company, Contacts, Words};
use crate::limits::MAX_BEHAVIORS;
use crate::math::{Kernel, Real, Vector, each_bit, per_axis};
use crate::status::Status;
use crate::steer::mind::{Mind, Report};
use crate::steer::wish::Wish;
use crate::stopwatch::Stage;
use crate::table::{Label, Motion, TablePart};

pub(super) struct Task<'a, const D: usize> {
    pub tick: &'a Tick<'a, D>,
    pub layer: usize,
    pub places: Range<usize>,
    /// Where the agents at `places` are written.
    pub after: TablePart<'a, D>,
    pub scratch: &'a mut Scratch<D>,
    pub drift: &'a AtomicU32,
    /// False if only velocities and headings are to change.
    pub moves: bool,
}

impl<const D: usize> Kernel for Task<'_, D> {
    fn run<N: Real, W: Real>(mut self, narrow: N, wide: W) {
        let Tick { sorted, plan, .. } = self.tick;
        let (table, kinds) = (sorted.table, &plan.layers[self.layer].kinds);
        let labels = &table.labels[self.places.clone()];
        self.after.copy_state(table, self.places.clone());
        self.scratch.desk.nearby[0].forget();
        self.scratch.survey(narrow, self.tick, self.layer, self.places.clone());
        self.scratch.stopwatch.lap(Stage::Neighbors);

        if kinds.iter().any(|kind| self.tick.avoiders[kind.index()].is_some()) {
            let (nearest, known) = (&mut self.scratch.nearest, (*plan, self.tick.avoiders));
            narrow.outlined(
                #[inline(always)]
                || nearest.find(narrow, sorted, known, self.layer, self.places.clone()),
            );
            self.scratch.stopwatch.lap(Stage::Avoid);
        }
        if kinds.len() > 1 {
            let members = &mut self.scratch.members;
            members.resize_with(members.len().max(kinds.len()), || Vec::with_capacity(TASK));
            members.iter_mut().for_each(Vec::clear);
            for (place, label) in self.places.clone().zip(labels) {
                members[usize::from(plan.rank_of_kind[label.kind.index()])].push(place as u32);
            }
        }
        wide.outlined(
            #[inline(always)]
            || self.steer_and_move(wide),
        );
        self.scratch.stopwatch.lap(Stage::Steer);
    }
}

impl<const D: usize> Task<'_, D> {
    #[inline(always)]
    fn steer_and_move<R: Real>(&mut self, lanes: R) {
        let (tick, after) = (self.tick, &mut self.after);
        let Scratch { sums, members, desk, nearest, stopwatch, .. } = &mut *self.scratch;
        let (table, kinds) = (tick.sorted.table, &tick.plan.layers[self.layer].kinds);
        let any_flagged =
            after.labels.iter().any(|label| label.driven | (label.status != Status::Moving));
        let mut wishes = [Wish::none(lanes); MAX_BEHAVIORS];
        let (mut furthest, mut company) = (lanes.zero(), None);
        for (rank, kind) in kinds.iter().enumerate() {
            let program = &tick.programs[kind.index()];
            let avoider = tick.avoiders[kind.index()].as_ref();
            let drive = Drive::new(&program.physique, tick.dt);
            let members = (kinds.len() > 1).then(|| &members[rank][..]);
            let count = members.map_or(self.places.len(), <[_]>::len);
            for first in (0..count).step_by(R::LANES) {
                let block = Block::among::<R>(members, &self.places, first);
                let local = block.counted_from(self.places.start);
                let max_speed = R::reinterpret(
                    block.label_bits(lanes, &table.labels, |label| label.max_speed.to_bits()),
                );
                let agent = Mover::new(
                    &program.physique,
                    block.load_motion(lanes, table),
                    max_speed,
                    block.slots(lanes, &table.labels),
                );

                let lookout =
                    Lookout { tick, block: &block, local: &local, position: agent.position, sums };
                let mut mind = Mind::new(after.memory, after.stride, local, desk);
                mind.desk.ends.clear();
                let mut had_status = 0;
                if any_flagged {
                    had_status =
                        lanes_where(&local, after.labels, |label| label.status != Status::Moving);
                    mind.had_arrived =
                        lanes_where(&local, after.labels, |label| label.status == Status::Arrived);
                }
                if program.watch.is_some() {
                    mind.moods = tick.moods(&block);
                }
                let searching = mind.moods.searching_for_prey;
                program.consult(
                    &agent,
                    (tick.dt, tick.sorted.dice),
                    &lookout,
                    &mut mind,
                    &mut wishes,
                );
                let demand = program.blend(lanes, &wishes, tick.dt, |_, _| {});
                let (mut motion, mut nudge) = match avoider {
                    None => (drive.apply(&agent, &demand), None),
                    Some(avoider) => lanes.outlined(
                        #[inline(always)]
                        || {
                            stopwatch.lap(Stage::Steer);
                            let company = company.get_or_insert_with(
                                #[inline(always)]
                                || (Company::new(lanes), Contacts::new(lanes)),
                            );
                            let (motion, nudge) = tick.jostle(
                                (avoider, nearest),
                                company,
                                (&agent, &local),
                                (&drive, &demand),
                                &mut mind,
                            );
                            stopwatch.lap(Stage::Avoid);
                            (motion, Some(nudge))
                        },
                    ),
                };
                if any_flagged {
                    motion = tick.driven(&block, &agent, motion);
                }
                if let Some(nudge) = &mut nudge {
                    if any_flagged {
                        *nudge = nudge.only(!lanes.mask_of(lanes_where(
                            &local,
                            after.labels,
                            |label| label.driven,
                        )));
                    }
                    for axis in 0..D {
                        mind.remember(Words::<D>::NUDGE + axis, nudge[axis]);
                    }
                }
                if program.physique.rolls::<D>() {
                    mind.words = 0..D;
                    lanes.outlined(
                        #[inline(always)]
                        || {
                            mind.remember_vector(drive.roll(
                                &agent,
                                &motion,
                                mind.recall_vector(lanes),
                            ))
                        },
                    );
                }
                if mind.arrived != had_status
                    || had_status != mind.had_arrived
                    || mind.hindered != 0
                {
                    note_statuses(&mut mind, &local, after.labels);
                }

                if self.moves {
                    let moving = Mover::new(&program.physique, motion, max_speed, agent.identity);
                    motion = tick.terrain.travel_nudged(
                        &mut desk.nearby[0],
                        (&moving, nudge),
                        block.live,
                        program.faces,
                        tick.dt,
                    );
                    furthest = furthest.at_least(
                        tick.sorted.bounds.offset(agent.position, motion.position).length_squared(),
                    );
                }
                local.store_motion(motion, after);
                for lane in each_bit(searching) {
                    tick.look_around(block.place(lane), local.place(lane), after);
                }
            }
        }
        // The bits of numbers that are not negative order as the numbers do.
        let furthest = (0..R::LANES).map(|lane| furthest.lane(lane).sqrt().to_bits()).max();
        self.drift.fetch_max(furthest.unwrap_or(0), Relaxed);
    }
}

/// As bits, the live lanes whose label has a flag.
#[inline(never)]
fn lanes_where(block: &Block, labels: &[Label], flag: impl Fn(&Label) -> bool) -> u32 {
    (0..block.live)
        .fold(0, |lanes, lane| lanes | u32::from(flag(&labels[block.place(lane)])) << lane)
}

#[inline(never)]
fn note_statuses<const D: usize>(mind: &mut Mind<D>, block: &Block, labels: &mut [Label]) {
    for lane in 0..block.live {
        let status = match [mind.hindered, mind.arrived].map(|lanes| lanes >> lane & 1 == 1) {
            [true, _] => mind.hindrances[lane],
            [_, true] => Status::Arrived,
            _ => Status::Moving,
        };
        let label = &mut labels[block.place(lane)];
        if status != label.status {
            mind.report(
                label.slot,
                Report::Status(std::mem::replace(&mut label.status, status), status),
            );
        }
    }
}

impl<const D: usize> Tick<'_, D> {
    /// Replaces the motion of the agents that the game drives.
    #[inline(always)]
    fn driven<R: Real>(
        &self,
        block: &Block,
        agent: &Mover<R, D>,
        steered: Motion<R, D>,
    ) -> Motion<R, D> {
        let (lanes, labels) = (agent.max_speed, &self.sorted.table.labels);
        if lanes_where(block, labels, |label| label.driven) == 0 {
            return steered;
        }
        let driven = R::reinterpret(
            block.label_bits(lanes, labels, |label| f32::from(label.driven).to_bits()),
        )
        .above(0.0);
        let drive =
            |lane: usize| self.registry.records[labels[block.place(lane)].slot as usize].drive;
        let held = agent.at(per_axis!(axis => lanes.gather(|lane| drive(lane)[axis])));
        Motion {
            position: steered.position,
            velocity: Vector::select(driven, held.velocity, steered.velocity),
            heading: Vector::select(driven, held.heading, steered.heading),
        }
    }
}
