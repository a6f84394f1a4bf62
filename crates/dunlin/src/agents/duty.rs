//! What the game has told one agent beside its goal.

use crate::base::check::NOT_NEGATIVE;
use crate::base::codec::{require, saved};
use crate::base::error::{Error, Result};
use crate::base::math::Point;
use crate::base::math::random::mix;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Duty<const D: usize> {
    /// 0 is none.
    pub team: u8,
    /// It stays where it is, and nobody pushes it.
    pub holds: bool,
    /// Its goal is a waypoint with another after it.
    pub passes: bool,
    /// While it `passes`: its status is about a behavior's target, such as a guard's quarry, and not about that waypoint.
    pub is_diverted: bool,
    /// The least and the greatest distance from which it attacks.
    pub range: Option<[f32; 2]>,
    /// The unit vector that it turns to once it has arrived.
    pub facing: Option<Point<D>>,
}

impl<const D: usize> Duty<D> {
    /// Folds it into a checksum. The default changes nothing.
    pub fn digest(&self, sum: u64) -> u64 {
        if *self == Self::default() {
            return sum;
        }
        let Self { team, holds, passes, is_diverted, range, facing } = *self;
        let numbers = range.into_iter().flatten().chain(facing.into_iter().flat_map(|way| way.0));
        let flags =
            [team, holds.into(), u8::from(passes) | u8::from(is_diverted) << 1].map(u64::from);
        numbers.map(|own| own.to_bits().into()).chain(flags).fold(sum, mix)
    }
}

pub(crate) fn check_range([least, most]: [f32; 2]) -> Result<()> {
    if NOT_NEGATIVE.number("min_range", least)? < NOT_NEGATIVE.number("range", most)? {
        Ok(())
    } else if most == 0.0 {
        Err(Error::Invalid { setting: "range", problem: "must be greater than 0" })
    } else {
        Err(Error::Invalid { setting: "min_range", problem: "must be less than range" })
    }
}

saved!(Duty<D> { 1 => team, 2 => holds, 3 => passes, 4 => range, 5 => facing, 6 => is_diverted = false } checked by |read: &Self| {
    read.range.map_or(Ok(()), check_range)?;
    require(read.facing.is_none_or(|way| (0.5..2.0).contains(&way.length_squared())), "an agent faces no way")
});
