//! The parts of a world's navigation, and what joins them.

use std::collections::BTreeMap;

use super::air::{AirKey, AirSolids, Flight};
use super::driving::{Dispatcher, Fleet};
use super::meshes::NavMeshes;
use super::navmesh::key::Traveler;
use super::path::{FoundPath, Waypoint, could_gain, crosses};
use super::paths::Paths;
use super::planner::{Find, Job, Planner, follow};
use super::posts::Posts;
use super::queries::Navmesh;
use super::requests::{Need, Request, Requests};
use super::route::Route;
use super::router::Effort;
use super::shared_fields::{Heard, SharedFields};
use super::traversal::LinkTraversal;
use crate::agents::nav_state::Ending;
use crate::agents::whom::Pass;
use crate::base::jobs::{Workers, lock};
use crate::base::limits::MIN_LENGTH;
use crate::base::math::{Extremes, Point, power_of_two};
use crate::body::Fall;
use crate::level::Level;
use crate::level::change::Change;
use crate::level::obstacle::Obstacles;

/// More changes than this in one tick count as a change of everything, as far as routes go.
pub(super) const MOST_CHANGES: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct Navigation<const D: usize> {
    pub meshes: NavMeshes,
    pub requests: Requests<D>,
    pub planner: Planner,
    pub(super) paths: Paths<D>,
    pub fields: SharedFields<D>,
    pub posts: Posts<D>,
    pub fleet: Fleet<D>,
    /// Somebody holds its position in this tick.
    pub any_holds: bool,
    /// The agents that are on links, by slot.
    pub traversals: BTreeMap<u32, LinkTraversal<D>>,
    /// Those that have left the ground, by slot.
    pub falls: BTreeMap<u32, Fall<D>>,
    /// Those of the level since the last tick.
    pub changes: Vec<Change>,
}

/// A route that the game wants at once, outside the budget.
pub(crate) struct RouteQuery<const D: usize> {
    pub from: Point<D>,
    pub to: Point<D>,
    pub traveler: Traveler,
}

impl<const D: usize> Navigation<D> {
    /// Notes an edit of the level.
    pub fn note_change(&mut self, change: Change) {
        self.meshes.invalidate(change);
        if self.changes.len() < MOST_CHANGES {
            self.changes.push(change);
        } else {
            self.changes[0] = Change::EVERYTHING;
        }
    }

    /// Adds `by` to every position. Agents keep their own paths, and ask again for fields and for what they awaited.
    pub fn shift(&mut self, by: Point<D>) {
        self.traversals.values_mut().for_each(|traversal| traversal.shift(by));
        self.falls.values_mut().for_each(|fall| fall.position = fall.position + by);
        self.paths.shift(by);
        self.fleet.shift(by);
        self.requests.clear();
        (self.fields, self.meshes, self.planner.surveys, self.posts) = Default::default();
        self.changes.iter_mut().for_each(|change| *change = Change::EVERYTHING);
    }

    /// Drops what it holds for an agent that has left, or has become another kind.
    pub fn forget(&mut self, slot: u32) {
        self.forget_routes(slot);
        self.traversals.remove(&slot);
    }

    /// Has the agent in `slot` plan again.
    pub fn forget_routes(&mut self, slot: u32) {
        self.paths.forget(slot);
        self.posts.forget(slot);
        self.fleet.forget(slot);
    }

    /// Whether the agent in `slot` is on a link or falls, so that it does not move by itself.
    #[inline]
    pub fn carries(&self, slot: u32) -> bool {
        (!self.traversals.is_empty() && self.traversals.contains_key(&slot))
            || (D == 3 && self.falls.contains_key(&slot))
    }

