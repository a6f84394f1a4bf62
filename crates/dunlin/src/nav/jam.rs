//! What a crowd makes of one route: how long it would take, and where it is blocked.
//!
//! The time comes from how fast those along the route are getting on, as in Kretz's dynamic potential (2009).

use super::navmesh::barrier::Barrier;
use super::navmesh::mesh::NavMesh;
use super::navmesh::tile::MeshPoint;
use super::path::Waypoint;
use crate::agents::whom::Pass;
use crate::base::math::{DVec2, Extremes, Point};

/// In radii: the length between looks along a route, and how far each sees.
const STEP: f32 = 1.5;
const SIGHT: f32 = 3.0;
/// In radii, how near to one who stands a route is blocked, and how far from it a detour keeps. Avoidance needs some room to spare.
const TOO_TIGHT: f32 = 1.05;
const BERTH: f32 = 1.1;
/// The most looks along one route.
const MOST_LOOKS: usize = 192;
/// A crowd that has lost more than this share of its speed is a jam, which ends after so many looks without one.
const JAMMED: f32 = 0.4;
const CLEAR_LOOKS: usize = 3;
/// No crowd is taken to be slower than this share of its speed.
const SLOWEST: f32 = 0.06;
/// In radii, the widest passage that is worth going round.
const WIDEST: f64 = 20.0;

/// Somebody whom a walker would have to get past.
#[derive(Clone, Copy)]
pub(crate) struct Bystander<const D: usize> {
    pub position: Point<D>,
    pub radius: f32,
    /// It is still, and will not make way.
    pub stands: bool,
    /// It has nowhere to go, or is there.
    pub rests: bool,
    /// It stands in reach of what it attacks.
    pub attacks: bool,
    /// It has been told to stay where it is.
    pub holds: bool,
    /// The share of its speed that it loses, if it is on its way somewhere.
    pub hindrance: Option<f32>,
}

/// Shows a function those whom a kind avoids, and whose bodies are within some reach of a point.
pub(crate) type Census<'a, const D: usize> =
    &'a dyn Fn(Pass, Point<D>, f32, &mut dyn FnMut(Bystander<D>));

/// One point of a route.
#[derive(Clone, Copy)]
pub(super) struct Look<const D: usize> {
    pub at: Point<D>,
    place: Option<MeshPoint>,
    forward: DVec2,
    /// That of the crowd there.
    hindrance: f32,
    /// Round somebody who stands in the way.
    pub blocker: Option<Barrier>,
    /// That one holds its position.
    pub is_held: bool,
}

/// A body that looks along routes.
pub(super) struct Scout<'a, const D: usize> {
    pub pass: Pass,
    pub radius: f32,
    /// There is none on an empty plane.
    pub mesh: Option<&'a NavMesh>,
    pub census: Census<'a, D>,
    /// Where its route ends.
    pub goal: DVec2,
    /// Where it is, if it has long been stuck. Those who rest there have shown that they cannot make way.
    pub stuck_at: Option<Point<D>>,
}

impl<const D: usize> Scout<'_, D> {
    /// Looks along the first part of a route.
    pub fn survey(&self, route: &[Waypoint<D>]) -> Vec<Look<D>> {
        let (step, mut looks, mut along) = (self.radius * STEP, Vec::new(), 0.0);
        for leg in route.windows(2).filter(|leg| leg[0].link.is_none()) {
            let (way, mut last) = (leg[1].at - leg[0].at, None);
            while along < way.length() && looks.len() < MOST_LOOKS {
                let point = leg[0].at + way.with_length(along);
                // Walking keeps it on its own floor, over hills too.
                last = self.mesh.and_then(|mesh| {
                    last.and_then(|last| mesh.walk(last, DVec2::of(point)))
                        .or_else(|| mesh.locate(point))
                });
                looks.push(self.look(
                    point,
                    last,
                    DVec2::of(way).unit(),
                    step.lesser(way.length() - along),
                ));
                along += step;
            }
            along -= way.length();
        }
        looks
    }

    /// `ahead` is the length of the route up to the next look or corner.
    fn look(
        &self,
        point: Point<D>,
        place: Option<MeshPoint>,
        forward: DVec2,
        ahead: f32,
    ) -> Look<D> {
        let at = self.mesh.zip(place).map_or(point, |(mesh, place)| mesh.point(place));
        let (mut sum, mut count, mut blocker, mut is_held) = (0.0, 0.0, None, false);
        (self.census)(self.pass, at, self.radius * SIGHT, &mut |other| {
            let offset = DVec2::of(other.position - at);
            let away = (offset - offset.nearest_between(DVec2::ZERO, forward * f64::from(ahead)))
                .length() as f32;
            let barrier =
                self.barrier_round(other).filter(|_| away < other.radius + self.radius * TOO_TIGHT);
            (blocker, is_held) =
                (blocker.or(barrier), is_held || (barrier.is_some() && other.holds));
            if let Some(hindrance) = other.hindrance {
                (sum, count) = (sum + hindrance, count + 1.0);
            }
        });
        Look {
            at,
            place,
            forward,
            hindrance: if count > 1.0 { sum / count } else { 0.0 },
            blocker,
            is_held,
        }
    }

    /// There is none round one who moves, or who stands on the goal and so is what it has come for.
    pub fn barrier_round(&self, other: Bystander<D>) -> Option<Barrier> {
        let barrier = Barrier::round(other.position, other.radius + self.radius * BERTH);
        let gap = self.stuck_at.map_or(f64::INFINITY, |at| barrier.distance(DVec2::of(at)));
        let is_wedged = other.rests && gap < f64::from(self.radius);
        // One that it stands under is not in its way, and no detour could start from within that barrier.
        let is_overhead = gap < f64::from(self.radius) * -0.5;
        ((other.stands || is_wedged) && !is_overhead && barrier.distance(self.goal) > 0.0)
            .then_some(barrier)
    }

    /// The length that it could walk in the time that crowds would cost it.
    pub fn toll(&self, looks: &[Look<D>]) -> f32 {
        let lost = looks.iter().map(|look| 1.0 / (1.0 - look.hindrance).greater(SLOWEST) - 1.0);
        lost.sum::<f32>() * self.radius * STEP
    }

    /// Closes the narrowest place of a jam, if that is in a passage.
    pub fn plug(&self, jam: &[Look<D>]) -> Option<Barrier> {
        let (mesh, mut narrowest) = (self.mesh?, None::<Barrier>);
        for look in jam {
            let limit = narrowest.map_or(mesh.radius * WIDEST, |known| known.length());
            let barrier =
                look.place.and_then(|place| mesh.barrier_across::<D>(place, look.forward, limit));
            narrowest = barrier.filter(|own| own.length() < limit).or(narrowest);
        }
        narrowest
    }
}

/// Those of `looks` that are in the jam with which they begin, and a few more.
pub(super) fn first_jam<const D: usize>(looks: &[Look<D>]) -> &[Look<D>] {
    let is_clear = |run: &[Look<D>]| run.iter().all(|look| look.hindrance < JAMMED);
    let end = looks.windows(CLEAR_LOOKS).skip(1).position(is_clear);
    &looks[..end.map_or(looks.len(), |end| end + 1 + CLEAR_LOOKS)]
}
