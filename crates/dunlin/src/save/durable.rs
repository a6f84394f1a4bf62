//! What a game would miss of a continuous world.

use std::sync::Arc;

use crate::agents::duty::Duty;
use crate::agents::itinerary::Itinerary;
use crate::agents::registry::{Record, Registry};
use crate::agents::status::Status;
use crate::agents::table::{AgentHeader, Motion};
use crate::agents::target::Target;
use crate::base::check::{self, COORDINATE, NOT_NEGATIVE};
use crate::base::codec::{KindList, require, saved};
use crate::base::counters::Counters;
use crate::base::error::Result;
use crate::base::handles::Handles;
use crate::base::id::{AgentId, KindId};
use crate::base::limits::{MAX_AREAS, MAX_BUDGET, MAX_LENGTH, MAX_LINKS};
use crate::base::math::{Point, Vector};
use crate::base::slots::Slots;
use crate::body::Fall;
use crate::crowd::formation::{Group, SavedGroup};
use crate::kind::Kind;
use crate::level::Level;
use crate::level::area::Area;
use crate::level::link::Link;
use crate::level::obstacle::ObstacleData;
use crate::nav::LinkTraversal;
use crate::sense::{Attention, Noise};
use crate::state::{Focus, State};
use crate::steer::kept::Kept;

pub(super) struct DurableWorld<const D: usize> {
    obstacles: ObstacleData<D>,
    counters: Counters,
    kinds: KindList<Kind<D>>,
    handles: Handles,
    /// By slot.
    agents: Vec<Option<DurableAgent<D>>>,
    noises: Vec<Noise<D>>,
    groups: Vec<SavedGroup<D>>,
    unsettled: bool,
    areas: Slots<Area<D>>,
    links: Slots<Link<D>>,
    planning_budget: usize,
    /// With each agent's slot.
    traversals: Vec<(u32, LinkTraversal<D>)>,
    falls: Vec<(u32, Fall<D>)>,
    blows: Vec<(u32, Point<D>)>,
    itineraries: Vec<(u32, Arc<Itinerary<D>>)>,
    touching: Vec<(AgentId, AgentId)>,
    focus: Focus<D>,
}

saved!(DurableWorld<D> {
    1 => obstacles, 2 => counters, 3 => kinds, 4 => handles, 5 => agents, 6 => noises, 7 => groups,
    8 => unsettled, 9 => areas, 10 => links, 11 => planning_budget, 12 => traversals,
    13 => falls = Vec::new(), 14 => blows = Vec::new(), 15 => itineraries = Vec::new(),
    16 => touching = Vec::new(), 17 => focus = Focus::default(),
} checked by Self::validate);

struct DurableAgent<const D: usize> {
    kind: KindId,
    status: Status,
    own_speed: Option<f32>,
    drive: Option<Point<D>>,
    tag: u64,
    position: Point<D>,
    velocity: Point<D>,
    heading: Point<D>,
    goal: Option<Target<D>>,
    attention: Option<Attention<D>>,
    /// For a body that rolls.
    up: Option<[f32; D]>,
    /// Each with its behavior's index among those of the kind.
    kept: Vec<(usize, Kept)>,
    is_urgent: bool,
    duty: Option<Duty<D>>,
}

saved!(DurableAgent<D> {
    1 => kind, 2 => status, 3 => own_speed, 4 => drive, 5 => tag, 6 => position, 7 => velocity,
    8 => heading, 9 => goal, 10 => attention, 11 => up, 12 => kept, 13 => is_urgent = false,
    14 => duty = None,
} checked by Self::validate);

impl<const D: usize> DurableWorld<D> {
    pub fn of(state: &State<D>) -> Self {
        let (registry, level, navigation) = (&state.registry, &state.level, &state.navigation);
        let agent = |slot| Some(DurableAgent::of(state, registry.dense_at(slot)?));
        Self {
            obstacles: level.obstacles.data(),
            counters: state.counters,
            kinds: KindList(state.kinds.clone()),
            handles: registry.handles.clone(),
            agents: (0..registry.handles.extent() as u32).map(agent).collect(),
            noises: state.noises.clone(),
            groups: state.formations.groups.iter().map(Group::keep).collect(),
            unsettled: state.unsettled,
            areas: level.areas.clone(),
            links: level.links.clone(),
            planning_budget: navigation.planner.budget,
            traversals: navigation.traversals.clone().into_iter().collect(),
            falls: navigation.falls.clone().into_iter().collect(),
            blows: state.sparse.blows.clone().into_iter().collect(),
            itineraries: state.sparse.itineraries.clone().into_iter().collect(),
            touching: state.sparse.touching.clone(),
            focus: state.focus.clone(),
        }
    }

