use std::fmt;
use std::sync::Arc;

use crate::agents::whom::Side;
use crate::base::check::{self, WEIGHT};
use crate::base::codec::{Durable, Reader, Saved, Writer};
use crate::base::error::{Error, Result};
use crate::base::id::{AgentId, KindId};
use crate::base::limits::MAX_STATE;
use crate::base::math::random::Rng;
use crate::base::math::{MAX_LANES, Mask, Point, Real, each_bit};
use crate::body::Body;
use crate::level::obstacle::Obstacles;
use crate::sense::EVERYWHERE;
use crate::steer::Steering;
use crate::steer::context::Context;
use crate::steer::kept::Kept;
use crate::steer::output::SteeringOutput;
use crate::steer::report::Report;
use crate::steer::rule::{Common, Needs, Rule, Situation, of_setting};
use crate::steer::senses::{Detail, Neighbor, Senses, Surroundings};

/// A game's own behavior. [`Custom::new`] adds it to a kind.
///
/// It is called from any thread, and again when an agent is [explained](crate::World::explain). For
/// runs to repeat, an agent's steering must depend only on what its [`Member`] gives.
pub trait CustomBehavior<const D: usize>: Send + Sync {
    /// How many numbers it keeps for each agent. They start at zero, and move with the agent.
    fn state_len(&self) -> usize {
        0
    }

    /// Steers some agents of one kind. Which agents share a batch varies.
    fn steer(&self, batch: &mut Batch<'_, '_, D>);
}

/// Runs a [`CustomBehavior`] or a closure beside the built-in behaviors.
///
/// An error, or state that is not finite, gives that one agent no opinion and is reported as an
/// [`Event::Fault`](crate::Event::Fault).
///
/// ```
/// use dunlin::{Custom, Kind, steer};
///
/// // Stays with the nearest neighbor for two seconds, then sulks for two.
/// let moody = Custom::from_fn(1, |member| {
///     let clock = (member.state()[0] + member.dt()) % 4.0;
///     member.state()[0] = clock;
///     let body = *member.body();
///     match member.neighbors().first() {
///         Some(friend) if clock < 2.0 => Ok(steer::pursue(&body, friend.body())),
///         Some(friend) => steer::evade(&body, friend.body(), None),
///         None => Ok(steer::Steering::none()),
///     }
/// });
/// let cat = Kind::<2>::new().with_behavior(moody);
/// # cat.validate().unwrap();
/// ```
#[derive(Clone)]
#[must_use]
pub struct Custom<const D: usize> {
    pub(super) common: Common,
    pub(super) behavior: Arc<dyn CustomBehavior<D>>,
    state_len: usize,
    of: Option<Vec<KindId>>,
}

impl<const D: usize> Custom<D> {
    /// Runs `behavior`.
    pub fn new(behavior: impl CustomBehavior<D> + 'static) -> Self {
        Self {
            common: Common::default(),
            state_len: behavior.state_len(),
            behavior: Arc::new(behavior),
            of: None,
        }
    }

