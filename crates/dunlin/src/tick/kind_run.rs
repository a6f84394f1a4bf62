//! What happens to one block of agents in a tick, in its order.

use super::blackboard::Blackboard;
use super::frame_view::FrameView;
use super::world_view::WorldView;
use crate::agents::block::Block;
use crate::agents::table::{AgentHeader, Motion, TablePart};
use crate::base::id::KindId;
use crate::base::math::{Real, Vector, each_bit, per_axis};
use crate::base::stopwatch::{Stage, Stopwatch};
use crate::body::{Demand, Drive, Mover, Solids};
use crate::crowd::{AvoidParams, AvoidScratch, Crowd, KNearest, NeighborSource};
use crate::level::obstacle::Nearby;
use crate::sense::SumColumns;
use crate::state::{Alarms, Focus, Frame, Turn};
use crate::steer::awareness::AwarenessLanes;
use crate::steer::context::Context;
use crate::steer::output::SteeringOutput;
use crate::steer::program::Program;
use crate::steer::report::Report;
use crate::steer::scratch::SteerScratch;

/// What all runs of a tick read.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a, const D: usize> {
    pub frame: FrameView<'a, D>,
    pub blackboard: Blackboard<'a, D>,
    /// For each kind.
    pub avoid_params: &'a [Option<AvoidParams>],
    pub whole: &'a Frame<D>,
    pub alarms: &'a Alarms<D>,
    pub focus: &'a Focus<D>,
    /// `None` if all is in focus.
    pub turn: Option<Turn>,
    /// `None` if only velocities and headings are to change.
    pub solids: Option<Solids<'a, D>>,
}

/// The agents of one kind in one run.
pub(super) struct KindRun<'a, const D: usize> {
    pub shared: &'a Shared<'a, D>,
    pub kind: KindId,
    pub program: &'a Program<D>,
    pub drive: &'a Drive,
    pub avoid: Option<&'a AvoidParams>,
    /// The dense index at which the run begins.
    pub first: usize,
    pub sums: &'a [SumColumns<D>],
    pub nearest: &'a KNearest<D>,
    /// Some agent of the run is driven, or has a status. In a flock none is, and no header need be read.
    pub any_flagged: bool,
}

/// What one block after another writes into.
pub(super) struct BlockScratch<'a, R: Real, const D: usize> {
    pub outputs: &'a mut [SteeringOutput<R, D>],
    /// It is made when the first block avoids.
    pub avoid: &'a mut Option<AvoidScratch<R, D>>,
    pub steer: &'a mut SteerScratch<D>,
    pub stopwatch: &'a mut Stopwatch,
}

