//! Navigation in the transient part of a saved state.
//!
//! No mesh, graph or field is saved. A field is saved as the key of its navmesh and the nodes that it had
//! taken, and loading runs its search that far again. It may outlive the level that it began on, so for
//! each earlier level that is in use there are the edits that lead back to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cache::NavMeshCache;
use super::driving::Fleet;
use super::level_edits::LevelEdits;
use super::navigation::{MOST_CHANGES, Navigation};
use super::navmesh::key::MeshKey;
use super::navmesh::mesh::NavMesh;
use super::paths::Paths;
use super::posts::Posts;
use super::requests::{Destination, FieldKey, Requests};
use super::shared_field::{Field, FieldJob, SharedField, Usage};
use super::surveys::Surveys;
use crate::base::check::NOT_NEGATIVE;
use crate::base::codec::{damaged, require, saved};
use crate::base::error::Result;
use crate::base::jobs::Workers;
use crate::base::math::Point;
use crate::level::Level;
use crate::level::change::Change;

pub(crate) struct SavedNavigation<const D: usize> {
    revision: u64,
    /// Each with its revision.
    earlier_levels: Vec<(u64, LevelEdits<D>)>,
    changes: Vec<Change>,
    requests: Requests<D>,
    paths: Paths<D>,
    posts: Posts<D>,
    fleet: Fleet<D>,
    spent: u32,
    surveys: Surveys,
    fields: Vec<SavedField<D>>,
    job: Option<SavedJob<D>>,
    turns: u64,
}

saved!(SavedNavigation<D> {
    revision, earlier_levels, changes, requests, paths, posts, fleet, spent, surveys, fields, job, turns,
} checked by |read: &Self| {
    let is_sound = read.changes.len() <= MOST_CHANGES
        && read.earlier_levels.len() <= read.fields.len() + 1
        && read.fields.is_sorted_by(|one, next| one.key < next.key);
    require(is_sound, "its searches do not add up")
});

struct SavedField<const D: usize> {
    key: FieldKey,
    destination: Destination<D>,
    ready: Option<SavedFlow<D>>,
    is_stale: bool,
    wanted: Vec<Point<D>>,
    is_crowded: bool,
    is_fresh: bool,
    turn: u64,
    reach: f32,
    usage: Usage,
}

struct SavedFlow<const D: usize> {
    mesh: MeshKey,
    goal: Point<D>,
    nodes: u32,
    is_complete: bool,
}

struct SavedJob<const D: usize> {
    key: FieldKey,
    mesh: MeshKey,
    goal: Point<D>,
    wanted: Arc<Vec<Point<D>>>,
    reach: f32,
    paid: usize,
}

saved!(SavedField<D> { key, destination, ready, is_stale, wanted, is_crowded, is_fresh, turn, reach, usage });
saved!(SavedFlow<D> { mesh, goal, nodes, is_complete });
saved!(SavedJob<D> { key, mesh, goal, wanted, reach, paid });

