use crate::base::check::NOT_NEGATIVE;
use crate::base::codec::saved;
use crate::base::error::Result;
use crate::base::id::KindId;
use crate::base::math::{Extremes, Point, Real, Vector};
use crate::body::Body;
use crate::steer::Steering;
use crate::steer::context::Context;
use crate::steer::output::SteeringOutput;
use crate::steer::rule::{Common, Needs, Role, Rule, Situation, of_setting};
use crate::steer::senses::{Senses, Surroundings};
use crate::steer::standalone::{ANY_DT, Standalone};

/// Waits behind whoever is ahead.
///
/// It reviews the velocity that the behaviors of its priority and below ask for, and only ever
/// shortens it. Toward a neighbor in the lane ahead or about to cross it, with `room` left beyond the `gap`, it allows
/// `min(room / (2 · response), √(the neighbor's speed² + braking · room))`
///
/// Keeping a time behind, and not a distance, stops waves from growing along the line. Of two who
/// are in each other's way, the one that is further ahead goes first. If a longer ring of agents
/// waits on itself, one of them goes on, and may overlap the next as it does. It does not steer
/// round anybody. While it stands in line it ignores pushes such as separation. Unless the kind has
/// a view range of its own, it looks as far ahead as it needs to stop.
///
/// It is queuing as in Reynolds's doorway demonstration, with the safe speed of a car-following
/// model (after Gipps 1981) in place of his braking.
///
/// ```
/// use dunlin::{Arrive, Kind, Queue};
///
/// let customer = Kind::new()
///     .with_behavior(Arrive::new().with_target([20.0, 0.0]))
///     .with_behavior(Queue::new().with_priority(1));
/// # customer.validate().unwrap();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Queue<const D: usize> {
    pub(super) common: Common,
    of: Option<Vec<KindId>>,
    gap: Option<f32>,
}

impl<const D: usize> Queue<D> {
    /// Queues behind the agent's own kind.
    pub fn new() -> Self {
        Self::default()
    }

    of_setting!();

    /// The space that it leaves between bodies when it stands. The default is half its radius.
    pub fn with_gap(self, gap: f32) -> Self {
        Self { gap: Some(gap), ..self }
    }
}

/// [`Queue`](crate::Queue) for one body, with the default `gap` or another. Returns `wanted`, or what
/// takes its place. `others` may hold the body itself, and all of them are taken to queue too.
///
/// It settles who goes first between two, but only a world finds longer rings.
pub fn queue<'a, const D: usize>(
    body: &Body<D>,
    wanted: Steering<D>,
    others: impl IntoIterator<Item = &'a Body<D>>,
    gap: Option<f32>,
) -> Result<Steering<D>> {
    NOT_NEGATIVE.optional("gap", gap)?;
    Standalone { reviewed: Some(wanted), ..Standalone::new(body, ANY_DT) }.run(|now, _| {
        let seen = others.into_iter().filter(|other| {
            other.id != body.id && body.sees(other.motion.position - body.motion.position)
        });
        slowed(
            now,
            seen.filter_map(|other| {
                allowed_share(now, other, [body.motion.heading, other.motion.heading], true, gap)
            })
            .fold(1.0, f32::lesser),
            false,
        )
    })
}

fn slowed<const D: usize>(
    now: &Situation<f32, D>,
    share: f32,
    in_line: bool,
) -> SteeringOutput<f32, D> {
    let output = SteeringOutput::toward(now.intent.velocity * share, now.agent.velocity);
    // Braking twice as promptly as it speeds up keeps it from sliding into the gap.
    let brakes = output.change.dot(now.agent.velocity) < 0.0;
    output.hurried(if brakes { 2.0 } else { 1.0 }).ending_at(now.intent.range).when(
        share < 1.0
            || (in_line
                && now.agent.velocity.length() * 2.0 < now.speed
                && now.intent.range > now.agent.params.radius * 4.0),
    )
}

/// The share of the wanted velocity that `other` leaves, if the agent has to wait for it.
/// The two ways are those that the agent and the other mean to go.
fn allowed_share<const D: usize>(
    now: &Situation<f32, D>,
    other: &Body<D>,
    [own_way, other_way]: [Point<D>; 2],
    also_queues: bool,
    gap: Option<f32>,
) -> Option<f32> {
    let (agent, params) = (&now.agent, now.agent.params);
    let (offset, touching) =
        (other.motion.position - agent.position, params.radius + other.radius());
    let runs_into = |offset: Point<D>, way: Point<D>| {
        offset.dot(way) > 0.0 && offset.without(way).length() < touching * 1.1
    };
    let converge = runs_into(offset, (own_way - other_way).unit());
    let in_way = |offset: Point<D>, heading: Point<D>| {
        runs_into(offset, heading) || (converge && offset.dot(heading) > 0.0)
    };
    if !in_way(offset, own_way) {
        return None;
    }
    if also_queues && in_way(-offset, other_way) {
        // Both work this out alike, so exactly one of them waits.
        let lead = offset.dot(own_way + other_way);
        let level = lead.abs() < touching * 0.05;
        if if level { agent.identity < other.id } else { lead < 0.0 } {
            return None;
        }
    }
    let toward = offset.unit();
    let room = (offset.length() - touching - gap.unwrap_or(params.radius * 0.5)).greater(0.0);
    let leaving = other.motion.velocity.dot(toward).greater(0.0);
    let stoppable = (leaving * leaving + params.braking(now.speed) * room).sqrt();
    // The last hundredth of a radius is left, so that the line comes to rest.
    let allowed =
        stoppable.lesser((room - params.radius * 0.01).greater(0.0) / (params.response * 2.0));
    let wanted =
        now.intent.velocity.dot(toward).greater(now.intent.velocity.length() * own_way.dot(toward));
    (wanted > allowed).then(|| allowed / wanted)
}

