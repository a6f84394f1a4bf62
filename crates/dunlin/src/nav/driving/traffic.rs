//! Who gives way to whom.
//!
//! A car cannot step aside, so it looks along its course and chooses where to stop. It stops for a body on its course, far enough back
//! to steer round that. Where two courses cross, the one that can better stop waits outside the other's.

use super::trip::{STANDING, Trip, Vehicle};
use crate::base::id::AgentId;
use crate::base::math::{DVec2, Extremes, Rect, share_along};

/// In its radii beyond a touch: how near to a body is in its way, and how far from one it plans.
const BERTH: f64 = 0.15;
const PLANNED_BERTH: f64 = 0.4;
/// In its radii, how far it means to go on while it edges through a crowd. That sets its pace.
const EDGING: f64 = 0.5;
/// It looks so many turning radii ahead, and so many seconds further, beyond where it could stand.
const TURNS_AHEAD: f64 = 2.5;
const SECONDS_AHEAD: f64 = 1.5;

/// Somebody whom a car avoids.
#[derive(Clone, Copy)]
pub(crate) struct RoadUser {
    pub id: AgentId,
    /// In a wrapping world, that of the nearest copy.
    pub position: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    /// It keeps out of the car's way by itself, as far as it can.
    pub gives_way: bool,
}

impl RoadUser {
    /// How far from its center a car of this radius plans to pass.
    pub(super) fn berth(&self, radius: f64) -> f64 {
        Self::berth_between(self.radius, radius)
    }

    pub(super) fn berth_between(theirs: f64, own: f64) -> f64 {
        theirs + own * (1.0 + PLANNED_BERTH)
    }

    pub(super) fn is_still(&self, top: f32) -> bool {
        self.velocity.length() <= f64::from(top) * 0.05
    }
}

/// The way that somebody is about to go.
pub(super) struct Claim {
    /// Each with the length up to it.
    pub points: Vec<(DVec2, f64)>,
    rect: Rect,
    /// The length after which it means to wait, and that which it needs to.
    waits_after: f64,
    stopping: f64,
    /// The greater goes first: by priority, then one that cannot back up, then the older.
    pub rank: (i32, bool, std::cmp::Reverse<AgentId>),
    /// Where it is bound, if it has got as near to that as it can.
    rests_at: Option<DVec2>,
    pub is_under_way: bool,
}

impl Claim {
    /// How far ahead a car looks.
    pub fn reach<const D: usize>(vehicle: &Vehicle<D>) -> f64 {
        let turn_radius = vehicle.chassis().turn_radius;
        let onward = (vehicle.speed().abs() * SECONDS_AHEAD).lesser(turn_radius * 16.0);
        vehicle.stopping() + turn_radius * TURNS_AHEAD + onward
    }

    /// The next `length` of a car's course.
    pub fn of<const D: usize>(trip: &Trip<D>, vehicle: &Vehicle<D>, length: f64) -> Self {
        let length = if vehicle.top > 0.0 { length } else { 0.0 };
        let ahead = trip.course.ahead(trip.along)[1..].iter();
        let ahead = ahead.map(|piece| (piece.from.at, piece.begins - trip.along));
        let start = (DVec2::of(vehicle.position), 0.0);
        let points: Vec<_> =
            [start].into_iter().chain(ahead.take_while(|own| own.1 <= length)).collect();
        let rests = trip.yields_to.is_none()
            && (trip.left() == 0.0 || (trip.is_behind_mate && trip.stood > 0.0));
        Self {
            rect: Rect::around(points.iter().map(|own| own.0)),
            is_under_way: !rests && vehicle.top > 0.0,
            points,
            waits_after: trip.stop.map_or(f64::INFINITY, |(mark, _)| mark - trip.along),
            stopping: vehicle.stopping(),
            rank: (
                vehicle.priority.unwrap_or(i32::MAX),
                vehicle.car.reverse_speed == 0.0,
                std::cmp::Reverse(trip.order.agent),
            ),
            rests_at: rests.then(|| DVec2::of(trip.order.destination.point)),
        }
    }

    /// That of one who has no course, and will not stop.
    fn straight(other: &RoadUser) -> Self {
        let way = other.velocity * (SECONDS_AHEAD * 2.0);
        Self {
            points: vec![(other.position, 0.0), (other.position + way, way.length())],
            rect: Rect::around([other.position, other.position + way]),
            waits_after: f64::INFINITY,
            stopping: f64::INFINITY,
            rank: (i32::MAX, true, std::cmp::Reverse(other.id)),
            rests_at: None,
            is_under_way: true,
        }
    }

