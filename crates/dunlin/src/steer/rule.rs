//! What a behavior is to the engine: what it needs, and what it asks for.

use super::context::Context;
use super::kept::Kept;
use super::output::{Intent, SteeringOutput};
use super::senses::Senses;
use crate::agents::awareness::When;
use crate::agents::target::Target;
use crate::agents::whom::{Side, Whom};
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::id::KindId;
use crate::base::math::random::Rng;
use crate::base::math::{MAX_LANES, Mask, Point, Real, Vector};
use crate::body::Mover;

/// The settings that every behavior has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Common {
    pub weight: f32,
    pub priority: i32,
    pub speed: Option<f32>,
    pub when: When,
    /// Its neighbors, in place of its list of kinds.
    pub among: Option<Whom>,
}

impl Default for Common {
    fn default() -> Self {
        Self { weight: 1.0, priority: 0, speed: None, when: When::ALWAYS, among: None }
    }
}

impl Common {
    /// For a behavior that asks for no speed of its own.
    pub fn refuse_speed(&self, problem: &'static str) -> Result<()> {
        self.speed.map_or(Ok(()), |_| Err(Error::Invalid { setting: "speed", problem }))
    }
}

/// What the engine must provide for a behavior.
#[derive(Default)]
pub(crate) struct Needs<'a, const D: usize> {
    pub target: Option<Target<D>>,
    pub threat: Option<Target<D>>,
    /// Whom it heeds, if not the agent's own kind.
    pub of: Option<&'a [KindId]>,
    pub sums: Option<SumsOver>,
    /// How many numbers it remembers for each agent.
    pub memory: usize,
    /// Neighbors may read what it remembers.
    pub shares_memory: bool,
    pub role: Role,
    pub navigates: bool,
    pub reads: Reads,
    /// It would miss something if level of detail had it skip ticks.
    pub every_tick: bool,
}

/// What a behavior's output follows from beside the agent's own row, which says what must wake a sleeper.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Reads {
    /// Its sums over neighbors, and what never changes.
    Surroundings,
    /// Those, and its target.
    Target,
    /// Obstacles at any distance.
    Obstacles,
    /// Such as the tick's random numbers. The agent stays awake while the behavior is on.
    #[default]
    Anything,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Steers,
    /// Sees the velocity that behaviors of its priority and below ask for, and where it has an
    /// opinion, takes their place. Opposing them instead would make agents jitter or stall.
    Reviews,
    /// Reviews, and is deaf to pushes while it stands, so that those who wait cannot hold it back.
    Waits,
    /// Its output is a way to face.
    Faces,
}

#[derive(Clone, Copy)]
pub(crate) enum SumsOver {
    Flockmates,
    /// Those within a radius, by default [`personal_space`].
    Intruders(Option<f32>),
}

/// The default separation radius for a body of this radius.
pub(crate) fn personal_space(radius: f32) -> f32 {
    radius * 4.0
}

impl<const D: usize> Needs<'_, D> {
    pub fn validate(&self) -> Result<()> {
        if self.of.is_some_and(<[_]>::is_empty) {
            return Err(Error::Invalid { setting: "of", problem: "lists no kind" });
        }
        self.threat.map_or(Ok(()), |threat| threat.validate("threat"))?;
        self.target.map_or(Ok(()), |target| target.validate("target"))
    }
}

/// A block of agents as one behavior sees it.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a, R: Real, const D: usize> {
    pub agent: Mover<'a, R, D>,
    /// The speed to ask for.
    pub speed: R,
    /// What the others ask for, if this behavior [reviews](Role::Reviews) them.
    pub intent: Intent<R, D>,
    pub setup: &'a Setup,
    pub dt: f32,
    /// Random numbers for this tick.
    pub rng: Rng,
}

/// What a program has worked out for one of its behaviors.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub kind: KindId,
    /// Its position among the kind's behaviors.
    pub number: usize,
    pub weight: f32,
    /// The kinds that are its neighbors.
    pub of: Vec<KindId>,
    pub side: Side,
    /// Which of the kind's neighbor queries holds its sums.
    pub query: usize,
    /// How many of the behaviors before it navigate.
    pub navigator: usize,
}

impl<'a, R: Real, const D: usize> Situation<'a, R, D> {
    /// Random numbers for this behavior alone.
    #[inline(always)]
    pub fn own_rng(&self) -> Rng {
        self.rng.fork(self.setup.number as u64)
    }

