//! Answering agents' requests for routes, under one budget.
//!
//! Requests are taken from the queue a few at a time, searched side by side, and committed in their order.
//! How many are taken does not depend on the number of threads, so no result does.

use std::sync::Mutex;

use super::air::{AirSolids, Flight};
use super::meshes::{KindAir, KindMesh, Medium, NavMeshes};
use super::path::{AgentPath, FoundPath, Waypoint};
use super::paths::Paths;
use super::queue::{Holder, Priority};
use super::requests::{Destination, FieldKey, Need, Request, Requests};
use super::router::{Effort, FEW_ENTRANCES, Router};
use super::shared_fields::SharedFields;
use super::spare::Spare;
use super::surveys::Surveys;
use crate::agents::nav_state::{Ending, NavState};
use crate::agents::whom::Pass;
use crate::base::id::AgentId;
use crate::base::jobs::{Workers, lock};
use crate::base::math::Point;
use crate::level::obstacle::Obstacles;

/// Nodes in a tick, unless the game says otherwise.
const BUDGET: usize = 16_000;
/// The most requests that are searched side by side.
const SLOTS: usize = 32;
/// So many are searched first, to learn how many more the budget has room for.
const FIRST_SLOTS: usize = 4;
/// Requests that may find nothing better get one part in so many of the budget.
const OPTIONAL_PARTS: usize = 8;
/// About the nodes that mending one mesh after one change is worth.
pub(super) const NODES_PER_MEND: usize = 2000;
/// So many routes through the air are kept within a tick, for others to join.
const MOST_FLOWN: usize = 16;
/// A route is given up for another only if that costs less than this share of it.
const IMPROVEMENT: f32 = 0.98;

/// An agent as the planner needs it.
#[derive(Clone, Copy)]
pub(crate) struct NavAgent<'a, const D: usize> {
    pub pass: Pass,
    pub position: Point<D>,
    pub is_urgent: bool,
    /// For each of its behaviors that navigate.
    pub states: &'a [NavState<D>],
}

/// Gives an agent, unless it was removed.
pub(crate) type Find<'a, const D: usize> = &'a dyn Fn(AgentId) -> Option<NavAgent<'a, D>>;

/// What the planner reads and fills in one tick.
pub(super) struct Job<'a, 'b, const D: usize> {
    pub meshes: &'b NavMeshes,
    pub paths: &'b mut Paths<D>,
    pub fields: &'b mut SharedFields<D>,
    pub find: Find<'a, D>,
    pub obstacles: &'b Obstacles<D>,
    /// The latest routes through the air. Those who fly have no fields, and share these.
    pub flown: Vec<(FieldKey, FoundPath<D>)>,
}

/// A request whose turn has come.
#[derive(Clone, Copy)]
struct Slot<'a, const D: usize> {
    request: Request<D>,
    own: Medium<'a>,
    position: Point<D>,
    state: NavState<D>,
}

enum Answer<const D: usize> {
    Route(FoundPath<D>),
    Refined(Vec<Waypoint<D>>),
    /// The route that it has is no worse.
    NothingBetter,
}

#[derive(Clone)]
pub(crate) struct Planner {
    /// Nodes in a tick.
    pub budget: usize,
    /// The nodes that this tick has taken. A search runs to its end, and later ticks make up for what is over.
    pub(super) spent: usize,
    pub(super) surveys: Surveys,
    /// For each worker.
    routers: Spare<Vec<Mutex<Router>>>,
}

impl Default for Planner {
    fn default() -> Self {
        Self { budget: BUDGET, spent: 0, surveys: Surveys::default(), routers: Spare::default() }
    }
}

impl Planner {
    pub(super) fn left(&self) -> usize {
        self.budget.saturating_sub(self.spent)
    }

    /// Whether those who come after agents' routes have taken all that they may, which is half of the next tick's budget.
    pub(super) fn is_overdrawn(&self) -> bool {
        self.spent > self.budget + self.budget / 2
    }

    pub(super) fn charge(&mut self, nodes: usize) {
        self.spent = self.spent.saturating_add(nodes);
    }

    /// One for each of `count` workers.
    pub(super) fn routers(&mut self, count: usize) -> &[Mutex<Router>] {
        self.routers.0.resize_with(self.routers.0.len().max(count), Mutex::default);
        &self.routers.0
    }

