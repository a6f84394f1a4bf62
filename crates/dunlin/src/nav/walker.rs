//! One agent on its way, and how its cursor moves on along a path or through a field.

use super::ahead::{LOOKS, NEAR_CORNER, has_rounded, looks_at_field};
use super::air::AirSolids;
use super::path::{AgentPath, Waypoint};
use super::polyanya::flow_field::FieldSample;
use super::shared_field::Field;
use crate::agents::nav_state::Cursor;
use crate::agents::whom::Pass;
use crate::base::math::random::Rng;
use crate::base::math::{DVec2, Extremes, Point, height};

/// One navigating behavior of one agent, in one tick.
pub(crate) struct Walker<const D: usize> {
    pub slot: u32,
    pub pass: Pass,
    /// Its index among those of the kind that navigate.
    pub navigator: usize,
    pub position: Point<D>,
    /// How fast it goes.
    pub pace: f32,
    pub radius: f32,
    /// The speed that it asks for.
    pub speed: f32,
    pub dt: f32,
    pub rng: Rng,
    /// It stands where it wants to be, and does not look whether its way is still the best.
    pub rests: bool,
    /// It is stuck, and wants a new path whatever it has.
    pub retries: bool,
    /// A tick is only being explained, so it must not count as a user of a field.
    pub is_replay: bool,
}

/// How near to a waypoint counts as on it.
#[inline]
pub(crate) fn waypoint_reach<const D: usize>(walker: &Walker<D>, waypoint: &Waypoint<D>) -> f32 {
    match waypoint.link {
        Some(_) => walker.radius.greater(walker.pace * walker.dt),
        None => (walker.radius * 0.05).greater(walker.pace * walker.dt * 0.5),
    }
}

impl<const D: usize> Walker<D> {
    /// The way on through a field.
    #[inline(always)]
    pub(super) fn sample(&self, field: &Field<D>, cursor: &mut Cursor) -> Option<FieldSample> {
        let stamp = field.stamp;
        if let Cursor::Field { stamp: known, root } = *cursor
            && known == stamp
            && let Some((sample, away)) = field.flow.sample_by_root(root, self.position)
        {
            let travel = if self.rests { 0.0 } else { self.pace.greater(self.speed) * self.dt };
            if !looks_at_field(self.rng.fraction(self.slot), away, self.radius, travel) {
                return Some(sample);
            }
        }
        let sample = field.sample(self.position);
        match (sample, *cursor) {
            (Some(sample), _) => *cursor = Cursor::Field { stamp, root: sample.root },
            (None, Cursor::Field { .. }) => *cursor = Cursor::None,
            // It goes on along its own path until the field reaches it.
            (None, _) => {}
        }
        sample
    }

    /// Goes on past the waypoints that the agent has rounded. Returns the index of the next.
    pub(super) fn advance(&self, path: &AgentPath<D>, cursor: &mut Cursor) -> usize {
        let (waypoints, here) = (&path.waypoints, DVec2::of(self.position));
        let mut next = path.next(*cursor);
        while let [last, corner, after, ..] = &waypoints[next - 1..] {
            let near =
                (DVec2::of(corner.at) - here).length() as f32 <= waypoint_reach(self, corner);
            let passed = match corner.link {
                // It has been carried to the far end.
                Some(_) => {
                    (self.position - after.at).length()
                        < (self.position - corner.at).length().lesser(self.radius * 2.0)
                }
                None => near || has_rounded([last.at, corner.at, after.at], self.position),
            };
            if !passed {
                break;
            }
            next += 1;
        }
        *cursor = Cursor::Path { serial: path.serial, next: next as u32 };
        next
    }

    /// As [`advance`](Self::advance). It has rounded a corner once it is near it, or beyond it, and the next leg is clear from there.
    /// Further off it only `looks` now and then, so a swarm need not squeeze through one point.
    #[inline(never)]
    pub(super) fn advance_in_air(
        &self,
        path: &AgentPath<D>,
        solids: &AirSolids<D>,
        looks: bool,
        cursor: &mut Cursor,
    ) -> usize {
        let mut next = path.next(*cursor);
        while let [last, corner, after, ..] = &path.waypoints[next - 1..] {
            let (away, reach) = (self.position - corner.at, waypoint_reach(self, corner));
            let is_beyond =
                away.dot((corner.at - last.at).unit() + (after.at - corner.at).unit()) >= 0.0;
            let is_near = looks && away.length() < self.radius * NEAR_CORNER + self.speed / LOOKS;
            if away.length() > reach
                && !((is_beyond || is_near) && solids.is_clear(self.position, after.at))
            {
                break;
            }
            next += 1;
        }
        *cursor = Cursor::Path { serial: path.serial, next: next as u32 };
        next
    }

    pub(super) fn is_off_leg(&self, from: Point<D>, to: Point<D>) -> bool {
        let (here, own, radius) =
            (DVec2::of(self.position), height(self.position), f64::from(self.radius));
        let level = own.clamp(height(from).lesser(height(to)), height(from).greater(height(to)));
        (here.nearest_between(DVec2::of(from), DVec2::of(to)) - here).length() > radius * 0.25
            || (level - own).abs() > radius * 2.0
    }
}
