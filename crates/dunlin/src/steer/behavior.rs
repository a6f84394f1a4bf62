//! The list of behaviors, and the settings that all of them have.

pub use super::alignment::Alignment;
pub use super::cohesion::Cohesion;
pub use super::flee::Flee;
use super::rule::{Common, Needs, Rule, Senses, Situation};
pub use super::seek::Seek;
pub use super::separation::Separation;
use super::wish::Wish;
use crate::check::{NOT_NEGATIVE, WEIGHT};
use crate::error::Result;
use crate::math::Real;

/// Any behavior with its settings. Each of the behavior types converts into it.
#[derive(Clone, Debug)]
pub struct Behavior<const D: usize>(Any<D>);

macro_rules! common_settings {
    ($type:ident, $this:ident => $common:expr) => {
        impl<const D: usize> $type<D> {
            /// How much it counts beside others of its priority. The default is 1.
            pub fn with_weight(mut $this, weight: f32) -> Self {
                $common.weight = weight;
                $this
            }

            /// Higher priorities spend the force budget first, and lower ones cannot oppose them.
            /// The default is 0.
            pub fn with_priority(mut $this, priority: i32) -> Self {
                $common.priority = priority;
                $this
            }

            /// The speed that it asks for. The default is the agent's top speed.
            pub fn with_speed(mut $this, speed: f32) -> Self {
                $common.speed = Some(speed);
                $this
            }
        }
    };
}

macro_rules! behaviors {
    ($($type:ident),* $(,)?) => {
        #[derive(Clone, Debug)]
        enum Any<const D: usize> {
            $($type($type<D>)),*
        }

        $(
            common_settings!($type, self => self.common);

            impl<const D: usize> From<$type<D>> for Behavior<D> {
                fn from(behavior: $type<D>) -> Self {
                    Self(Any::$type(behavior))
                }
            }
        )*

        impl<const D: usize> Behavior<D> {
            pub(crate) fn common(&self) -> &Common {
                match &self.0 { $(Any::$type(rule) => &rule.common),* }
            }

            fn common_mut(&mut self) -> &mut Common {
                match &mut self.0 { $(Any::$type(rule) => &mut rule.common),* }
            }

            fn validate_rule(&self) -> Result<()> {
                match &self.0 { $(Any::$type(rule) => rule.validate()),* }
            }

            pub(crate) fn needs(&self) -> Needs<'_, D> {
                match &self.0 { $(Any::$type(rule) => rule.needs()),* }
            }

            #[inline(always)]
            pub(crate) fn wish<R: Real>(
                &self,
                situation: &Situation<R, D>,
                senses: &impl Senses<R, D>,
            ) -> Wish<R, D> {
                match &self.0 { $(Any::$type(rule) => rule.wish(situation, senses)),* }
            }
        }
    };
}

behaviors!(Seek, Flee, Separation, Alignment, Cohesion);
common_settings!(Behavior, self => self.common_mut());

impl<const D: usize> Behavior<D> {
    /// Checks every setting.
    pub fn validate(&self) -> Result<()> {
        WEIGHT.number("weight", self.common().weight)?;
        NOT_NEGATIVE.optional("speed", self.common().speed)?;
        self.needs().validate()?;
        self.validate_rule()
    }
}
