//! Visiting the bodies near a point or a segment between steps, without allocating.
//!
//! As in [`find`](super::find), a search is widened by the drift since the last sort, and agents that are not in the
//! index are all tried.

use std::ops::Range;

use super::State;
use crate::agents::whom::Whom;
use crate::base::id::KindId;
use crate::base::math::{Extremes, Point};
use crate::body::Capsule;
use crate::spatial::SortedLayer;

/// A layer of the index, and how far its bodies reach from where they were sorted.
pub(super) struct BodyLayer<'a, const D: usize> {
    sorted: SortedLayer<'a, D>,
    reach: f64,
    /// How much further they reach upward.
    height: f64,
}

impl<const D: usize> BodyLayer<'_, D> {
    pub fn row_height(&self) -> f32 {
        self.sorted.index.layout.row_height(self.sorted.layer)
    }

    /// Visits once the dense index of each body within `radius` of a segment, some beyond, and vacancies.
    #[inline]
    pub fn scan(&self, mut ends: [[f64; D]; 2], radius: f32, visit: impl FnMut(usize)) {
        let mut margins = [self.reach + f64::from(radius); D];
        margins[1] += self.height * 0.5;
        ends.iter_mut().for_each(|end| end[1] -= self.height * 0.5);
        for axis in (0..D).filter(|_| self.sorted.bounds.wraps()) {
            let size = f64::from(self.sorted.bounds.size[axis]);
            let middle = (ends[0][axis] + ends[1][axis]) * 0.5;
            if !(0.0..=size).contains(&middle) {
                ends.iter_mut().for_each(|end| end[axis] -= (middle / size).floor() * size);
            }
        }
        self.sorted.scan_segment(ends, margins, visit);
    }
}

impl<const D: usize> State<D> {
    /// Visits once the dense index of each agent of the kinds of `whom` whose body is within `radius` of a segment, which
    /// may be a point. It also visits others, and in an order that no result may depend on.
    #[inline]
    pub fn bodies_near(
        &self,
        ends: [Point<D>; 2],
        radius: f32,
        whom: &Whom,
        mut visit: impl FnMut(usize),
    ) {
        self.unsorted().for_each(&mut visit);
        for layer in self.body_layers(whom) {
            layer.scan(ends.map(|end| end.0.map(f64::from)), radius, |dense| {
                if !self.table.headers[dense].is_vacant() {
                    visit(dense);
                }
            });
        }
    }

    #[inline]
    pub fn capsule_at(&self, dense: usize) -> Capsule {
        self.params_at(dense).capsule(&self.level.obstacles)
    }

    /// The dense indices of those who are not in the index.
    pub(super) fn unsorted(&self) -> Range<usize> {
        self.frame.index.len()..self.table.len()
    }

    /// The layers that may hold somebody of the kinds of `whom`.
    #[inline]
    pub(super) fn body_layers(&self, whom: &Whom) -> impl Iterator<Item = BodyLayer<'_, D>> {
        let frame = &self.frame;
        let layers = if frame.index.rows.is_empty() { &[] } else { &frame.plan.layers[..] };
        layers.iter().enumerate().filter_map(move |(number, layer)| {
            let counts = |kind: &&KindId| {
                frame.kind_members.population[kind.index()] > 0 && whom.admits_kind(**kind)
            };
            let sizes = layer.kinds.iter().filter(counts).map(|kind| {
                let capsule = self.programs[kind.index()].params.capsule(&self.level.obstacles);
                (capsule.radius, capsule.spine[1])
            });
            let (radius, height) = sizes.reduce(|a, b| (a.0.greater(b.0), a.1.greater(b.1)))?;
            Some(BodyLayer {
                sorted: frame.sorted_layer(self.bounds(), number),
                reach: f64::from(radius + frame.drift(number)),
                height: height.into(),
            })
        })
    }
}
