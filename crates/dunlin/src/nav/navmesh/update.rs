//! Making a navmesh, and mending it after edits.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::bounds::{Surface, half_side};
use super::carving::{Carving, meetings};
use super::key::MeshKey;
use super::layout::{Contents, Layout, Retiled};
use super::links::OffMeshLinks;
use super::materials::MaterialAreas;
use super::mesh::NavMesh;
use super::outline::{Outliner, reach};
use super::tile::{Exits, Stitcher, Tile, TileRef};
use crate::base::jobs::Workers;
use crate::base::math::{DVec2, Extent, Extremes, Rect, Vector};
use crate::level::Level;
use crate::level::ground::Underfoot;
use crate::level::obstacle::{Obstacles, Shape};

/// The most pieces of obstacles, corners of areas and polygons of ground in a tile. With more an edit
/// costs more, and with fewer a coarse search does.
const MOST_PIECES: usize = 32;
/// No tile is cut that is so few radii across, since the same outlines would cover both halves.
const SMALLEST: f64 = 8.0;

/// No tile with any baked ground is more of its tiles across, so that its entrances are not far apart.
const MOST_GROUND_TILES: f64 = 12.0;

/// What of the level bears on one box.
struct Detail<'a, const D: usize> {
    level: &'a Level<D>,
    surface: &'a Surface,
    radius: f64,
    /// Grown by as far as they can show.
    changes: Vec<Rect>,
    areas: Vec<(u32, Extent<f32, D>)>,
    materials: &'a MaterialAreas,
    link_ends: Vec<DVec2>,
}

impl<const D: usize> Contents for Detail<'_, D> {
    fn within(&self, rect: Rect) -> Self {
        Self {
            changes: self.changes.iter().copied().filter(|change| change.meets(&rect)).collect(),
            areas: self
                .areas
                .iter()
                .copied()
                .filter(|area| Rect::of(area.1).meets(&rect))
                .collect(),
            link_ends: self
                .link_ends
                .iter()
                .copied()
                .filter(|&end| rect.distance(end) == 0.0)
                .collect(),
            ..*self
        }
    }

    fn has_changed(&self) -> bool {
        !self.changes.is_empty()
    }

    fn is_crowded(&self, rect: Rect) -> bool {
        let holds = |at: DVec2| {
            [0, 1]
                .into_iter()
                .all(|axis| (rect.min.on(axis)..rect.max.on(axis)).contains(&at.on(axis)))
        };
        let middle = |rect: Rect| rect.min.toward(rect.max, 0.5);
        let side = rect.size().0.greater(rect.size().1);
        if side <= self.surface.epsilon * 1e5 || side <= self.radius * SMALLEST {
            // Every end of a link adds a row and a column to the tile's table, however small that is.
            return side > self.surface.epsilon * 1e5 && self.link_ends.len() > MOST_PIECES;
        }
        let corners = |&(slot, extent): &(u32, Extent<f32, D>)| match self
            .level
            .areas
            .at(slot)
            .map(|(_, area)| &area.shape)
        {
            Some(Shape::Polygon(points)) => points
                .iter()
                .filter(|&&point| holds(DVec2::of(Vector(point))))
                .take(MOST_PIECES + 1)
                .count(),
            _ => usize::from(holds(middle(Rect::of(extent)))),
        };
        let mut count =
            self.link_ends.len() + self.level.obstacles.count_fixed(rect, holds, MOST_PIECES);
        if D == 3 {
            let ground = &self.surface.polygons;
            let own = ground.around(rect).filter(|polygon| holds(middle(polygon.rect())));
            let is_vast = ground
                .lattice()
                .is_some_and(|lattice| side > lattice.tile_side() * MOST_GROUND_TILES);
            let polygons = own.take(if is_vast { 1 } else { MOST_PIECES + 1 }).count();
            count += if is_vast { polygons * (MOST_PIECES + 1) } else { polygons };
        }
        count > MOST_PIECES || count + self.areas.iter().map(corners).sum::<usize>() > MOST_PIECES
    }
}

/// A tile while its portals are gathered.
struct Draft {
    carving: Arc<Carving>,
    exits: Exits,
    labels: u32,
}

impl NavMesh {
    /// There is none where agents go straight.
    pub fn new<const D: usize>(level: &Level<D>, key: MeshKey, workers: Workers) -> Option<Self> {
        let surface = Surface::of(level, &key, None)?;
        let mut mesh = Self {
            key,
            level: Arc::new(()),
            radius: key.radius.into(),
            epsilon: surface.epsilon,
            cheapest: 1.0,
            has_closed_areas: false,
            barriers: Vec::new(),
            tiles: Vec::new(),
            links: OffMeshLinks::default(),
            layout: match surface.polygons.lattice() {
                Some(_) => Layout::new(surface.busy, surface.busy, true),
                None => Layout::new(surface.polygons.whole, surface.busy, false),
            },
            surface,
            regions: OnceLock::new(),
        };
        mesh.mend(level, key.revision, &[], workers);
        Some(mesh)
    }

