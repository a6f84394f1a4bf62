//! The nearest place by route where a body is hidden from a threat.
//!
//! Sight may be blocked by anything from a bush to a hill, so shadows are sampled and not constructed. The search goes outward
//! in bands. In each, a quadtree over every cell is searched by branch and bound on the length of the route.

use super::navmesh::mesh::NavMesh;
use super::navmesh::tile::{MeshPoint, TileRef};
use super::outward::Outward;
use super::queries::Navmesh;
use crate::base::math::{DVec2, Extremes, Point, Rect};
use crate::level::obstacle::{Obstacles, SightLine};

/// No point is further from a sample than so many radii, or this share of its distance if that is more.
const GRAIN: [f64; 2] = [0.4, 0.02];
/// In radii, where the first band ends. Each goes twice as far as the last.
const FIRST_BAND: f64 = 8.0;
/// The best sample is then moved toward the start in steps down to this share of the grain, and in at most so many.
const POLISH: (f64, usize) = (0.03, 64);
/// The share of the body that must be hidden. All of it could reach into a wall that it touches.
const BODY: f64 = 0.99;
/// Lines of sight go to so many points on each side of the body's middle.
const SIDE_POINTS: i32 = 4;

pub(crate) struct CoverQuery<const D: usize> {
    pub from: Point<D>,
    pub threat: Point<D>,
    pub radius: f32,
    pub within: f32,
}

/// A place to stand, and the cost of the route to it.
#[derive(Clone, Copy)]
struct Spot<const D: usize> {
    /// There is none on an open plane.
    cell: Option<TileRef>,
    at: DVec2,
    point: Point<D>,
    cost: f64,
}

struct CoverSearch<'a, const D: usize> {
    query: CoverQuery<D>,
    obstacles: &'a Obstacles<D>,
    /// There are none on an open plane, where every way is straight.
    routes: Option<(&'a NavMesh, Outward<'a>)>,
    start: DVec2,
    radius: f64,
    /// The costs that are being searched.
    band: [f64; 2],
    /// Some place may lie beyond those.
    goes_on: bool,
    best: Option<Spot<D>>,
}

pub(crate) fn find_cover<const D: usize>(
    navmesh: &Navmesh<D>,
    obstacles: &Obstacles<D>,
    query: CoverQuery<D>,
) -> Option<Point<D>> {
    let mesh = navmesh.mesh.as_deref();
    let start = match mesh {
        Some(mesh) => Some(mesh.locate(query.from)?),
        None => None,
    };
    let routes = mesh.zip(start).map(|(mesh, start)| (mesh, Outward::new(mesh, start)));
    let (within, radius) = (f64::from(query.within), f64::from(query.radius));
    let first = start.map_or(DVec2::of(query.from), |start| start.at);
    let mut search = CoverSearch {
        query,
        obstacles,
        routes,
        start: first,
        radius,
        band: [0.0; 2],
        goes_on: true,
        best: None,
    };
    search.consider(search.spot(start.map(|start| start.cell), first));
    while search.best.is_none() && search.goes_on && search.band[1] < within {
        let end = (search.band[1] * 2.0).greater(radius * FIRST_BAND).lesser(within);
        search.search_band([search.band[1], end]);
    }
    search.polish();
    search.best.map(|best| obstacles.bounds().wrapped(best.point))
}

