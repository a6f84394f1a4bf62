use super::Steering;
use super::approach::stop_at;
use super::mark::Mark;
use super::mind::Mind;
use super::rule::{Common, Needs, Rule, Situation, target_setting};
use super::senses::{Detail, Senses};
use super::solo::Solo;
use super::wish::Wish;
use crate::body::{Body, Physique};
use crate::check::NOT_NEGATIVE;
use crate::error::Result;
use crate::math::{Mask, Real, Vector};
use crate::save::saved;
use crate::target::Target;

/// A solid body stops at this many times the distance at which it touches its target.
const CLEARANCE: f32 = 1.05;

/// Goes to a target and stops on it.
///
/// `Δ = min(speed, √(2 · braking · distance)) · unit(target − position) − velocity`
///
/// `braking` is 80% of `max_force / mass`, or `speed / response` if that is less, so there is no
/// slowing radius to tune. The curve is corrected for the length of the tick, and speed above it
/// is shed at once instead of with the response lag. So the agent never overshoots a target that
/// it had room to stop for, and comes to exact rest within a hundredth of its radius. Its
/// [status](crate::Status) is then `Arrived`, until it is pushed a radius away.
///
/// A rigid body slows until it can make the turn. A body with a least speed cannot stop: it
/// counts as arrived once it has passed, and comes round again. It goes along with a target that
/// moves, and a kind that [avoids](crate::Avoid) stops against an agent. With no target, as when that
/// was removed, it stops the agent unless another behavior has an opinion.
///
/// ```
/// use dunlin::{Arrive, Kind, steer};
///
/// let kind = Kind::new().with_behavior(Arrive::new().with_target([10.0, 0.0]));
/// let mut body = kind.body(0, [0.0, 0.0])?;
/// for _ in 0..100 {
///     let arrive = steer::arrive(&body, [10.0, 0.0], 0.0, 0.1)?;
///     steer::advance(&mut body, &[arrive], 0.1)?;
/// }
/// assert_eq!(body.velocity(), [0.0, 0.0]);
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Arrive<const D: usize> {
    pub(super) common: Common,
    target: Option<Target<D>>,
    distance: f32,
}

impl<const D: usize> Arrive<D> {
    target_setting!();

    /// Stops this far from the target's center, or anywhere nearer. The default is 0.
    pub fn with_distance(self, distance: f32) -> Self {
        Self { distance, ..self }
    }
}

/// [`Arrive`](crate::Arrive) for one body, stopping `distance` short, in ticks of `dt` seconds.
pub fn arrive<const D: usize>(
    body: &Body<D>,
    target: impl Into<[f32; D]>,
    distance: f32,
    dt: f32,
) -> Result<Steering<D>> {
    let (mark, distance) = (Mark::point(body, target)?, NOT_NEGATIVE.number("distance", distance)?);
    Solo::new(body, dt).run(|now, mind| wish(now, &mark, distance, mind))
}

#[inline(always)]
pub(super) fn wish<R: Real, const D: usize>(
    now: &Situation<R, D>,
    mark: &Mark<R, D>,
    distance: f32,
    mind: &mut Mind<D>,
) -> Wish<R, D> {
    // Going along with a slow target keeps it from stopping and starting on its heels.
    let (mut drift, physique) = (mark.velocity, now.agent.physique);
    let short = stopping_distance(physique, mark.radius, distance);
    if short.above(0.0).any() {
        let (way, beyond) = (mark.offset.unit(), (mark.offset.length() - short) / physique.radius);
        let along = way * (drift.dot(way).at_least(0.0) * (beyond + 1.0).saturated());
        drift = Vector::select(short.above(0.0), along, drift);
    }
    let (wish, there) = stop_at(now, mark.offset, drift, short);
    let stays =
        mark.offset.length().below(short + physique.radius) | short.mask(physique.min_speed > 0.0);
    mind.arrive(there & mark.exists, stays & mark.exists);
    mind.note_end(&now.agent, (mark.offset, mark.offset.length()), mark.exists);
    mind.draw_aim(&now.agent, mark.offset, mark.exists);
    wish.when(mark.exists)
}

/// `distance`, or more if a target of this radius is solid to the body. One that made for the
/// target's center would never get there, and two would circle each other.
#[inline(always)]
pub(super) fn stopping_distance<R: Real>(physique: &Physique, radius: R, distance: f32) -> R {
    let touch = (radius + physique.radius) * CLEARANCE;
    touch.only(radius.above(0.0) & radius.mask(physique.avoids)).at_least(distance)
}

impl<const D: usize> Rule<D> for Arrive<D> {
    fn validate(&self) -> Result<()> {
        NOT_NEGATIVE.number("distance", self.distance).map(drop)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs { target: self.target, ..Needs::default() }
    }

    #[inline(always)]
    fn wish<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        mind: &mut Mind<D>,
    ) -> Wish<R, D> {
        let detail = if now.agent.physique.avoids { Detail::Body } else { Detail::Velocity };
        let mark = senses.mark(self.target, None, detail);
        mind.lack_aim(self.target, !mark.exists);
        wish(now, &mark, self.distance, mind)
    }
}

saved!(Arrive<D> { common, target, distance });
