use super::Steering;
use super::rule::{Common, Needs, Rule, Senses, Situation, target_setting};
use super::target::{Mark, Target};
use super::wish::Wish;
use crate::body::{Body, Mover};
use crate::error::Result;
use crate::math::Real;

/// Heads for a target at full speed.
///
/// `Δ = speed · unit(target − position) − velocity`
///
/// It does not slow down, so it passes through a target that stands still and comes back.
/// Exactly on the target it brakes. With no target it has no opinion.
///
/// ```
/// use dunlin::{Kind, Seek};
///
/// let moth = Kind::new().with_behavior(Seek::new().with_target([10.0, 4.0]));
/// # moth.validate().unwrap();
/// ```
#[derive(Clone, Debug, Default)]
pub struct Seek<const D: usize> {
    pub(super) common: Common,
    target: Option<Target<D>>,
}

impl<const D: usize> Seek<D> {
    /// Seeks each agent's own goal.
    pub fn new() -> Self {
        Self::default()
    }

    target_setting!();
}

/// [`Seek`](crate::Seek) for one body.
pub fn seek<const D: usize>(body: &Body<D>, target: impl Into<[f32; D]>) -> Result<Steering<D>> {
    let agent = body.mover();
    Ok(Steering::new(wish(&agent, agent.max_speed, &Mark::point(agent.position, target)?)))
}

#[inline(always)]
fn wish<R: Real, const D: usize>(agent: &Mover<R, D>, speed: R, mark: &Mark<R, D>) -> Wish<R, D> {
    Wish::toward(mark.offset.with_length(speed), agent.velocity).when(mark.exists)
}

impl<const D: usize> Rule<D> for Seek<D> {
    fn needs(&self) -> Needs<'_, D> {
        Needs { target: self.target, ..Needs::default() }
    }

    #[inline(always)]
    fn wish<R: Real>(&self, now: &Situation<R, D>, senses: &impl Senses<R, D>) -> Wish<R, D> {
        wish(now.agent, now.speed, &senses.mark(self.target, None))
    }
}