/// The indices of what an agent keeps in memory, which those behind it read.
///
/// Deadlocks are found as a ring elects its leader (Chang and Roberts 1979). Each agent that stands
/// passes on the highest identity in the line ahead of it. One that gets its own back is in a ring,
/// and takes the right of way for a while.
const HIGHEST: usize = 0;
const RIGHT_OF_WAY: usize = 1;
/// Where it meant to go. The heading of one who stands swings with every nudge.
const WAY: usize = 2;
/// The chance of not passing one on. Without it, that of somebody who has left would circle for ever.
const DROP_CHANCE: f32 = 1.0 / 128.0;

impl<const D: usize> Queue<D> {
    #[inline(never)]
    fn wait(
        &self,
        now: &Situation<f32, D>,
        world: &dyn Surroundings<D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<f32, D> {
        let (params, speed, lane) = (now.agent.params, now.intent.velocity.length(), context.lane);
        let (memory, scratch) = context.memory_and_scratch();
        let stopping = (speed * params.response * 2.0)
            .greater((speed * speed).over(params.braking(now.speed)));
        let reach = params.radius * 1.6 + self.gap.unwrap_or(0.0) + stopping;
        world.neighbors(lane, (&now.setup.of, now.setup.side), reach, &mut scratch.neighbors);

        let way = |memory: Option<&[f32]>, heading: Point<D>| {
            memory
                .and_then(|memory| memory[WAY..].first_chunk())
                .map_or(heading, |way| Vector(*way).unit_or(heading))
        };
        // The least share that any neighbor allows, and the memory of that neighbor.
        let (mut least_share, mut blocker): (f32, Option<&[f32]>) = (1.0, None);
        for other in &scratch.neighbors {
            let theirs = world.shared_memory(other);
            let yields =
                memory[RIGHT_OF_WAY] > 0.0 && theirs.is_some_and(|theirs| theirs[HIGHEST] > 0.0);
            let share = allowed_share(
                now,
                &other.body,
                [way(Some(memory), now.agent.heading), way(theirs, other.body.motion.heading)],
                theirs.is_some(),
                self.gap,
            )
            .filter(|_| !yields);
            if let Some(share) = share.filter(|&share| share < least_share) {
                (least_share, blocker) = (share, theirs);
            }
        }
        let own = (now.agent.identity + 1) as f32;
        let stands = least_share <= 0.05;
        let heard = blocker.map_or(0.0, |theirs| theirs[HIGHEST]);
        let passes_on = now.own_rng().fraction::<f32>(now.agent.identity) > DROP_CHANCE;
        let (highest, in_ring) =
            (own.greater(heard.only(passes_on)).only(stands), stands && heard == own);
        let left = memory[RIGHT_OF_WAY] - now.agent.velocity.length() * now.dt;
        memory[..2].copy_from_slice(&[
            highest,
            if in_ring { params.radius * 4.0 } else { left.greater(0.0) },
        ]);
        // A wall or a detour may be taking it somewhere else than it asks.
        let going =
            (now.intent.velocity.unit() + now.agent.velocity * 4.0_f32.over(now.speed)).unit();
        let eased = way(Some(memory), now.agent.heading) + going * (now.dt / params.response);
        memory[WAY..].copy_from_slice(&eased.unit().0);
        slowed(now, least_share, !scratch.neighbors.is_empty())
    }
}

impl<const D: usize> Rule<D> for Queue<D> {
    fn validate(&self) -> Result<()> {
        NOT_NEGATIVE.optional("gap", self.gap)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs {
            of: self.of.as_deref(),
            memory: WAY + D,
            shares_memory: true,
            role: Role::Waits,
            ..Needs::default()
        }
    }

    #[inline(always)]
    fn steer<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<R, D> {
        now.each_lane(now.speed.mask(true), context, |now, context| self.wait(now, senses, context))
    }
}

saved!(Queue<D> { 1 => common, 2 => of, 3 => gap });