    /// Whether it can be [mended](Self::mend) after edits in `changes`. An open world that has doubled or
    /// halved in size cannot.
    pub fn can_mend<const D: usize>(&self, level: &Level<D>, changes: &[Rect]) -> bool {
        let halves = changes.iter().map(|change| half_side(change, self.radius));
        let bound = halves.fold(self.surface.busy.magnitude(), f64::greater);
        Surface::of(level, &self.key, Some(bound))
            .is_some_and(|surface| surface.busy == self.surface.busy)
    }

    /// Makes it that of `level`, which differs only in `changes`. Gives the numbers of the tiles whose
    /// cells or links may differ, those that are gone too.
    pub fn mend<const D: usize>(
        &mut self,
        level: &Level<D>,
        revision: u64,
        changes: &[Rect],
        workers: Workers,
    ) -> Vec<u32> {
        if let Some(ground) = level.obstacles.ground.as_ref() {
            self.surface.polygons = ground.mesh(self.key.gait.stature).clone();
        }
        let (surface, materials) = (self.surface.clone(), MaterialAreas::of(level));
        let margin = reach(self.radius, self.epsilon);
        let areas = level
            .areas
            .iter()
            .filter_map(|(slot, _, area)| Some((slot, Obstacles::extent_of(&area.shape)?)));
        let detail = Detail {
            level,
            surface: &surface,
            radius: self.radius,
            changes: changes
                .iter()
                .flat_map(|&change| copies(level, change.grown(margin)))
                .collect(),
            areas: areas.collect(),
            materials: &materials,
            link_ends: level
                .links()
                .flat_map(|(_, link)| link.ends.map(|end| DVec2::of(Vector(end))))
                .collect(),
        };
        let walkable = surface.polygons.whole.grown(surface.polygons.leeway + self.epsilon * 1e6);
        let Retiled { mut gone, fresh } = self.layout.retile(&detail, walkable);
        self.tiles.resize_with(self.layout.extent as usize, Arc::default);
        gone.sort_unstable();
        gone.iter().for_each(|&tile| self.tiles[tile as usize] = Arc::default());

        // The empty tiles round baked ground are vast.
        let holds_ground =
            |rect: &Rect| surface.polygons.around(rect.grown(-self.epsilon * 4.0)).next().is_some();
        let carved: Vec<_> = fresh
            .iter()
            .map(|tile| tile.1)
            .filter(holds_ground)
            .chain(changes.iter().copied())
            .collect();
        let mut touched: Vec<_> =
            fresh.iter().map(|tile| tile.0).chain(gone.iter().copied()).collect();
        let drafts =
            workers.map(fresh, |_, (tile, rect, detail)| (tile, self.carve(tile, rect, &detail)));
        let drafts = self.stitch(drafts.into_iter().collect(), &gone);
        self.finish(drafts, workers);

        self.has_closed_areas =
            level.areas().any(|(_, area)| area.cost(self.key.kind) == f32::INFINITY);
        let costs = level.areas().map(|(_, area)| area.cost(self.key.kind));
        (self.cheapest, self.regions) = (costs.fold(1.0, f32::lesser).into(), OnceLock::new());
        (self.key.revision, self.level) = (revision, Arc::new(level.data()));
        self.place_links(level, &carved, &mut touched, workers);
        touched
    }

