//! Ground that costs more or less to cross.

use crate::check::COST;
use crate::error::{Error, Result};
use crate::id::KindId;
use crate::obstacle::Shape;
use crate::save::saved;

/// What something costs each kind. Infinity means that it is closed.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tariff {
    pub usual: f32,
    pub special: Vec<(KindId, f32)>,
}

impl Tariff {
    pub const PLAIN: Self = Self { usual: 1.0, special: Vec::new() };

    pub fn cost(&self, kind: Option<KindId>) -> f32 {
        self.special
            .iter()
            .rfind(|special| Some(special.0) == kind)
            .map_or(self.usual, |special| special.1)
    }

    pub fn validate(&self, kinds: usize) -> Result<()> {
        if let Some(&(kind, _)) = self.special.iter().find(|special| special.0.index() >= kinds) {
            return Err(Error::UnknownKind(kind));
        }
        let costs = self.special.iter().map(|special| special.1).chain([self.usual]);
        costs
            .filter(|&cost| cost != f32::INFINITY)
            .try_for_each(|cost| COST.number("cost", cost).map(drop))
    }
}

/// Defines the settings of something with a `tariff` field.
macro_rules! cost_settings {
    () => {
        /// Routes count each length of it as this many, from 0.01 to 1,000. The default is 1. It
        /// changes which way agents go, and not how fast. Infinity closes it.
        pub fn with_cost(mut self, cost: f32) -> Self {
            self.tariff.usual = cost;
            self
        }

        /// The cost for one kind, in place of the usual one.
        pub fn with_cost_for(mut self, kind: $crate::id::KindId, cost: f32) -> Self {
            self.tariff.special.push((kind, cost));
            self
        }

        /// No route of these kinds goes through it.
        pub fn closed_to(self, kinds: impl IntoIterator<Item = $crate::id::KindId>) -> Self {
            kinds.into_iter().fold(self, |this, kind| this.with_cost_for(kind, f32::INFINITY))
        }

        /// What it costs a kind, or with `None` the usual cost.
        pub fn cost(&self, kind: Option<$crate::id::KindId>) -> f32 {
            self.tariff.cost(kind)
        }
    };
}
pub(super) use cost_settings;

/// A place that routes prefer, shun or keep out of, such as a road, a swamp or a temple.
///
/// It counts for an agent's center. Where areas overlap, the one with the higher
/// [index](crate::AreaId::index) lies on top. In 3D it covers the ground that its shape reaches.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Area<const D: usize> {
    pub(super) shape: Shape<D>,
    pub(super) tariff: Tariff,
}

impl<const D: usize> Area<D> {
    /// Covers a ball, a box or a polygon.
    pub fn new(shape: Shape<D>) -> Self {
        Self { shape, tariff: Tariff::PLAIN }
    }

    cost_settings!();

    /// What it covers.
    pub fn shape(&self) -> &Shape<D> {
        &self.shape
    }

    pub(super) fn validate(&self, kinds: usize) -> Result<()> {
        if matches!(self.shape, Shape::Wall(_) | Shape::Plane { .. }) {
            return Err(Error::Invalid {
                setting: "shape",
                problem: "of an area must be a ball, a box or a polygon",
            });
        }
        self.shape.validate()?;
        self.tariff.validate(kinds)
    }
}

saved!(Tariff { usual, special });
saved!(Area<D> { shape, tariff } checked by |area: &Self| area.validate(usize::MAX));
