use super::approach::approach;
use super::arrive;
use super::cornering::speed_limit;
use super::mark::Mark;
use super::mind::{Mind, Report};
use super::rule::{Common, Needs, Rule, Situation, target_setting};
use super::senses::{Bearing, Senses, Surroundings};
use super::way::{self, Way};
use super::wish::Wish;
use crate::check::NOT_NEGATIVE;
use crate::debug::{DebugRole, Figure};
use crate::error::Result;
use crate::math::{Extremes, Flat, Point, Real};
use crate::navigation::{Ending, Waypoint};
use crate::save::saved;
use crate::status::Status;
use crate::target::Target;

/// Finds a way to a target, and goes there.
///
/// The way is the shortest for the agent's radius, at any angle, round obstacles, by the costs of
/// [areas](crate::Area) and over [links](crate::Link). The agent slows for turns that its body cannot
/// take, and [arrives](crate::Arrive) at rest. Many agents with one target share one search. Its
/// [status](crate::Status) says how it is getting on, and [`World::route`](crate::World::route)
/// gives the way.
///
/// It goes along with a target that moves, and treats an agent or no target as [`Arrive`](crate::Arrive) does.
/// A goal where the body cannot stand moves to the nearest place where it can. If there is no way,
/// the agent goes as near as it can. In 3D it needs [ground](crate::Ground), and without any it goes
/// straight. Obstacles that have a velocity are left to [`AvoidObstacles`](crate::AvoidObstacles).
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
}

/// Seconds in which an agent must get somewhere, or it is stuck.
const PATIENCE: f32 = 2.0;
/// After the words of the way: where it last was when it had got on, and the seconds since.
const ANCHOR: usize = way::WORDS;
const WAITED: usize = ANCHOR + 2;

impl<const D: usize> Navigate<D> {
    target_setting!();

    /// Stops with its center this far from the end of its way, or from its target's center, once that lies
    /// straight ahead. That holds for its place in a formation too. The default is 0.
    pub fn with_distance(self, distance: f32) -> Self {
        Self { distance, ..self }
    }

    #[inline(never)]
    fn go(
        &self,
        now: &Situation<f32, D>,
        bearing: Option<&Bearing<D>>,
        world: &dyn Surroundings<D>,
        mind: &mut Mind<D>,
    ) -> Wish<f32, D> {
        let planner = world.planner();
        if !planner.passages.is_empty() && planner.passages.contains_key(&now.agent.identity) {
            mind.own()[WAITED] = 0.0;
            mind.hinder(Status::Crossing);
            return Wish::none(0.0);
        }
        let Some(bearing) = bearing else {
            mind.own().fill(0.0);
            mind.lack_aim(self.target, true);
            return Wish::none(0.0);
        };
        let waited = mind.own()[WAITED];
        if from_anchor(now, mind.own()) > now.agent.physique.radius * 2.0 {
            way::forget_corner(mind.own());
        }
        let retries = waited >= PATIENCE && waited % PATIENCE < now.dt;
        let Some(way) = way::find(now, &bearing.destination, world, retries, mind) else {
            mind.own()[WAITED] = 0.0;
            mind.hinder(Status::Planning);
            return Wish::toward(Point::ZERO, now.agent.velocity);
        };
        let (target, walks) =
            ((bearing.destination.point, bearing), world.obstacles().ground.is_some());
        let (wish, left) = match way {
            Way::Straight(at) => self.follow(
                now,
                (at, bearing),
                walks,
                Ending::OnGoal,
                [Waypoint { at, link: None, beyond: 0.0 }].into_iter(),
                mind,
            ),
            Way::Own(waypoints, ending) => {
                self.follow(now, target, walks, ending, waypoints.iter().copied(), mind)
            }
            Way::Shared(field, lead) => {
                self.follow(now, target, walks, lead.ending, field.waypoints(lead), mind)
            }
        };
        if bearing.marching {
            mind.keep_marching();
        }
        watch_progress(now, left, mind);
        wish
    }

