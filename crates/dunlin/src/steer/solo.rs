//! Running a behavior's formula for one body outside a world.

use super::Steering;
use super::mind::{Desk, Mind, Report};
use super::rule::{Common, Setup, Situation};
use super::wish::{Intent, Wish};
use crate::block::Block;
use crate::body::Body;
use crate::check::STEP;
use crate::error::Result;
use crate::id::KindId;
use crate::math::random::Dice;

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
pub(super) struct Solo<'a, const D: usize> {
    pub body: &'a Body<D>,
    pub common: Common,
    pub dt: f32,
    pub memory: Option<&'a mut Memory>,
    /// The steering that it reviews, which stands where it has no opinion.
    pub reviewed: Option<Steering<D>>,
}

impl<'a, const D: usize> Solo<'a, D> {
    pub fn new(body: &'a Body<D>, dt: f32) -> Self {
        Self { body, common: Common::default(), dt, memory: None, reviewed: None }
    }

    pub fn run(
        self,
        wish: impl FnOnce(&Situation<f32, D>, &mut Mind<D>) -> Wish<f32, D>,
    ) -> Result<Steering<D>> {
        let Self { body, common, dt, memory, reviewed } = self;
        let mut steering = Steering::new(Wish::none(0.0))
            .with_weight(common.weight)
            .with_priority(common.priority);
        if STEP.number("dt", dt)? == 0.0 {
            return Ok(reviewed.unwrap_or(steering));
        }
        let (mut blank, mut desk) = (Memory::new(), Desk::default());
        let memory = memory.unwrap_or(&mut blank);
        let (agent, stride) = (body.mover(), memory.words.len());
        let asked = reviewed
            .filter(|reviewed| !reviewed.faces)
            .map_or(Wish::none(0.0), |reviewed| reviewed.wish);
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
                kind: KindId(0),
                number: 0,
                weight: common.weight,
                of: Vec::new(),
                question: 0,
            },
            dt,
            dice: Dice::new(memory.ticks),
        };
        let mut mind = Mind::new(&mut memory.words, stride, Block::run::<f32>(0, 1), &mut desk);
        mind.had_arrived = u32::from(memory.arrived);
        steering.wish = wish(&now, &mut mind);
        steering.arrived = mind.arrived != 0;
        (memory.ticks, memory.arrived) = (memory.ticks + 1, steering.arrived);
        steering.waypoint = desk.reports.iter().rev().find_map(|(_, report)| match report {
            Report::Waypoint(index) => Some(*index as usize),
            _ => None,
        });
        Ok(match reviewed {
            Some(reviewed) if steering.wish.opinion => Steering {
                wish: Wish { flies_out: asked.flies_out, ..steering.wish },
                faces: false,
                ..reviewed
            },
            Some(reviewed) => reviewed,
            None => steering,
        })
    }
}
