//! A navmesh, as a game asks it about places.

use std::sync::Arc;

use super::navmesh::mesh::NavMesh;
use super::navmesh::queries::OnEdge;
use super::navmesh::tile::MeshPoint;
use super::path::Waypoint;
use super::route::Route;
use super::router::Router;
use crate::agents::nav_state::Ending;
use crate::base::check::{self, COORDINATE, NOT_NEGATIVE};
use crate::base::error::Result;
use crate::base::id::LinkId;
use crate::base::limits::MAX_POINTS;
use crate::base::math::random::Rng;
use crate::base::math::{DVec2, Point};
use crate::level::obstacle::Contact;
use crate::spatial::Bounds;

/// Where the center of a body of one kind may be, among the obstacles and closed areas that a world had when
/// [`World::navmesh`](crate::World::navmesh) gave it. It can be kept, and asked on any thread.
///
/// A query that starts where the body cannot stand starts from the nearest place where it can. None crosses the seam of a
/// wrapping world.
///
/// ```
/// use dunlin::{Bounds, Kind, Obstacle, World2};
///
/// let mut world = World2::new(Bounds::walls([20.0, 10.0]))?;
/// world.add_obstacle(Obstacle::box_between([8.0, 0.0], [12.0, 10.0]))?;
/// let kind = world.add_kind(Kind::new())?;
/// let navmesh = world.navmesh(kind)?;
/// let wall = navmesh.ray([2.0, 5.0], [18.0, 5.0])?.expect("the box is in the way");
/// assert!((wall.distance() - 5.5).abs() < 0.01);
/// assert!(navmesh.random_place([2.0, 5.0], 100.0, 7)?.is_some_and(|[x, _]| x < 8.0));
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone)]
pub struct Navmesh<const D: usize> {
    /// There is none in an open plane with nothing on it.
    pub(super) mesh: Option<Arc<NavMesh>>,
    bounds: Bounds<D>,
}

impl<const D: usize> Navmesh<D> {
    pub(super) fn new(mesh: Option<Arc<NavMesh>>, bounds: Bounds<D>) -> Self {
        Self { mesh, bounds }
    }

    fn admit(&self, setting: &'static str, point: impl Into<[f32; D]>) -> Result<Point<D>> {
        Ok(self.bounds.wrapped(COORDINATE.vector(setting, point)?))
    }

    /// The nearest place to stand, unless that is further than `within`.
    pub fn nearest(&self, point: impl Into<[f32; D]>, within: f32) -> Result<Option<[f32; D]>> {
        let (point, within) = (self.admit("point", point)?, NOT_NEGATIVE.number("within", within)?);
        let Some(mesh) = &self.mesh else { return Ok(Some(point.0)) };
        let found =
            mesh.locate_exactly(point).or_else(|| mesh.nearest(point, within.into(), &|_| true));
        let is_near =
            |place: &Point<D>| (*place - point).length() <= within + mesh.epsilon as f32 * 1e3;
        Ok(found.map(|place| mesh.point(place)).filter(is_near).map(|place| place.0))
    }

    /// A place to which there is a way from `from`, at most `within` from that as seen from above. All are as likely, and the
    /// same `seed` gives the same one. There is none if there is nowhere to stand.
    pub fn random_place(
        &self,
        from: impl Into<[f32; D]>,
        within: f32,
        seed: u64,
    ) -> Result<Option<[f32; D]>> {
        let (from, within, rng) =
            (self.admit("from", from)?, NOT_NEGATIVE.number("within", within)?, Rng::new(seed));
        let Some(mesh) = &self.mesh else {
            return Ok(Some(
                (from + rng.fork(1).direction(0) * (within * rng.fraction::<f32>(0).sqrt())).0,
            ));
        };
        Ok(mesh
            .locate(from)
            .map(|start| mesh.point(mesh.random_place(start, within.into(), rng)).0))
    }

    /// The edge that stops a straight walk from `from` to `to`, if one does. The walk stays on its own floor, whatever the
    /// height of `to`.
    pub fn ray(
        &self,
        from: impl Into<[f32; D]>,
        to: impl Into<[f32; D]>,
    ) -> Result<Option<Contact<D>>> {
        let (from, to) = (self.admit("from", from)?, COORDINATE.vector("to", to)?);
        Ok(self.contact(from, |mesh, start| mesh.ray(start, DVec2::of(to)).err()))
    }

    /// The nearest edge of the floor that `point` is on, unless that is further than `within`. Its distance is how far the body
    /// can go before it touches something.
    pub fn nearest_edge(
        &self,
        point: impl Into<[f32; D]>,
        within: f32,
    ) -> Result<Option<Contact<D>>> {
        let (point, within) = (self.admit("point", point)?, NOT_NEGATIVE.number("within", within)?);
        Ok(self.contact(point, |mesh, start| mesh.nearest_edge(start, within.into())))
    }

    fn contact(
        &self,
        from: Point<D>,
        find: impl FnOnce(&NavMesh, MeshPoint) -> Option<OnEdge>,
    ) -> Option<Contact<D>> {
        let mesh = self.mesh.as_deref()?;
        let start = mesh.locate(from)?;
        let (place, normal) = find(mesh, start)?;
        Some(Contact::new(
            (place.at - start.at).length() as f32,
            mesh.point(place),
            normal.at_height(0.0),
        ))
    }

    /// Where a move by `offset` ends that slides along walls and follows the floor, as a player's does.
    pub fn slide(
        &self,
        from: impl Into<[f32; D]>,
        offset: impl Into<[f32; D]>,
    ) -> Result<[f32; D]> {
        let (from, offset) = (self.admit("from", from)?, COORDINATE.vector("offset", offset)?);
        let Some(mesh) = &self.mesh else { return Ok((from + offset).0) };
        Ok(mesh
            .locate(from)
            .map_or(from, |start| mesh.point(mesh.slide(start, DVec2::of(offset))))
            .0)
    }

    /// The cheapest route to any of `goals`, with the index of that goal. There is none if none can be reached.
    pub fn route_to_any(
        &self,
        from: impl Into<[f32; D]>,
        goals: impl IntoIterator<Item = impl Into<[f32; D]>>,
    ) -> Result<Option<(usize, Route<D>)>> {
        let (from, goals) = (self.admit("from", from)?, goals.into_iter().take(MAX_POINTS + 1));
        let goals = goals.map(|goal| self.admit("goals", goal)).collect::<Result<Vec<_>>>()?;
        check::count("goals", goals.len(), MAX_POINTS)?;
        let Some(mesh) = &self.mesh else {
            let nearest =
                goals.iter().enumerate().min_by_key(|&(_, &goal)| (goal - from).length().to_bits());
            return Ok(nearest.map(|(nth, &goal)| {
                (nth, Route::new(from, [Waypoint::end(goal)], Ending::OnGoal, goal))
            }));
        };
        let found = Router::default().cheapest_of(mesh, from, &goals);
        Ok(found.map(|(nth, path)| {
            (nth, Route::new(path.waypoints[0].at, path.waypoints, path.ending, goals[nth]))
        }))
    }

    /// Whether routes can take a link. They cannot if it is closed, or if an end is not within three radii of a place to stand.
    pub fn has_link(&self, link: LinkId) -> bool {
        self.mesh.iter().flat_map(|mesh| &mesh.links.all).any(|own| own.id == link)
    }
}

impl<const D: usize> std::fmt::Debug for Navmesh<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Navmesh").finish_non_exhaustive()
    }
}
