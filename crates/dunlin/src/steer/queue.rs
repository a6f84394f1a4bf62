use super::Steering;
use super::mind::Mind;
use super::rule::{Common, Needs, Rule, Situation};
use super::rule::{Role, of_setting};
use super::senses::Senses;
use super::senses::Surroundings;
use super::solo::{ANY_DT, Solo};
use super::wish::Wish;
use crate::body::Body;
use crate::check::NOT_NEGATIVE;
use crate::error::Result;
use crate::id::KindId;
use crate::math::Real;
use crate::math::{Extremes, Point, Vector};
use crate::save::saved;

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
    Solo { reviewed: Some(wanted), ..Solo::new(body, ANY_DT) }.run(|now, _| {
        let seen = others.into_iter().filter(|other| {
            other.id != body.id && body.sees(other.motion.position - body.motion.position)
        });
        slowed(
            now,
            seen.filter_map(|other| {
                allowance(now, other, [body.motion.heading, other.motion.heading], true, gap)
            })
            .fold(1.0, f32::lesser),
            false,
        )
    })
}

fn slowed<const D: usize>(now: &Situation<f32, D>, share: f32, in_line: bool) -> Wish<f32, D> {
    let wish = Wish::toward(now.intent.velocity * share, now.agent.velocity);
    // Braking twice as promptly as it speeds up keeps it from sliding into the gap.
    let brakes = wish.change.dot(now.agent.velocity) < 0.0;
    wish.hurried(if brakes { 2.0 } else { 1.0 }).ending_at(now.intent.range).when(
        share < 1.0
            || (in_line
                && now.agent.velocity.length() * 2.0 < now.speed
                && now.intent.range > now.agent.physique.radius * 4.0),
    )
}

/// The share of the wanted velocity that `other` leaves, if the agent has to wait for it.
/// The two ways are those that the agent and the other mean to go.
fn allowance<const D: usize>(
    now: &Situation<f32, D>,
    other: &Body<D>,
    [own_way, other_way]: [Point<D>; 2],
    also_queues: bool,
    gap: Option<f32>,
) -> Option<f32> {
    let (agent, physique) = (&now.agent, now.agent.physique);
    let (offset, touching) =
        (other.motion.position - agent.position, physique.radius + other.radius());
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
    let room = (offset.length() - touching - gap.unwrap_or(physique.radius * 0.5)).greater(0.0);
    let leaving = other.motion.velocity.dot(toward).greater(0.0);
    let stoppable = (leaving * leaving + physique.braking(now.speed) * room).sqrt();
    // The last hundredth of a radius is left, so that the line comes to rest.
    let allowed =
        stoppable.lesser((room - physique.radius * 0.01).greater(0.0) / (physique.response * 2.0));
    let wanted =
        now.intent.velocity.dot(toward).greater(now.intent.velocity.length() * own_way.dot(toward));
    (wanted > allowed).then(|| allowed / wanted)
}

/// The words that an agent remembers, and that those behind it read.
///
/// Each agent that stands passes on the highest identity in the line ahead of it. One that gets its
/// own back is in a ring, and takes the right of way for a while.
const HIGHEST: usize = 0;
const RIGHT_OF_WAY: usize = 1;
/// Where it meant to go. The heading of one who stands swings with every nudge.
const WAY: usize = 2;
/// The chance of not passing one on. Without it, that of somebody who has left would circle for ever.
const FORGETTING: f32 = 1.0 / 128.0;

impl<const D: usize> Queue<D> {
    #[inline(never)]
    fn wait(
        &self,
        now: &Situation<f32, D>,
        world: &dyn Surroundings<D>,
        mind: &mut Mind<D>,
    ) -> Wish<f32, D> {
        let (physique, speed, lane) = (now.agent.physique, now.intent.velocity.length(), mind.lane);
        let (words, desk) = mind.own_and_desk();
        let stopping = (speed * physique.response * 2.0)
            .greater((speed * speed).over(physique.braking(now.speed)));
        let reach = physique.radius * 1.6 + self.gap.unwrap_or(0.0) + stopping;
        world.neighbors(lane, &now.setup.of, reach, &mut desk.neighbors);

        let way = |words: Option<&[f32]>, heading: Point<D>| {
            words
                .and_then(|words| words[WAY..].first_chunk())
                .map_or(heading, |way| Vector(*way).unit_or(heading))
        };
        let mut hindrance: (f32, Option<&[f32]>) = (1.0, None);
        for other in &desk.neighbors {
            let theirs = world.shared_memory(other);
            let yields =
                words[RIGHT_OF_WAY] > 0.0 && theirs.is_some_and(|theirs| theirs[HIGHEST] > 0.0);
            let share = allowance(
                now,
                &other.body,
                [way(Some(words), now.agent.heading), way(theirs, other.body.motion.heading)],
                theirs.is_some(),
                self.gap,
            )
            .filter(|_| !yields);
            if let Some(share) = share.filter(|&share| share < hindrance.0) {
                hindrance = (share, theirs);
            }
        }
        let own = (now.agent.identity + 1) as f32;
        let stands = hindrance.0 <= 0.05;
        let heard = hindrance.1.map_or(0.0, |theirs| theirs[HIGHEST]);
        let passes_on = now.own_dice().fraction::<f32>(now.agent.identity) > FORGETTING;
        let (highest, in_ring) =
            (own.greater(heard.only(passes_on)).only(stands), stands && heard == own);
        let left = words[RIGHT_OF_WAY] - now.agent.velocity.length() * now.dt;
        words[..2].copy_from_slice(&[
            highest,
            if in_ring { physique.radius * 4.0 } else { left.greater(0.0) },
        ]);
        // A wall or a detour may be taking it somewhere else than it asks.
        let going =
            (now.intent.velocity.unit() + now.agent.velocity * 4.0_f32.over(now.speed)).unit();
        let eased = way(Some(words), now.agent.heading) + going * (now.dt / physique.response);
        words[WAY..].copy_from_slice(&eased.unit().0);
        slowed(now, hindrance.0, !desk.neighbors.is_empty())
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
    fn wish<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        mind: &mut Mind<D>,
    ) -> Wish<R, D> {
        now.each_lane(now.speed.mask(true), mind, |now, mind| self.wait(now, senses, mind))
    }
}

saved!(Queue<D> { common, of, gap });