    fn validate(&self) -> Result<()> {
        self.handles.check(self.agents.iter().map(Option::is_some))?;
        check::count("areas", self.areas.len(), MAX_AREAS)?;
        check::count("links", self.links.len(), MAX_LINKS)?;
        require(
            (2..=MAX_BUDGET).contains(&self.planning_budget),
            "its planning budget is out of range",
        )?;
        let mut slots = self
            .traversals
            .iter()
            .map(|own| own.0)
            .chain(self.falls.iter().map(|own| own.0))
            .chain(self.blows.iter().map(|own| own.0))
            .chain(self.itineraries.iter().map(|own| own.0));
        self.blows
            .iter()
            .try_for_each(|(_, blow)| COORDINATE.vector("velocity", blow.0).map(drop))?;
        let is_held = |slot: u32| matches!(self.agents.get(slot as usize), Some(Some(_)));
        require(slots.all(is_held), "it tells of an agent that it does not hold")?;
        require(
            self.falls.is_empty() || self.obstacles.ground.is_some(),
            "an agent falls where there is no ground",
        )
    }

    pub fn into_state(self) -> Result<State<D>> {
        let mut state = State::new(Level::of(self.obstacles, self.areas, self.links));
        for kind in Arc::unwrap_or_clone(self.kinds.0) {
            state.push_kind(kind);
        }
        state.registry = Registry::with_slots(self.handles);
        for (slot, agent) in (0..).zip(self.agents) {
            agent.map_or(Ok(()), |agent| agent.add_to(&mut state, slot))?;
        }
        (state.counters, state.noises, state.unsettled) =
            (self.counters, self.noises, self.unsettled);
        state.formations.groups = self.groups.into_iter().map(Group::restore).collect();
        state.navigation.planner.budget = self.planning_budget;
        state.navigation.traversals = self.traversals.into_iter().collect();
        state.navigation.falls = self.falls.into_iter().collect();
        state.sparse.blows = self.blows.into_iter().collect();
        state.sparse.itineraries = self.itineraries.into_iter().collect();
        state.sparse.touching = self.touching;
        state.focus = self.focus;
        Ok(state)
    }
}

impl<const D: usize> DurableAgent<D> {
    fn of(state: &State<D>, dense: usize) -> Self {
        let (header, Motion { position, velocity, heading }) =
            (state.table.headers[dense], state.table.motion(dense));
        let (record, memory) =
            (state.registry.records[header.slot as usize], finite_memory(state, dense));
        let program = &state.programs[header.kind.index()];
        Self {
            kind: header.kind,
            status: header.status,
            own_speed: record.own_speed.then_some(header.max_speed),
            drive: header.driven.then_some(record.drive),
            tag: record.tag,
            position,
            velocity,
            heading,
            goal: state.table.goal(dense),
            attention: state.attentions.worth_saving(header.slot),
            up: memory.first_chunk().copied().filter(|_| program.params.rolls::<D>()),
            kept: program.keep(&memory),
            is_urgent: record.is_urgent,
            duty: Some(state.table.duty(dense)).filter(|duty| *duty != Duty::default()),
        }
    }

    fn validate(&self) -> Result<()> {
        NOT_NEGATIVE.optional("max_speed", self.own_speed)?;
        COORDINATE.vector("position", self.position.0)?;
        let speeds =
            [self.velocity, self.drive.unwrap_or(Point::ZERO)].map(Vector::longest_component);
        require(speeds.iter().all(|&speed| speed <= MAX_LENGTH * 2.0), "an agent is too fast")?;
        require((0.5..2.0).contains(&self.heading.length_squared()), "an agent has no heading")
    }

    fn add_to(self, state: &mut State<D>, slot: u32) -> Result<()> {
        let Self {
            kind,
            status,
            own_speed,
            drive,
            tag,
            position,
            velocity,
            heading,
            is_urgent,
            ..
        } = self;
        let program = &state.programs[kind.index()];
        let max_speed = own_speed.unwrap_or(program.params.max_speed);
        let header = AgentHeader { slot, max_speed, kind, driven: drive.is_some(), status };
        let dense = state.table.push(header, Motion { position, velocity, heading });
        state.table.set_goal(dense, self.goal);
        state.table.set_duty(dense, self.duty.unwrap_or_default());
        state.registry.set_dense(slot, dense);
        state.registry.records[slot as usize] = Record {
            tag,
            drive: drive.unwrap_or(Point::ZERO),
            own_speed: own_speed.is_some(),
            is_urgent,
        };
        state.frame.kind_members.population[kind.index()] += 1;
        self.attention.into_iter().for_each(|attention| *state.attentions.edit(slot) = attention);

        let memory = state.table.memory.of_mut(dense);
        if let Some(up) = self.up.filter(|_| program.params.rolls::<D>()) {
            memory[..D].copy_from_slice(&up);
        }
        let fits = self.kept.iter().all(|(number, kept)| program.restore(*number, kept, memory));
        require(fits, "an agent's memory does not fit its kind")?;
        require(memory.iter().all(|word| word.is_finite()), "an agent's memory is not finite")
    }
}

/// What the behaviors of the agent at `dense` remember. A forged file can hold numbers so large that they
/// overflow later, and what is saved must load, so those become zero.
pub(super) fn finite_memory<const D: usize>(state: &State<D>, dense: usize) -> Vec<f32> {
    let words = state.programs[state.table.headers[dense].kind.index()].memory;
    state.table.memory.of(dense)[..words]
        .iter()
        .map(|&word| if word.is_finite() { word } else { 0.0 })
        .collect()
}
