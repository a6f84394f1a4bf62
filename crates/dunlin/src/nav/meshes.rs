//! Which navmesh each kind plans on.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cache::NavMeshCache;
use super::coarse::CoarseGraph;
use super::navmesh::key::Traveler;
use super::navmesh::mesh::NavMesh;
use super::navmesh::tile::MeshPoint;
use crate::agents::whom::Pass;
use crate::base::id::KindId;
use crate::base::jobs::Workers;
use crate::base::math::{DVec2, Extremes, Point, edges, height};
use crate::level::Level;

#[derive(Clone)]
pub(super) struct KindMesh {
    pub navmesh: Arc<NavMesh>,
    pub graph: Arc<CoarseGraph>,
    /// The first that has the same one. Those with the same owner can share a flow field.
    pub owner: Pass,
}

/// A kind that navigates.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Navigator {
    pub traveler: Traveler,
    pub has_agents: bool,
}

#[derive(Clone, Default)]
pub(crate) struct NavMeshes {
    pub(super) cache: NavMeshCache,
    /// As of the last tick. A kind has none if it does not navigate, goes straight, or has no agents.
    /// It has a row of all kinds for no team, and then one for each of `teams`.
    by_kind: Vec<Option<KindMesh>>,
    /// Those that gates name.
    teams: Vec<u8>,
    /// The revision of the level and the kinds that those were for.
    revision: u64,
    kinds: Vec<Option<Navigator>>,
}

impl NavMeshes {
    /// `kinds` has an item for each kind.
    pub fn is_outdated(&self, kinds: impl Iterator<Item = Option<Navigator>>) -> bool {
        let is_used = || self.kinds.iter().flatten().any(|kind| kind.has_agents);
        !kinds.eq(self.kinds.iter().copied()) || (self.revision != self.cache.revision && is_used())
    }

    pub fn update<const D: usize>(
        &mut self,
        level: &Level<D>,
        kinds: impl Iterator<Item = Option<Navigator>>,
        workers: Workers,
    ) {
        (self.revision, self.kinds) = (self.cache.revision, kinds.collect());
        // Meshes that nothing else holds are mended in place.
        self.teams.clone_from(&level.gated_teams);
        self.by_kind = vec![None; self.kinds.len() * (self.teams.len() + 1)];
        self.cache.entries.iter_mut().for_each(|entry| entry.in_use = false);
        let mut owners = BTreeMap::new();
        for (nth, pass) in self.passes().enumerate().collect::<Vec<_>>() {
            let Some(Navigator { traveler, has_agents }) = self.kinds[pass.kind.index()] else {
                continue;
            };
            let key = Traveler { team: pass.team, ..traveler }.key(level, self.revision);
            let (first, owner) = *owners
                .entry((key.radius.to_bits(), key.kind, key.team, key.gait.order()))
                .or_insert((nth, pass));
            if has_agents && self.by_kind[first].is_none() {
                self.by_kind[first] = self.cache.get(level, key, workers).map(|entry| {
                    entry.in_use = true;
                    KindMesh { graph: entry.graph(workers), navmesh: entry.mesh.clone(), owner }
                });
            }
            self.by_kind[nth] = self.by_kind[first].clone();
        }
        self.cache.prune();
    }

    /// Whose each of `by_kind` is.
    fn passes(&self) -> impl Iterator<Item = Pass> {
        let teams = [0].into_iter().chain(self.teams.iter().copied());
        teams.flat_map(|team| {
            (0..self.kinds.len() as u16).map(move |kind| Pass { kind: KindId(kind), team })
        })
    }

    #[inline]
    pub(super) fn of(&self, Pass { kind, team }: Pass) -> Option<&KindMesh> {
        let row = self.teams.iter().position(|&own| own == team).map_or(0, |nth| nth + 1);
        self.by_kind
            .get(row * self.kinds.len() + kind.index())
            .filter(|_| kind.index() < self.kinds.len())?
            .as_ref()
    }

    /// How many different ones agents plan on.
    pub(super) fn count(&self) -> usize {
        let all = self.passes().zip(&self.by_kind);
        all.filter(|(pass, own)| own.as_ref().is_some_and(|own| own.owner == *pass)).count()
    }

    /// Whether a body of this kind can walk straight from one point to the other.
    pub fn is_clear<const D: usize>(&self, pass: Pass, from: Point<D>, to: Point<D>) -> bool {
        let Some(KindMesh { navmesh, .. }) = self.of(pass) else { return true };
        // A waypoint was rounded to f32, which may have put it just inside its corner.
        let back = DVec2::of(from) - DVec2::of(to);
        let short = DVec2::of(to) + back.unit() * (navmesh.radius * 0.1).lesser(back.length());
        let end = navmesh.locate(from).and_then(|start| navmesh.walk(start, short));
        end.is_some_and(|end| navmesh.rise(end, to) == 0.0)
    }

    /// Where a body of this kind comes to if it walks straight toward `to` on its own floor, and whether that is there.
    pub fn walk<const D: usize>(&self, pass: Pass, from: Point<D>, to: DVec2) -> (Point<D>, bool) {
        let Some(KindMesh { navmesh, .. }) = self.of(pass) else {
            return (to.at_height(height(from)), true);
        };
        let Some(start) = navmesh.locate(from) else { return (from, false) };
        let end = navmesh.ray(start, to).unwrap_or_else(|(stop, _)| stop);
        (navmesh.point(end), (end.at - to).length() < navmesh.radius * 0.1)
    }

    /// Whether any area is closed to a kind.
    pub fn has_fences(&self, kind: KindId) -> bool {
        self.of(Pass { kind, team: 0 }).is_some_and(|own| own.navmesh.has_closed_areas)
    }

    /// The gap to the nearest area within `reach` that is closed to a kind, and the way out of that.
    pub fn fence<const D: usize>(
        &self,
        pass: Pass,
        point: Point<D>,
        reach: f32,
    ) -> Option<(f32, Point<D>)> {
        let (gap, out) = self.of(pass)?.navmesh.fence(point, reach.into())?;
        Some((gap as f32, out.at_height(0.0)))
    }

    /// The sides of each cell that is open to the kind, for drawing.
    pub fn cell_sides<const D: usize>(&self, kind: KindId) -> Vec<[Point<D>; 2]> {
        let Some(KindMesh { navmesh, .. }) = self.of(Pass { kind, team: 0 }) else {
            return Vec::new();
        };
        let cells = navmesh.all_tiles().into_iter().flat_map(|tile| navmesh.open_cells(tile));
        let sides = cells.flat_map(|(cell, own)| {
            edges(&own.outline.ring).map(move |ends| ends.map(|at| MeshPoint { cell, at }))
        });
        sides.map(|ends| ends.map(|end| navmesh.point(end))).collect()
    }

    /// The open stretches of the borders between tiles, for drawing.
    pub fn tile_borders<const D: usize>(&self, kind: KindId) -> Vec<[Point<D>; 2]> {
        let Some(KindMesh { navmesh, .. }) = self.of(Pass { kind, team: 0 }) else {
            return Vec::new();
        };
        let portals = navmesh.all_tiles().into_iter().flat_map(|tile| {
            let is_onward = move |[right, left]: [DVec2; 2]| right.0 + right.1 < left.0 + left.1;
            navmesh
                .tile(tile)
                .portals
                .iter()
                .filter(move |portal| portal.into.tile != tile && is_onward(portal.ends))
        });
        portals
            .map(|portal| portal.ends.map(|at| navmesh.point(MeshPoint { cell: portal.into, at })))
            .collect()
    }
}