    /// The factor by which a [hurried](SteeringOutput::hurried) output is granted in full in one tick.
    #[inline(always)]
    pub fn utmost_hurry(&self) -> f32 {
        (self.agent.params.response / self.dt).clamp(1.0, 1e6) / self.setup.weight.clamp(1e-3, 1.0)
    }

    /// The factor that grants an output in about a third of `seconds`.
    #[inline(always)]
    pub fn hurry_for(&self, seconds: R) -> R {
        seconds
            .splat(self.agent.params.response * 3.0 / self.setup.weight.clamp(1e-3, 1.0))
            .over(seconds)
            .at_least(1.0)
            .at_most(self.utmost_hurry())
    }

    /// Calls `steer` for one agent at a time, in the lanes of `mask`. This is for rules that branch
    /// too much for lanes. The other lanes have no opinion.
    #[inline(always)]
    pub fn each_lane(
        &self,
        mask: R::Mask,
        context: &mut Context<D>,
        mut steer: impl FnMut(&Situation<'a, f32, D>, &mut Context<D>) -> SteeringOutput<f32, D>,
    ) -> SteeringOutput<R, D> {
        let lanes = self.speed;
        if !mask.any() {
            return SteeringOutput::none(lanes);
        }
        let mut vectors = [[Point::ZERO; MAX_LANES]; 2];
        let [mut opinion, mut flies_out, mut feedback, mut range] = [[0.0; MAX_LANES]; 4];
        for lane in context.each(mask) {
            let Self { setup, dt, rng, .. } = *self;
            let (agent, intent) = (self.agent.lane(lane), self.intent.lane(lane));
            context.lane = lane;
            let one = steer(
                &Situation { agent, speed: self.speed.lane(lane), intent, setup, dt, rng },
                context,
            );
            (vectors[0][lane], vectors[1][lane]) = (one.change, one.intent.velocity);
            (opinion[lane], flies_out[lane]) = (f32::from(one.opinion), f32::from(one.flies_out));
            (feedback[lane], range[lane]) = (one.feedback, one.intent.range);
        }
        context.lane = 0;
        SteeringOutput {
            change: Vector::from_lanes(lanes, &vectors[0]),
            opinion: lanes.load(&opinion).above(0.0),
            flies_out: lanes.load(&flies_out).above(0.0),
            feedback: lanes.load(&feedback),
            intent: Intent {
                velocity: Vector::from_lanes(lanes, &vectors[1]),
                range: lanes.load(&range),
            },
        }
    }
}

pub(crate) trait Rule<const D: usize> {
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    fn needs(&self) -> Needs<'_, D>;

    /// What a game would miss of an agent's `memory`, if that were lost.
    fn keep(&self, _memory: &[f32]) -> Option<Kept> {
        None
    }

    /// Puts what was [kept](Self::keep) into a blank `memory`. Returns false if it does not fit.
    fn restore(&self, _kept: &Kept, _memory: &mut [f32]) -> bool {
        false
    }

    fn steer<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<R, D>;
}

/// Defines `new`, `with_target` and `shift` for a behavior with a `target` field.
macro_rules! target_setting {
    () => {
        /// With the default settings, and each agent's own goal as its target.
        pub fn new() -> Self {
            Self::default()
        }

        /// What it aims at: a point, an agent, or a kind's nearest member. The default is each
        /// agent's own goal.
        pub fn with_target(self, target: impl Into<$crate::agents::target::Target<D>>) -> Self {
            Self { target: Some(target.into()), ..self }
        }

        pub(super) fn shift(
            &mut self,
            shift: $crate::base::shift::Shift<D>,
        ) -> $crate::base::error::Result<()> {
            self.target.iter_mut().try_for_each(|target| target.shift(shift))
        }
    };
}

/// Defines `of` for a behavior with an `of` field.
macro_rules! of_setting {
    () => {
        /// The kinds that count as neighbors. The default is the agent's own kind.
        pub fn of(self, kinds: impl IntoIterator<Item = $crate::base::id::KindId>) -> Self {
            Self { of: Some(kinds.into_iter().collect()), ..self }
        }

        /// Only these count as neighbors, such as its [friends](crate::Whom::friends). They may be of any kind, unless this or
        /// [`of`](Self::of) lists some.
        pub fn among(mut self, whom: impl Into<$crate::agents::whom::Whom>) -> Self {
            self.common.among = Some(whom.into());
            self
        }
    };
}

pub(super) use of_setting;
pub(super) use target_setting;

saved!(Common { 1 => weight, 2 => priority, 3 => speed, 4 => when, 5 => among = None });
