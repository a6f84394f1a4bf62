//! One triangle of a level.

use crate::base::math::{DVec2, Extremes, Point, Rect, edges, height, share_along};

/// A point with y up, in f64.
pub(crate) type Corner = [f64; 3];

#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub corners: [Corner; 3],
    pub material: u16,
}

#[inline]
pub(crate) fn corner_of<const D: usize>(point: Point<D>) -> Corner {
    [point[0].into(), height(point), point[D - 1].into()]
}

#[inline]
pub(crate) fn flat([x, _, z]: Corner) -> DVec2 {
    DVec2(x, z)
}

#[inline]
pub(crate) fn minus(a: Corner, b: Corner) -> Corner {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
fn cross(a: Corner, b: Corner) -> Corner {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline]
pub(crate) fn dot(a: Corner, b: Corner) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Triangle {
    pub fn of<const D: usize>(corners: [Point<D>; 3]) -> Self {
        Self { corners: corners.map(corner_of), material: 0 }
    }

    pub fn points<const D: usize>(&self) -> [Point<D>; 3] {
        self.corners.map(|corner| flat(corner).at_height(corner[1]))
    }

    #[inline]
    pub fn flat(&self) -> [DVec2; 3] {
        [flat(self.corners[0]), flat(self.corners[1]), flat(self.corners[2])]
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::around(self.flat())
    }

    /// Its least and greatest height.
    #[inline]
    pub fn heights(&self) -> [f64; 2] {
        let [a, b, c] = [self.corners[0][1], self.corners[1][1], self.corners[2][1]];
        [a.lesser(b).lesser(c), a.greater(b).greater(c)]
    }

    /// It points up, whatever the winding, and is as long as twice the area.
    #[inline]
    pub fn normal(&self) -> Corner {
        let [a, b, c] = self.corners;
        let normal = cross(minus(b, a), minus(c, a));
        if normal[1] < 0.0 { minus([0.0; 3], normal) } else { normal }
    }

    /// Whether its slope is less than this tangent.
    #[inline]
    pub fn is_gentle(&self, grade: f64) -> bool {
        let normal = self.normal();
        flat(normal).length() < normal[1] * grade
    }

    /// Its height at a point, unless that is beside it.
    #[inline]
    pub fn height_at(&self, at: DVec2) -> Option<f64> {
        let [a, b, c] = at.barycentric(self.flat());
        let whole = a + b + c;
        let least = whole * whole * -1e-9;
        let is_inside =
            whole != 0.0 && a * whole >= least && b * whole >= least && c * whole >= least;
        let [first, second, third] = self.corners;
        is_inside
            .then(|| first[1] + (b * (second[1] - first[1]) + c * (third[1] - first[1])) / whole)
    }

    /// The scalar triple product test (Ericson 2005): the line must pass each edge on the same side. Triangles
    /// that share an edge agree on it.
    #[inline]
    pub fn lies_between(&self, from: Corner, to: Corner) -> bool {
        let [low, high] = self.heights();
        if high < from[1].lesser(to[1]) || low > from[1].greater(to[1]) {
            return false;
        }
        let ([a, b, c], line) = (self.corners.map(|corner| minus(corner, from)), minus(to, from));
        let sides = [cross(a, b), cross(b, c), cross(c, a)].map(|edge| dot(edge, line));
        let through =
            sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
        through && (0.0..=1.0).contains(&(dot(cross(a, b), c) / sides.iter().sum::<f64>()))
    }

    /// From its nearest point to `point`.
    #[inline]
    pub fn offset_to(&self, point: Corner) -> Corner {
        let [a, b, c] = self.corners;
        let (a, b, c) = (minus(point, a), minus(point, b), minus(point, c));
        let normal = cross(minus(a, b), minus(a, c));
        let (size, mut nearest) = (dot(normal, normal), (f64::INFINITY, a));
        // The nearest point is on the face, or on an edge that `point` is outside of.
        for (start, end) in [(a, b), (b, c), (c, a)] {
            if dot(cross(start, end), normal) < 0.0 || size == 0.0 {
                let along = minus(start, end);
                let share = share_along(dot(start, along), dot(along, along));
                let offset = minus(start, [along[0] * share, along[1] * share, along[2] * share]);
                let squared = dot(offset, offset);
                nearest = if squared < nearest.0 { (squared, offset) } else { nearest };
            }
        }
        if nearest.0.is_finite() {
            return nearest.1;
        }
        let share = dot(a, normal) / size;
        [normal[0] * share, normal[1] * share, normal[2] * share]
    }
}

/// A triangle with parts cut off by planes across the axes.
#[derive(Clone, Copy)]
pub(crate) struct Clipped {
    corners: [Corner; 10],
    count: usize,
}

impl Clipped {
    #[inline]
    pub fn new(triangle: &Triangle) -> Self {
        let mut corners = [[0.0; 3]; 10];
        corners[..3].copy_from_slice(&triangle.corners);
        Self { corners, count: 3 }
    }

    #[inline]
    pub fn corners(&self) -> &[Corner] {
        &self.corners[..self.count]
    }

    /// The part where `depth` is not negative, by Sutherland-Hodgman clipping (1974).
    #[inline]
    pub fn keeping(&self, depth: impl Fn(Corner) -> f64) -> Self {
        let mut part = Self { count: 0, ..*self };
        let mut push = |corner| {
            part.corners[part.count.min(9)] = corner;
            part.count = (part.count + 1).min(10);
        };
        for [start, end] in edges(self.corners()) {
            let (from, to) = (depth(start), depth(end));
            if from >= 0.0 {
                push(start);
            }
            if from * to < 0.0 {
                push(std::array::from_fn(|axis| {
                    start[axis] + (end[axis] - start[axis]) * (from / (from - to))
                }));
            }
        }
        part
    }

    /// The part between two values on one axis.
    #[inline]
    pub fn within(&self, axis: usize, [low, high]: [f64; 2]) -> Self {
        self.keeping(|corner| corner[axis] - low).keeping(|corner| high - corner[axis])
    }

    /// The least and greatest value on one axis, unless nothing is left.
    #[inline]
    pub fn range(&self, axis: usize) -> Option<[f64; 2]> {
        let values = self.corners().iter().map(|corner| [corner[axis]; 2]);
        values.reduce(|range, [value, _]| [range[0].lesser(value), range[1].greater(value)])
    }

    /// The point of its outline that is nearest to `point`, as seen from above.
    pub fn nearest(&self, point: DVec2) -> Option<DVec2> {
        let on_edges = edges(self.corners()).map(|[a, b]| point.nearest_between(flat(a), flat(b)));
        on_edges.min_by(|&one, &other| (one - point).length().total_cmp(&(other - point).length()))
    }
}
