//! The next corner of a way that is known to serve still. It is the short cut of [`guide`](Navigation::guide).

use super::navigation::Navigation;
use super::queue::Holder;
use super::requests::{Destination, FieldKey};
use super::shared_field::SharedField;
use crate::agents::nav_state::{Cursor, Ending, Following, NavState};
use crate::agents::whom::Pass;
use crate::base::math::{Point, Real, Vector};

/// How often in a second one that is off its path looks whether it can still get to its waypoint.
pub(super) const LOOKS: f32 = 4.0;
/// Within this many radii of its corner, an agent reads its field in every tick.
pub(super) const NEAR_CORNER: f32 = 4.0;

/// Whether one with a path of its own looks in this tick. `draw` is a random fraction.
#[inline(always)]
pub(crate) fn looks_at_path<R: Real>(draw: R, dt: f32) -> R::Mask {
    draw.below(dt * LOOKS)
}

/// Whether one that is so far `away` from its corner, and goes `travel` in this tick, reads its field again. Far off it does
/// so only now and then: the way to another corner begins in the same direction, so a late change does not show.
#[inline(always)]
pub(crate) fn looks_at_field<R: Real>(draw: R, away: R, radius: f32, travel: R) -> R::Mask {
    let between_looks = (away * (1.0 / NEAR_CORNER)).at_most(radius * NEAR_CORNER);
    away.below(radius * NEAR_CORNER) | (draw * between_looks).below(travel)
}

/// Whether the corner of two legs is no longer in the way from `here`, since that is on the outer side of the second.
#[inline(always)]
pub(crate) fn has_rounded<R: Real, const D: usize>(
    [from, at, to]: [Vector<R, D>; 3],
    here: Vector<R, D>,
) -> R::Mask {
    let (before, after, past) = (from_above(at - from), from_above(to - at), from_above(here - at));
    let ([is_left, is_right], [turns_left, turns_right]) =
        (sides_of(after, past), sides_of(before, after));
    !((is_left & turns_left) | (is_right & turns_right))
        & !(-past.dot(before)).above(before.dot(before))
}

/// The lanes in which `other` points to the [side](Vector::side) of `way`, and those in which it points to the other side.
#[inline(always)]
pub(crate) fn sides_of<R: Real, const D: usize>(
    way: Vector<R, D>,
    other: Vector<R, D>,
) -> [R::Mask; 2] {
    let across = way.side().dot(other);
    [across.above(0.0), across.below(0.0)]
}

#[inline(always)]
fn from_above<R: Real, const D: usize>(way: Vector<R, D>) -> Vector<R, 2> {
    Vector([way[0], way[D - 1]])
}

/// What lies beyond a corner.
#[derive(Clone, Copy)]
pub(crate) struct Ahead<'a, const D: usize> {
    /// The length from it to the end.
    pub beyond: f32,
    /// With less than this to go, the agent has something to ask.
    pub least_left: f32,
    way: Source<'a, D>,
}

#[derive(Clone, Copy)]
enum Source<'a, const D: usize> {
    Own(Ending),
    Shared { index: u32, shared: &'a SharedField<D>, cost: f32 },
}

impl<const D: usize> Ahead<'_, D> {
    #[inline(always)]
    pub fn is_own(&self) -> bool {
        matches!(self.way, Source::Own(_))
    }

    /// Counts an agent who is so far `away` from the corner as one that goes this way.
    #[inline(always)]
    pub fn follow(&self, away: f32) -> Following<D> {
        match self.way {
            Source::Own(ending) => Following::Path(ending),
            Source::Shared { index, shared, cost } => {
                shared.note_user(cost + away);
                Following::Field(index)
            }
        }
    }
}

impl<const D: usize> Navigation<D> {
    /// The waypoint that an agent comes from, the corner that it makes for and the one after. There is none if it does not
    /// walk, if a link or the end is next, or if its way is in any doubt.
    #[inline(always)]
    pub fn ahead(
        &self,
        holder @ (_, slot): Holder,
        pass: Pass,
        destination: &Destination<D>,
        state: &NavState<D>,
    ) -> Option<([Point<D>; 3], Ahead<'_, D>)> {
        if state.is_on_detour || state.commitment.holds() || self.carries(slot) {
            return None;
        }
        let shared = self.fields.find(FieldKey::new(self.meshes.of(pass)?.owner, destination));
        match (state.cursor, shared) {
            (Cursor::Field { stamp, root }, Some((index, shared))) => {
                let field = shared.ready.as_deref().filter(|field| field.stamp == stamp)?;
                let corner = field
                    .flow
                    .roots
                    .get(root as usize)
                    .filter(|own| own.link.is_none() && own.ending != Ending::Short)?;
                let after = field.flow.roots.get(corner.parent as usize)?;
                let (at, way) = (
                    field.navmesh.point(corner.location),
                    Source::Shared { index, shared, cost: corner.distance as f32 },
                );
                Some((
                    [at, at, field.navmesh.point(after.location)],
                    Ahead { beyond: corner.length as f32, least_left: 0.0, way },
                ))
            }
            (Cursor::Path { serial, next }, None) => {
                let path = self.paths.get(holder)?;
                let [last, corner, after] =
                    path.waypoints.get((next as usize).wrapping_sub(1)..)?.first_chunk()?;
                let serves = path.serial == serial
                    && !(path.is_blocked || path.may_improve)
                    && path.ending != Ending::Short
                    && path.destination.point == destination.point;
                let ahead = Ahead {
                    beyond: corner.beyond,
                    least_left: path.refine_below,
                    way: Source::Own(path.ending),
                };
                (serves && corner.link.is_none()).then_some(([last.at, corner.at, after.at], ahead))
            }
            _ => None,
        }
    }
}
