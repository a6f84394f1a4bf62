//! Keeping a mesh for each radius in use, and its charts, up to date with the level.

use std::sync::Arc;

use super::chart::Chart;
use super::level::{Level, is_fixed};
use super::mesh::Mesh;
use super::outline::Survey;
use crate::error::Result;
use crate::ground::Surface;
use crate::id::KindId;
use crate::math::{Extremes, Flat, Rect, Vector};
use crate::obstacle::{Obstacles, Shape};
use crate::save::{Reader, Saved, Writer};

/// About how many pieces of obstacles one square of a 2D world gets. A change carves a few again.
const PIECES_PER_SQUARE: usize = 16;
const MOST_SQUARES_ACROSS: f64 = 256.0;
/// How many times its busy part an open world's mesh reaches out.
const OUTSKIRTS: f64 = 1024.0;
/// The share of the largest coordinate below which lengths are rounding.
const GRAIN: f64 = 1e-10;

/// How a 2D world is cut into squares. It follows from the level alone, and seldom changes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    busy: Rect,
    counts: [u32; 2],
    open: bool,
}

#[derive(Clone)]
pub(super) struct Edition {
    pub mesh: Arc<Mesh>,
    charts: Vec<Arc<Chart>>,
    /// What has changed since. `None` is everything.
    changes: Option<Vec<Rect>>,
}

#[derive(Clone, Default)]
pub(super) struct Atlas(Vec<Edition>);

impl Atlas {
    pub fn note(&mut self, place: Option<Rect>) {
        for Edition { changes, .. } in &mut self.0 {
            match (&mut *changes, place) {
                (Some(changes), Some(place)) if changes.len() < 1024 => changes.push(place),
                _ => *changes = None,
            }
        }
    }

    /// Drops the meshes that nothing uses, but for the latest.
    pub fn prune(&mut self, in_use: impl Fn(f64) -> bool) {
        let latest = self.0.last().map(|edition| edition.mesh.radius);
        self.0.retain(|edition| in_use(edition.mesh.radius) || Some(edition.mesh.radius) == latest);
    }

    /// There is none where agents go straight: in 3D without ground, and where nothing is in the way.
    pub fn chart<const D: usize>(
        &mut self,
        obstacles: &Obstacles<D>,
        level: &Level<D>,
        radius: f64,
        kind: Option<KindId>,
    ) -> Option<Arc<Chart>> {
        let old = self
            .0
            .iter()
            .position(|edition| edition.mesh.radius == radius)
            .map(|nth| self.0.remove(nth));
        let mut edition = match old {
            Some(current) if current.changes.as_ref().is_some_and(Vec::is_empty) => current,
            old => Edition::new(obstacles, level, radius, old)?,
        };
        let kind = kind.filter(|kind| level.singles_out(*kind));
        let known = edition.charts.iter().find(|chart| chart.kind == kind).cloned();
        let chart = known.unwrap_or_else(|| {
            let chart = Arc::new(Chart::new(edition.mesh.clone(), level, kind));
            edition.charts.push(chart.clone());
            chart
        });
        self.0.push(edition);
        Some(chart)
    }
}

impl Edition {
    pub fn new<const D: usize>(
        obstacles: &Obstacles<D>,
        level: &Level<D>,
        radius: f64,
        old: Option<Self>,
    ) -> Option<Self> {
        let layout = if D == 2 { Some(Layout::of(obstacles, level, radius)?) } else { None };
        // A change at one seam of a wrapping world shows at the other too.
        let inside = |change: &Rect| {
            let busy = layout
                .map(|layout| layout.busy.grown(-2.0 * radius))
                .filter(|_| obstacles.bounds().wraps());
            busy.is_none_or(|busy| busy.union(*change) == busy)
        };
        let old = old.as_ref().filter(|old| old.mesh.layout == layout);
        let old = old.and_then(|old| {
            Some((
                &*old.mesh,
                &old.changes.as_ref().filter(|changes| changes.iter().all(inside))?[..],
            ))
        });
        let surface = match (old, layout) {
            (Some((mesh, _)), _) => mesh.surface.clone(),
            (_, Some(layout)) => Arc::new(layout.surface()),
            _ => obstacles.ground.as_ref()?.surface.clone(),
        };
        let areas: Vec<_> = level
            .areas
            .iter()
            .filter_map(|(slot, _, area)| Some((slot, Obstacles::extent_of(&area.shape)?)))
            .collect();
        let survey = Survey {
            surface: &surface,
            obstacles,
            level,
            areas: &areas,
            radius,
            grain: surface.busy.magnitude() * GRAIN,
        };
        let mesh = Arc::new(Mesh::new((surface.clone(), layout), survey, old));
        Some(Self { mesh, charts: Vec::new(), changes: Some(Vec::new()) })
    }
}