    /// The ground of `level` as its bodies have it.
    pub(super) fn underfoot<'a, const D: usize>(
        &self,
        level: &'a Level<D>,
    ) -> Option<Underfoot<'a>> {
        level
            .obstacles
            .ground
            .as_ref()
            .map(|ground| ground.under_gait(self.key.radius, self.key.gait))
    }

    fn carve<const D: usize>(&self, tile: u32, rect: Rect, detail: &Detail<D>) -> Draft {
        let (level, areas, radius, epsilon) =
            (detail.level, &detail.areas[..], self.radius, self.epsilon);
        let outliner = Outliner {
            poly_mesh: &self.surface.polygons,
            underfoot: self.underfoot(level),
            level,
            areas,
            barriers: &self.barriers,
            key: &self.key,
            radius,
            epsilon,
        };
        let (carving, joins) = Carving::new(rect, &outliner, detail.materials, self.key.kind);
        let mut stitcher =
            Stitcher { tiles: [(tile, &carving); 2], label: TileRef { tile, index: 0 }, radius };
        let mut exits = Vec::with_capacity(joins.len() * 3);
        joins
            .into_iter()
            .for_each(|(span, other)| stitcher.join(span, other, |pair| exits.extend(pair)));
        Draft { labels: stitcher.label.index, carving: Arc::new(carving), exits }
    }

    /// Joins the fresh tiles in `drafts` to each other and to their neighbors, which become drafts too. A
    /// fresh tile gives out the labels of its borders, so those of a neighbor stay as they are.
    fn stitch(&self, mut drafts: BTreeMap<u32, Draft>, gone: &[u32]) -> BTreeMap<u32, Draft> {
        let fresh: Vec<_> =
            drafts.iter().map(|(&tile, draft)| (tile, draft.carving.clone())).collect();
        for (tile, own) in &fresh {
            for other in self.tiles_within(own.rect) {
                let is_fresh = fresh.binary_search_by_key(&other, |known| known.0).is_ok();
                let theirs = drafts
                    .get(&other)
                    .map_or(&self.tile(other).carving, |draft| &draft.carving)
                    .clone();
                let Some((axis, is_low)) =
                    shared_side(&own.rect, &theirs.rect).filter(|side| side.1 || !is_fresh)
                else {
                    continue;
                };
                drafts.entry(other).or_insert_with(|| {
                    let kept = self
                        .tile(other)
                        .all_exits()
                        .filter(|exit| gone.binary_search(&exit.1.into.tile).is_err());
                    Draft {
                        carving: theirs.clone(),
                        exits: kept.map(|(cell, portal)| (cell, *portal)).collect(),
                        labels: self.tile(other).labels,
                    }
                });
                // Portals are always found from the low side, so that they round alike.
                let tiles = if is_low {
                    [(*tile, &**own), (other, &*theirs)]
                } else {
                    [(other, &*theirs), (*tile, &**own)]
                };
                let label = TileRef { tile: *tile, index: drafts[tile].labels };
                let (mut stitcher, mut pairs) =
                    (Stitcher { tiles, label, radius: self.radius }, Vec::new());
                for (span, cell) in meetings(
                    &tiles[0].1.sides[axis][1],
                    &tiles[1].1.sides[axis][0],
                    self.epsilon,
                    |_| true,
                ) {
                    stitcher.join(span, cell, |pair| pairs.push(pair));
                }
                for (side, (number, _)) in tiles.into_iter().enumerate() {
                    drafts.entry(number).and_modify(|draft| {
                        draft.exits.extend(pairs.iter().map(|pair| pair[side]))
                    });
                }
                drafts.entry(*tile).and_modify(|draft| draft.labels = stitcher.label.index);
            }
        }
        drafts
    }

    fn finish(&mut self, drafts: BTreeMap<u32, Draft>, workers: Workers) {
        let carvings: BTreeMap<_, _> =
            drafts.iter().map(|(&tile, draft)| (tile, draft.carving.clone())).collect();
        let carving_of = |tile: u32| carvings.get(&tile).unwrap_or(&self.tile(tile).carving);
        let tiles = workers.map(drafts.into_iter().collect(), |_, (tile, draft)| {
            (tile, Tile::new(tile, draft.exits, draft.labels, carving_of))
        });
        for (number, tile) in tiles {
            self.tiles[number as usize] = Arc::new(tile);
        }
    }
}

/// The axis across which two tiles share a stretch of a side, and whether `own` is on the low side of it.
pub(crate) fn shared_side(own: &Rect, other: &Rect) -> Option<(usize, bool)> {
    [0, 1].into_iter().find_map(|axis| {
        let along = 1 - axis;
        let overlaps =
            own.min.on(along) < other.max.on(along) && other.min.on(along) < own.max.on(along);
        let is_low = own.max.on(axis) == other.min.on(axis);
        (overlaps && (is_low || other.max.on(axis) == own.min.on(axis))).then_some((axis, is_low))
    })
}

/// A change at one seam of a wrapping world shows at the other too.
fn copies<const D: usize>(level: &Level<D>, change: Rect) -> impl Iterator<Item = Rect> {
    let size = level
        .bounds()
        .size()
        .filter(|_| level.bounds().wraps())
        .map(|size| DVec2::of(Vector(size)));
    let laps = size.into_iter().flat_map(move |size| {
        let first = DVec2((change.min.0 / size.0).floor(), (change.min.1 / size.1).floor());
        [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)]
            .map(|(x, y)| DVec2((first.0 + x) * size.0, (first.1 + y) * size.1))
    });
    laps.map(move |lap| Rect { min: change.min - lap, max: change.max - lap }).chain([change])
}