    /// One tick's work, after so many `mends` of a mesh.
    pub(super) fn serve<const D: usize>(
        &mut self,
        requests: &Requests<D>,
        job: &mut Job<D>,
        mends: usize,
        workers: Workers,
    ) {
        // What mending really took depends on the cache, and no result may.
        let mending = (mends * NODES_PER_MEND).min(self.budget / 2);
        self.spent = self.spent.saturating_sub(self.budget) + mending;
        requests
            .iter()
            .filter(|own| own.need < Need::Detour)
            .for_each(|request| job.accept(request));
        requests.iter().for_each(|request| job.widen_field(request));

        // Fields get half while anybody waits for a path, whatever paths took before.
        let half = (self.budget - mending).div_ceil(2);
        let offered = if job.paths.queue.len() == 0 { self.left().max(half) } else { half };
        self.charge(job.fields.refresh(job.meshes, offered));
        self.surveys.begin_tick(mends > 0);
        let mut most = FIRST_SLOTS;
        while self.left() > 0 {
            let (meshes, spent) = (job.meshes, self.spent);
            let waiting = job.paths.queue.pressing / meshes.count().max(1);
            let taken = self.serve_some(job, most, workers);
            if taken == 0 {
                break;
            }
            let each = (self.spent - spent).div_ceil(taken);
            while self.left() > 0
                && let Some(cost) =
                    self.surveys.advance(|owner| meshes.of(owner), waiting, self.budget)
            {
                self.charge(cost);
            }
            most = self.left().div_ceil(each).min(SLOTS);
        }
    }

    /// Serves at `most` so many requests, and says how many.
    fn serve_some<const D: usize>(
        &mut self,
        job: &mut Job<D>,
        most: usize,
        workers: Workers,
    ) -> usize {
        let serves_optional = self.spent <= self.budget / OPTIONAL_PARTS;
        let (mut slots, mut taken) = (Vec::new(), 0);
        while let Some((ticket, holder)) =
            job.paths.queue.first((taken + self.spent).is_multiple_of(2))
        {
            let most = match ticket.priority {
                Priority::Optional => FIRST_SLOTS.min(most) * usize::from(serves_optional),
                _ => most,
            };
            if taken >= most {
                break;
            }
            slots.extend(job.fill_slot(holder));
            taken += 1;
        }
        self.routers(workers.count);
        let (routers, surveys, paths) = (&self.routers.0, &self.surveys, &*job.paths);
        let (obstacles, flown) = (job.obstacles, &job.flown[..]);
        let answers = workers.map(slots, |worker, slot| {
            let path = paths.get(slot.request.holder());
            let (answer, work) = match slot.own {
                Medium::Floor(own) => {
                    let router = &mut *lock(&routers[worker]);
                    (slot.search(own, router, surveys.is_done(own.owner), path), router.take_work())
                }
                Medium::Air(_) if D == 2 => {
                    unreachable!("2D has no air, and links none of its code")
                }
                Medium::Air(own) => slot.fly(own, obstacles, flown, path),
            };
            (slot, answer, work)
        });
        self.charge(taken);
        for (slot, answer, work) in answers {
            match (slot.own, &answer) {
                (Medium::Floor(own), _) if slot.request.need == Need::Route => {
                    self.surveys.note_search(own.owner, work)
                }
                (Medium::Air(own), Answer::Route(found)) => {
                    job.flown.drain(..job.flown.len().saturating_sub(MOST_FLOWN - 1));
                    job.flown
                        .push((FieldKey::new(own.owner, &slot.request.destination), found.clone()));
                }
                _ => {}
            }
            job.commit(&slot.request, answer);
            self.charge(work);
        }
        taken
    }
}

