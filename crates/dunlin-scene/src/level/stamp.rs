//! Puts solid shapes on a level, and finds the tiles that they block on a grid.

use std::ops::Range;

use dunlin::Shape;
use dunlin::limits::{MAX_OBSTACLES, MAX_POINTS};

use super::edges::{Edge, LEEWAY};
use super::limits::MAX_STAMP_WORK;
use super::{Fill, Level, Point};

/// How far a shape may reach into a tile without blocking it, in tiles: drawing is imprecise.
const MARGIN: f32 = 0.125;
/// Rounding error that is not a gap, in tiles.
pub(super) const TOLERANCE: f32 = 1e-3;

pub(super) struct Stamper {
    pub level: Level,
    /// Where lines close neither side.
    pub parted: Vec<Edge>,
    /// Tiles and edges visited so far.
    work: usize,
}

impl Stamper {
    pub fn new(level: Level) -> Self {
        Self { level, parted: Vec::new(), work: 0 }
    }

    /// A box of whole tiles becomes wall tiles. What lies wholly outside is wall already.
    ///
    /// A line along the edge of a tile closes neither side, unless it has a `home`: a box in which it closes one.
    pub fn add(&mut self, shape: Shape<2>, home: Option<[Point; 2]>) -> Result<(), String> {
        let [min, max] = checked_extent(&shape)?;
        let size = [self.level.width as f32, self.level.height as f32];
        let is_whole = |at: &f32| (at - at.round()).abs() < TOLERANCE;
        if (0..2).any(|axis| max[axis] <= 0.0 || min[axis] >= size[axis]) {
            return Ok(());
        }
        match &shape {
            Shape::Box { .. }
                if min.iter().chain(&max).all(is_whole)
                    && (0..2).all(|axis| max[axis] - min[axis] > 0.5) =>
            {
                for y in span(min[1] + 0.5, max[1] - 0.5, self.level.height) {
                    self.mark(y, min[0] + 0.5, max[0] - 0.5, Fill::Wall)?;
                }
                return Ok(());
            }
            Shape::Polygon(points) | Shape::Wall(points) if points.len() > MAX_POINTS => {
                return Err(format!("a shape may have {MAX_POINTS} points at most"));
            }
            Shape::Wall(points) => self.cover_wall(points, home)?,
            Shape::Box { .. } if (0..2).any(|axis| max[axis] - min[axis] < TOLERANCE) => {
                self.cover_wall(&[min, max], home)?;
            }
            Shape::Polygon(points) => self.cover_area(points, [min, max])?,
            Shape::Ball { center, radius } => {
                let rim =
                    unit_circle().map(|[x, y]| [center[0] + x * radius, center[1] + y * radius]);
                self.cover_area(&rim.collect::<Vec<_>>(), [min, max])?;
            }
            _ => self.cover_area(&[min, [max[0], min[1]], max, [min[0], max[1]]], [min, max])?,
        }
        if self.level.shapes.len() == MAX_OBSTACLES {
            return Err(format!("a level may have {MAX_OBSTACLES} shapes at most"));
        }
        self.level.shapes.push(shape);
        Ok(())
    }

    fn cover_wall(&mut self, line: &[Point], home: Option<[Point; 2]>) -> Result<(), String> {
        for ends in line.windows(2) {
            let own = bounds(ends);
            match (Edge::under(ends[0], ends[1], self.level.size()), home) {
                (None, _) => self.cover_line(ends, 0.0, own)?,
                (Some(_), Some(home)) => {
                    // One that was drawn a little outside is drawn in. One further off stays where it is.
                    let is_home = |end: &Point| {
                        (0..2)
                            .all(|i| (home[0][i] - LEEWAY..=home[1][i] + LEEWAY).contains(&end[i]))
                    };
                    self.cover_line(ends, 0.0, if ends.iter().all(is_home) { home } else { own })?;
                }
                (Some(edge), None) => {
                    self.spend(edge.length as usize)?;
                    self.parted.push(edge);
                }
            }
        }
        Ok(())
    }

    fn cover_area(&mut self, corners: &[Point], extent: [Point; 2]) -> Result<(), String> {
        let outline = [corners, &corners[..1]].concat();
        let (mut double_area, mut perimeter) = (0.0, 0.0);
        for edge in outline.windows(2) {
            let [a, b] = [edge[0], edge[1]].map(|[x, y]| [x - corners[0][0], y - corners[0][1]]);
            double_area += a[0] * b[1] - a[1] * b[0];
            perimeter += libm::hypotf(b[0] - a[0], b[1] - a[1]);
        }
        // A thin wall could slip through the margins between two tiles, and leave no trace.
        let is_thin = double_area.abs() <= 2.0 * MARGIN * perimeter;
        self.cover_line(&outline, if is_thin { 0.0 } else { MARGIN }, extent)?;

        for y in span(extent[0][1], extent[1][1], self.level.height) {
            self.spend(corners.len())?;
            let middle = y as f32 + 0.5;
            let crossing = |edge: &&[Point]| (edge[0][1] <= middle) != (edge[1][1] <= middle);
            let mut crossings: Vec<_> =
                outline.windows(2).filter(crossing).map(|e| x_at(e[0], e[1], middle)).collect();
            crossings.sort_by(f32::total_cmp);
            for [left, right] in crossings.as_chunks().0 {
                self.mark(y, left + 0.5, right - 0.5, Fill::UnderShape)?;
            }
        }
        Ok(())
    }

