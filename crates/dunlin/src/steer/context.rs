//! The behavior context: what a behavior may change while it steers a block of agents.
//!
//! Each part keeps its own books. The context only narrows them to the behavior and the lanes in hand.

use std::ops::Range;

use super::awareness::AwarenessLanes;
use super::report::Report;
use super::scratch::SteerScratch;
use super::statuses::StatusLanes;
use crate::agents::block::Block;
use crate::agents::column::ColumnPart;
use crate::agents::debug::{DebugRole, DebugShape, Figure};
use crate::agents::nav_state::NavState;
use crate::agents::status::Status;
use crate::agents::target::Target;
use crate::base::math::{Mask, Real, Vector, each_bit, per_axis};
use crate::body::Mover;

pub(crate) struct Context<'a, const D: usize> {
    /// The agents, as rows of the two columns.
    pub block: Block<'a>,
    memory: ColumnPart<'a, f32>,
    navigation: ColumnPart<'a, NavState<D>>,
    /// The behavior's part of each agent's memory, and its name.
    pub words: Range<usize>,
    pub name: &'static str,
    /// As bits, the lanes for which the behavior acts. The others must not remember or report anything.
    pub active: u32,
    /// The lane that a behavior for one agent at a time is at. Its lane 0 means this one.
    pub lane: usize,
    /// As bits, the lanes that follow a route, which leads round the fixed obstacles.
    pub routed: u32,
    /// As bits, the lanes whose goal is a waypoint that they only pass.
    pub passing: u32,
    pub awareness: AwarenessLanes,
    pub statuses: StatusLanes,
    pub scratch: &'a mut SteerScratch<D>,
}

impl<'a, const D: usize> Context<'a, D> {
    #[inline(always)]
    pub fn new(
        block: Block<'a>,
        memory: ColumnPart<'a, f32>,
        navigation: ColumnPart<'a, NavState<D>>,
        scratch: &'a mut SteerScratch<D>,
    ) -> Self {
        scratch.goals.clear();
        Self {
            block,
            words: 0..memory.width,
            memory,
            navigation,
            name: "",
            active: u32::MAX,
            lane: 0,
            routed: 0,
            passing: 0,
            awareness: AwarenessLanes::IDLE,
            statuses: StatusLanes::MOVING,
            scratch,
        }
    }

    #[inline(always)]
    pub fn live(&self) -> usize {
        self.block.live
    }

    /// The active lanes of `mask`.
    #[inline(always)]
    pub fn each<M: Mask>(&self, mask: M) -> impl Iterator<Item = usize> + use<M, D> {
        each_bit(mask.lanes() & self.active & ((1 << self.live()) - 1))
    }

    pub fn report(&mut self, slot: u32, report: Report<D>) {
        self.scratch.reports.push((slot, report));
    }
}

/// Memory.
impl<const D: usize> Context<'_, D> {
    /// What the agent in the current lane remembers for this behavior.
    #[inline(always)]
    pub fn memory(&mut self) -> &mut [f32] {
        self.memory_and_scratch().0
    }

    /// For a behavior that must hold both at once.
    #[inline(always)]
    pub fn memory_and_scratch(&mut self) -> (&mut [f32], &mut SteerScratch<D>) {
        (&mut self.memory.of_mut(self.block.dense(self.lane))[self.words.clone()], self.scratch)
    }

    /// The state of the agent in the current lane, for the `nth` of its behaviors that navigate.
    #[inline(always)]
    pub fn nav_state(&mut self, nth: usize) -> &mut NavState<D> {
        self.nav_state_of(self.lane, nth)
    }

    #[inline(always)]
    pub fn nav_state_of(&mut self, lane: usize, nth: usize) -> &mut NavState<D> {
        &mut self.navigation.values[self.block.dense(lane) * self.navigation.width + nth]
    }

    #[inline(always)]
    pub fn recall<R: Real>(&self, lanes: R, word: usize) -> R {
        let ColumnPart { values, width } = &self.memory;
        self.block.load_strided(lanes, &values[self.words.start + word..], *width)
    }

    #[inline(always)]
    pub fn recall_vector<R: Real>(&self, lanes: R) -> Vector<R, D> {
        per_axis!(axis => self.recall(lanes, axis))
    }

    #[inline(always)]
    pub fn remember<R: Real>(&mut self, word: usize, mut value: R) {
        if self.active != u32::MAX {
            value = R::select(value.mask_of(self.active), value, self.recall(value, word));
        }
        let ColumnPart { values, width } = &mut self.memory;
        self.block.store_strided(value, &mut values[self.words.start + word..], *width);
    }

    #[inline(always)]
    pub fn remember_vector<R: Real>(&mut self, vector: Vector<R, D>) {
        for axis in 0..D {
            self.remember(axis, vector[axis]);
        }
    }
}

/// Statuses and goals.
impl<const D: usize> Context<'_, D> {
    /// Notes as arrived the lanes that are `there`, and those that were and are still `near`.
    #[inline(always)]
    pub fn arrive(&mut self, there: impl Mask, near: impl Mask) {
        let still = near.lanes() << self.lane & self.statuses.had_arrived;
        self.statuses.arrive((there.lanes() << self.lane | still) & self.active);
    }

    /// Gives the agent in the current lane a status that outranks having arrived.
    pub fn hinder(&mut self, status: Status) {
        self.statuses.hinder(self.lane, status);
    }

    /// Notes that the lanes of `mask` have nothing to go to, so they stop unless something else moves them.
    #[inline(always)]
    pub fn lack_aim(&mut self, target: Option<Target<D>>, mask: impl Mask) {
        // A watcher that has noticed nothing goes on as it was.
        if !matches!(target, Some(Target::Noticed | Target::Feared)) {
            self.statuses.aimless |= mask.lanes() << self.lane & self.active;
        }
    }

    /// Tells avoidance that the lanes of `mask` are bound for `offset`, by a way that is `left` long.
    /// The first behavior to say so counts.
    #[inline(always)]
    pub fn note_goal<R: Real>(
        &mut self,
        agent: &Mover<R, D>,
        offset: Vector<R, D>,
        left: R,
        mask: R::Mask,
    ) {
        if agent.params.avoids {
            let (goal, goals) = (agent.position + offset, &mut self.scratch.goals);
            let new = mask.lanes() << self.lane & self.active & !goals.lanes;
            goals.set(self.lane, new & ((1 << self.block.live) - 1), goal, left);
        }
    }
}

/// Debug shapes.
impl<const D: usize> Context<'_, D> {
    #[inline(always)]
    pub fn is_explaining(&self) -> bool {
        self.scratch.debug_shapes.is_some()
    }

    pub fn draw(&mut self, role: DebugRole, figure: Figure<D>) {
        if let Some(debug_shapes) = &mut self.scratch.debug_shapes {
            debug_shapes.push(DebugShape { figure, role, behavior: self.name });
        }
    }

    /// Marks the place that a behavior makes for, or runs from.
    #[inline(always)]
    pub fn draw_aim<R: Real>(
        &mut self,
        agent: &Mover<R, D>,
        offset: Vector<R, D>,
        exists: R::Mask,
    ) {
        if self.is_explaining() && exists.any() {
            self.draw(
                DebugRole::Aim,
                Figure::Ball((agent.position + offset).lane(0).0, agent.params.radius * 0.5),
            );
        }
    }
}