impl<const D: usize> Navigation<D> {
    pub fn save(&self, level: &Level<D>) -> SavedNavigation<D> {
        let (revision, now, fields) = (self.meshes.cache.revision, level.data(), &self.fields);
        let ready =
            fields.fields.iter().flat_map(|shared| &shared.ready).map(|field| &field.navmesh);
        let mut earlier_levels = BTreeMap::new();
        for mesh in ready.chain(fields.job.iter().map(|job| &job.navmesh)) {
            if let Some(earlier) =
                mesh.level.downcast_ref().filter(|_| mesh.key.revision != revision)
            {
                earlier_levels
                    .entry(mesh.key.revision)
                    .or_insert_with(|| LevelEdits::between(&now, earlier));
            }
        }
        let field = |shared: &SharedField<D>| {
            let SharedField {
                key,
                destination,
                ready,
                is_stale,
                wanted,
                is_crowded,
                is_fresh,
                turn,
                reach,
                usage,
            } = shared.clone();
            let ready = ready.map(|own| SavedFlow {
                mesh: own.navmesh.key,
                goal: own.goal,
                nodes: own.flow.nodes,
                is_complete: own.is_complete,
            });
            SavedField {
                key,
                destination,
                ready,
                is_stale,
                wanted,
                is_crowded,
                is_fresh,
                turn,
                reach,
                usage,
            }
        };
        let job = |FieldJob { key, navmesh, goal, wanted, reach, paid, progress: _ }| SavedJob {
            key,
            mesh: navmesh.key,
            goal,
            wanted,
            reach,
            paid,
        };
        SavedNavigation {
            revision,
            earlier_levels: earlier_levels.into_iter().collect(),
            changes: self.changes.clone(),
            requests: self.requests.clone(),
            paths: self.paths.clone(),
            posts: self.posts.clone(),
            fleet: self.fleet.clone(),
            spent: self.planner.spent as u32,
            surveys: self.planner.surveys.clone(),
            fields: fields.fields.iter().map(field).collect(),
            job: fields.job.clone().map(job),
            turns: fields.turns,
        }
    }

    /// Takes up the work that `saved` was doing on `level`.
    pub fn resume(&mut self, saved: SavedNavigation<D>, level: &Level<D>) -> Result<()> {
        let (now, cache) = (level.data(), &mut self.meshes.cache);
        cache.revision = saved.revision;
        let mut earlier_levels = BTreeMap::new();
        for (revision, edits) in saved.earlier_levels {
            earlier_levels.insert(revision, (edits.changes(&now), edits.apply(&now)?));
        }
        // An earlier mesh is today's, mended backward, so the two share most of their tiles.
        let mut navmesh = |key: MeshKey| -> Result<Arc<NavMesh>> {
            let get = |cache: &mut NavMeshCache, level| {
                Some(
                    cache
                        .get(level, MeshKey { revision: cache.revision, ..key }, Workers::ALONE)?
                        .mesh
                        .clone(),
                )
            };
            NOT_NEGATIVE.number("radius", key.radius)?;
            let mut found = get(cache, level);
            if key.revision != saved.revision {
                found = earlier_levels.get(&key.revision).and_then(|(changes, earlier)| {
                    let mut cache = cache.clone();
                    changes.iter().for_each(|change| cache.invalidate(change.region));
                    cache.revision = key.revision;
                    get(&mut cache, earlier)
                });
            }
            found.ok_or(damaged("it has a search on a mesh that it does not hold"))
        };
        for SavedField {
            key,
            destination,
            ready,
            is_stale,
            wanted,
            is_crowded,
            is_fresh,
            turn,
            reach,
            usage,
        } in saved.fields
        {
            let replay = |own: SavedFlow<D>| {
                Ok(Arc::new(Field::replay(
                    navmesh(own.mesh)?,
                    own.goal,
                    own.nodes,
                    own.is_complete,
                )))
            };
            let ready = ready.map(replay).transpose()?;
            self.fields.fields.push(SharedField {
                key,
                destination,
                ready,
                is_stale,
                wanted,
                is_crowded,
                is_fresh,
                turn,
                reach,
                usage,
            });
        }
        if let Some(SavedJob { key, mesh, goal, wanted, reach, paid }) = saved.job {
            let mut job = FieldJob {
                key,
                navmesh: navmesh(mesh)?,
                goal,
                wanted,
                reach,
                paid,
                progress: Arc::default(),
            };
            job.advance(&mut 0);
            self.fields.job = Some(job);
        }
        (self.changes, self.requests, self.paths) = (saved.changes, saved.requests, saved.paths);
        (self.planner.spent, self.fields.turns) = (saved.spent as usize, saved.turns);
        (self.planner.surveys, self.posts, self.fleet) = (saved.surveys, saved.posts, saved.fleet);
        Ok(())
    }
}
