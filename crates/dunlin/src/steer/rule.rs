//! What a behavior is to the engine: what it needs, and what it wishes for.

use super::target::{Mark, Target};
use super::wish::Wish;
use crate::body::Mover;
use crate::error::{Error, Result};
use crate::id::KindId;
use crate::math::Real;
use crate::sense::Sums;

/// The settings that every behavior has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Common {
    pub weight: f32,
    pub priority: i32,
    pub speed: Option<f32>,
}

impl Default for Common {
    fn default() -> Self {
        Self { weight: 1.0, priority: 0, speed: None }
    }
}

/// What the world must look up for a behavior.
#[derive(Default)]
pub(crate) struct Needs<'a, const D: usize> {
    pub target: Option<Target<D>>,
    /// Whom it heeds, if not the agent's own kind.
    pub of: Option<&'a [KindId]>,
    pub sums: Option<SumsOver>,
}

#[derive(Clone, Copy)]
pub(crate) enum SumsOver {
    Flockmates,
    /// Those within a radius, by default [`personal_space`].
    Intruders(Option<f32>),
}

/// The default separation radius for a body of this radius.
pub(crate) fn personal_space(radius: f32) -> f32 {
    radius * 4.0
}

impl<const D: usize> Needs<'_, D> {
    pub fn validate(&self) -> Result<()> {
        if self.of.is_some_and(<[_]>::is_empty) {
            return Err(Error::Invalid { setting: "of", problem: "lists no kind" });
        }
        self.target.map_or(Ok(()), |target| target.validate("target"))
    }
}

/// A block of agents as one behavior sees it.
pub(crate) struct Situation<'a, R: Real, const D: usize> {
    pub agent: &'a Mover<'a, R, D>,
    /// The speed to ask for.
    pub speed: R,
    /// Which of the kind's neighbor questions holds this behavior's sums.
    pub question: usize,
}

/// The world as a block of agents perceives it.
pub(crate) trait Senses<R: Real, const D: usize> {
    /// Finds `target`, or else each agent's goal. One beyond `reach` need not be found.
    fn mark(&self, target: Option<Target<D>>, reach: Option<f32>) -> Mark<R, D>;

    fn sums(&self, question: usize) -> Sums<R, D>;
}

pub(crate) trait Rule<const D: usize> {
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    fn needs(&self) -> Needs<'_, D>;

    fn wish<R: Real>(&self, situation: &Situation<R, D>, senses: &impl Senses<R, D>) -> Wish<R, D>;
}

/// Defines `with_target` for a behavior with a `target` field.
macro_rules! target_setting {
    () => {
        /// What it aims at: a point, an agent, or a kind's nearest member. The default is each
        /// agent's own goal.
        pub fn with_target(self, target: impl Into<$crate::steer::target::Target<D>>) -> Self {
            Self { target: Some(target.into()), ..self }
        }
    };
}

/// Defines `of` for a behavior with an `of` field.
macro_rules! of_setting {
    () => {
        /// The kinds that count as neighbors. The default is the agent's own kind.
        pub fn of(self, kinds: impl IntoIterator<Item = $crate::id::KindId>) -> Self {
            Self { of: Some(kinds.into_iter().collect()), ..self }
        }
    };
}

pub(super) use {of_setting, target_setting};
