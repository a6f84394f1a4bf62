//! Keeping the navmeshes that are in use, and their coarse graphs, up to date with the level.
//!
//! It only saves work. What it gives follows from the level alone, so it is never saved.

use std::sync::Arc;

use super::air::{AirKey, Airspace};
use super::coarse::CoarseGraph;
use super::navmesh::key::MeshKey;
use super::navmesh::mesh::NavMesh;
use super::polyanya::landmarks::Landmarks;
use crate::base::jobs::Workers;
use crate::base::math::Rect;
use crate::level::Level;
use crate::level::change::Change;

/// After more changes than this, a mesh is made from nothing.
const MOST_CHANGES: usize = 4096;
/// How many meshes that no agent uses are kept, for the game's own queries.
const MOST_IDLE: usize = 4;

#[derive(Clone)]
pub(super) struct CacheEntry {
    pub mesh: Arc<NavMesh>,
    pub landmarks: Landmarks,
    /// Where the level has changed since.
    changes: Vec<Rect>,
    /// Only agents need one. With the tiles that have changed since it was made.
    graph: Option<(Arc<CoarseGraph>, Vec<u32>)>,
    /// Some agent plans on it.
    pub in_use: bool,
}

#[derive(Clone, Default)]
pub(super) struct NavMeshCache {
    /// How often the level has changed.
    pub revision: u64,
    /// The one that was asked for last comes last.
    pub entries: Vec<CacheEntry>,
    /// Those that the game has asked about, in the same order.
    airspaces: Vec<Airspace>,
}

impl NavMeshCache {
    /// Notes that the level has changed in `region`, or with `None` everywhere.
    pub fn invalidate(&mut self, region: Option<Rect>) {
        self.revision = self.revision.wrapping_add(1);
        self.airspaces.iter_mut().for_each(|space| space.invalidate(region));
        self.entries.retain_mut(|entry| {
            entry.changes.extend(region);
            region.is_some() && entry.changes.len() <= MOST_CHANGES
        });
    }

    /// Keeps one for the game's queries, in place of the oldest.
    pub fn keep_airspace(&mut self, space: Airspace) {
        self.airspaces.retain(|own| own.key != space.key);
        self.airspaces.drain(..self.airspaces.len().saturating_sub(MOST_IDLE - 1));
        self.airspaces.push(space);
    }

    pub fn airspace(&self, key: AirKey) -> Airspace {
        self.airspaces
            .iter()
            .find(|own| own.key == key)
            .cloned()
            .unwrap_or_else(|| Airspace::new(key))
    }

    /// Drops the oldest of the meshes that no agent uses.
    pub fn prune(&mut self) {
        let mut idle = self.entries.iter().filter(|entry| !entry.in_use).count();
        self.entries.retain(|entry| {
            let stays = entry.in_use || idle <= MOST_IDLE;
            idle -= usize::from(!stays);
            stays
        });
    }

    /// That of `key`, which must have its revision. There is none where agents go straight.
    pub fn get<const D: usize>(
        &mut self,
        level: &Level<D>,
        key: MeshKey,
        workers: Workers,
    ) -> Option<&mut CacheEntry> {
        let known = self
            .entries
            .iter()
            .position(|entry| MeshKey { revision: key.revision, ..entry.mesh.key } == key);
        let known =
            known.map(|nth| self.entries.remove(nth)).or_else(|| self.of_another_team(level, key));
        let in_use = known.as_ref().is_some_and(|entry| entry.in_use);
        let entry = match known {
            Some(entry) if entry.mesh.key == key && entry.changes.is_empty() => entry,
            Some(entry) if entry.mesh.can_mend(level, &entry.changes) => {
                entry.mended(level, self.revision, workers)
            }
            _ => {
                let mesh = Arc::new(NavMesh::new(level, key, workers)?);
                CacheEntry {
                    mesh,
                    landmarks: Landmarks::default(),
                    changes: Vec::new(),
                    graph: None,
                    in_use,
                }
            }
        };
        self.entries.push(entry);
        self.entries.last_mut()
    }

    /// A copy of the mesh that differs only in its team, which needs mending only at the gates.
    fn of_another_team<const D: usize>(
        &self,
        level: &Level<D>,
        key: MeshKey,
    ) -> Option<CacheEntry> {
        let is_alike = |entry: &&CacheEntry| {
            MeshKey { revision: key.revision, team: key.team, ..entry.mesh.key } == key
        };
        let mut entry = CacheEntry { in_use: false, ..self.entries.iter().find(is_alike)?.clone() };
        Arc::make_mut(&mut entry.mesh).key.team = key.team;
        for change in level.obstacles.gates().filter_map(|gate| Change::of_obstacle(gate, true)) {
            entry.changes.push(change.region?);
        }
        Some(entry)
    }
}

impl CacheEntry {
    fn mended<const D: usize>(mut self, level: &Level<D>, revision: u64, workers: Workers) -> Self {
        let tiles = Arc::make_mut(&mut self.mesh).mend(level, revision, &self.changes, workers);
        if let Some((_, changed)) = &mut self.graph {
            changed.extend(tiles);
            changed.sort_unstable();
            changed.dedup();
        }
        Self { changes: Vec::new(), landmarks: Landmarks::default(), ..self }
    }

    pub fn graph(&mut self, workers: Workers) -> Arc<CoarseGraph> {
        let (graph, changed) =
            self.graph.get_or_insert_with(|| (Arc::default(), self.mesh.all_tiles()));
        if !changed.is_empty() {
            Arc::make_mut(graph).mend(&self.mesh, std::mem::take(changed), workers);
        }
        graph.clone()
    }
}