    /// Runs `steer` for each agent, which keeps `state_len` numbers.
    pub fn from_fn(
        state_len: usize,
        steer: impl Fn(&mut Member<'_, D>) -> std::result::Result<Steering<D>, Error>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        struct Closure<F>(usize, F);
        impl<const D: usize, F: Fn(&mut Member<'_, D>) -> Result<Steering<D>> + Send + Sync>
            CustomBehavior<D> for Closure<F>
        {
            fn state_len(&self) -> usize {
                self.0
            }
            fn steer(&self, batch: &mut Batch<'_, '_, D>) {
                batch.each(&self.1);
            }
        }
        Self::new(Closure(state_len, steer))
    }

    of_setting!();
}

/// The agents that a [`CustomBehavior`] steers in one call.
pub struct Batch<'a, 'm, const D: usize> {
    /// Each agent's body and goal.
    agents: &'a [(Body<D>, Option<Point<D>>)],
    outputs: &'a mut [SteeringOutput<f32, D>; MAX_LANES],
    of: (&'a [KindId], Side),
    number: usize,
    dt: f32,
    rng: Rng,
    world: &'a dyn Surroundings<D>,
    context: &'a mut Context<'m, D>,
}

impl<const D: usize> Batch<'_, '_, D> {
    /// Asks `steer` for each agent's steering. Its weight multiplies the behavior's, and its
    /// priority is ignored. Agents that are never asked have no opinion. Nor do those that are
    /// given [`face`](crate::steer::face), which moves nobody: add [`Face`](crate::Face) to the kind.
    pub fn each(
        &mut self,
        mut steer: impl FnMut(&mut Member<'_, D>) -> std::result::Result<Steering<D>, Error>,
    ) {
        for lane in each_bit(self.context.active).take_while(|&lane| lane < self.agents.len()) {
            let (body, goal) = &self.agents[lane];
            self.context.lane = lane;
            let Self { of, dt, rng, world, .. } = *self;
            let (state, scratch) = self.context.memory_and_scratch();
            let neighbors = &mut scratch.neighbors;
            let mut member = Member {
                body,
                goal: *goal,
                state,
                neighbors,
                looked: false,
                draws: 0,
                lane,
                of,
                dt,
                rng,
                world,
            };
            let steering = steer(&mut member)
                .ok()
                .filter(|steering| WEIGHT.number("weight", steering.weight).is_ok());
            let sound = member.state.iter().all(|number| number.is_finite());
            self.outputs[lane] = match steering {
                Some(steering) if sound && steering.faces => SteeringOutput::none(0.0),
                Some(steering) if sound => {
                    steering.output.hurried(steering.weight).when(steering.weight > 0.0)
                }
                _ => {
                    member
                        .state
                        .iter_mut()
                        .filter(|number| !number.is_finite())
                        .for_each(|number| *number = 0.0);
                    self.context.report(body.id, Report::Fault(self.number));
                    SteeringOutput::none(0.0)
                }
            };
        }
        self.context.lane = 0;
    }
}

/// One agent of a [`Batch`], and what it can perceive.
pub struct Member<'a, const D: usize> {
    body: &'a Body<D>,
    goal: Option<Point<D>>,
    state: &'a mut [f32],
    neighbors: &'a mut Vec<Neighbor<D>>,
    looked: bool,
    draws: u64,
    lane: usize,
    of: (&'a [KindId], Side),
    dt: f32,
    rng: Rng,
    world: &'a dyn Surroundings<D>,
}

impl<const D: usize> Member<'_, D> {
    /// Its handle.
    pub fn id(&self) -> AgentId {
        self.world.identify(self.lane).0
    }

    /// The game's own number for it.
    pub fn tag(&self) -> u64 {
        self.world.identify(self.lane).1
    }

    /// Its body, for the functions in [`steer`](crate::steer). Its top speed is the behavior's speed.
    pub fn body(&self) -> &Body<D> {
        self.body
    }

    /// Where its goal is, if it has one. In a wrapping world this is the nearest copy.
    pub fn goal(&self) -> Option<[f32; D]> {
        self.goal.map(|goal| goal.0)
    }

    /// The length of this tick in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The numbers that this behavior keeps for it.
    pub fn state(&mut self) -> &mut [f32] {
        self.state
    }

    /// The agents in its view, nearest first. In a pile-up only the nearest are listed.
    pub fn neighbors(&mut self) -> &[Neighbor<D>] {
        if !std::mem::replace(&mut self.looked, true) {
            self.world.neighbors(self.lane, self.of, EVERYWHERE, self.neighbors);
        }
        self.neighbors
    }

    /// The world's obstacles.
    pub fn obstacles(&self) -> &Obstacles<D> {
        self.world.obstacles()
    }

    /// A random number from 0 up to 1, drawn from the seed, the tick and the agent.
    pub fn random(&mut self) -> f32 {
        self.draws += 1;
        self.rng.fork(self.draws).fraction(self.body.id)
    }
}

impl<const D: usize> Rule<D> for Custom<D> {
    fn validate(&self) -> Result<()> {
        check::count("state_len", self.state_len, MAX_STATE)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs { of: self.of.as_deref(), memory: self.state_len, ..Needs::default() }
    }

    fn keep(&self, memory: &[f32]) -> Option<Kept> {
        (!memory.is_empty()).then(|| Kept::Custom(memory.to_vec()))
    }

    fn restore(&self, kept: &Kept, memory: &mut [f32]) -> bool {
        let Kept::Custom(numbers) = kept else { return false };
        (numbers.len() == memory.len()).then(|| memory.copy_from_slice(numbers)).is_some()
    }

    #[inline(always)]
    fn steer<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<R, D> {
        let goals = senses.target(None, None, Detail::Position);
        let mut agents = [(Body::of(&now.agent.lane(0)), None); MAX_LANES];
        for (lane, (body, goal)) in agents.iter_mut().enumerate().take(context.live()) {
            *body = Body::of(&now.agent.lane(lane));
            body.params.max_speed = now.speed.lane(lane);
            *goal =
                goals.exists.has(lane).then_some(body.motion.position + goals.offset.lane(lane));
        }
        let (agents, outputs) =
            (&agents[..context.live()], &mut [SteeringOutput::none(0.0); MAX_LANES]);
        let (of, number) = ((&now.setup.of[..], now.setup.side), now.setup.number);
        self.behavior.steer(&mut Batch {
            agents,
            outputs,
            of,
            number,
            dt: now.dt,
            rng: now.own_rng(),
            world: senses,
            context,
        });
        now.each_lane(now.speed.mask(true), context, |_, context| outputs[context.lane])
    }
}

impl<const D: usize> fmt::Debug for Custom<D> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Custom").field("common", &self.common).finish_non_exhaustive()
    }
}

impl<const D: usize> Durable for Custom<D> {}

impl<const D: usize> Saved for Custom<D> {
    fn write(&self, out: &mut Writer) {
        let Self { common, behavior: _, state_len, of } = self;
        out.field(1, common).field(2, state_len).field(3, of).end();
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let (common, state_len, of) = (input.field(1)?, input.field(2)?, input.field(3)?);
        input.end()?;
        let code: Self =
            input.stand_in("a custom behavior", |code: &Self| code.state_len == state_len)?;
        Ok(Self { common, state_len, of, ..code })
    }
}
