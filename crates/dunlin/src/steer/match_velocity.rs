use super::Steering;
use super::mind::Mind;
use super::rule::{Common, Needs, Rule, Situation, target_setting};
use super::senses::{Detail, Senses};
use super::solo::{ANY_DT, Solo};
use super::wish::Wish;
use crate::body::Body;
use crate::check::COORDINATE;
use crate::error::Error;
use crate::error::Result;
use crate::math::Real;
use crate::math::Vector;
use crate::save::saved;
use crate::target::Target;

/// Takes on the velocity of a target, or a fixed one.
///
/// `Δ = clamp(target velocity, speed) − velocity`
///
/// A point stands still, so matching it is a brake. With no target it has no opinion.
///
/// ```
/// use dunlin::{Kind, MatchVelocity};
///
/// let leaf = Kind::new().with_behavior(MatchVelocity::new().with_velocity([1.5, 0.0]));
/// # leaf.validate().unwrap();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MatchVelocity<const D: usize> {
    pub(super) common: Common,
    target: Option<Target<D>>,
    velocity: Option<[f32; D]>,
}

impl<const D: usize> MatchVelocity<D> {
    target_setting!();

    /// Matches this velocity instead of a target's.
    pub fn with_velocity(self, velocity: impl Into<[f32; D]>) -> Self {
        Self { velocity: Some(velocity.into()), ..self }
    }
}

/// [`MatchVelocity`](crate::MatchVelocity) for one body. This is also how a custom behavior asks
/// for a velocity.
pub fn match_velocity<const D: usize>(
    body: &Body<D>,
    velocity: impl Into<[f32; D]>,
) -> Result<Steering<D>> {
    let velocity = COORDINATE.vector("velocity", velocity)?;
    Solo::new(body, ANY_DT).run(|now, _| wish(now, velocity))
}

#[inline(always)]
pub(super) fn wish<R: Real, const D: usize>(
    now: &Situation<R, D>,
    velocity: Vector<R, D>,
) -> Wish<R, D> {
    Wish::toward(velocity.clamped(now.speed), now.agent.velocity)
}

impl<const D: usize> Rule<D> for MatchVelocity<D> {
    fn validate(&self) -> Result<()> {
        if self.velocity.is_some() && self.target.is_some() {
            return Err(Error::Invalid {
                setting: "velocity",
                problem: "cannot be given together with target",
            });
        }
        COORDINATE.vector("velocity", self.velocity.unwrap_or([0.0; D])).map(drop)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs { target: self.target, ..Needs::default() }
    }

    #[inline(always)]
    fn wish<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        _: &mut Mind<D>,
    ) -> Wish<R, D> {
        if let Some(velocity) = self.velocity {
            return wish(now, Vector(velocity).splat(now.speed));
        }
        let mark = senses.mark(self.target, None, Detail::Velocity);
        wish(now, mark.velocity).when(mark.exists)
    }
}

saved!(MatchVelocity<D> { common, target, velocity });