    /// The wish for a way to a target at some position, and how far it has to go.
    #[inline(always)]
    fn follow(
        &self,
        now: &Situation<f32, D>,
        target: (Point<D>, &Bearing<D>),
        walks: bool,
        ending: Ending,
        mut waypoints: impl Iterator<Item = Waypoint<D>> + Clone,
        mind: &mut Mind<D>,
    ) -> (Wish<f32, D>, f32) {
        let (agent, level) =
            (&now.agent, |way: Point<D>| if walks { Flat::of(way).at_height(0.0) } else { way });
        if ending == Ending::Short {
            mind.hinder(Status::Unreachable);
        }
        if mind.is_sketching() {
            mind.desk.way.get_or_insert((waypoints.clone().collect(), ending));
            waypoints.clone().fold(agent.position, |from, Waypoint { at, .. }| {
                mind.draw(DebugRole::Path, Figure::Line(from.0, at.0));
                at
            });
        }
        let Some(mut next) = waypoints.next() else { return (Wish::none(0.0), 0.0) };
        while level(next.at - agent.position).length() <= way::reach(now, &next)
            && let Some(after) = waypoints.clone().next()
        {
            if let Some(link) = next.link {
                mind.report(agent.identity, Report::Link(link, after.at));
                return (Wish::none(0.0), 0.0);
            }
            next = waypoints.next().unwrap_or(after);
        }
        if waypoints.clone().next().is_none() {
            let (end, velocity, radius) = match ending {
                Ending::OnGoal => (target.0, level(target.1.velocity), target.1.radius),
                _ => (next.at, Point::ZERO, 0.0),
            };
            let mark = Mark { velocity, radius, ..Mark::at(level(end - agent.position)) };
            let short = arrive::stopping_distance(agent.physique, radius, self.distance);
            return (arrive::wish(now, &mark, self.distance, mind), mark.offset.length() - short);
        }
        let offset = level(next.at - agent.position);
        mind.note_end(agent, (target.0 - agent.position, offset.length() + next.beyond), true);
        if let Some(after) = waypoints.clone().next().filter(|_| next.link.is_none()) {
            mind.note_bend(offset, after.at - next.at);
        }
        // It stops at a link, for all that it knows of what lies beyond.
        let legs = waypoints.scan(next, |last, next| {
            let last = std::mem::replace(last, next);
            last.link.is_none().then(|| level(next.at - last.at))
        });
        let limit = speed_limit(now, agent.physique.radius, (offset.length(), offset), legs);
        // A corner need only be passed, so it steers as if for a point some way beyond.
        let lead = (agent.velocity.length() * agent.physique.response)
            .greater(agent.physique.radius)
            .greater(agent.physique.turn_radius(agent.physique.min_speed) * 3.0);
        let aim = offset.with_length(offset.length().greater(lead));
        (
            approach(now, aim, Point::ZERO, limit).ending_at(offset.length()),
            offset.length() + next.beyond,
        )
    }
}

/// How far it is from where it last got on. More than a radius and a step means that it was teleported.
#[inline]
fn from_anchor<const D: usize>(now: &Situation<f32, D>, words: &[f32]) -> f32 {
    (Flat::of(now.agent.position) - Flat(words[ANCHOR].into(), words[ANCHOR + 1].into())).length()
        as f32
}

fn watch_progress<const D: usize>(now: &Situation<f32, D>, left: f32, mind: &mut Mind<D>) {
    let (agent, words) = (&now.agent, mind.own());
    let (here, speed) = (Flat::of(agent.position), now.speed.lesser(agent.max_speed));
    let moved = from_anchor(now, words);
    // A rigid body may need a while to turn round on the spot.
    let turning = agent.physique.turn_rate.map_or(1.0, |rate| (rate * PATIENCE / 6.0).lesser(1.0));
    let expected = (speed * 0.1).lesser(agent.physique.max_acceleration() * 0.2) * PATIENCE;
    if left <= agent.physique.radius || moved >= agent.physique.radius.lesser(expected) {
        words[ANCHOR..=WAITED].copy_from_slice(&[here.0 as f32, here.1 as f32, 0.0]);
    } else {
        words[WAITED] += now.dt * turning;
        // It stays small enough to count in.
        words[WAITED] -= PATIENCE.only(words[WAITED] >= PATIENCE * 3.0);
        if words[WAITED] >= PATIENCE {
            mind.hinder(Status::Stuck);
        }
    }
}

impl<const D: usize> Rule<D> for Navigate<D> {
    fn validate(&self) -> Result<()> {
        NOT_NEGATIVE.number("distance", self.distance).map(drop)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs { target: self.target, memory: WAITED + 1, navigates: true, ..Needs::default() }
    }

    #[inline(always)]
    fn wish<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        mind: &mut Mind<D>,
    ) -> Wish<R, D> {
        let bearings = senses.bearings(self.target);
        now.each_lane(now.speed.mask(true), mind, |now, mind| {
            self.go(now, bearings[mind.lane].as_ref(), senses, mind)
        })
    }
}

saved!(Navigate<D> { common, target, distance });
