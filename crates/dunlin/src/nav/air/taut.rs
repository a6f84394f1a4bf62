//! Pulling a way through the air taut. Every step is held against the solids, so a way that is clear stays so.

use std::cell::Cell;

use super::solids::AirSolids;
use crate::base::math::{Extremes, Point};

/// The most passes over all corners.
const PASSES: usize = 4;
/// A move is tried only if it would save this share of the whole length.
const WORTHWHILE: f32 = 0.002;

pub(super) struct Puller<'a, const D: usize> {
    pub solids: &'a AirSolids<'a, D>,
    /// How many it has made.
    pub sweeps: Cell<usize>,
}

impl<const D: usize> Puller<'_, D> {
    pub fn is_clear(&self, from: Point<D>, to: Point<D>) -> bool {
        self.sweeps.set(self.sweeps.get() + 1);
        self.solids.is_clear(from, to)
    }

    fn passes(&self, [from, by, to]: [Point<D>; 3]) -> bool {
        // The shorter leg is the cheaper to try.
        let [first, second] = if (by - from).length() < (to - by).length() {
            [[from, by], [by, to]]
        } else {
            [[by, to], [from, by]]
        };
        self.is_clear(first[0], first[1]) && self.is_clear(second[0], second[1])
    }

    /// The corners of a chain of points, each of which has a clear line to the next. From each it goes as far on as it finds a clear
    /// line, by doubling and then by bisection.
    pub fn corners(&self, chain: &[Point<D>]) -> Vec<Point<D>> {
        let (mut corners, mut at, last) = (vec![chain[0]], 0, chain.len() - 1);
        while at < last {
            let (mut seen, mut hidden, mut stride) = (at + 1, last + 1, 8);
            while hidden - seen > 1 {
                let next =
                    if hidden > last { (seen + stride).min(last) } else { seen.midpoint(hidden) };
                *(if self.is_clear(chain[at], chain[next]) { &mut seen } else { &mut hidden }) =
                    next;
                stride *= 2;
            }
            at = seen;
            corners.push(chain[at]);
        }
        corners
    }

    /// Drops, slides and cuts corners while that shortens the way.
    pub fn tighten(&self, way: &mut Vec<Point<D>>) {
        let least = way.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum::<f32>() * WORTHWHILE;
        // Corners, with their neighbors, that could not be bettered.
        let mut settled = Vec::new();
        for _ in 0..PASSES {
            let (mut nth, mut has_changed) = (1, false);
            while let Some(&[before, corner, after]) =
                way.get(nth - 1..).and_then(<[_]>::first_chunk)
            {
                if settled.contains(&[before, corner, after]) {
                    nth += 1;
                    continue;
                }
                if self.is_clear(before, after) {
                    way.remove(nth);
                    has_changed = true;
                    continue;
                }
                way[nth] = self.slide([before, corner, after], least);
                has_changed |= way[nth] != corner;
                if let Some(two) = self.cut([before, way[nth], after], least * 2.0) {
                    way.splice(nth..=nth, two);
                    (nth, has_changed) = (nth + 1, true);
                } else if way[nth] == corner {
                    settled.push([before, corner, after]);
                }
                nth += 1;
            }
            if !has_changed {
                break;
            }
        }
    }

    /// A corner lies on an edge, which mostly runs along an axis or across both legs. It is moved along each of those, and inward.
    fn slide(&self, [before, mut corner, after]: [Point<D>; 3], least: f32) -> Point<D> {
        let length = |by: Point<D>| (by - before).length() + (after - by).length();
        let inward = ((before - corner).unit() + (after - corner).unit()).unit();
        for along in [Point::axis(1), Point::axis(0), Point::axis(D - 1), inward] {
            // Turned about that line into one plane, the two legs are straight.
            let [from, to] = [before, after]
                .map(|end| ((end - corner).dot(along), (end - corner).without(along).length()));
            let best = along
                * (from.0 + (to.0 - from.0) * from.1 / (from.1 + to.1).greater(f32::MIN_POSITIVE));
            let tries = [1.0, 0.5, 0.2].map(|share| corner + best * share);
            let mut worthwhile =
                tries.into_iter().take_while(|&by| length(corner) - length(by) > least);
            corner = worthwhile.find(|&by| self.passes([before, by, after])).unwrap_or(corner);
        }
        corner
    }

    /// Two corners in place of one, as round a thick wall.
    fn cut(&self, [before, corner, after]: [Point<D>; 3], least: f32) -> Option<[Point<D>; 2]> {
        let shorter = (before - corner).length().lesser((after - corner).length());
        let cuts = [0.6, 0.3, 0.12].map(|share| {
            [before, after].map(|end| corner + (end - corner).with_length(shorter * share))
        });
        let gain =
            |[from, to]: [Point<D>; 2]| (from - corner).length() * 2.0 - (to - from).length();
        cuts.into_iter()
            .take_while(|&own| gain(own) > least)
            .find(|&[from, to]| self.is_clear(from, to))
    }

    /// Moves each corner outward by up to `margin`, so that a body that cannot turn on the spot has room.
    pub fn loosen(&self, way: &mut [Point<D>], margin: f32) {
        for nth in 1..way.len() - 1 {
            let [before, corner, after] = [way[nth - 1], way[nth], way[nth + 1]];
            // A slight bend needs little.
            let outward = ((corner - before).unit() + (corner - after).unit()).clamped(1.0);
            let tries = [1.0, 0.4]
                .map(|share| self.solids.key.in_band(corner + outward * (margin * share)));
            way[nth] =
                tries.into_iter().find(|&by| self.passes([before, by, after])).unwrap_or(corner);
        }
    }
}
