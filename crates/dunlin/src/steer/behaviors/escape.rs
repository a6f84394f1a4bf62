use super::flee::away;
use super::follower::Follower;
use crate::agents::nav_state::{Following, NavState};
use crate::agents::status::Status;
use crate::agents::target::Target;
use crate::agents::whom::Pass;
use crate::base::check::NOT_NEGATIVE;
use crate::base::codec::saved;
use crate::base::error::Result;
use crate::base::math::{DVec2, Extremes, Point, Real, Vector};
use crate::nav::{Destination, Need, Request, Walker};
use crate::steer::context::Context;
use crate::steer::cornering::steer_for;
use crate::steer::output::SteeringOutput;
use crate::steer::rule::{Common, Needs, Rule, Situation, target_setting};
use crate::steer::senses::{NavTarget, Senses, Surroundings};

/// Flees a target by routes, toward places that it reaches first and can leave again.
///
/// Where [`Flee`](crate::Flee) runs into the nearest corner, this leaves by the door. It prefers the far side of a loop round
/// an obstacle, and open ground if it is the faster of the two. It waits at its refuge, where it has
/// [arrived](crate::Status::Arrived), until another is much better. Cornered, it dashes past.
/// [`World::route`](crate::World::route) gives its way.
///
/// It chooses about five times a second, and a tenth as often while the threat stays where it is. That is under the
/// [planning budget](crate::World::set_planning_budget), and all who flee one threat share the work. It takes links and keeps out of closed areas, but other costs do not count. Where
/// [`Navigate`](crate::Navigate) would go straight, it flees straight.
///
/// ```
/// use dunlin::{Bounds, Escape, Kind, Obstacle, Spawn, World2};
///
/// let mut world = World2::new(Bounds::walls([60.0, 20.0]))?;
/// world.add_obstacle(Obstacle::wall([[20.0, 0.0], [20.0, 16.0]]))?;
/// let hare = world.add_kind(Kind::new().with_behavior(Escape::new().with_target([4.0, 12.0])))?;
/// let hare = world.spawn(Spawn::at(hare, [14.0, 6.0]))?;
/// while world.agent(hare)?.position()[0] < 30.0 {
///     world.step(1.0 / 60.0)?;
/// }
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Escape<const D: usize> {
    pub(super) common: Common,
    target: Option<Target<D>>,
    radius: Option<f32>,
}

/// How often in a second all the prey of one threat ask in the same tick, which is what lets them share the work.
const ROUNDS: f32 = 2.0;
/// Those ticks come by chance, so it also asks after so many seconds without one.
const OVERDUE: f32 = 0.25;
/// While the threat has moved less than this share of its distance, the answer would be much the same, and it asks so many
/// times as seldom.
const STILL: f32 = 0.05;
const SELDOM: f32 = 10.0;
/// It runs on until the threat is so many times its panic radius away, or it would stop and start at the edge of that.
const CALM: f32 = 1.5;

impl<const D: usize> Escape<D> {
    target_setting!();