impl<const D: usize> CoverSearch<'_, D> {
    fn search_band(&mut self, band: [f64; 2]) {
        self.band = band;
        let Some((mesh, outward)) = &mut self.routes else {
            return self.descend(None, Rect::around([DVec2::of(self.query.from)]).grown(band[1]));
        };
        // Further than the band, so that boxes beyond it can be told to be so.
        outward.extend(band[1] * 1.5, usize::MAX);
        self.goes_on = outward.horizon().is_finite();
        let mesh = *mesh;
        // The outer cells of an open world are vast. A place in the band is near the start, or near the end of a teleporter.
        let teleporters = mesh
            .links
            .all
            .iter()
            .filter(|link| link.cost < (link.exit.at - link.entry.at).length() * mesh.cheapest);
        let exits = teleporters.filter_map(|link| {
            Some((link.exit.at, outward.field().sample(mesh, link.exit)?.distance))
        });
        let origins = exits.chain([(self.start, 0.0)]).filter(|&(_, cost)| cost <= band[1]);
        let squares: Vec<_> = origins
            .map(|(at, cost)| Rect::around([at]).grown((band[1] - cost) / mesh.cheapest))
            .collect();
        for tile in mesh.tiles_within(outward.field().extent(mesh)) {
            for (cell, own) in mesh.open_cells(tile) {
                let rect = own.outline.rect;
                let parts = squares.iter().filter(|square| square.meets(&rect));
                let mut is_whole = false;
                for part in parts
                    .map(|square| Rect { min: rect.clamp(square.min), max: rect.clamp(square.max) })
                {
                    self.descend(Some(cell), part);
                    is_whole = (part.min, part.max) == (rect.min, rect.max);
                    if is_whole {
                        break;
                    }
                }
                self.goes_on |= !is_whole;
            }
        }
    }

    /// Searches the part of a cell that is in `rect`.
    fn descend(&mut self, cell: Option<TileRef>, rect: Rect) {
        let (middle, size) = (rect.min.toward(rect.max, 0.5), rect.size());
        let (spot, reach) = (self.spot(cell, middle), size.length() * 0.5);
        let on_mesh = self.routes.as_ref().zip(cell);
        let (rate, horizon) = on_mesh.map_or((1.0, f64::INFINITY), |((mesh, outward), cell)| {
            (f64::from(mesh.cell(cell).cost), outward.horizon())
        });
        let least = spot.cost.lesser(horizon) - reach * rate;
        if (spot.at - middle).length() > reach || spot.cost + reach * rate < self.band[0] {
            return;
        }
        if least > self.best.map_or(self.band[1], |best| best.cost) {
            self.goes_on |= least.is_finite();
            return;
        }
        if reach <= self.grain(least / rate) {
            self.goes_on |= spot.cost > self.band[1];
            self.consider(spot);
            return;
        }
        let axis = usize::from(size.1 > size.0);
        self.descend(cell, Rect { max: rect.max.with(axis, middle.on(axis)), ..rect });
        self.descend(cell, Rect { min: rect.min.with(axis, middle.on(axis)), ..rect });
    }

    fn grain(&self, distance: f64) -> f64 {
        // Positions are f32, so nothing finer can be told apart.
        let rounding = f64::from(self.query.from.longest_component() * f32::EPSILON);
        (self.radius * GRAIN[0]).greater(distance * GRAIN[1]).greater(rounding)
    }

    /// The nearest place of a cell to `at`. Its cost is infinite if no route to it is known.
    fn spot(&self, cell: Option<TileRef>, at: DVec2) -> Spot<D> {
        let Some(((mesh, outward), own)) = self.routes.as_ref().zip(cell) else {
            let cost = (at - DVec2::of(self.query.from)).length();
            return Spot { cell, at, point: at.at_height(0.0), cost };
        };
        let place = MeshPoint { cell: own, at: at.nearest_within(&mesh.cell(own).outline.ring) };
        let cost = outward.field().sample(mesh, place).map_or(f64::INFINITY, |own| own.distance);
        Spot { cell, at: place.at, point: mesh.point(place), cost }
    }

    /// Keeps a spot if it is hidden, in reach, and the nearest so far.
    fn consider(&mut self, spot: Spot<D>) -> bool {
        let is_better = self.best.map_or(spot.cost <= self.band[1], |best| spot.cost < best.cost)
            && self.is_hidden(spot.point);
        self.best = if is_better { Some(spot) } else { self.best };
        is_better
    }

    /// A pattern search (Hooke and Jeeves 1961), which takes the best sample to the edge of its shadow.
    fn polish(&mut self) {
        let grain = self.grain(self.best.map_or(0.0, |best| best.cost));
        let mut step = grain;
        for _ in 0..POLISH.1 {
            let Some(best) = self.best.filter(|_| step > grain * POLISH.0) else { return };
            let mut has_moved = false;
            for way in
                [(2, 0), (2, 1), (1, 1), (1, 2)].map(|(x, y)| DVec2(x.into(), y.into()).unit())
            {
                for way in [way, way.left(), -way, -way.left()] {
                    let to = best.at + way * step;
                    let walk = |((mesh, _), cell): (&(&NavMesh, _), _)| {
                        mesh.walk(MeshPoint { cell, at: best.at }, to).map(|end| end.cell)
                    };
                    let cell = self.routes.as_ref().zip(best.cell).and_then(walk).or(best.cell);
                    has_moved |= self.consider(self.spot(cell, to));
                }
            }
            step *= if has_moved { 1.0 } else { 0.5 };
        }
    }

    /// Whether no line from the threat reaches the side of the body that faces it.
    fn is_hidden(&self, point: Point<D>) -> bool {
        let (from, radius) = (self.query.threat, self.radius * BODY);
        let line = self.obstacles.bounds().offset(from, point);
        let (back, distance) = (-DVec2::of(line).unit(), DVec2::of(line).length());
        // The sine of the angle from its front to where a line from the threat grazes it.
        let widest =
            (1.0 - radius * radius / (distance * distance).greater(radius * radius)).sqrt();
        let hides = |offset: DVec2| {
            self.obstacles.hides(SightLine { from, line: line + (offset * radius).at_height(0.0) })
        };
        hides(DVec2::ZERO)
            && (-SIDE_POINTS..=SIDE_POINTS).all(|nth| {
                let sine = widest * f64::from(nth) / f64::from(SIDE_POINTS);
                hides(back * (1.0 - sine * sine).sqrt() + back.left() * sine)
            })
    }
}
