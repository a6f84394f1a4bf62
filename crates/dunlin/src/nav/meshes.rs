//! Which navmesh each kind plans on.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::air::{AirKey, Airspace};
use super::cache::NavMeshCache;
use super::coarse::CoarseGraph;
use super::navmesh::key::Traveler;
use super::navmesh::mesh::NavMesh;
use crate::agents::whom::Pass;
use crate::base::id::KindId;
use crate::base::jobs::Workers;
use crate::base::math::{DVec2, Extremes, Point, height};
use crate::level::Level;
use crate::level::change::Change;

#[derive(Clone)]
pub(super) struct KindMesh {
    pub navmesh: Arc<NavMesh>,
    pub graph: Arc<CoarseGraph>,
    /// The first that has the same one. Those with the same owner can share a flow field.
    pub owner: Pass,
}

#[derive(Clone)]
pub(super) struct KindAir {
    pub space: Airspace,
    pub owner: Pass,
    /// How far its corners keep from the solids, where there is room.
    pub margin: f32,
}

/// What a kind's routes are found in.
#[derive(Clone, Copy)]
pub(super) enum Medium<'a> {
    Floor(&'a KindMesh),
    Air(&'a KindAir),
}

impl Medium<'_> {
    pub fn owner(self) -> Pass {
        match self {
            Self::Floor(own) => own.owner,
            Self::Air(own) => own.owner,
        }
    }

    /// That of its bodies, and the least that a length costs.
    pub fn radius_and_cost(self) -> (f64, f64) {
        match self {
            Self::Floor(own) => (own.navmesh.radius, own.navmesh.least_cost()),
            Self::Air(own) => (own.space.key.radius.into(), 1.0),
        }
    }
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
    /// In the same order, for those that fly. It is empty if none does.
    in_air: Vec<Option<KindAir>>,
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
        let (mut owners, earlier) = (BTreeMap::new(), std::mem::take(&mut self.in_air));
        for (nth, pass) in self.passes().enumerate().collect::<Vec<_>>() {
            let Some(Navigator { traveler, has_agents }) = self.kinds[pass.kind.index()] else {
                continue;
            };
            let traveler = Traveler { team: pass.team, ..traveler };
            if D == 3 && level.obstacles.ground_under(&traveler.abilities).is_none() {
                let Some(key) = AirKey::of(&traveler, level) else { continue };
                let known = |all: &[Option<KindAir>]| {
                    all.iter().flatten().find(|own| own.space.key == key).cloned()
                };
                let first = known(&self.in_air);
                let owner = first.as_ref().map_or(pass, |own| own.owner);
                let space = first
                    .or_else(|| known(&earlier))
                    .map_or_else(|| self.cache.airspace(key), |own| own.space);
                self.in_air.resize(self.by_kind.len(), None);
                self.in_air[nth] = Some(KindAir { space, owner, margin: traveler.margin() });
                continue;
            }
            let key = traveler.key(level, self.revision);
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

    /// Notes an edit of the level.
    pub(super) fn invalidate(&mut self, Change { region, .. }: Change) {
        self.cache.invalidate(region);
        for nth in 0..self.in_air.len() {
            let Some((before, [Some(own), ..])) = self.in_air.split_at_mut_checked(nth) else {
                continue;
            };
            match before.iter().flatten().find(|other| other.owner == own.owner) {
                Some(first) => own.space = first.space.clone(),
                None => own.space.invalidate(region),
            }
        }
    }

    /// That of `key` for the game's own query. It is shared with the agents who have it, now or later.
    pub(super) fn airspace(&mut self, key: AirKey) -> Airspace {
        let in_use = self.in_air.iter().flatten().find(|own| own.space.key == key);
        let space = in_use.map_or_else(|| self.cache.airspace(key), |own| own.space.clone());
        self.cache.keep_airspace(space.clone());
        space
    }

    #[inline]
    fn index(&self, Pass { kind, team }: Pass) -> Option<usize> {
        let row = self.teams.iter().position(|&own| own == team).map_or(0, |nth| nth + 1);
        (kind.index() < self.kinds.len()).then_some(row * self.kinds.len() + kind.index())
    }

    #[inline]
    pub(super) fn of(&self, pass: Pass) -> Option<&KindMesh> {
        self.by_kind.get(self.index(pass)?)?.as_ref()
    }

    #[inline]
    pub(super) fn air(&self, pass: Pass) -> Option<&KindAir> {
        self.in_air.get(self.index(pass)?)?.as_ref()
    }

    /// There is none for those who go straight.
    pub(super) fn medium(&self, pass: Pass) -> Option<Medium<'_>> {
        self.of(pass).map(Medium::Floor).or_else(|| self.air(pass).map(Medium::Air))
    }

    /// For each kind and team, the owner of what it plans in.
    pub fn owners(&self) -> Vec<(Pass, Option<Pass>)> {
        self.passes().map(|pass| (pass, self.medium(pass).map(Medium::owner))).collect()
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
}
