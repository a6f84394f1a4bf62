use super::Steering;
use super::approach::stop_at;
use super::mark::Mark;
use super::mind::Mind;
use super::rule::{Common, Needs, Rule, Situation};
use super::senses::{Detail, Senses};
use super::solo::Solo;
use super::wish::Wish;
use crate::body::Body;
use crate::check::SHARE;
use crate::error::Result;
use crate::math::Real;
use crate::save::saved;
use crate::space::Bounds;
use crate::target::Target;

/// Gets between a target and a threat to it, as a bodyguard or a goalkeeper does.
///
/// Its station is `target + share · (threat − target)`. It [arrives](crate::Arrive) there while
/// matching the station's velocity, so it stays on the line while both move. With either missing it
/// has no opinion.
///
/// ```
/// use dunlin::{Bounds, Interpose, Kind, World2};
///
/// let mut world = World2::new(Bounds::open())?;
/// let ball = world.add_kind(Kind::new())?;
/// let guard_the_goal = Interpose::against(ball).with_target([0.0, 0.0]).with_share(0.2);
/// world.add_kind(Kind::new().with_behavior(guard_the_goal))?;
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Interpose<const D: usize> {
    pub(super) common: Common,
    target: Option<Target<D>>,
    threat: Target<D>,
    share: f32,
}

impl<const D: usize> Interpose<D> {
    /// Shields each agent's own goal from `threat`. For a kind, that is its member nearest the guard.
    pub fn against(threat: impl Into<Target<D>>) -> Self {
        Self { common: Common::default(), target: None, threat: threat.into(), share: 0.5 }
    }

    /// What it shields. The default is each agent's own goal.
    pub fn with_target(self, target: impl Into<Target<D>>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// How far toward the threat it stands, from 0 to 1. The default is 0.5.
    pub fn with_share(self, share: f32) -> Self {
        Self { share, ..self }
    }
}

/// [`Interpose`](crate::Interpose) for one body, in ticks of `dt` seconds.
pub fn interpose<const D: usize>(
    body: &Body<D>,
    target: &Body<D>,
    threat: &Body<D>,
    share: f32,
    dt: f32,
) -> Result<Steering<D>> {
    let (marks, share) =
        ([Mark::body(body, target), Mark::body(body, threat)], SHARE.number("share", share)?);
    Solo::new(body, dt).run(|now, mind| wish(now, &Bounds::open(), &marks, share, mind))
}

#[inline(always)]
fn wish<R: Real, const D: usize>(
    now: &Situation<R, D>,
    bounds: &Bounds<D>,
    [target, threat]: &[Mark<R, D>; 2],
    share: f32,
    mind: &mut Mind<D>,
) -> Wish<R, D> {
    let station = target.offset + bounds.offset(target.offset, threat.offset).scaled(share);
    let drift = target.velocity + (threat.velocity - target.velocity).scaled(share);
    mind.draw_aim(&now.agent, station, target.exists & threat.exists);
    stop_at(now, station, drift, now.speed.zero()).0.when(target.exists & threat.exists)
}

impl<const D: usize> Rule<D> for Interpose<D> {
    fn validate(&self) -> Result<()> {
        SHARE.number("share", self.share).map(drop)
    }

    fn needs(&self) -> Needs<'_, D> {
        Needs { target: self.target, threat: Some(self.threat), ..Needs::default() }
    }

    #[inline(always)]
    fn wish<R: Real>(
        &self,
        now: &Situation<R, D>,
        senses: &impl Senses<R, D>,
        mind: &mut Mind<D>,
    ) -> Wish<R, D> {
        let marks = [
            senses.mark(self.target, None, Detail::Velocity),
            senses.mark(Some(self.threat), None, Detail::Velocity),
        ];
        wish(now, senses.obstacles().bounds(), &marks, self.share, mind)
    }
}

saved!(Interpose<D> { common, target, threat, share });