impl<const D: usize> KindRun<'_, D> {
    /// Writes the block's rows of `after`. Returns the square of how far each agent went.
    #[inline(always)]
    pub fn steer_and_move<R: Real>(
        &self,
        lanes: R,
        block: &Block,
        after: &mut TablePart<D>,
        scratch: &mut BlockScratch<R, D>,
    ) -> R {
        let frame = &self.shared.frame;
        let agent = frame.mover(self.program, block, block.load_motion(lanes, frame.sorted.table));
        let rows = block.counted_from(self.first);
        let mut context =
            Context::new(rows, after.memory.reborrow(), after.navigation.reborrow(), scratch.steer);
        let driven = self.recall_flags(block, &mut context);
        let drives = self.drives(lanes, block, driven);

        let demand = self.steer(&agent, block, &mut context, scratch.outputs);
        let (mut steered, mut nudge) = match self.crowd() {
            None => (self.drive.apply(&agent, &demand), None),
            Some(crowd) => lanes.outlined(
                #[inline(always)]
                || {
                    scratch.stopwatch.lap(Stage::Steer);
                    let (states, room) =
                        (&mut *after.avoidance.values, AvoidScratch::made_in(scratch.avoid, lanes));
                    let (motion, nudge) =
                        crowd.avoid(&agent, &demand, drives, &mut context, states, room);
                    scratch.stopwatch.lap(Stage::Avoid);
                    (motion, Some(nudge))
                },
            ),
        };
        if let Some(car) = &self.program.params.car {
            let (cars, nearby) = ((car, &agent, block.live), &mut context.scratch.nearby[0]);
            steered = lanes.outlined(
                #[inline(always)]
                || self.shared.frame.keep_on_wheels(cars, &demand, (steered, nudge), nearby),
            );
            nudge = nudge.map(|nudge| nudge.only(drives.0));
        }
        let motion = if driven == 0 { steered } else { hold_driven(&agent, drives, steered) };
        self.roll(&agent, &motion, &mut context);
        if context.statuses.may_differ() {
            write_statuses(&mut context, after.headers);
        }
        for lane in each_bit(context.passing) {
            after.duties.of_mut(rows.dense(lane))[0].is_diverted =
                context.statuses.diverted >> lane & 1 == 1;
        }
        let searching = context.awareness.searching_for_prey;

        let motion = self.travel(&agent, motion, nudge, block, &mut scratch.steer.nearby[0]);
        rows.store_motion(motion, after);
        if after.duties.width > 0 || scratch.steer.goals.facing != 0 {
            self.shared.frame.turn_to_fronts(block, &rows, &scratch.steer.goals, after);
        }
        for lane in each_bit(searching) {
            frame.look_around(
                self.shared.blackboard.attentions,
                block.dense(lane),
                rows.dense(lane),
                after,
            );
        }
        self.shared.frame.sorted.bounds.offset(agent.position, motion.position).length_squared()
    }

    /// Tells the context each agent's status and awareness. Returns a bit for each that is driven.
    #[inline(always)]
    fn recall_flags(&self, block: &Block, context: &mut Context<D>) -> u32 {
        let headers = &self.shared.frame.sorted.table.headers;
        if self.program.watch.is_some() {
            context.awareness =
                AwarenessLanes::of(block, headers, self.shared.blackboard.attentions);
        }
        context.passing = self.shared.frame.lanes_passing(block);
        if !self.any_flagged {
            return 0;
        }
        context.statuses.recall(block, headers);
        block.lanes_where(headers, |header| header.driven)
    }

    /// Asks every behavior, and blends what they say.
    #[inline(always)]
    fn steer<R: Real>(
        &self,
        agent: &Mover<R, D>,
        block: &Block,
        context: &mut Context<D>,
        outputs: &mut [SteeringOutput<R, D>],
    ) -> Demand<R, D> {
        let (Shared { frame, blackboard, .. }, local) =
            (self.shared, &block.counted_from(self.first));
        let view = WorldView {
            frame,
            blackboard,
            block,
            local,
            position: agent.position,
            sums: self.sums,
        };
        let is_car = self.program.params.car.is_some();
        if is_car {
            context.scratch.goals.gears.fill(0.0);
        }
        self.program.consult(agent, frame.dt, frame.sorted.rng, &view, context, outputs);
        let gear =
            if is_car { Some(agent.max_speed.load(&context.scratch.goals.gears)) } else { None };
        Demand { gear, ..self.program.blend(agent.max_speed, outputs, frame.dt, |_, _| {}) }
    }

    /// `None` for a kind that does not avoid.
    #[inline(always)]
    fn crowd(&self) -> Option<Crowd<'_, D>> {
        let Shared { frame, whole: Frame { records, .. }, blackboard, .. } = self.shared;
        let meshes = &blackboard.navigation.meshes;
        Some(Crowd {
            params: self.avoid?,
            neighbors: NeighborSource { sorted: &frame.sorted, records, nearest: self.nearest },
            obstacles: frame.obstacles,
            fences: meshes.has_fences(self.kind).then_some((meshes, self.kind)),
            drive: self.drive,
            dt: frame.dt,
        })
    }

    /// The lanes that the game drives, from their bits, and their velocities.
    #[inline(always)]
    fn drives<R: Real>(&self, lanes: R, block: &Block, driven: u32) -> (R::Mask, Vector<R, D>) {
        if driven == 0 {
            return (lanes.mask(false), Vector::zero(lanes));
        }
        let FrameView { sorted, registry, .. } = &self.shared.frame;
        let drive = |lane: usize| {
            registry.records[sorted.table.headers[block.dense(lane)].slot as usize].drive
        };
        // Spare lanes repeat the last agent, and must go on doing so.
        let spare = if driven >> (block.live - 1) == 1 { u32::MAX << block.live } else { 0 };
        (lanes.mask_of(driven | spare), per_axis!(axis => lanes.gather(|lane| drive(lane)[axis])))
    }

    /// Turns the up vector of a body that banks.
    #[inline(always)]
    fn roll<R: Real>(&self, agent: &Mover<R, D>, motion: &Motion<R, D>, context: &mut Context<D>) {
        if self.program.params.rolls::<D>() {
            context.words = 0..D;
            agent.max_speed.outlined(
                #[inline(always)]
                || {
                    context.remember_vector(self.drive.roll(
                        agent,
                        motion,
                        context.recall_vector(agent.max_speed),
                    ))
                },
            );
        }
    }

    /// Moves at the new velocity, along walls and obstacles.
    #[inline(always)]
    fn travel<R: Real>(
        &self,
        agent: &Mover<R, D>,
        motion: Motion<R, D>,
        nudge: Option<Vector<R, D>>,
        block: &Block,
        nearby: &mut Nearby<D>,
    ) -> Motion<R, D> {
        let Some(solids) = &self.shared.solids else { return motion };
        let moving = Mover {
            teams: agent.teams,
            ..Mover::new(agent.params, motion, agent.max_speed, agent.identity)
        };
        solids.travel_nudged(
            nearby,
            &moving,
            nudge,
            block.live,
            self.program.faces,
            self.shared.frame.dt,
        )
    }
}

/// Replaces the motion of the agents that the game drives.
#[inline(always)]
fn hold_driven<R: Real, const D: usize>(
    agent: &Mover<R, D>,
    (driven, drive): (R::Mask, Vector<R, D>),
    steered: Motion<R, D>,
) -> Motion<R, D> {
    let held = agent.at(drive);
    Motion {
        position: steered.position,
        velocity: Vector::select(driven, held.velocity, steered.velocity),
        heading: Vector::select(driven, held.heading, steered.heading),
    }
}

/// Stores the statuses that have changed, and reports them.
#[inline(never)]
fn write_statuses<const D: usize>(context: &mut Context<D>, headers: &mut [AgentHeader]) {
    for lane in 0..context.live() {
        let (header, new) = (&mut headers[context.block.dense(lane)], context.statuses.of(lane));
        let old = std::mem::replace(&mut header.status, new);
        if new != old {
            context.report(header.slot, Report::Status { old, new });
        }
    }
}
