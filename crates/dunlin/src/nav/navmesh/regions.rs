//! Which parts of a navmesh are joined, and so where a route can end.

use std::sync::Arc;

use super::components::Regions;
use super::mesh::NavMesh;
use super::tile::{MeshPoint, TileRef};
use crate::agents::nav_state::Ending;
use crate::base::math::{DVec2, Extremes, Point};

const UNLABELLED: u32 = u32::MAX;

impl Regions {
    fn of(mesh: &NavMesh) -> Self {
        let mut total = 0;
        let starts = mesh.tiles.iter().map(|tile| {
            total += tile.carving.regions;
            total - tile.carving.regions
        });
        let starts: Vec<_> = starts.collect();
        let labels = vec![UNLABELLED; total as usize];
        let (mut regions, mut waiting) =
            (Self { starts, labels, count: 0, links: Default::default() }, Vec::new());
        for tile in mesh.all_tiles() {
            for first in (0..mesh.tile(tile).carving.regions).map(|index| TileRef { tile, index }) {
                let is_new = regions.label(first) == UNLABELLED;
                waiting.extend(is_new.then_some(first));
                while let Some(own) = waiting.pop() {
                    let label = &mut regions.labels
                        [(regions.starts[own.tile as usize] + own.index) as usize];
                    if *label == UNLABELLED {
                        *label = regions.count as u32;
                        waiting.extend(
                            mesh.tile(own.tile)
                                .joins
                                .iter()
                                .filter(|join| join.0 == own.index)
                                .map(|join| join.1),
                        );
                    }
                }
                regions.count += usize::from(is_new);
            }
        }
        regions.links = [false, true].map(|onward| {
            let ends =
                mesh.links.all.iter().map(|link| {
                    if onward { [link.entry, link.exit] } else { [link.exit, link.entry] }
                });
            let mut pairs: Vec<_> =
                ends.map(|ends| ends.map(|end| regions.at(mesh, end.cell))).collect();
            pairs.sort_unstable();
            pairs
        });
        regions
    }

    /// That of an open cell.
    fn at(&self, mesh: &NavMesh, cell: TileRef) -> u32 {
        self.label(TileRef { index: mesh.cell(cell).region, ..cell })
    }
}

impl NavMesh {
    fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Arc::new(Regions::of(self)))
    }

    /// A number that an open cell shares with all that it is joined to without links.
    pub fn region(&self, cell: TileRef) -> u32 {
        self.regions().at(self, cell)
    }

    /// Tells whether there is a way from `start` to a region of a tile.
    pub fn reached_from(&self, start: MeshPoint) -> impl Fn(TileRef) -> bool {
        let regions = self.regions();
        let joined = regions.joined(regions.at(self, start.cell), true);
        move |region| joined[regions.label(region) as usize]
    }

    /// How a route to `goal` ends that ends at `location`, where `best` is the nearest place to stand.
    fn ending<const D: usize>(
        &self,
        location: MeshPoint,
        best: MeshPoint,
        goal: Point<D>,
    ) -> Ending {
        let (gap, least) = (self.gap(location, goal), self.gap(best, goal));
        match gap {
            _ if gap <= self.epsilon * 1e3 => Ending::OnGoal,
            // A goal in a wall is beside both its faces.
            _ if gap <= least + least.lesser(self.radius) => Ending::BesideGoal,
            _ => Ending::Short,
        }
    }

    /// Where a route from `start` to `goal` ends.
    pub fn end_from<const D: usize>(
        &self,
        start: MeshPoint,
        goal: Point<D>,
    ) -> Option<(MeshPoint, Ending)> {
        let (best, regions) = (self.locate(goal)?, self.regions());
        let (from, to) = (regions.at(self, start.cell), regions.at(self, best.cell));
        let joined = (from != to).then(|| regions.joined(from, true));
        let location = match joined.filter(|joined| !joined[to as usize]) {
            None => best,
            Some(joined) => {
                self.nearest(goal, f64::INFINITY, &|region| joined[regions.label(region) as usize])?
            }
        };
        Some((location, self.ending(location, best, goal)))
    }

    /// Where routes to `goal` end: the nearest place to stand, and then the nearest place of each region
    /// that has no way to that.
    pub fn ends_from_anywhere<const D: usize>(&self, goal: Point<D>) -> Vec<(MeshPoint, Ending)> {
        let Some(best) = self.locate(goal) else { return Vec::new() };
        let (regions, at) = (self.regions(), DVec2::of(goal));
        let joined = regions.joined(regions.at(self, best.cell), false);
        let mut nearest: Vec<_> =
            joined.iter().map(|&joined| (if joined { 0.0 } else { f64::INFINITY }, None)).collect();
        self.layout.visit(at, &|_| true, &mut |tile| {
            let carving = &self.tile(tile).carving;
            let label = |index| regions.label(TileRef { tile, index }) as usize;
            if (0..carving.regions).any(|index| carving.rect.distance(at) < nearest[label(index)].0)
            {
                for (cell, own) in self.open_cells(tile) {
                    let known = &mut nearest[label(own.region)];
                    if own.outline.rect.distance(at) < known.0 {
                        let (gap, location) = self.nearest_in(cell, goal);
                        *known = if gap < known.0 { (gap, Some(location)) } else { *known };
                    }
                }
            }
        });
        let locations = [best].into_iter().chain(nearest.into_iter().filter_map(|found| found.1));
        locations.map(|location| (location, self.ending(location, best, goal))).collect()
    }
}
