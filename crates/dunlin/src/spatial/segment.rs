//! Searching the index along a line.

use super::SortedLayer;
use crate::base::math::Extremes;

impl<const D: usize> SortedLayer<'_, D> {
    /// Calls `visit` once with the dense index of every agent whose sorted position is within `margins`, on each axis,
    /// of a point between `from` and `to`, and with some beyond. In a wrapping world the segment's middle must be inside.
    #[inline]
    pub fn scan_segment(
        self,
        [from, to]: [[f64; D]; 2],
        margins: [f64; D],
        mut visit: impl FnMut(usize),
    ) {
        let Self { index, bounds, xs, layer } = self;
        let size = bounds.size.0.map(f64::from);
        // Callers measure in f32, so they may count a little more than is truly there.
        let margins: [f64; D] = std::array::from_fn(|axis| {
            let far = from[axis].abs().greater(to[axis].abs()) + size[axis];
            margins[axis] * (1.0 + 1e-5) + far * 1e-6
        });
        let mut extent: [_; D] = std::array::from_fn(|axis| {
            let (a, b) = (from[axis], to[axis]);
            (a.lesser(b) - margins[axis], a.greater(b) + margins[axis])
        });
        // Where it could meet a row from both sides of a seam, it takes every row once.
        let mut laps = [false; D];
        for axis in (0..D).filter(|_| bounds.wraps()) {
            let rows = if axis == 0 { 0.0 } else { f64::from(index.layout.row_height(layer)) };
            laps[axis] = extent[axis].1 - extent[axis].0 + rows * 2.0 >= size[axis] * 0.999;
            extent[axis] = if laps[axis] { (0.0, size[axis]) } else { extent[axis] };
        }
        index.rows_near(bounds, layer, extent, |row, shift| {
            // The shares of the segment between which it is near the row.
            let (mut enter, mut leave) = (0.0, 1.0);
            for axis in 1..D {
                let way = to[axis] - from[axis];
                if laps[axis] && shift[axis] != 0.0 {
                    return;
                } else if !laps[axis] && way.abs() > margins[axis] {
                    let (low, high) = index.layout.band(row.key, axis);
                    let [a, b] = [low - margins[axis], high + margins[axis]]
                        .map(|edge| (edge + f64::from(shift[axis]) - from[axis]) / way);
                    (enter, leave) = (a.lesser(b).greater(enter), a.greater(b).lesser(leave));
                }
            }
            if enter > leave {
                return;
            }
            let [a, b] = [enter, leave].map(|share| from[0] + (to[0] - from[0]) * share);
            let (low, high) = match laps[0] {
                true => extent[0],
                false => (a.lesser(b) - margins[0], a.greater(b) + margins[0]),
            };
            let indices = row.indices();
            let mut scan = |low: f64, high: f64| {
                let skipped = xs[indices.clone()].partition_point(|&x| f64::from(x) < low);
                (indices.start + skipped..indices.end)
                    .take_while(|&dense| f64::from(xs[dense]) <= high)
                    .for_each(&mut visit);
            };
            scan(low, high);
            if bounds.wraps() && (low < 0.0 || high > size[0]) {
                let lap = size[0].copysign(-low);
                scan(low + lap, high + lap);
            }
        });
    }
}
