//! Route following: which way an agent has, and when it needs a new one.
//!
//! The way is a shared flow field, a path of its own, or a straight line.

use super::ahead::{LOOKS, looks_at_path};
use super::air::AirSolids;
use super::navigation::Navigation;
use super::path::{AgentPath, Waypoint};
use super::polyanya::flow_field::FieldSample;
use super::queue::Holder;
use super::requests::{Destination, FieldKey, Need};
use super::route::Route;
use super::shared_field::Field;
use super::walker::Walker;
use crate::agents::nav_state::{Cursor, Ending, Following, NavState};
use crate::agents::whom::Pass;
use crate::base::math::{Extremes, Point};
use crate::level::obstacle::{Obstacles, Sweep};

pub(crate) enum Way<'a, const D: usize> {
    Straight(Point<D>),
    Own(&'a [Waypoint<D>], Ending),
    Shared(&'a Field<D>, FieldSample),
}

impl<const D: usize> Way<'_, D> {
    pub fn end(&self) -> Point<D> {
        let last = match *self {
            Self::Straight(at) => return at,
            Self::Own(waypoints, _) => waypoints.last().copied(),
            Self::Shared(field, sample) => field.waypoints(sample).last(),
        };
        last.map_or(Point::ZERO, |last| last.at)
    }

    pub fn length_from(&self, position: Point<D>) -> f32 {
        let next = match *self {
            Self::Straight(at) => Some(Waypoint::end(at)),
            Self::Own(waypoints, _) => waypoints.first().copied(),
            Self::Shared(field, sample) => field.waypoints(sample).next(),
        };
        next.map_or(0.0, |next| (next.at - position).length() + next.beyond)
    }

    #[inline]
    pub fn ending(&self) -> Ending {
        match *self {
            Self::Straight(_) => Ending::OnGoal,
            Self::Own(_, ending) | Self::Shared(_, FieldSample { ending, .. }) => ending,
        }
    }
}

pub(crate) struct Guidance<'a, const D: usize> {
    /// `None` while it waits for one.
    pub way: Option<Way<'a, D>>,
    /// What it is to ask the planner for.
    pub asks: Option<Need>,
}

impl<const D: usize> Guidance<'_, D> {
    /// For one that knows the way to be clear, and needs no route.
    pub fn straight(to: Point<D>, state: &mut NavState<D>) -> Self {
        state.following = Following::Straight(to);
        let had_path = matches!(std::mem::take(&mut state.cursor), Cursor::Path { .. });
        Self { way: Some(Way::Straight(to)), asks: had_path.then_some(Need::Nothing) }
    }
}

impl<const D: usize> Navigation<D> {
    /// A number that means nothing, for which it reads all that an agent is about to of its own path.
    #[inline(always)]
    pub fn peek(&self, holder: Holder, cursor: Cursor) -> f32 {
        if let Cursor::Path { next, .. } = cursor
            && let Some(path) = self.paths.get(holder)
            && let Some([last, .., after]) =
                path.waypoints.get((next as usize).wrapping_sub(1)..=next as usize + 1)
        {
            return last.cost + after.cost + path.refine_below + path.destination.point[0];
        }
        0.0
    }

