//! The outlines on one polygon: obstacles grown by a body's radius, and areas.
//!
//! A grown obstacle is its Minkowski sum with the body's disc, so that the body can be planned as a
//! point (Lozano-Pérez and Wesley 1979). A polygon round the disc stands in for it.

use std::f64::consts::PI;

use super::barrier::Barrier;
use super::key::MeshKey;
use crate::base::math::random::mix;
use crate::base::math::{DVec2, Extent, Extremes, Rect, Vector, edges, height};
use crate::level::Level;
use crate::level::ground::{PolyMesh, Polygon, Underfoot};
use crate::level::obstacle::{Nearby, Piece, Shape};

/// The share of its radius that a body is planned with, so that it fits a gap of exactly its width.
const RADIUS_SHARE: f64 = 0.999;
/// tan 22.5°. Round corners are cut as an octagon's, which lies at most 8% outside the circle.
const CHAMFER: f64 = 0.414_213_562_373_095_1;

pub(crate) const NO_AREA: u32 = u32::MAX;

/// A closed outline. That of an obstacle is convex, and runs counter-clockwise.
pub(crate) struct Outline {
    pub ring: Vec<DVec2>,
    pub rect: Rect,
    /// It is that of a side which lies along no axis.
    pub is_slanted: bool,
}

impl Outline {
    fn new(mut ring: Vec<DVec2>) -> Self {
        ring.dedup();
        let is_slanted = ring.len() == 8 && edges(&ring).all(|[a, b]| a.0 != b.0 && a.1 != b.1);
        Self { rect: Rect::around(ring.iter().copied()), ring, is_slanted }
    }

    /// For a convex outline: whether a point is inside, or no more than `slack` outside.
    pub fn covers(&self, point: DVec2, slack: f64) -> bool {
        self.rect.grown(slack).clamp(point) == point
            && edges(&self.ring).all(|[a, b]| (b - a).cross(point - a) >= -slack * (b - a).length())
    }

    /// By the even-odd rule.
    pub fn holds(&self, point: DVec2) -> bool {
        let crosses = |&edge: &[DVec2; 2]| point.ray_crosses(edge);
        self.rect.clamp(point) == point && edges(&self.ring).filter(crosses).count() % 2 == 1
    }
}

/// How far beyond an obstacle its outline can reach.
pub(super) fn reach(radius: f64, epsilon: f64) -> f64 {
    radius * 1.1 + epsilon * 1e4
}

/// What meshes are made from.
#[derive(Clone, Copy)]
pub(crate) struct Outliner<'a, const D: usize> {
    pub poly_mesh: &'a PolyMesh,
    pub underfoot: Option<Underfoot<'a>>,
    pub level: &'a Level<D>,
    /// The slot and the extent of each area that is near.
    pub areas: &'a [(u32, Extent<f32, D>)],
    pub barriers: &'a [Barrier],
    pub key: &'a MeshKey,
    pub radius: f64,
    /// Lengths below this are rounding.
    pub epsilon: f64,
}