impl Layout {
    fn of<const D: usize>(obstacles: &Obstacles<D>, level: &Level<D>, radius: f64) -> Option<Self> {
        let solids = obstacles
            .iter()
            .filter(|(_, obstacle)| is_fixed(obstacle))
            .map(|(_, obstacle)| obstacle.shape());
        let (mut around, mut pieces) = (Rect::EMPTY, 0_usize);
        let flat = |point: [f32; D]| Flat::of(Vector(point));
        for shape in solids.chain(level.areas().map(|(_, area)| &area.shape)) {
            let (count, anchor) = match shape {
                Shape::Polygon(points) | Shape::Wall(points) => (points.len(), Rect::EMPTY),
                Shape::Plane { point, .. } => (1, Rect::around([flat(*point)])),
                _ => (1, Rect::EMPTY),
            };
            (around, pieces) = (
                around.union(Obstacles::extent_of(shape).map_or(anchor, Rect::of)),
                pieces + count,
            );
        }
        for (_, link) in level.links() {
            (around, pieces) = (around.union(Rect::around(link.ends.map(flat))), pieces + 1);
        }
        let size = obstacles.bounds().size().map(flat);
        if pieces == 0 && size.is_none() {
            return None;
        }
        let busy = size.map_or_else(
            || rounded_out(around.grown(radius * 2.0)),
            |max| Rect { min: Flat::ZERO, max },
        );
        let squares = (pieces / PIECES_PER_SQUARE).next_power_of_two() as f64;
        let side = (busy.size().0 * busy.size().1 / squares).sqrt();
        let counts = [busy.size().0, busy.size().1]
            .map(|length| (length / side).round().clamp(1.0, MOST_SQUARES_ACROSS) as u32);
        Some(Self { busy, counts, open: size.is_none() })
    }

    fn surface(&self) -> Surface {
        let Rect { min, max } = self.busy;
        let outskirts = self.open.then(|| self.busy.size().length() * OUTSKIRTS);
        let [xs, ys] = [(min.0, max.0, self.counts[0]), (min.1, max.1, self.counts[1])].map(
            |(low, high, count)| {
                // On whole numbers where the squares are large, since that is where a level's walls are.
                let step = (high - low) / f64::from(count);
                let unit = power_of_two(step / 8.0);
                let inner =
                    (1..count).map(|nth| ((low + step * f64::from(nth)) / unit).round() * unit);
                let lines = outskirts
                    .map(|far| low - far)
                    .into_iter()
                    .chain([low])
                    .chain(inner)
                    .chain([high]);
                lines.chain(outskirts.map(|far| high + far)).collect::<Vec<_>>()
            },
        );
        Surface::squares(&xs, &ys, self.busy)
    }
}

/// The greatest that is not above `value`.
fn power_of_two(value: f64) -> f64 {
    f64::from_bits(value.greater(1e-30).to_bits() & f64::INFINITY.to_bits())
}

/// A box round `rect` on a coarse lattice, which stays the same while things move about inside.
fn rounded_out(rect: Rect) -> Rect {
    let unit =
        power_of_two(rect.size().length().greater(rect.magnitude() * 1e-5).greater(1e-6) / 4.0);
    let round = |point: Flat, by: f64| {
        Flat((point.0 / unit + by).floor() * unit, (point.1 / unit + by).floor() * unit)
    };
    Rect { min: round(rect.min, -0.5), max: round(rect.max, 1.5) }
}

/// A mesh that is out of date only makes the next one cheaper, so it is left out.
impl Saved for Atlas {
    fn write(&self, out: &mut Writer) {
        let current =
            self.0.iter().filter(|edition| edition.changes.as_ref().is_some_and(Vec::is_empty));
        out.put(&current.map(|edition| edition.charts.clone()).collect::<Vec<_>>());
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let edition = |charts: Vec<Arc<Chart>>| {
            Some(Edition { mesh: charts.first()?.mesh.clone(), charts, changes: Some(Vec::new()) })
        };
        Ok(Self(input.get::<Vec<_>>()?.into_iter().filter_map(edition).collect()))
    }
}
