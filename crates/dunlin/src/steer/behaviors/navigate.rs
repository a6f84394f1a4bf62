use super::attack::{self, Move};
use super::cruise::cruise;
use super::driver::Driver;
use super::follower::{Follower, Leg};
use super::judging::{appeals, conclude};
use crate::agents::duty::check_range;
use crate::agents::nav_state::{Attack, Cursor, Ending, Following, NavState};
use crate::agents::progress::{DELAYED, Progress};
use crate::agents::status::Status;
use crate::agents::target::Target;
use crate::agents::whom::Pass;
use crate::base::check::NOT_NEGATIVE;
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::math::{MAX_LANES, Point, Real};
use crate::nav::{Guidance, Navigation, Need, Request, Walker, Way};
use crate::steer::context::Context;
use crate::steer::cornering::steer_for;
use crate::steer::output::SteeringOutput;
use crate::steer::rule::{Common, Needs, Reads, Rule, Situation, target_setting};
use crate::steer::senses::{NavTarget, Senses, Surroundings};

/// Finds a way to a target, and goes there.
///
/// The way is near the shortest for the agent's radius, at any angle, round obstacles, by the costs of
/// [areas](crate::Area) and over [links](crate::Link). The agent slows for turns that its body cannot
/// take, and [arrives](crate::Arrive) at rest. Many agents with one target share one search. Its
/// [status](crate::Status) says how it is getting on, and [`World::route`](crate::World::route)
/// gives the way.
///
/// Attackers of an obstacle, and solid ones of an enemy, each take a free place at its edge, as those with a
/// [range](Self::with_range) do.
///
/// It goes along with a target that moves, and treats an agent or no target as [`Arrive`](crate::Arrive) does.
/// A goal where the body cannot stand moves to the nearest place where it can. If there is no way,
/// the agent goes as near as it can. In 3D it walks on [ground](crate::Ground). Without any, or if it
/// [flies](crate::Kind::with_flies), its way leads through the air, and knows no areas or links. Obstacles that have a velocity are left to [`AvoidObstacles`](crate::AvoidObstacles).
///
/// ```
/// use dunlin::{Bounds, Kind, Navigate, Obstacle, Spawn, Status, World2};
///
/// let mut world = World2::new(Bounds::open())?;
/// world.add_obstacle(Obstacle::wall([[0.0, 5.0], [5.0, 0.0], [0.0, -5.0]]))?;
/// let courier = world.add_kind(Kind::new().with_behavior(Navigate::new()))?;
/// let courier = world.spawn(Spawn::at(courier, [2.0, 0.0]).with_goal([9.0, 0.0]))?;
/// while world.agent(courier)?.status() != Status::Arrived {
///     world.step(1.0 / 60.0)?;
/// }
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Navigate<const D: usize> {
    pub(super) common: Common,
    target: Option<Target<D>>,
    distance: f32,
    tolerance: Option<f32>,
    range: Option<f32>,
    min_range: f32,
}

impl<const D: usize> Navigate<D> {
    target_setting!();

    /// Stops with its center this far from the end of its way, or from its target's center, once that lies
    /// straight ahead. That holds for its place in a formation too. The default is 0.
    pub fn with_distance(self, distance: f32) -> Self {
        Self { distance, ..self }
    }

    /// The furthest that its goal may be moved to a place where it can stand. Beyond that the goal is
    /// [`Unreachable`](crate::Status::Unreachable), and it goes as near as it can. By default there is no limit.
    pub fn with_tolerance(self, tolerance: f32) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// Has it stop, and count as arrived, wherever its target is this near in a straight line, and in sight. That is to an agent's
    /// center, or to the nearest point of an obstacle. It then turns to face its target.
    ///
    /// Attackers of one target that is still each take a place of their own. While all are taken, the rest are
    /// [`Waiting`](crate::Status::Waiting). A place in a formation has no range. [`World::set_range`](crate::World::set_range) gives
    /// one agent another.
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// With a range, it backs off from a target that is nearer than this. The default is 0.
    pub fn with_min_range(self, min_range: f32) -> Self {
        Self { min_range, ..self }
    }