    /// The panic radius: it starts to run from a target whose center is this near in a straight line. It has no opinion again
    /// once that is half as far again, and stops unless something else moves it.
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius: Some(radius), ..self }
    }

    #[inline(never)]
    fn run(
        &self,
        now: &Situation<f32, D>,
        threat: Option<&NavTarget<D>>,
        world: &dyn Surroundings<D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<f32, D> {
        let (agent, navigator) = (&now.agent, now.setup.navigator);
        let (navigation, obstacles) = (world.navigation(), world.obstacles());
        if navigation.carries(agent.identity) {
            context.nav_state(navigator).following = Following::Nothing;
            context.hinder(Status::Crossing);
            return SteeringOutput::none(0.0);
        }
        let offset_to = |threat: &NavTarget<D>| {
            obstacles.bounds().offset(agent.position, threat.destination.point)
        };
        let is_running = context.nav_state(navigator).progress.position.is_some();
        let radius = self.radius.map(|radius| radius * if is_running { CALM } else { 1.0 });
        let is_near =
            |threat: &&NavTarget<D>| radius.is_none_or(|own| offset_to(threat).length() <= own);
        let Some(threat) = threat.filter(is_near) else {
            *context.nav_state(navigator) = NavState::default();
            context.lack_aim(self.target, true);
            return SteeringOutput::none(0.0);
        };
        let (offset, walker) = (offset_to(threat), walker(now, context));
        let (state, walks) = (
            context.nav_state(navigator),
            obstacles.ground_under(&now.agent.params.abilities).is_some(),
        );
        // No route crosses the seam of a wrapping world.
        let is_open = !navigation.has_refuges(walker.pass)
            || (obstacles.bounds().wraps()
                && (obstacles.is_empty() || offset != threat.destination.point - agent.position));
        // After a teleport, or a time in which it did not act, its way starts somewhere else.
        let stride = agent.velocity.length().greater(now.speed) * now.dt;
        if is_open
            || state.progress.has_jumped(agent.position, (agent.params.radius + stride) * 2.0)
        {
            state.following = Following::Nothing;
        }
        state.progress.position = Some(agent.position);
        let way = navigation.way_to_refuge(&walker, state);
        let is_lost = way.as_ref().is_none_or(|&(_, is_blocked)| is_blocked);
        if !is_open && asks(now, threat, is_lost, context.memory()) {
            let (agent, destination) = (world.identify(context.lane).0, threat.destination);
            context.scratch.requests.push(Request {
                agent,
                navigator,
                need: Need::Refuge,
                destination,
            });
        }
        let Some((way, _)) = way else {
            let level = if walks { DVec2::of(offset).at_height(0.0) } else { offset };
            context.draw_aim(agent, offset, true);
            return SteeringOutput::toward(
                away(agent, level).with_length(now.speed),
                agent.velocity,
            );
        };
        let destination = Destination { point: way.end(), agent: None };
        let target = NavTarget {
            destination,
            velocity: Point::ZERO,
            radius: 0.0,
            station: None,
            obstacle: None,
            range: None,
            flies: false,
            is_enemy: false,
        };
        let follower =
            Follower { now, walker: &walker, target: &target, short: 0.0, walks, passes: false };
        follower.follow(way, context).output
    }
}

fn walker<const D: usize>(now: &Situation<f32, D>, context: &Context<D>) -> Walker<D> {
    Walker {
        slot: now.agent.identity,
        pass: Pass { kind: now.setup.kind, team: now.agent.teams[0] },
        navigator: now.setup.navigator,
        position: now.agent.position,
        pace: now.agent.velocity.length(),
        radius: now.agent.params.radius,
        speed: now.speed,
        dt: now.dt,
        rng: now.own_rng(),
        rests: false,
        retries: false,
        is_replay: context.is_explaining(),
    }
}

/// Whether it asks for a refuge in this tick. It remembers the seconds since it last did, and where the threat was then.
fn asks<const D: usize>(
    now: &Situation<f32, D>,
    threat: &NavTarget<D>,
    is_lost: bool,
    memory: &mut [f32],
) -> bool {
    let (point, was) =
        (threat.destination.point, Vector(std::array::from_fn(|nth| memory[1 + nth])));
    let is_still = (point - was).length() < (point - now.agent.position).length() * STILL;
    let rarity = if is_still { SELDOM } else { 1.0 };
    let is_round = now.rng.fraction::<f32>(threat.destination.hash()) * rarity < now.dt * ROUNDS;
    memory[0] += now.dt;
    let asks = is_lost || is_round || memory[0] >= OVERDUE * rarity;
    if asks {
        memory[0] = 0.0;
        memory[1..].copy_from_slice(&point.0);
    }
    asks
}

impl<const D: usize> Rule<D> for Escape<D> {
    fn validate(&self) -> Result<()> {
        NOT_NEGATIVE.optional("radius", self.radius)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs { target: self.target, navigates: true, memory: 1 + D, ..Needs::default() }
    }

    #[inline(always)]
    fn steer<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<R, D> {
        let threats = senses.nav_targets(self.target);
        let others = now.each_lane(now.speed.mask(true), context, |now, context| {
            self.run(now, threats[context.lane].as_ref(), senses, context)
        });
        steer_for(&mut context.scratch.corners, now, others)
    }
}

saved!(Escape<D> { 1 => common, 2 => target, 3 => radius });
