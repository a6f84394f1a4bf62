//! Boxes along the axes, and cutting lines and polygons to fit them.

use std::array::from_fn;

use super::vector::{Vector, add_scaled};

/// As in the engine, a shape goes round a wrapping world at most this often each way.
const MAX_LAPS: f32 = 3.0;

/// A box whose sides lie along the axes.
#[derive(Clone, Copy)]
pub struct Region {
    pub min: Vector,
    pub max: Vector,
}

impl Region {
    /// The least box that holds the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vector>) -> Option<Self> {
        points.into_iter().map(Self::at).reduce(Self::union)
    }

    pub fn at(point: Vector) -> Self {
        Self { min: point, max: point }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// The part that both cover, if they touch.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let min: Vector = from_fn(|axis| self.min[axis].max(other.min[axis]));
        let max: Vector = from_fn(|axis| self.max[axis].min(other.max[axis]));
        (0..3).all(|axis| min[axis] <= max[axis]).then_some(Self { min, max })
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min.map(|side| side - margin), max: self.max.map(|side| side + margin) }
    }

    pub fn shifted(self, offset: Vector) -> Self {
        Self { min: add_scaled(self.min, offset, 1.0), max: add_scaled(self.max, offset, 1.0) }
    }

    pub fn diagonal(&self) -> f32 {
        (0..3).map(|axis| self.max[axis] - self.min[axis]).fold(0.0, f32::hypot)
    }

    /// The point at these shares (0 to 1) of the way along each axis.
    pub fn point(&self, shares: Vector) -> Vector {
        from_fn(|axis| self.min[axis] + (self.max[axis] - self.min[axis]) * shares[axis])
    }

    /// Bit `axis` of `index` (0 to 7) chooses the far side along that axis.
    pub fn corner(&self, index: usize) -> Vector {
        from_fn(|axis| if index >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] })
    }

    /// The corners, in order round it, of the side at the far end of `axis`.
    pub fn far_side(&self, axis: usize) -> [Vector; 4] {
        let [own, one, other] = [0, 1, 2].map(|turn| 1 << ((axis + turn) % 3));
        [0, one, one | other, other].map(|corner| self.corner(corner | own))
    }

    /// Its edges in 2 or 3 dimensions.
    pub fn edges(self, axes: usize) -> impl Iterator<Item = [Vector; 2]> {
        (0..1 << axes).flat_map(move |corner: usize| {
            let onward = (0..axes).map(move |axis| corner | 1 << axis);
            onward
                .filter(move |&end| end != corner)
                .map(move |end| [self.corner(corner), self.corner(end)])
        })
    }

    /// The offsets that bring `extent` into this box, which wraps: several if it lies across a seam.
    pub fn laps(&self, extent: Self) -> Vec<Vector> {
        let mut offsets = vec![[0.0; 3]];
        for axis in (0..3).filter(|&axis| self.max[axis] > 0.0) {
            let size = self.max[axis];
            let [low, middle, high] =
                [0.0, 0.5, 1.0].map(|share| (extent.point([share; 3])[axis] / size).floor());
            let laps = (low - middle).max(-MAX_LAPS) as i32..=(high - middle).min(MAX_LAPS) as i32;
            let copy = |lap: i32, mut offset: Vector| {
                offset[axis] = -(middle + lap as f32) * size;
                offset
            };
            offsets =
                laps.flat_map(|lap| offsets.iter().map(move |&offset| copy(lap, offset))).collect();
        }
        offsets
    }

    /// The part of a line that is inside.
    pub fn cut_line(&self, line: [Vector; 2]) -> Option<[Vector; 2]> {
        self.borders().try_fold(line, |[from, to], border| {
            match (border.holds(from), border.holds(to)) {
                (true, true) => Some([from, to]),
                (true, false) => Some([from, border.crossing(from, to)]),
                (false, true) => Some([border.crossing(from, to), to]),
                (false, false) => None,
            }
        })
    }

    /// The part of a polygon that is inside, by the method of Sutherland and Hodgman.
    pub fn cut_polygon(&self, mut points: Vec<Vector>) -> Vec<Vector> {
        for border in self.borders() {
            if points.iter().all(|&point| border.holds(point)) {
                continue;
            }
            let mut kept = Vec::new();
            for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
                kept.extend(border.holds(from).then_some(from));
                if border.holds(from) != border.holds(to) {
                    kept.push(border.crossing(from, to));
                }
            }
            points = kept;
        }
        points
    }

    fn borders(&self) -> impl Iterator<Item = Border> {
        (0..3).flat_map(|axis| {
            [(self.min[axis], 1.0), (self.max[axis], -1.0)].map(|(at, inward)| Border {
                axis,
                at,
                inward,
            })
        })
    }
}

/// One side of a region, without end.
struct Border {
    axis: usize,
    at: f32,
    /// 1 or -1.
    inward: f32,
}

impl Border {
    fn holds(&self, point: Vector) -> bool {
        (point[self.axis] - self.at) * self.inward >= 0.0
    }

    /// In 64 bits, because a wall may be millions of pictures long.
    fn crossing(&self, from: Vector, to: Vector) -> Vector {
        let (from, to) = (from.map(f64::from), to.map(f64::from));
        let share = (f64::from(self.at) - from[self.axis]) / (to[self.axis] - from[self.axis]);
        from_fn(|axis| (from[axis] + (to[axis] - from[axis]) * share) as f32)
    }
}