    #[inline(never)]
    fn go(
        &self,
        now: &Situation<f32, D>,
        target: Option<&NavTarget<D>>,
        world: &dyn Surroundings<D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<f32, D> {
        let (agent, navigation) = (&now.agent, world.navigation());
        let (is_replay, navigator) = (context.is_explaining(), now.setup.navigator);
        let state = context.nav_state(navigator);
        state.following = Following::Nothing;
        if navigation.carries(agent.identity) {
            state.progress = Progress::default();
            context.hinder(Status::Crossing);
            return SteeringOutput::none(0.0);
        }
        let Some(target) = target else {
            *state = NavState::default();
            context.lack_aim(self.target, true);
            return SteeringOutput::none(0.0);
        };
        let passes = self.target.is_none() && context.passing >> context.lane & 1 == 1;
        let range = target.range.or(self.range.map(|most| [self.min_range, most]));
        let is_melee = target.obstacle.is_some()
            || (target.is_enemy && agent.params.avoids && self.distance == 0.0);
        let attacks = (range.is_some() || is_melee) && target.station.is_none() && !passes;
        let (attacked, is_hopeless);
        let target = if attacks {
            (attacked, is_hopeless) = match attack::close_in(now, target, range, world, context) {
                Move::Stay(output) => return output,
                Move::Go { target, is_hopeless } => (target, is_hopeless),
            };
            &attacked
        } else {
            (context.nav_state(navigator).attack, is_hopeless) = (Attack::None, false);
            target
        };
        if let Some(car) = agent.params.car {
            let (short, tolerance) = (if attacks { 0.0 } else { self.distance }, self.tolerance);
            let (leg, falls_short) = match (Driver { now, car, target, short, passes, tolerance })
                .drive(world, context)
            {
                Ok(driven) => driven,
                Err(output) => return output,
            };
            return conclude(now, target, &leg, [attacks, falls_short || is_hopeless], context);
        }
        let state = context.nav_state(navigator);
        // After a teleport it reads its field again.
        if matches!(state.cursor, Cursor::Field { .. })
            && state.progress.has_jumped(agent.position, agent.params.radius * 2.0)
        {
            state.cursor = Cursor::None;
        }
        let walker = Walker {
            slot: agent.identity,
            pass: Pass { kind: now.setup.kind, team: agent.teams[0] },
            navigator,
            position: agent.position,
            pace: agent.velocity.length(),
            radius: agent.params.radius,
            speed: now.speed,
            dt: now.dt,
            rng: now.own_rng(),
            rests: agent.velocity == Point::ZERO && state.progress.is_blank(),
            retries: state.progress.has_just_run_out(now.dt) && !state.is_on_detour,
            is_replay,
        };
        let (destination, obstacles) = (target.destination, world.obstacles());
        let is_free = !state.is_on_detour && !state.commitment.holds();
        let is_final = target.station.is_some_and(|station| station.is_final);
        let post = target
            .station
            .and_then(|station| station.post)
            .filter(|_| is_free && (is_final || state.progress.delay < DELAYED))
            .filter(|[place, _]| navigation.can_fly_to(&walker, obstacles, *place));
        let Guidance { way, asks } = match post {
            Some([place, _]) if is_final => Guidance::straight(place, state),
            _ => navigation.guide(&walker, &destination, obstacles, state),
        };
        if let Some(need) = asks.or_else(|| {
            appeals(
                now,
                &state.progress,
                navigation.any_holds && !state.is_on_detour && !walker.rests,
            )
            .then_some(Need::Detour)
        }) {
            let agent = world.identify(context.lane).0;
            context.scratch.requests.push(Request { agent, navigator, need, destination });
        }

        let follower = Follower {
            now,
            walker: &walker,
            target,
            short: if attacks { 0.0 } else { self.distance },
            passes,
            walks: obstacles.ground_under(&agent.params.abilities).is_some(),
        };
        let ending = way.as_ref().map(|way| self.ending(way, target));
        let leg = match (post.filter(|_| !is_final), way) {
            (Some([point, velocity]), way) => {
                let left = way.map_or(0.0, |way| way.length_from(agent.position));
                Leg {
                    left,
                    ..follower.keep_station(
                        obstacles.bounds().offset(agent.position, point),
                        velocity,
                        context,
                    )
                }
            }
            (None, Some(way)) => follower.follow(way, context),
            (None, None) => {
                context.nav_state(navigator).progress = Progress::default();
                context.hinder(Status::Planning);
                return SteeringOutput::toward(Point::ZERO, agent.velocity);
            }
        };
        conclude(
            now,
            target,
            &leg,
            [attacks, is_hopeless || ending == Some(Ending::Short)],
            context,
        )
    }

    /// How a way ends, by this behavior's tolerance.
    #[inline(always)]
    fn ending(&self, way: &Way<D>, target: &NavTarget<D>) -> Ending {
        let is_too_far = |limit: f32| (way.end() - target.destination.point).length() > limit;
        match way.ending() {
            Ending::BesideGoal if self.tolerance.is_some_and(is_too_far) => Ending::Short,
            ending => ending,
        }
    }
}

/// Paths lie all over memory, and this waits for those of a block side by side, and not in turn.
#[inline(never)]
fn prefetch<const D: usize>(
    slots: &[u32; MAX_LANES],
    navigator: usize,
    navigation: &Navigation<D>,
    context: &mut Context<D>,
) {
    let mut sum = 0.0;
    for (lane, &slot) in slots.iter().enumerate().take(context.live()) {
        sum += navigation.peek((navigator, slot), context.nav_state_of(lane, navigator).cursor);
    }
    std::hint::black_box(sum);
}

impl<const D: usize> Rule<D> for Navigate<D> {
    fn validate(&self) -> Result<()> {
        NOT_NEGATIVE.number("distance", self.distance)?;
        match self.range {
            Some(most) => check_range([self.min_range, most])?,
            None if self.min_range != 0.0 => {
                return Err(Error::Invalid { setting: "min_range", problem: "needs a range" });
            }
            None => {}
        }
        NOT_NEGATIVE.optional("tolerance", self.tolerance)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs { target: self.target, navigates: true, reads: Reads::Target, ..Needs::default() }
    }

    #[inline(always)]
    fn steer<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        context: &mut Context<D>,
    ) -> SteeringOutput<R, D> {
        let nav_targets = senses.nav_targets(self.target);
        prefetch(&now.agent.identities(), now.setup.navigator, senses.navigation(), context);
        let is_plain = self.range.is_none() && self.tolerance.is_none();
        let cruising = match is_plain {
            true => now.speed.outlined(
                #[inline(always)]
                || cruise(now, &nav_targets, senses, context),
            ),
            false => 0,
        };
        let others = now.each_lane(now.speed.mask_of(!cruising), context, |now, context| {
            self.go(now, nav_targets[context.lane].as_ref(), senses, context)
        });
        steer_for(&mut context.scratch.corners, now, others)
    }
}

saved!(Navigate<D> { 1 => common, 2 => target, 3 => distance, 4 => tolerance = None, 5 => range = None, 6 => min_range = 0.0 });