    #[expect(clippy::disallowed_methods, reason = "either zero marks the same tiles")]
    fn cover_line(
        &mut self,
        line: &[Point],
        margin: f32,
        extent: [Point; 2],
    ) -> Result<(), String> {
        // An outline that ends on a tile's edge does not enter the next tile.
        let [min, max] = extent;
        let inside =
            |point: Point| [0, 1].map(|i| point[i].min(max[i] - TOLERANCE).max(min[i] + TOLERANCE));
        for edge in line.windows(2) {
            let (a, b) = (inside(edge[0]), inside(edge[1]));
            let (top, bottom) = (a[1].min(b[1]), a[1].max(b[1]));
            for y in span(top + margin, bottom - margin, self.level.height) {
                let band = [(y as f32 + margin).max(top), (y as f32 + 1.0 - margin).min(bottom)];
                let ends = if top == bottom { [a[0], b[0]] } else { band.map(|y| x_at(a, b, y)) };
                let (left, right) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
                self.mark(y, left + margin, right - margin, Fill::UnderShape)?;
            }
        }
        Ok(())
    }

    fn mark(&mut self, y: usize, left: f32, right: f32, fill: Fill) -> Result<(), String> {
        let columns = span(left, right, self.level.width);
        self.spend(columns.len() + 1)?;
        let row = &mut self.level.fills[y * self.level.width..];
        row[columns].iter_mut().for_each(|tile| *tile = fill.max(*tile));
        Ok(())
    }

    pub fn spend(&mut self, work: usize) -> Result<(), String> {
        self.work += work;
        if self.work > MAX_STAMP_WORK {
            return Err("the shapes are too many or too large".into());
        }
        Ok(())
    }
}

/// The corners that stand for a circle: within 0.5% of its radius.
pub(super) fn unit_circle() -> impl Iterator<Item = Point> {
    const CORNERS: u8 = 32;
    (0..CORNERS).map(|corner| {
        let angle = f32::from(corner) * std::f32::consts::TAU / f32::from(CORNERS);
        [libm::cosf(angle), libm::sinf(angle)]
    })
}

/// The tiles, of `count`, from the one that holds `first` to the one that holds `last`.
fn span(first: f32, last: f32, count: usize) -> Range<usize> {
    let end = ((last.floor() + 1.0) as usize).min(count);
    (first as usize).min(end)..end
}

fn x_at(a: Point, b: Point, y: f32) -> f32 {
    a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
}

/// The corners of a polygon or a wall. Other shapes have none.
pub(super) fn points_of(shape: &Shape<2>) -> &[Point] {
    match shape {
        Shape::Polygon(points) | Shape::Wall(points) => points,
        _ => &[],
    }
}

/// The [`extent`] of a shape whose coordinates are small enough to count tiles by.
pub(super) fn checked_extent(shape: &Shape<2>) -> Result<[Point; 2], String> {
    let ends = extent(shape);
    // The extent passes over corners that are not numbers.
    if !ends.iter().chain(points_of(shape)).flatten().all(|at| at.abs() < 1e7) {
        return Err("a shape lies too far from the map, or is too large".into());
    }
    Ok(ends)
}

/// The least and greatest corner of the box around a shape.
pub(super) fn extent(shape: &Shape<2>) -> [Point; 2] {
    match shape {
        Shape::Ball { center, radius } => [center.map(|c| c - radius), center.map(|c| c + radius)],
        Shape::Box { min, max } => [*min, *max],
        Shape::Polygon(points) | Shape::Wall(points) => bounds(points),
        _ => [[f32::MIN; 2], [f32::MAX; 2]],
    }
}

fn bounds(points: &[Point]) -> [Point; 2] {
    // `min` and `max` would choose between 0 and -0 by platform.
    let least = |one: f32, other: f32| if other < one { other } else { one };
    let most = |one: f32, other: f32| if other > one { other } else { one };
    points.iter().fold([[f32::MAX; 2], [f32::MIN; 2]], |[min, max], [x, y]| {
        [[least(min[0], *x), least(min[1], *y)], [most(max[0], *x), most(max[1], *y)]]
    })
}
