//! All the flow fields of a world: which are worth having, and which is made next.

use std::sync::Arc;

use super::meshes::NavMeshes;
use super::navmesh::mesh::NavMesh;
use super::paths::Paths;
use super::polyanya::search::Search;
use super::requests::{Destination, FieldKey};
use super::shared_field::{FieldJob, Progress, SharedField};
use super::spare::Spare;
use crate::base::math::{DVec2, Extremes, Point, Rect};
use crate::level::change::Change;

/// Fewer agents with one destination never get a field.
const SMALLEST_HORDE: u32 = 16;
/// A field over so many tiles costs about as much as one agent's own path.
const TILES_PER_PATH: usize = 8;
/// Once so many have paths of their own to a destination, the rest wait for its field.
const MOST_OWN_PATHS: u32 = 256;
/// No field is begun while all together have more nodes than this, at about 50 bytes each. Agents then have
/// paths of their own.
const MOST_NODES: usize = 4_000_000;

/// Which users of fields have said so since they were last counted.
#[derive(Clone, Copy)]
pub(crate) enum Heard {
    All,
    /// Under level of detail, that takes a cycle of ticks.
    Some,
    AllInTurn,
}

#[derive(Clone, Default)]
pub(crate) struct SharedFields<const D: usize> {
    /// In the order of their keys, which changes only while the planner works.
    pub(super) fields: Vec<SharedField<D>>,
    /// They are made one after another, so that the first is soon of use.
    pub(super) job: Option<FieldJob<D>>,
    /// How many jobs were ever begun.
    pub(super) turns: u64,
    /// In this tick: some have come or gone, and these were made anew.
    pub(super) has_shifted: bool,
    pub(super) renewed: Vec<FieldKey>,
    spare: Spare<Search>,
}

impl<const D: usize> SharedFields<D> {
    #[inline]
    fn index(&self, key: FieldKey) -> Result<usize, usize> {
        self.fields.binary_search_by_key(&key, |field| field.key)
    }

    /// With its index.
    #[inline]
    pub(super) fn find(&self, key: FieldKey) -> Option<(u32, &SharedField<D>)> {
        self.index(key).ok().map(|index| (index as u32, &self.fields[index]))
    }

    pub(super) fn covers(&self, key: FieldKey, position: Point<D>) -> bool {
        self.find(key).and_then(|(_, shared)| shared.ready.as_ref()?.sample(position)).is_some()
    }

    /// Whether agents whom a field does not cover have no need to ask, since it is about to grow.
    #[inline]
    pub(super) fn is_awaited(&self, shared: &SharedField<D>) -> bool {
        let is_growing =
            self.job.as_ref().is_some_and(|job| job.key == shared.key && !job.wanted.is_empty());
        shared.is_crowded && (is_growing || !shared.wanted.is_empty())
    }

    pub(super) fn is_worth_waiting_for(
        &mut self,
        key: FieldKey,
        paths: &Paths<D>,
        position: Point<D>,
    ) -> bool {
        let Ok(index) = self.index(key) else { return false };
        let shared = &mut self.fields[index];
        shared.is_crowded = paths.holders(key) >= MOST_OWN_PATHS;
        shared.is_crowded && shared.may_cover(position)
    }

    /// Has a field cover `position` when it is next made.
    pub(super) fn want(&mut self, key: FieldKey, position: Point<D>) {
        if let Some(index) =
            self.index(key).ok().filter(|&index| self.fields[index].may_cover(position))
        {
            self.fields[index].wanted.push(position);
        }
    }

    /// Adds a field, if one that reaches `position` would cost less than paths for so many `holders`.
    pub(super) fn consider(
        &mut self,
        key: FieldKey,
        destination: Destination<D>,
        holders: u32,
        mesh: &NavMesh,
        position: Point<D>,
    ) {
        let Some(index) = self.index(key).err().filter(|_| holders >= SMALLEST_HORDE) else {
            return;
        };
        let around = Rect::around([DVec2::of(destination.point)])
            .grown((destination.point - position).length().into());
        let nodes = || {
            self.fields
                .iter()
                .flat_map(|shared| &shared.ready)
                .map(|field| field.flow.nodes as usize)
                .sum::<usize>()
        };
        if !mesh.has_more_tiles(around, holders as usize * TILES_PER_PATH) && nodes() < MOST_NODES {
            self.fields.insert(index, SharedField::new(key, destination, self.turns));
            self.has_shifted = true;
        }
    }

    pub(super) fn note_changes(&mut self, changes: &[Change]) {
        for shared in &mut self.fields {
            let is_being_made = self.job.as_ref().is_some_and(|job| job.key == shared.key);
            let bears_on = |change: &Change| {
                change.region.is_none_or(|region| {
                    shared.ready.as_ref().is_some_and(|field| {
                        field.extent.meets(&region) || field.flow.roots.is_empty()
                    })
                })
            };
            shared.is_stale |= is_being_made || changes.iter().any(bears_on);
        }
    }

    /// Drops those that too few use. `follow` brings the destination of each up to date.
    pub(super) fn review(
        &mut self,
        paths: &Paths<D>,
        heard: Heard,
        follow: impl Fn(&mut Destination<D>),
    ) {
        let count = self.fields.len();
        self.fields.retain_mut(|shared| {
            follow(&mut shared.destination);
            shared.is_crowded = paths.holders(shared.key) >= MOST_OWN_PATHS;
            match heard {
                Heard::Some => true,
                Heard::AllInTurn if std::mem::take(&mut shared.is_fresh) => true,
                _ => shared.is_still_used(),
            }
        });
        self.has_shifted = self.fields.len() != count;
        self.renewed.clear();
        let is_orphan = self.job.as_ref().is_some_and(|job| self.index(job.key).is_err());
        self.job.take_if(|_| is_orphan);
    }

    /// Works on those that are due while `budget` lasts. Returns how much of it that took.
    pub(super) fn refresh(&mut self, meshes: &NavMeshes, budget: usize) -> usize {
        let mut left = budget;
        while left > 0
            && let Some(mut job) = self.job.take().or_else(|| self.next_job(meshes))
        {
            let Some(field) = job.advance(&mut left) else {
                self.job = Some(job);
                break;
            };
            if let Ok(index) = self.index(job.key) {
                let shared = &mut self.fields[index];
                shared.ready = Some(field);
                shared.reach = shared.reach.greater(job.furthest_wanted());
                shared.is_fresh |= !job.wanted.is_empty();
                self.renewed.push(job.key);
            }
            if let Some(progress) =
                Arc::into_inner(job.progress).and_then(|own| own.into_inner().ok())
            {
                self.spare.0 = progress.search;
            }
        }
        budget - left
    }

    fn next_job(&mut self, meshes: &NavMeshes) -> Option<FieldJob<D>> {
        let due = self.fields.iter_mut().filter(|shared| shared.is_due());
        let due = due.filter_map(|shared| Some((meshes.of(shared.key.owner)?, shared)));
        let (own, shared) = due.min_by_key(|(_, shared)| shared.turn)?;
        self.turns = self.turns.wrapping_add(1);
        (shared.turn, shared.is_stale) = (self.turns, false);
        Some(FieldJob {
            key: shared.key,
            navmesh: own.navmesh.clone(),
            goal: shared.destination.point,
            wanted: Arc::new(std::mem::take(&mut shared.wanted)),
            reach: shared.reach,
            paid: 0,
            progress: Progress::in_memory_of(std::mem::take(&mut self.spare.0)),
        })
    }
}