impl<const D: usize> Outliner<'_, D> {
    /// The heights between which things are in a body's way anywhere on a polygon. 2D ignores them.
    fn whole_band(&self, polygon: Polygon) -> [f64; 2] {
        let [low, high] =
            self.underfoot.map_or([0.0; 2], |underfoot| underfoot.band().map(f64::from));
        [polygon.storey().low + low, polygon.storey().high + high]
    }

    /// The least and greatest height of a polygon's floor in `rect`, from a few points of that.
    fn floors(&self, polygon: Polygon, rect: Rect) -> [f32; 2] {
        let rect = polygon.rect().overlap(&rect);
        let points = (0..9).map(|nth| {
            rect.min
                + DVec2(rect.size().0 * f64::from(nth % 3), rect.size().1 * f64::from(nth / 3))
                    * 0.5
        });
        let heights = points.map(|at| {
            self.poly_mesh.height(polygon, at.nearest_within(polygon.ring()), polygon.storey().high)
                as f32
        });
        heights.fold([f32::MAX, f32::MIN], |[low, high], own| [low.lesser(own), high.greater(own)])
    }

    /// What a body meets of a piece from the floor round that.
    fn section(&self, polygon: Polygon, piece: Piece<D>) -> Option<Piece<D>> {
        let (Some([low, high]), Some(extent)) =
            (self.underfoot.map(|own| own.band()), piece.extent())
        else {
            return Some(piece);
        };
        let floors = self.floors(polygon, Rect::of(extent).grown(self.radius));
        piece.section(0.0, [floors[0] + low, floors[1] + high])
    }

    /// Those on the part of a polygon in `rect`.
    pub fn solids(&self, polygon: Polygon, rect: Rect, nearby: &mut Nearby<D>) -> Vec<Outline> {
        let (radius, around) =
            (self.radius * RADIUS_SHARE, rect.grown(reach(self.radius, self.epsilon)));
        let [low, high] = self.whole_band(polygon);
        nearby.gather(
            &self.level.obstacles,
            Extent { min: around.min.at_height(low), max: around.max.at_height(high) },
        );
        let fixed = nearby
            .parts
            .iter()
            .filter(|part| self.key.goes_round(&self.level.obstacles, part.slot));
        let mut rings: Vec<_> = fixed
            .filter_map(|part| self.inflate(&self.section(polygon, part.piece)?, radius, rect))
            .collect();
        if let Some(underfoot) = self.underfoot
            && let wider = radius - f64::from(underfoot.options.radius)
            && wider > 0.0
        {
            let note = |[start, end]: [DVec2; 2], _| rings.push(capsule(start, end, wider));
            underfoot.edges_from(
                polygon,
                rect.grown(wider * 1.1),
                usize::MAX,
                &mut nearby.polygons,
                note,
            );
        }
        let is_here = |barrier: &&Barrier| {
            barrier.rect().meets(&rect)
                && (D == 2 || {
                    let [low, high] = self.floors(polygon, barrier.rect()).map(f64::from);
                    (low - self.radius * 3.0..=high + self.radius * 3.0).contains(&barrier.height)
                })
        };
        rings.extend(self.barriers.iter().filter(is_here).map(
            |&Barrier { ends: [start, end], reach, .. }| match start == end {
                true => circle(start, reach, radius * 0.06),
                false => capsule(start, end, reach),
            },
        ));
        rings.into_iter().map(Outline::new).filter(|outline| outline.rect.meets(&rect)).collect()
    }

    /// The outline of a piece grown by `radius`. That of a plane is cut off outside `over`.
    fn inflate(&self, piece: &Piece<D>, radius: f64, over: Rect) -> Option<Vec<DVec2>> {
        // Even a point must not pass a wall of no thickness.
        let thick = radius.greater(self.epsilon * 1e3);
        Some(match *piece {
            Piece::Ball(center, own) => {
                circle(DVec2::of(center), f64::from(own) + radius, radius * 0.08)
            }
            Piece::Segment(start, end) => capsule(DVec2::of(start), DVec2::of(end), thick),
            Piece::Capsule(start, end, own) => {
                capsule(DVec2::of(start), DVec2::of(end), f64::from(own) + radius)
            }
            Piece::Panel(..) | Piece::Triangle(..) => return None,
            Piece::Box(min, max) => {
                let rect = Rect::of(Extent { min, max });
                let radius =
                    if rect.size().0.lesser(rect.size().1) < thick { thick } else { radius };
                rounded(rect.corners(), DVec2(1.0, 0.0), radius)
            }
            Piece::Plane(on, normal) => {
                let out = Some(DVec2::of(normal).unit()).filter(|_| height(normal).abs() < 0.01)?;
                let (middle, far) = (over.min.toward(over.max, 0.5), over.size().length());
                let behind = out.dot(DVec2::of(on) - middle) + radius;
                let (face, side) = (middle + out * behind.lesser(far), out.left() * far);
                vec![
                    face - side,
                    face + side,
                    face + side - out * (2.0 * far),
                    face - side - out * (2.0 * far),
                ]
            }
        })
    }

    /// Each with its slot, the topmost last.
    pub fn areas(&self, polygon: Polygon, rect: Rect) -> Vec<(u32, Outline)> {
        let reaches = |extent: &Extent<f32, D>| {
            Rect::of(*extent).meets(&rect)
                && self.underfoot.is_none_or(|underfoot| {
                    let [low, high] = self.floors(polygon, Rect::of(*extent));
                    extent.max[1] >= low - self.poly_mesh.leeway as f32
                        && extent.min[1] <= high + underfoot.radius * 2.0
                })
        };
        let flat = |point: &[f32; D]| DVec2::of::<D>(Vector(*point));
        let outline = |slot: u32| {
            Some(Outline::new(match &self.level.areas.at(slot)?.1.shape {
                Shape::Ball { center, radius } => {
                    circle(flat(center), f64::from(*radius), f64::from(*radius) * 0.02)
                }
                Shape::Box { min, max } => {
                    Rect { min: flat(min), max: flat(max) }.corners().to_vec()
                }
                Shape::Polygon(points) => points.iter().map(flat).collect(),
                Shape::Prism { points, .. } => {
                    points.iter().map(|&point| DVec2::of(Vector(point))).collect()
                }
                Shape::Capsule { from, to, radius } => {
                    capsule(flat(from), flat(to), f64::from(*radius))
                }
                _ => return None,
            }))
        };
        let near = self.areas.iter().filter(|(_, extent)| reaches(extent));
        near.filter_map(|&(slot, _)| Some((slot, outline(slot)?))).collect()
    }

    /// Whether a point is inside a polygon or a prism, of which the outlines cover only the rim.
    pub fn is_buried(&self, polygon: Polygon, at: DVec2) -> bool {
        let (obstacles, [low, high]) = (&self.level.obstacles, self.whole_band(polygon));
        let is_in_way = |slot: u32| {
            let mut sides =
                obstacles.in_slot(slot).into_iter().flat_map(|own| own.1.shape().pieces());
            D == 2
                || sides.any(|side| {
                    matches!(side, Piece::Panel(..)) && self.section(polygon, side).is_some()
                })
        };
        let around =
            obstacles.polygons_around(Extent { min: at.at_height(low), max: at.at_height(high) });
        around.into_iter().any(|slot| self.key.goes_round(obstacles, slot) && is_in_way(slot))
    }
}