    /// The length after which it comes within `reach` of `center`, or nearer if it is within that already.
    fn meets(&self, center: DVec2, reach: f64) -> Option<f64> {
        let reach = reach.lesser((center - self.points[0].0).length() * 0.99);
        if self.rect.distance(center) >= reach {
            return None;
        }
        self.points.windows(2).find_map(|ends| {
            let [(from, begins), (to, ends)] = [ends[0], ends[1]];
            let share = share_along((center - from).dot(to - from), (to - from).dot(to - from));
            let miss = (from.toward(to, share) - center).length();
            (miss < reach)
                .then(|| begins + (ends - begins) * share - (reach * reach - miss * miss).sqrt())
        })
    }

    /// The length up to its last point before it comes within `reach` of the first `length` of `other`.
    fn enters(&self, other: &Self, length: f64, reach: f64) -> Option<f64> {
        let is_inside = |point: DVec2| {
            let mut legs = other.points.windows(2).take_while(|ends| ends[0].1 < length);
            other.rect.distance(point) < reach
                && legs.any(|ends| {
                    (point.nearest_between(ends[0].0, ends[1].0) - point).length() < reach
                })
        };
        let first = self.points.iter().position(|own| is_inside(own.0))?;
        Some(self.points[first.saturating_sub(1)].1)
    }
}

/// What a car makes of one other.
pub(super) struct Verdict {
    /// The length after which it is to wait.
    pub room: f64,
    pub other: AgentId,
    /// Waiting will not help, so it needs a course round.
    pub goes_round: bool,
    pub is_mate: bool,
}

/// Whether a car that has the claim `own` must stop for `other`, which has the claim `theirs` if it is a car too.
pub(super) fn judge<const D: usize>(
    (trip, vehicle, own): (&Trip<D>, &Vehicle<D>, &Claim),
    other: &RoadUser,
    theirs: Option<&Claim>,
) -> Option<Verdict> {
    let (radius, here) = (vehicle.radius(), own.points[0].0);
    let (touch, is_still) = (other.radius + radius * (1.0 + BERTH), other.is_still(vehicle.top));
    let straight =
        (theirs.is_none() && !other.gives_way && !is_still).then(|| Claim::straight(other));
    let claim = theirs.or(straight.as_ref()).filter(|claim| claim.is_under_way);
    let is_in_theirs = claim.is_some_and(|claim| claim.meets(here, touch).is_some());
    let has_waited = trip.stood > STANDING;
    let crossing = claim.filter(|_| !is_in_theirs).and_then(|claim| {
        let ours = own.enters(claim, claim.waits_after, touch)?;
        let spare =
            [ours - own.stopping, claim.enters(own, f64::INFINITY, touch)? - claim.stopping];
        let by_priority = claim.rank.0 != own.rank.0 && spare[0] > 0.0 && spare[1] > 0.0;
        let waits = if by_priority || spare[0] == spare[1] {
            own.rank < claim.rank
        } else {
            spare[0] > spare[1]
        };
        waits.then_some(ours - radius * 0.5)
    });
    let verdict =
        |room, goes_round, is_mate| Verdict { room, other: other.id, goes_round, is_mate };
    let Some(contact) = own.meets(other.position, touch) else {
        return crossing.map(|room| verdict(room, has_waited && is_still, false));
    };
    let (goal, berth) = (DVec2::of(trip.order.destination.point), other.berth(radius));
    let shares_goal =
        theirs.and_then(|claim| claim.rests_at).is_some_and(|own| (own - goal).length() < radius);
    let is_parked = is_still && theirs.is_none_or(|claim| !claim.is_under_way);
    if is_parked
        && trip.yields_to.is_none()
        && (shares_goal || (other.position - goal).length() < touch)
    {
        return Some(verdict(contact - radius * 0.25, false, true));
    }
    // It has found no way round, so it edges up to one who makes way. That one would not for a car that stands.
    if other.gives_way && trip.failures > 0 {
        return Some(verdict(contact.greater(0.0) + radius * EDGING, true, false));
    }
    // From here its turning circle just clears the other.
    let turn_radius = vehicle.chassis().turn_radius;
    let back = (berth * (berth + turn_radius * 2.0)).sqrt() * 1.1 - touch;
    let is_junior = claim.is_some_and(|claim| own.rank < claim.rank);
    // Of two that meet, each may use half of the room.
    let room = (contact - back) * if is_in_theirs { 0.5 } else { 1.0 };
    let goes_round = is_parked || (is_in_theirs && is_junior) || has_waited;
    Some(verdict(crossing.map_or(room, |own| own.lesser(room)), goes_round, false))
}
