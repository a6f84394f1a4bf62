//! A worker's scratch space.

use std::ops::Range;

use super::tick::Tick;
use crate::crowd::Nearest;
use crate::math::Real;
use crate::sense::{Attention, SumColumns, Surveyor};
use crate::steer::mind::{Desk, Report};
use crate::stopwatch::Stopwatch;

/// The most agents in one task.
pub(super) const TASK: usize = 512;

/// One worker's scratch space.
#[derive(Default)]
pub(super) struct Scratch<const D: usize> {
    surveyor: Surveyor<D>,
    /// The answers of each survey.
    pub sums: Vec<SumColumns<D>>,
    /// The places of each kind, in a layer of several.
    pub members: Vec<Vec<u32>>,
    pub desk: Desk<D>,
    pub findings: Findings<D>,
    others: Vec<u32>,
    pub nearest: Nearest<D>,
    pub stopwatch: Stopwatch,
}

impl<const D: usize> Scratch<D> {
    /// Runs the surveys of `layer` for some of its agents.
    pub fn survey<R: Real>(
        &mut self,
        lanes: R,
        tick: &Tick<D>,
        layer: usize,
        places: Range<usize>,
    ) {
        let (Self { surveyor, sums, desk, others, .. }, surveys) =
            (self, &tick.plan.layers[layer].surveys);
        sums.resize_with(sums.len().max(surveys.len()), || SumColumns::new(TASK));
        for (survey, sums) in surveys.iter().zip(&mut *sums) {
            lanes.outlined(
                #[inline(always)]
                || surveyor.run(lanes, &tick.sorted, (tick.plan, survey), places.clone(), sums),
            );
        }
        let walled = tick.plan.layers[layer].occlusion && !tick.obstacles.is_empty();
        if !surveys.is_empty() && (walled || tick.obstacles.ground.is_some()) {
            tick.occlude(places, sums, &mut desk.nearby[1], others);
        }
    }
}

/// The scratch space of watchers, and their results.
#[derive(Default)]
pub(super) struct Findings<const D: usize> {
    /// With each agent's slot.
    pub attentions: Vec<(u32, Attention<D>)>,
    pub reports: Vec<(u32, Report<D>)>,
    pub members: Vec<u32>,
    pub candidates: Vec<u32>,
}
