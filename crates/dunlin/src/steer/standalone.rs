//! Running a behavior's formula for one body outside a world.

use super::Steering;
use super::context::Context;
use super::output::{Intent, SteeringOutput};
use super::report::Report;
use super::rule::{Common, Setup, Situation};
use super::scratch::SteerScratch;
use crate::agents::block::Block;
use crate::agents::column::ColumnPart;
use crate::agents::whom::Side;
use crate::base::check::STEP;
use crate::base::error::Result;
use crate::base::id::KindId;
use crate::base::math::random::Rng;
use crate::body::Body;

/// What one behavior remembers of one body between ticks, such as its place along a path.
///
/// Keep one for each body and behavior. A new one starts the behavior afresh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    words: [f32; 5],
    ticks: u64,
    arrived: bool,
}

impl Memory {
    /// Remembers nothing yet.
    pub fn new() -> Self {
        Self::default()
    }
}

/// The tick length given to formulas that do not depend on one.
pub(super) const ANY_DT: f32 = 1.0;

/// One call of a pure function.
pub(super) struct Standalone<'a, const D: usize> {
    pub body: &'a Body<D>,
    pub common: Common,
    pub dt: f32,
    pub memory: Option<&'a mut Memory>,
    /// The steering that it reviews, which stands where it has no opinion.
    pub reviewed: Option<Steering<D>>,
}

impl<'a, const D: usize> Standalone<'a, D> {
    pub fn new(body: &'a Body<D>, dt: f32) -> Self {
        Self { body, common: Common::default(), dt, memory: None, reviewed: None }
    }

    pub fn run(
        self,
        output: impl FnOnce(&Situation<f32, D>, &mut Context<D>) -> SteeringOutput<f32, D>,
    ) -> Result<Steering<D>> {
        let Self { body, common, dt, memory, reviewed } = self;
        let mut steering = Steering::new(SteeringOutput::none(0.0))
            .with_weight(common.weight)
            .with_priority(common.priority);
        if STEP.number("dt", dt)? == 0.0 {
            return Ok(reviewed.unwrap_or(steering));
        }
        let (mut blank, mut scratch) = (Memory::new(), SteerScratch::default());
        let memory = memory.unwrap_or(&mut blank);
        let (agent, width) = (body.mover(), memory.words.len());
        let asked = reviewed
            .filter(|reviewed| !reviewed.faces)
            .map_or(SteeringOutput::none(0.0), |reviewed| reviewed.output);
        let intent = if asked.propels() {
            asked.intent
        } else {
            Intent::endless(agent.velocity + asked.change)
        };
        let now = Situation {
            agent,
            speed: common.speed.unwrap_or(agent.max_speed),
            intent: Intent { velocity: intent.velocity.clamped(agent.max_speed), ..intent },
            setup: &Setup {
                side: Side::Any,
                kind: KindId(0),
                number: 0,
                weight: common.weight,
                of: Vec::new(),
                query: 0,
                navigator: 0,
            },
            dt,
            rng: Rng::new(memory.ticks),
        };
        let (words, navigation) = (
            ColumnPart { values: &mut memory.words, width },
            ColumnPart { values: &mut [], width: 0 },
        );
        let mut context = Context::new(Block::run::<f32>(0, 1), words, navigation, &mut scratch);
        context.statuses.had_arrived = u32::from(memory.arrived);
        steering.output = output(&now, &mut context);
        steering.arrived = context.statuses.arrived != 0;
        (memory.ticks, memory.arrived) = (memory.ticks + 1, steering.arrived);
        steering.waypoint = scratch.reports.iter().rev().find_map(|(_, report)| match report {
            Report::Waypoint(index) => Some(*index as usize),
            _ => None,
        });
        Ok(match reviewed {
            Some(reviewed) if steering.output.opinion => Steering {
                output: SteeringOutput { flies_out: asked.flies_out, ..steering.output },
                faces: false,
                ..reviewed
            },
            Some(reviewed) => reviewed,
            None => steering,
        })
    }
}
