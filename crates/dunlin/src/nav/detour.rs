//! Routes round jams, and round those who will not move.
//!
//! Crowds are no part of any navmesh, so they cost nothing until somebody is held up and appeals. A copy of its mesh is then
//! closed where the trouble is, and searched. The agent takes that way if it would be quicker, and keeps to it. Only a few
//! appeal at a time, so a queue does not change doors all at once.

use std::sync::Arc;

use super::jam::{Census, Look, Scout, first_jam};
use super::navigation::Navigation;
use super::navmesh::barrier::Barrier;
use super::navmesh::key::Traveler;
use super::navmesh::mesh::NavMesh;
use super::path::{AgentPath, FoundPath, Waypoint};
use super::planner::{Find, NODES_PER_MEND};
use super::requests::{FieldKey, Request};
use crate::agents::nav_state::{Ending, Following, NavState};
use crate::agents::progress::{DELAYED, PATIENCE};
use crate::agents::whom::Pass;
use crate::base::jobs::{Workers, lock};
use crate::base::math::{DVec2, Extremes, Point, height};
use crate::level::Level;
use crate::level::obstacle::Shape;

/// The most appeals that are heard in one tick.
const MOST_APPEALS: usize = 16;
/// In radii, how far on a detour joins the old route again.
const REJOIN: f32 = 120.0;
/// In radii, how far round one who stands in the way others who stand are closed off too.
const STANDERS_REACH: f32 = 24.0;
/// The most of those in one try.
const MOST_BARRIERS: usize = 48;
/// How often it searches again, where the way that it found is blocked too.
const MOST_TRIES: usize = 3;
/// A jam is expected to last at most this many seconds, and so many times as long as it has already cost. Most soon end by
/// themselves. Somebody who stands is expected to do so for twice that.
const EXPECTED: [f32; 2] = [2.0, 2.0];
/// A detour is taken if it needs less than this share of the time, and saves so many seconds more.
const GAIN: [f32; 2] = [0.95, 0.5];

/// What one tick's detours are found from.
pub(crate) struct Round<'a, const D: usize> {
    pub level: &'a Level<D>,
    pub find: Find<'a, D>,
    pub census: Census<'a, D>,
    /// A kind as routes see it, and its top speed.
    pub body: &'a dyn Fn(Pass) -> (Traveler, f32),
}

/// A mesh with barriers, which all who are in one jam share.
struct Closure {
    traveler: Traveler,
    barriers: Vec<Barrier>,
    mesh: NavMesh,
}

impl<const D: usize> Navigation<D> {
    /// Hears appeals while half of the budget is left, and keeps those that got a detour.
    pub fn find_detours(&mut self, round: &Round<D>, appeals: &mut Vec<Request<D>>) {
        let mut closures = Vec::new();
        appeals.truncate(MOST_APPEALS);
        appeals.retain(|appeal| {
            self.planner.left() > self.planner.budget / 2
                && self.hear(round, appeal, &mut closures).is_some()
        });
    }

    fn hear(
        &mut self,
        round: &Round<D>,
        appeal: &Request<D>,
        closures: &mut Vec<Closure>,
    ) -> Option<()> {
        let agent = (round.find)(appeal.agent).filter(|own| self.meshes.air(own.pass).is_none())?;
        let (state, (traveler, speed)) =
            (agent.states.get(appeal.navigator)?, (round.body)(agent.pass));
        let own = self.meshes.of(agent.pass).cloned();
        let key =
            FieldKey::new(own.as_ref().map_or(agent.pass, |own| own.owner), &appeal.destination);
        let FoundPath { waypoints: old, ending } =
            self.way_of(appeal, key, state, agent.position)?;
        let is_far = |own: &Waypoint<D>| old[0].beyond - own.beyond > traveler.radius * REJOIN;
        let rejoins = old.iter().position(is_far).unwrap_or(old.len() - 1);

        let mesh = own.as_ref().map(|own| &*own.navmesh);
        let scout = Scout {
            pass: agent.pass,
            radius: traveler.radius,
            mesh,
            census: round.census,
            goal: DVec2::of(old[old.len() - 1].at),
            stuck_at: (state.progress.stalled > PATIENCE * 1.9).then_some(agent.position),
        };
        let looks = scout.survey(&old[..=rejoins]);
        self.planner.charge(looks.len() * 4);
        let (jam, mut barriers) = (first_jam(&looks), Vec::new());
        let expected = (EXPECTED[0] + EXPECTED[1] * state.progress.delay) * speed;
        let mut toll = scout.toll(&looks).lesser(expected);
        if looks.iter().any(|look| look.is_held)
            && close_off_standers(&scout, &looks, &mut barriers)
        {
            // They will not leave, so any way is better.
            toll = f32::MAX;
        } else if state.progress.delay <= DELAYED && self.any_holds {
            return None;
        } else if close_off_standers(&scout, jam, &mut barriers) {
            toll += expected * 2.0;
        } else if toll > EXPECTED[0] * speed {
            barriers.extend(known_plug(closures, traveler, jam).or_else(|| scout.plug(jam)));
        }
        if barriers.is_empty() {
            return None;
        }
        let worth = (old[0].cost - old[rejoins].cost + toll) * GAIN[0] - GAIN[1] * speed;
        // One who is wedged in a gap may be nearer to its far side.
        let back = DVec2::of(agent.position - old[1].at).unit() * f64::from(traveler.radius * 0.5);
        let (start, _) =
            self.meshes.walk(agent.pass, agent.position, DVec2::of(agent.position) + back);
        for _ in 0..MOST_TRIES {
            let closed = self.closure(round.level, traveler, mesh, &barriers, closures)?;
            let mut router = lock(&self.planner.routers(1)[0]);
            let (new, work) = (router.rejoin(closed, start, &old[rejoins..]), router.take_work());
            drop(router);
            self.planner.charge(work);
            let new = new?;
            let looks = scout.survey(&new[..new.len() - (old.len() - 1 - rejoins)]);
            (new[0].cost - old[rejoins].cost + scout.toll(&looks) < worth).then_some(())?;
            if !close_off_standers(&scout, &looks, &mut barriers) {
                let mut path = AgentPath { ending, ..AgentPath::new(key, appeal.destination) };
                path.set_waypoints(new, self.paths.next_serial());
                // Straightening it any sooner would lead back into the jam.
                path.refine_below = path
                    .refine_below
                    .lesser(old[rejoins].beyond + traveler.radius * STANDERS_REACH);
                self.paths.put(appeal.holder(), Arc::new(path));
                return Some(());
            }
        }
        None
    }