/// A polygon round a circle that lies at most about `error` outside it.
fn circle(center: DVec2, radius: f64, error: f64) -> Vec<DVec2> {
    let sides = ((PI * (radius / (2.0 * error)).sqrt() / 4.0).ceil() * 4.0).clamp(8.0, 64.0);
    let outer = radius / libm::cos(PI / sides);
    let corner = |nth: u32| {
        let (sine, cosine) = libm::sincos(PI * f64::from(2 * nth + 1) / sides);
        center + DVec2(cosine, sine) * outer
    };
    (0..sides as u32).map(corner).collect()
}

fn capsule(start: DVec2, end: DVec2, radius: f64) -> Vec<DVec2> {
    let along = if start == end { DVec2(1.0, 0.0) } else { (end - start).unit() };
    let is_slanted = along.0 != 0.0 && along.1 != 0.0;
    rounded(
        [start, end, end, start],
        along,
        radius * (1.0 + if is_slanted { swell(start + end) } else { 0.0 }),
    )
}

/// A share by which to widen the outline of one side, which differs from that of the next. At a right angle the two have
/// the same round end, but for the rounding of the level's numbers. Between lines so near together carving would leave
/// needles that hide ways from a search.
fn swell(key: DVec2) -> f64 {
    let lot = (mix(key.0.to_bits(), key.1.to_bits()) >> 56) as f64 / 256.0;
    (1.0 - RADIUS_SHARE) * (0.1 + lot * 0.8)
}

/// A rectangle whose first side runs `along`, grown by `radius`.
fn rounded(corners: [DVec2; 4], along: DVec2, radius: f64) -> Vec<DVec2> {
    let (mut before, mut ring) = (-along * radius, Vec::new());
    for corner in corners {
        let after = before.left();
        ring.extend([corner + before + after * CHAMFER, corner + after + before * CHAMFER]);
        before = after;
    }
    ring
}
