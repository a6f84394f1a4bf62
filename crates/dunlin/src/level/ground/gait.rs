//! How a body gets over ground: what a kind says of itself, and that with the ground's defaults filled in.

use crate::base::check::{COORDINATE, NOT_NEGATIVE, POSITIVE, TILT};
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::math::Extremes;

/// A kind's own settings. `None` is that of the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Abilities {
    pub height: Option<f32>,
    pub climb: Option<f32>,
    pub slope: Option<f32>,
    pub drop: Option<f32>,
    pub jump: Option<f32>,
    /// It goes over a ledge that it makes for.
    pub falls: bool,
    /// It is a ball in the air, and none of the above applies.
    pub flies: bool,
    /// The least and the greatest y of one that flies.
    pub altitude: Option<[f32; 2]>,
}

impl Abilities {
    /// Each of those that are numbers, with its name.
    pub fn numbers(&self) -> [(&'static str, Option<f32>); 5] {
        let Self { height, climb, slope, drop, jump, .. } = *self;
        [("height", height), ("climb", climb), ("slope", slope), ("drop", drop), ("jump", jump)]
    }

    pub fn validate(&self) -> Result<()> {
        if let Some([low, high]) = self.altitude
            && COORDINATE.number("altitude", low)? > COORDINATE.number("altitude", high)?
        {
            return Err(Error::Invalid {
                setting: "altitude",
                problem: "has its lowest above its highest",
            });
        }
        if self.altitude.is_some() && !self.flies {
            return Err(Error::Invalid {
                setting: "altitude",
                problem: "is only for a kind that flies",
            });
        }
        let given = self.numbers().into_iter().find_map(|(name, value)| value.map(|_| name));
        if let Some(setting) = given.or(self.falls.then_some("falls")).filter(|_| self.flies) {
            return Err(Error::Invalid { setting, problem: "is not for a kind that flies" });
        }
        let ranges = [POSITIVE, NOT_NEGATIVE, TILT, NOT_NEGATIVE, NOT_NEGATIVE];
        ranges
            .iter()
            .zip(self.numbers())
            .try_for_each(|(range, (name, value))| range.optional(name, value))
    }
}

/// What decides where a body can walk. Ground has a mesh for each that is in use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stature {
    pub height: f32,
    pub climb: f32,
    /// Degrees.
    pub slope: f32,
}

impl Stature {
    /// The tangent of the steepest slope, with a little to spare for rounding. It is finite even at 90°.
    pub fn grade(&self) -> f64 {
        libm::tan(f64::from(self.slope.lesser(89.9)).to_radians()) + 1e-3
    }

    fn validate(&self) -> Result<()> {
        let Self { height, climb, slope } = *self;
        // The default height is a multiple of a radius, which may be as great as any length.
        NOT_NEGATIVE.number("height", height * 0.25)?;
        NOT_NEGATIVE.number("climb", climb)?;
        TILT.number("slope", slope).map(drop)
    }
}

/// All that a body's routes depend on, beside its radius and costs. Without ground it is all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gait {
    pub stature: Stature,
    pub drop: f32,
    pub jump: f32,
}

impl Gait {
    /// Puts them in some order.
    pub fn order(&self) -> [u32; 5] {
        let Stature { height, climb, slope } = self.stature;
        [height, climb, slope, self.drop, self.jump].map(f32::to_bits)
    }
}

saved!(Abilities { 1 => height, 2 => climb, 3 => slope, 4 => drop, 5 => jump, 6 => falls, 7 => flies = false, 8 => altitude = None });
saved!(Stature { 1 => height, 2 => climb, 3 => slope } checked by Self::validate);
saved!(Gait { stature, drop, jump } checked by |read: &Self| {
    NOT_NEGATIVE.number("drop", read.drop).and(NOT_NEGATIVE.number("jump", read.jump))
});