    /// The route that an agent has, from where it is.
    fn way_of(
        &self,
        appeal: &Request<D>,
        key: FieldKey,
        state: &NavState<D>,
        from: Point<D>,
    ) -> Option<FoundPath<D>> {
        let (ahead, ending): (Vec<_>, _) = match state.following {
            Following::Straight(to) if to == appeal.destination.point => {
                (vec![Waypoint::end(to)], Ending::OnGoal)
            }
            Following::Field(_) => {
                let field = self.fields.find(key)?.1.ready.as_ref()?;
                let sample = field.sample(from)?;
                (field.waypoints(sample).collect(), sample.ending)
            }
            Following::Path(ending) => {
                let path = self
                    .paths
                    .get(appeal.holder())
                    .filter(|path| path.key == key && !path.waypoints.is_empty())?;
                (path.waypoints[path.next(state.cursor)..].to_vec(), ending)
            }
            _ => return None,
        };
        let next = *ahead.first()?;
        let away = (next.at - from).length();
        let start =
            Waypoint { beyond: next.beyond + away, cost: next.cost + away, ..Waypoint::end(from) };
        Some(FoundPath { waypoints: [start].into_iter().chain(ahead).collect(), ending })
    }

    /// `mesh` closed by `barriers`. It is made unless it is among `closures`.
    fn closure<'a>(
        &mut self,
        level: &Level<D>,
        traveler: Traveler,
        mesh: Option<&NavMesh>,
        barriers: &[Barrier],
        closures: &'a mut Vec<Closure>,
    ) -> Option<&'a NavMesh> {
        let known =
            closures.iter().position(|own| own.traveler == traveler && own.barriers == barriers);
        if known.is_none() {
            self.planner.charge(NODES_PER_MEND);
            let mesh = mesh
                .map(|mesh| mesh.closed_by(level, barriers))
                .or_else(|| on_empty_plane(level, traveler, barriers))?;
            closures.push(Closure { traveler, barriers: barriers.to_vec(), mesh });
        }
        Some(&closures[known.unwrap_or(closures.len() - 1)].mesh)
    }
}

/// Adds a barrier for each who stands near the first new blocker of `looks`. Returns whether there is such a one.
fn close_off_standers<const D: usize>(
    scout: &Scout<D>,
    looks: &[Look<D>],
    barriers: &mut Vec<Barrier>,
) -> bool {
    let Some(blocked) =
        looks.iter().find(|look| look.blocker.is_some_and(|own| !barriers.contains(&own)))
    else {
        return false;
    };
    let mut standers = Vec::new();
    (scout.census)(scout.pass, blocked.at, scout.radius * STANDERS_REACH, &mut |other| {
        let is_new = |own: &Barrier| {
            (other.stands || blocked.blocker == Some(*own)) && !barriers.contains(own)
        };
        standers.extend(scout.barrier_round(other).filter(is_new));
    });
    let away = |own: &Barrier| own.distance(DVec2::of(blocked.at));
    standers.sort_by(|one, other| away(one).total_cmp(&away(other)));
    standers.truncate(MOST_BARRIERS);
    // In an order that all who are held up by the same ones share.
    standers.sort_by_key(|own| own.ends[0].order());
    barriers.extend(standers);
    true
}

/// The plug that was found for another in this round, if `jam` comes to it.
fn known_plug<const D: usize>(
    closures: &[Closure],
    traveler: Traveler,
    jam: &[Look<D>],
) -> Option<Barrier> {
    let reach = f64::from(traveler.radius);
    let plugs = closures.iter().filter(|own| own.traveler == traveler).map(|own| own.barriers[0]);
    plugs.filter(|plug| plug.length() > 0.0).find(|plug| {
        jam.iter().any(|look| {
            plug.distance(DVec2::of(look.at)) < reach
                && (plug.height - height(look.at)).abs() < reach * 3.0
        })
    })
}

/// A mesh of the barriers alone, for a level that has none.
fn on_empty_plane<const D: usize>(
    level: &Level<D>,
    traveler: Traveler,
    barriers: &[Barrier],
) -> Option<NavMesh> {
    let mut plane = Level::new(*level.bounds());
    for barrier in barriers {
        let radius = barrier.reach as f32 - traveler.radius;
        plane
            .obstacles
            .add(Shape::Ball { center: barrier.ends[0].at_height::<D>(0.0).0, radius })
            .ok()?;
    }
    NavMesh::new(&plane, traveler.key(&plane, 0), Workers::ALONE)
}