impl<'b, const D: usize> Job<'_, 'b, D> {
    fn accept(&mut self, request: &Request<D>) {
        let holder = request.holder();
        let Some((agent, own)) = (self.find)(request.agent)
            .and_then(|agent| Some((agent, self.meshes.medium(agent.pass)?)))
        else {
            return;
        };
        let key = FieldKey::new(own.owner(), &request.destination);
        let joins =
            agent.states.get(request.navigator).is_some_and(|state| !state.commitment.holds());
        if request.need == Need::Nothing
            || (joins && self.fields.is_worth_waiting_for(key, self.paths, agent.position))
        {
            return drop(self.paths.take(holder));
        }
        let priority = match request.need {
            _ if agent.is_urgent => Priority::Urgent,
            Need::Better => Priority::Optional,
            _ => Priority::Ordinary,
        };
        self.paths.enqueue(
            *request,
            key,
            priority,
            (request.destination.point - agent.position).length(),
        );
        let Medium::Floor(own) = own else { return };
        self.fields.consider(
            key,
            request.destination,
            self.paths.holders(key),
            &own.navmesh,
            agent.position,
        );
    }

    /// Has the field for an agent's destination, if there is one, reach that agent.
    fn widen_field(&mut self, request: &Request<D>) {
        let agent = (self.find)(request.agent).filter(|_| request.need == Need::Route);
        if let Some((agent, own)) =
            agent.and_then(|agent| Some((agent, self.meshes.of(agent.pass)?)))
        {
            self.fields.want(FieldKey::new(own.owner, &request.destination), agent.position);
        }
    }

    /// Takes a request from the queue. It needs no search if its agent has left, or a field has reached it.
    fn fill_slot(&mut self, holder: Holder) -> Option<Slot<'b, D>> {
        let (mut request, meshes) = (self.paths.dequeue(holder)?, self.meshes);
        let slot = (self.find)(request.agent).and_then(|agent| {
            let (own, &state) = (meshes.medium(agent.pass)?, agent.states.get(request.navigator)?);
            let key = FieldKey::new(own.owner(), &request.destination);
            // One that flies does not aim at feet.
            if request.destination.agent != Some(request.agent) && matches!(own, Medium::Floor(_)) {
                follow(&mut request.destination, self.find);
            }
            (state.commitment.holds() || !self.fields.covers(key, agent.position)).then_some(Slot {
                request,
                own,
                position: agent.position,
                state,
            })
        });
        if slot.is_none() {
            self.paths.take(holder);
        }
        slot
    }

    fn commit(&mut self, request: &Request<D>, answer: Answer<D>) {
        let serial = self.paths.next_serial();
        let Some(path) = self.paths.get_mut(request.holder()) else {
            return;
        };
        match answer {
            Answer::Route(FoundPath { waypoints, ending }) => {
                let entrances = waypoints.iter().filter(|own| own.is_entrance).count();
                let is_rough = request.need != Need::Better
                    && ending != Ending::Short
                    && (1..FEW_ENTRANCES).contains(&entrances);
                path.set_waypoints(waypoints, serial);
                (path.destination, path.ending) = (request.destination, ending);
                (path.is_blocked, path.may_improve) = (false, is_rough);
            }
            Answer::Refined(waypoints) => path.set_waypoints(waypoints, serial),
            Answer::NothingBetter => path.may_improve = false,
        }
    }
}

impl<const D: usize> Slot<'_, D> {
    fn search(
        &self,
        own: &KindMesh,
        router: &mut Router,
        has_landmarks: bool,
        path: Option<&AgentPath<D>>,
    ) -> Answer<D> {
        let Self { request, position, .. } = *self;
        if let (Need::Refinement, Some((path, next))) = (request.need, self.ahead(path)) {
            return Answer::Refined(
                router.refine(&own.navmesh, position, &path.waypoints[next..]).unwrap_or_else(
                    || {
                        // It walks this stretch as it is.
                        let mut rest = path.waypoints[next - 1..].to_vec();
                        rest.iter_mut()
                            .filter(|own| own.is_entrance)
                            .take(1)
                            .for_each(|own| own.is_entrance = false);
                        rest
                    },
                ),
            );
        }
        let effort = Effort { has_landmarks, is_thorough: request.need == Need::Better };
        let found = router.plan(own, effort, position, request.destination.point);
        self.choose(found, path)
    }

    /// With the nodes that it took.
    fn fly(
        &self,
        own: &KindAir,
        obstacles: &Obstacles<D>,
        flown: &[(FieldKey, FoundPath<D>)],
        path: Option<&AgentPath<D>>,
    ) -> (Answer<D>, usize) {
        let (solids, destination) =
            (AirSolids { obstacles, key: own.space.key }, &self.request.destination);
        let (mut flight, key) =
            (Flight::new(&own.space, &solids), FieldKey::new(own.owner, destination));
        let shared = flown
            .iter()
            .rev()
            .filter(|theirs| theirs.0 == key)
            .find_map(|theirs| flight.join(self.position, &theirs.1));
        let found =
            shared.unwrap_or_else(|| flight.plan(self.position, destination.point, own.margin));
        (self.choose(found, path), flight.work())
    }

    /// The route that it has, with the index of its next waypoint.
    fn ahead<'p>(&self, path: Option<&'p AgentPath<D>>) -> Option<(&'p AgentPath<D>, usize)> {
        path.filter(|path| !path.waypoints.is_empty())
            .map(|path| (path, path.next(self.state.cursor)))
    }

    fn choose(&self, found: FoundPath<D>, path: Option<&AgentPath<D>>) -> Answer<D> {
        let (Self { request, position, .. }, path) = (*self, self.ahead(path));
        let is_no_worse = |(path, next): (&AgentPath<D>, usize)| {
            !path.is_blocked
                && path.ending == Ending::OnGoal
                && found.waypoints[0].cost > path.cost_from(position, next) * IMPROVEMENT
        };
        if request.need == Need::Better && path.is_some_and(is_no_worse) {
            Answer::NothingBetter
        } else {
            Answer::Route(found)
        }
    }
}

/// Brings a destination that is an agent up to date.
pub(super) fn follow<const D: usize>(destination: &mut Destination<D>, find: Find<D>) {
    destination.point =
        destination.agent.and_then(find).map_or(destination.point, |target| target.position);
}