    /// Finds the way that `walker` has in this tick, and notes it in its `state`.
    #[inline(always)]
    pub fn guide<'a>(
        &'a self,
        walker: &Walker<D>,
        destination: &Destination<D>,
        obstacles: &Obstacles<D>,
        state: &mut NavState<D>,
    ) -> Guidance<'a, D> {
        if (state.is_on_detour || state.commitment.holds()) && !walker.is_replay {
            self.keep_field(walker.pass, destination);
        }
        if state.is_on_detour
            && let Some(way) = self.guide_round(walker, destination, state)
        {
            return Guidance { way: Some(way), asks: None };
        }
        let (bounds, position) = (obstacles.bounds(), walker.position);
        let offset = bounds.offset(position, destination.point);
        let air = (D == 3).then(|| self.meshes.air(walker.pass)).flatten();
        let over_seam = || {
            let is_banded = air.is_some_and(|own| own.space.key.altitude.is_some());
            offset != destination.point - position
                && !(is_banded && offset[1] != destination.point[1] - position[1])
                && obstacles.first_touch(Sweep::along(position, offset, walker.radius)).is_none()
        };
        let (own, air) = (
            self.meshes.of(walker.pass),
            air.map(|own| AirSolids { obstacles, key: own.space.key }),
        );
        if (own.is_none() && air.is_none()) || (bounds.wraps() && over_seam()) {
            let to = if bounds.wraps() { position + offset } else { destination.point };
            state.following = Following::Straight(to);
            return Guidance { way: Some(Way::Straight(to)), asks: None };
        }
        let shared = own
            .and_then(|own| self.fields.find(FieldKey::new(own.owner, destination)))
            .filter(|_| !state.commitment.holds());
        if let Some((index, shared)) = shared {
            let had_path = matches!(state.cursor, Cursor::Path { .. });
            let sample = shared
                .ready
                .as_deref()
                .and_then(|field| Some((field, walker.sample(field, &mut state.cursor)?)));
            match sample {
                _ if walker.is_replay => {}
                Some((_, sample)) if walker.rests => {
                    shared.note_resting_user(sample.root, position)
                }
                _ => shared.note_user(sample.map_or(0.0, |(_, sample)| sample.distance as f32)),
            }
            if let Some((field, sample)) = sample {
                state.following = Following::Field(index);
                return Guidance {
                    way: Some(Way::Shared(field, sample)),
                    asks: had_path.then_some(Need::Nothing),
                };
            }
        }
        let path = self.paths.get((walker.navigator, walker.slot));
        let Guidance { way, asks } = match path.filter(|path| !path.waypoints.is_empty()) {
            Some(path) => self.guide_along(path, walker, destination, air, state),
            None => Guidance { way: None, asks: Some(Need::Route) },
        };
        let has_asked = |need: &Need| {
            path.and_then(|path| path.pending).is_some_and(|(pending, _)| {
                pending.need >= *need && pending.destination.identity() == destination.identity()
            })
        };
        let awaits_field =
            way.is_none() && shared.is_some_and(|(_, shared)| self.fields.is_awaited(shared));
        Guidance { way, asks: asks.filter(|need| !has_asked(need) && !awaits_field) }
    }

    /// Whether one that flies has a straight way to `to`. A group has seen to that for one that walks.
    pub fn can_fly_to(&self, walker: &Walker<D>, obstacles: &Obstacles<D>, to: Point<D>) -> bool {
        D == 2
            || self.meshes.air(walker.pass).is_none_or(|own| {
                AirSolids { obstacles, key: own.space.key }.is_clear(walker.position, to)
            })
    }

    /// Paths of their own make a field worth having, so they must count as its users, or it would come and go.
    #[inline(never)]
    fn keep_field(&self, pass: Pass, destination: &Destination<D>) {
        let key = self.meshes.of(pass).map(|own| FieldKey::new(own.owner, destination));
        key.and_then(|key| self.fields.find(key))
            .into_iter()
            .for_each(|(_, shared)| shared.note_user(0.0));
    }

    /// Its detour, until that is over or no longer serves.
    #[inline(never)]
    fn guide_round<'a>(
        &'a self,
        walker: &Walker<D>,
        destination: &Destination<D>,
        state: &mut NavState<D>,
    ) -> Option<Way<'a, D>> {
        let path = self
            .paths
            .get((walker.navigator, walker.slot))
            .filter(|path| !path.waypoints.is_empty());
        let guidance = path.map(|path| self.guide_along(path, walker, destination, None, state));
        let way = guidance.filter(|own| own.asks <= Some(Need::Better)).and_then(|own| own.way);
        state.is_on_detour = way.is_some();
        way
    }

    /// How far a path of its own still serves, now that it is bound for `destination`.
    #[inline(always)]
    fn guide_along<'a>(
        &self,
        path: &'a AgentPath<D>,
        walker: &Walker<D>,
        destination: &Destination<D>,
        air: Option<AirSolids<D>>,
        state: &mut NavState<D>,
    ) -> Guidance<'a, D> {
        let looks =
            !walker.rests && looks_at_path(walker.rng.fraction::<f32>(walker.slot), walker.dt);
        let radius = walker.radius;
        let next = match &air {
            Some(solids) => walker.advance_in_air(path, solids, looks, &mut state.cursor),
            None => walker.advance(path, &mut state.cursor),
        };
        let [last, waypoint] = [next - 1, next].map(|nth| path.waypoints[nth]);
        let left = (waypoint.at - walker.position).length() + waypoint.beyond;
        let moved = (destination.point - path.destination.point).length();
        let same_agent = destination.agent.is_some() && destination.agent == path.destination.agent;
        let tolerance =
            if same_agent || destination.agent.is_none() && path.ending == Ending::OnGoal {
                (radius * 0.5).greater(left * 0.1)
            } else {
                radius * 0.01
            };
        let lost = looks
            && match &air {
                Some(solids) => {
                    let off = (walker.position - last.at)
                        .without((waypoint.at - last.at).unit())
                        .length();
                    // What is further off is found by a later look.
                    let ahead = (waypoint.at - walker.position)
                        .clamped(radius * 4.0 + walker.speed * 2.0 / LOOKS);
                    off > radius * 0.25
                        && !solids.is_clear(walker.position, walker.position + ahead)
                }
                None => {
                    walker.is_off_leg(last.at, waypoint.at)
                        && !self.meshes.is_clear(walker.pass, walker.position, waypoint.at)
                }
            };
        let falls_short = path.ending == Ending::Short;
        let retries = walker.retries
            && walker.rng.fraction::<f32>(!walker.slot) < state.commitment.impatience();
        let asks = if retries
            || moved > tolerance
            || (falls_short && (path.is_blocked || path.may_improve))
        {
            Some(Need::Route)
        } else if path.is_blocked {
            (!state.commitment.waits()).then_some(Need::Route)
        } else if lost {
            Some(Need::Route)
        } else if left < path.refine_below {
            Some(Need::Refinement)
        } else {
            (path.may_improve && !state.commitment.holds()).then_some(Need::Better)
        };
        let serves = same_agent || moved <= (radius * 2.0).greater(left * 0.25);
        // It must not arrive at the end of a path that led somewhere else.
        let led_elsewhere = moved > tolerance && path.ending == Ending::BesideGoal;
        let ending = if led_elsewhere { Ending::OnGoal } else { path.ending };
        if serves {
            state.following = Following::Path(ending);
        }
        Guidance { way: serves.then(|| Way::Own(&path.waypoints[next..], ending)), asks }
    }

    /// The route that [`guide`](Self::guide) last gave a behavior of the agent in `slot`, from `from` on.
    pub fn route_of(
        &self,
        slot: u32,
        navigator: usize,
        state: &NavState<D>,
        from: Point<D>,
    ) -> Option<Route<D>> {
        match (state.following, state.cursor) {
            _ if self.carries(slot) => None,
            (Following::Straight(at), _) => {
                Some(Route::new(from, [Waypoint::end(at)], Ending::OnGoal, at))
            }
            (Following::Path(ending), Cursor::Path { .. }) => {
                let path = self.paths.get((navigator, slot))?;
                Some(Route::new(
                    from,
                    path.waypoints.get(path.next(state.cursor)..)?.iter().copied(),
                    ending,
                    path.destination.point,
                ))
            }
            (Following::Field(index), Cursor::Field { stamp, root }) => {
                // Outside the focus, it may not have seen the latest fields.
                let fields =
                    self.fields.fields.get(index as usize).into_iter().chain(&self.fields.fields);
                let field = fields.flat_map(|own| &own.ready).find(|field| field.stamp == stamp)?;
                let (sample, _) = field.flow.sample_by_root(root, from)?;
                Some(Route::new(from, field.waypoints(sample), sample.ending, field.goal))
            }
            _ => None,
        }
    }
}
