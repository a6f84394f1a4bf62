use super::Steering;
use super::approach::braking_speed;
use super::mark::Mark;
use super::mind::Mind;
use super::rule::{Common, Needs, Rule, Situation, target_setting};
use super::rule::{SumsOver, of_setting, personal_space};
use super::senses::{Detail, Senses};
use super::solo::{ANY_DT, Solo};
use super::wish::Wish;
use super::{neighbors, separation};
use crate::body::Body;
use crate::check::NOT_NEGATIVE;
use crate::error::Result;
use crate::id::KindId;
use crate::math::Real;
use crate::save::saved;
use crate::sense::Sums;
use crate::target::Target;

/// Trails a leader in a loose group, and gets out of its way.
///
/// The velocity that it asks for is the sum of three parts:
///
/// - The leader's velocity, plus a gentle approach to the point `distance` behind it. A follower
///   that is ahead of the leader aims to pass beside it.
/// - [Separation](crate::Separation) from the other followers, so that they do not crowd.
/// - A step aside, which takes over in the lane ahead of the leader and close around it.
///
/// When the leader stops, they settle behind it. With no leader it has no opinion.
///
/// ```
/// use dunlin::{Bounds, FollowLeader, Kind, Spawn, World2};
///
/// let mut world = World2::new(Bounds::open())?;
/// let duck = world.add_kind(Kind::new())?;
/// let mother = world.spawn(Spawn::at(duck, [0.0, 0.0]).with_velocity([1.0, 0.0]))?;
/// world.add_kind(Kind::new().with_behavior(FollowLeader::new().with_target(mother)))?;
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FollowLeader<const D: usize> {
    pub(super) common: Common,
    target: Option<Target<D>>,
    of: Option<Vec<KindId>>,
    distance: Option<f32>,
}

impl<const D: usize> FollowLeader<D> {
    target_setting!();
    of_setting!();

    /// How far behind the leader's center they gather. The default is 4 times the two radii.
    pub fn with_distance(self, distance: f32) -> Self {
        Self { distance: Some(distance), ..self }
    }
}

/// [`FollowLeader`](crate::FollowLeader) for one body, with the default `distance` or another.
/// `followers` may hold the body itself.
pub fn follow_leader<'a, const D: usize>(
    body: &Body<D>,
    leader: &Body<D>,
    followers: impl IntoIterator<Item = &'a Body<D>>,
    distance: Option<f32>,
) -> Result<Steering<D>> {
    NOT_NEGATIVE.optional("distance", distance)?;
    let sums = neighbors::sums(body, followers, personal_space(body.radius()));
    Solo::new(body, ANY_DT)
        .run(|now, mind| wish(now, &Mark::body(body, leader), &sums, distance, mind))
}

#[inline(always)]
fn wish<R: Real, const D: usize>(
    now: &Situation<R, D>,
    leader: &Mark<R, D>,
    sums: &Sums<R, D>,
    distance: Option<f32>,
    mind: &mut Mind<D>,
) -> Wish<R, D> {
    let (agent, physique, speed) = (&now.agent, now.agent.physique, now.speed);
    let touching = leader.radius + physique.radius;
    let (clear, distance) =
        (touching * 2.0, distance.map_or(touching * 4.0, |distance| speed.splat(distance)));
    let here = -leader.offset;
    let (ahead, beside) = (here.dot(leader.heading), here.without(leader.heading).length());
    let side = here.aside_from(leader.heading, agent.favored_side(leader.heading));

    let in_front = ((ahead + touching) / touching).saturated();
    let station = leader.offset - leader.heading * distance + side * (clear * 1.5 * in_front);
    let away = station.length();
    // Four response times is the quickest approach that does not swing past.
    let gentle = away / (physique.response * 4.0);
    let closing =
        braking_speed(away, away.zero(), physique.braking(speed) * 0.5, physique.response)
            .at_most(gentle);
    let follow = leader.velocity + station.with_length(closing.at_most(speed));

    // The lane is as long as the two close on each other while the follower steps out of it.
    let seconds = clear.over(speed) + speed.over(physique.braking(speed)) + physique.response * 2.0;
    let length = (leader.velocity.length() + speed) * seconds.at_most(1e6) + clear;
    let in_lane = in_front
        * (-beside / touching + 2.5).saturated()
        * (-ahead / length * 2.0 + 3.0).saturated();
    let too_near = (-here.length() / touching * 2.0 + 4.0).saturated();
    let dodge = side * in_lane + here.unit_or(side) * too_near;
    let danger = in_lane.at_least(too_near);
    let desired = follow * (-danger + 1.0)
        + dodge * speed
        + separation::push(speed, sums) * (-danger * 0.5 + 1.0);

    mind.draw_aim(agent, station, leader.exists);
    Wish::toward(desired.clamped(speed), agent.velocity)
        .ending_at(away + leader.velocity.length() * physique.response * 4.0)
        .when(leader.exists)
}

impl<const D: usize> Rule<D> for FollowLeader<D> {
    fn validate(&self) -> Result<()> {
        NOT_NEGATIVE.optional("distance", self.distance)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs {
            target: self.target,
            of: self.of.as_deref(),
            sums: Some(SumsOver::Intruders(None)),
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
        let leader = senses.mark(self.target, None, Detail::Body);
        wish(now, &leader, &senses.sums(now.setup.question), self.distance, mind)
    }
}

saved!(FollowLeader<D> { common, target, of, distance });
