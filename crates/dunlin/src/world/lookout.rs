//! Answering what behaviors ask of the world.

use super::task::Tick;
use crate::block::Block;
use crate::math::{MAX_LANES, Point, Real, Vector, per_axis};
use crate::sense::{EVERYWHERE, SumColumns, Sums};
use crate::steer::rule::Senses;
use crate::steer::target::{Mark, Target};

/// The senses of one block of agents.
pub(super) struct Lookout<'a, R, const D: usize> {
    pub tick: &'a Tick<'a, D>,
    pub block: &'a Block<'a>,
    /// The same agents, counted from the start of their task.
    pub local: &'a Block<'a>,
    pub position: Vector<R, D>,
    pub sums: &'a [SumColumns<D>],
}

impl<R: Real, const D: usize> Senses<R, D> for Lookout<'_, R, D> {
    #[inline(always)]
    fn mark(&self, target: Option<Target<D>>, reach: Option<f32>) -> Mark<R, D> {
        self.position[0].outlined(
            #[inline(always)]
            || self.find(target, reach.map_or(EVERYWHERE, |reach| reach * 1.001)),
        )
    }

    #[inline(always)]
    fn sums(&self, question: usize) -> Sums<R, D> {
        self.sums[question].load(self.position[0], self.local)
    }
}

impl<R: Real, const D: usize> Lookout<'_, R, D> {
    #[inline(always)]
    fn find(&self, target: Option<Target<D>>, reach: f32) -> Mark<R, D> {
        let Tick { field, census, registry, .. } = self.tick;
        let (lanes, table) = (self.position[0], field.table);
        if let Some(Target::Point(point)) = target {
            let point = field.bounds.wrapped(Vector(point)).splat(lanes);
            return Mark {
                offset: field.bounds.offset(self.position, point),
                exists: lanes.mask(true),
            };
        }
        let mut points = [None::<Point<D>>; MAX_LANES];
        // Neighbors mostly want the same kind, so one search serves the block.
        let mut nearest = None;
        for (lane, point) in points.iter_mut().enumerate().take(self.block.live) {
            let own = self.block.place(lane);
            let place =
                match target.or_else(|| registry.records[table.labels[own].slot as usize].goal) {
                    None => None,
                    Some(Target::Point(goal)) => {
                        *point = Some(Vector(goal));
                        None
                    }
                    Some(Target::Agent(agent)) => {
                        registry.place(agent).ok().filter(|&place| place != own)
                    }
                    Some(Target::Nearest(kind)) => {
                        let found = match nearest {
                            Some((searched, found)) if searched == kind => found,
                            _ => census.nearest(field, self.block, self.position, (kind, reach)),
                        };
                        nearest = Some((kind, found));
                        found[lane].map(|place| place as usize)
                    }
                };
            if let Some(place) = place {
                *point = Some(table.position(place));
            }
        }
        let exists = lanes.gather(|lane| f32::from(points[lane].is_some())).above(0.0);
        let point = per_axis!(lanes, axis => lanes.gather(|lane| points[lane].map_or(0.0, |point| point[axis])));
        Mark { offset: field.bounds.offset(self.position, field.bounds.wrapped(point)), exists }
    }
}