    pub fn dispatcher(&mut self) -> Dispatcher<'_, D> {
        let Self { fleet, meshes, planner, changes, .. } = self;
        Dispatcher { fleet, meshes, planner, changes }
    }

    /// How many requests for routes wait.
    pub fn waiting(&self) -> usize {
        self.paths.queue.len() + self.requests.iter().len()
    }

    /// One tick's planning, on meshes that are up to date. Gives the requests for detours and refuges, which need the agents' index.
    pub fn plan(
        &mut self,
        obstacles: &Obstacles<D>,
        find: Find<D>,
        heard: Heard,
        workers: Workers,
    ) -> Vec<Request<D>> {
        let Self { meshes, requests, planner, paths, fields, changes, .. } = self;
        if !changes.is_empty() {
            paths.mark(changes, meshes);
            fields.note_changes(changes);
        }
        fields.review(paths, heard, |destination| follow(destination, find));
        planner.serve(
            requests,
            &mut Job { meshes, obstacles, paths, fields, find, flown: Vec::new() },
            changes.len() * meshes.count(),
            workers,
        );
        let appeals = requests.iter().filter(|own| own.need >= Need::Detour).copied().collect();
        requests.clear();
        appeals
    }

    /// Whether the mesh for a query is made already.
    pub fn has_navmesh(&self, level: &Level<D>, traveler: &Traveler) -> bool {
        let cache = &self.meshes.cache;
        cache.entries.iter().any(|entry| entry.mesh.key == traveler.key(level, cache.revision))
    }

    /// For the game. It changes nothing that a tick or a saved state can tell.
    pub fn navmesh(
        &mut self,
        level: &Level<D>,
        traveler: &Traveler,
        workers: Workers,
    ) -> Navmesh<D> {
        let cache = &mut self.meshes.cache;
        let mesh = cache
            .get(level, traveler.key(level, cache.revision), workers)
            .map(|entry| entry.mesh.clone());
        cache.prune();
        Navmesh::new(mesh, *level.bounds())
    }

    /// For the game. It changes nothing that a tick or a saved state can tell. With `prepares`, it also
    /// makes all that agents of this radius will need.
    pub fn find_route(
        &mut self,
        level: &Level<D>,
        query: RouteQuery<D>,
        prepares: bool,
        workers: Workers,
    ) -> Route<D> {
        let RouteQuery { from, to, traveler } = query;
        // The air is searched in cells that follow from the radius, so a point is given a little.
        let least = power_of_two(
            f64::from((to - from).length().greater(from.longest_component() * 1e-3)) / 256.0,
        ) as f32;
        let radius =
            if traveler.radius > 0.0 { traveler.radius } else { least.greater(MIN_LENGTH) };
        if let Some(key) = AirKey::of(&Traveler { radius, ..traveler }, level) {
            let (space, solids) =
                (self.meshes.airspace(key), AirSolids { obstacles: &level.obstacles, key });
            let FoundPath { waypoints, ending } =
                Flight::new(&space, &solids).plan(from, to, traveler.margin());
            return Route::new(from, waypoints, ending, to);
        }
        let cache = &mut self.meshes.cache;
        let Some(entry) = cache.get(level, traveler.key(level, cache.revision), workers) else {
            return Route::new(from, [Waypoint::end(to)], Ending::OnGoal, to);
        };
        if prepares {
            entry.graph(workers);
        }
        let FoundPath { waypoints, ending } =
            lock(&self.planner.routers(1)[0]).exact(&entry.mesh, &mut entry.landmarks, from, to);
        cache.prune();
        Route::new(waypoints[0].at, waypoints, ending, to)
    }

    /// A group's route. There is none while the budget is overdrawn.
    pub fn find_group_route(
        &mut self,
        pass: Pass,
        from: Point<D>,
        to: Point<D>,
    ) -> Option<FoundPath<D>> {
        let Some(own) = self.meshes.of(pass) else {
            return Some(FoundPath::straight(from, to));
        };
        if self.planner.is_overdrawn() {
            return None;
        }
        let effort =
            Effort { has_landmarks: self.planner.surveys.is_done(own.owner), is_thorough: true };
        let mut router = lock(&self.planner.routers(1)[0]);
        let FoundPath { mut waypoints, ending } = router.plan(own, effort, from, to);
        router.refine_all(&own.navmesh, &mut waypoints);
        let work = router.take_work();
        drop(router);
        self.planner.charge(work);
        Some(FoundPath { waypoints, ending })
    }

    /// Whether this tick's changes may have opened a way.
    pub fn has_opened(&self) -> bool {
        self.changes.iter().any(|change| change.opens)
    }

    /// Whether this tick's changes may block what is left of a group's `route`, or give a cheaper one.
    pub fn changes_bear_on(&self, pass: Pass, route: impl FnOnce() -> Vec<Waypoint<D>>) -> bool {
        if self.changes.is_empty() {
            return false;
        }
        let (Some(own), route) = (self.meshes.of(pass), route()) else { return true };
        self.changes.iter().any(|change| {
            change.region.map(|region| region.grown(own.navmesh.radius * 1.1)).is_none_or(
                |region| {
                    (change.closes && crosses(&route, &region))
                        || (change.opens && could_gain(&route, &region, own.navmesh.least_cost()))
                },
            )
        })
    }
}
