//! The distances from which an agent attacks.

use crate::base::check::NOT_NEGATIVE;
use crate::base::codec::saved;
use crate::base::error::{Error, Result};
use crate::base::math::Extremes;

/// In tiles, by the straight line. Both ends count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub least: f32,
    pub most: f32,
}

impl Range {
    pub fn validate(&self) -> Result<()> {
        if NOT_NEGATIVE.number("min_range", self.least)?
            > NOT_NEGATIVE.number("range", self.most)?
        {
            return Err(Error::Invalid { setting: "min_range", problem: "is more than `range`" });
        }
        Ok(())
    }

    /// Nobody stands nearer than a tile to another.
    pub fn reach(self) -> f32 {
        self.most.greater(1.0)
    }

    pub fn is_too_near(self, distance_squared: i64) -> bool {
        (distance_squared as f32).sqrt() < self.least
    }

    pub fn is_too_far(self, distance_squared: i64) -> bool {
        (distance_squared as f32).sqrt() > self.most
    }

    /// For sorting and hashing.
    pub fn bits(self) -> u64 {
        u64::from(self.least.to_bits()) << 32 | u64::from(self.most.to_bits())
    }
}

saved!(Range { 1 => least, 2 => most } checked by Self::validate);
