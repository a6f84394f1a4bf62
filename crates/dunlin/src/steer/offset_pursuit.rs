use super::Steering;
use super::approach::stop_at;
use super::mind::Mind;
use super::rule::{Common, Needs, Rule, Situation, target_setting};
use super::senses::{Detail, Senses};
use super::solo::Solo;
use super::target::{Mark, Target};
use super::wish::Wish;
use crate::body::Body;
use crate::check::COORDINATE;
use crate::error::Result;
use crate::math::Real;

/// Keeps station at an offset from a leader, as a wingman does.
///
/// The offset is in the leader's frame: x is ahead. In 2D, y is the side that +y is on for a
/// leader that faces +x. In 3D, y is up and z is to the right, whatever the leader's bank.
///
/// It [arrives](crate::Arrive) at the station while matching the leader's velocity, so it sits on
/// the station instead of trailing it, and stops when the leader stops. It needs more speed than
/// the leader to catch up. With no leader it has no opinion.
///
/// ```
/// use dunlin::{Kind, OffsetPursuit};
///
/// // Each wingman's goal is its leader.
/// let wingman = Kind::new().with_behavior(OffsetPursuit::new().with_offset([-2.0, 0.0, 2.0]));
/// # wingman.validate().unwrap();
/// ```
#[derive(Clone, Debug, Default)]
pub struct OffsetPursuit<const D: usize> {
    pub(super) common: Common,
    target: Option<Target<D>>,
    offset: Option<[f32; D]>,
}

impl<const D: usize> OffsetPursuit<D> {
    target_setting!();

    /// The station in the leader's frame. The default is behind it by twice the two radii.
    pub fn with_offset(self, offset: impl Into<[f32; D]>) -> Self {
        Self { offset: Some(offset.into()), ..self }
    }
}

/// [`OffsetPursuit`](crate::OffsetPursuit) for one body, in ticks of `dt` seconds.
pub fn offset_pursuit<const D: usize>(
    body: &Body<D>,
    leader: &Body<D>,
    offset: impl Into<[f32; D]>,
    dt: f32,
) -> Result<Steering<D>> {
    let offset = COORDINATE.vector("offset", offset)?.0;
    Solo::new(body, dt).run(|now, mind| wish(now, &Mark::body(body, leader), Some(offset), mind))
}

#[inline(always)]
fn wish<R: Real, const D: usize>(
    now: &Situation<R, D>,
    leader: &Mark<R, D>,
    offset: Option<[f32; D]>,
    mind: &mut Mind<D>,
) -> Wish<R, D> {
    let (ahead, side) = (leader.heading, leader.heading.side());
    let station = leader.offset
        + match offset {
            None => ahead * ((leader.radius + now.agent.physique.radius) * -2.0),
            Some(offset) if D == 2 => ahead.scaled(offset[0]) + side.scaled(offset[1]),
            Some(offset) => {
                ahead.scaled(offset[0])
                    + side.cross(ahead).scaled(offset[1])
                    + side.scaled(offset[D - 1])
            }
        };
    mind.draw_aim(&now.agent, station, leader.exists);
    stop_at(now, station, leader.velocity, 0.0).0.when(leader.exists)
}

impl<const D: usize> Rule<D> for OffsetPursuit<D> {
    fn validate(&self) -> Result<()> {
        COORDINATE.vector("offset", self.offset.unwrap_or([0.0; D])).map(drop)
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
        wish(now, &senses.mark(self.target, None, Detail::Body), self.offset, mind)
    }
}
