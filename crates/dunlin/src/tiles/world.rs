//! The turn-based world.

use std::sync::{Arc, OnceLock};

use super::agent::Agent;
use super::behavior::{Rule, Target};
use super::event::Event;
use super::kind::Kind;
use super::population::Population;
use super::sheet::Sheet;
use super::turn::Workspace;
use crate::check;
use crate::error::{Error, Result};
use crate::event_list::EventList;
use crate::id::{AgentId, KindId};
use crate::limits::MAX_KINDS;
use crate::math::random::stir;
use crate::route::grid::{Grid, Tile, Walk, tile_of};
use crate::route::tile_map::TileMap;
use crate::sense::{Noise, Watch, Who};
use crate::stopwatch::Stopwatch;

/// Agents on a map, one to a tile, that move in turns.
///
/// A call that returns an error has changed nothing. A clone goes on exactly as the original does.
#[derive(Clone)]
pub struct TileWorld {
    pub(super) map: TileMap,
    /// How often the map has changed.
    pub(super) map_version: u64,
    /// The map as snapshots keep it, once one was taken.
    pub(super) sheet: OnceLock<Sheet>,
    pub(super) label: Arc<str>,
    pub(super) kinds: Arc<Vec<Kind>>,
    pub(super) population: Population,
    pub(super) seed: u64,
    pub(super) ticks: u64,
    pub(super) spawned: u64,
    pub(super) events: EventList<Event>,
    /// Everybody's tile after the next turn, by slot, if that was asked since the last change.
    pub(super) preview: Option<Vec<Tile>>,
    pub(super) workspace: Workspace,
    pub(super) stopwatch: Stopwatch,
}

impl TileWorld {
    /// An empty world with seed 0.
    pub fn new(map: TileMap) -> Self {
        Self {
            population: Population::new(map.size()),
            map,
            map_version: 0,
            sheet: OnceLock::new(),
            label: "".into(),
            kinds: Arc::default(),
            seed: 0,
            ticks: 0,
            spawned: 0,
            events: EventList::default(),
            preview: None,
            workspace: Workspace::default(),
            stopwatch: Stopwatch::default(),
        }
    }

    /// Its map.
    pub fn map(&self) -> &TileMap {
        &self.map
    }

    /// How many turns have passed.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many agents it holds.
    pub fn len(&self) -> usize {
        self.population.len()
    }

    /// Whether it holds no agent.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The seed of all its random numbers.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Sets the seed of all random numbers from now on.
    pub fn set_seed(&mut self, seed: u64) {
        (self.seed, self.preview) = (seed, None);
    }

    /// One agent's state.
    pub fn agent(&self, id: AgentId) -> Result<Agent> {
        Ok(self.population.get(id)?.agent)
    }

    /// Whether the agent is in this world.
    pub fn contains(&self, id: AgentId) -> bool {
        self.population.get(id).is_ok()
    }

    /// The agent on a tile.
    pub fn agent_at(&self, tile: impl Into<Tile>) -> Option<Agent> {
        self.population.at(tile.into()).map(|member| member.agent)
    }

    /// All agents, by [`AgentId::index`].
    pub fn agents(&self) -> impl Iterator<Item = Agent> {
        self.population.iter().map(|member| member.agent)
    }

    /// Those of [`agents`](Self::agents) that are of one kind.
    pub fn agents_of(&self, kind: KindId) -> impl Iterator<Item = Agent> {
        self.population.of_kind(kind).copied()
    }

    /// What happened in the last turn, in the order that it did.
    ///
    /// The world can be edited while they are read. Later events may then name an agent that was removed.
    pub fn events(&self) -> impl Iterator<Item = Event> + use<> {
        self.events.read()
    }

    /// A kind's settings.
    pub fn kind(&self, id: KindId) -> Result<&Kind> {
        self.kinds.get(id.index()).ok_or(Error::UnknownKind(id))
    }

    /// Adds a kind. For kinds that name each other, add them first and then use
    /// [`update_kind`](Self::update_kind).
    pub fn add_kind(&mut self, kind: Kind) -> Result<KindId> {
        check::count("kinds", self.kinds.len() + 1, MAX_KINDS)?;
        self.check_kind(&kind, &Kind::new())?;
        Arc::make_mut(&mut self.kinds).push(kind);
        Ok(KindId(self.kinds.len() as u16 - 1))
    }

    /// Replaces a kind's settings. Its agents forget their way if the behaviors are different ones.
    pub fn update_kind(&mut self, id: KindId, kind: Kind) -> Result<()> {
        let old = self.kind(id)?;
        self.check_kind(&kind, old)?;
        if !old.behaviors.iter().map(|old| &old.rule).eq(kind.behaviors.iter().map(|new| &new.rule))
        {
            let members = self.population.members.iter_mut().flatten();
            members
                .filter(|member| member.agent.kind == id)
                .for_each(|member| member.memories.clear());
        }
        if kind.watch.is_none() {
            let Population { members, attentions, .. } = &mut self.population;
            let members = members.iter().flatten().filter(|member| member.agent.kind == id);
            members.for_each(|member| attentions.forget(member.agent.id.slot));
        }
        (Arc::make_mut(&mut self.kinds)[id.index()], self.preview) = (kind, None);
        Ok(())
    }

    fn check_kind(&self, kind: &Kind, old: &Kind) -> Result<()> {
        kind.validate()?;
        for who in kind.watch.iter().flat_map(|watch| watch.new_names(old.watch())) {
            match who {
                Who::Agent(agent) => self.population.get(agent).map(drop)?,
                Who::Kind(other) => self.kind(other).map(drop)?,
            }
        }
        for behavior in &kind.behaviors {
            if let Some(sensed @ (Target::Noticed | Target::Feared)) = behavior.target {
                Watch::supplies(kind.watch(), sensed == Target::Feared)?;
            }
            behavior.of.iter().flatten().try_for_each(|&other| self.kind(other).map(drop))?;
            // A kind can still be tuned after the agent that it chased was removed.
            let is_new =
                |target: &Target| old.behaviors.iter().all(|old| old.target != Some(*target));
            self.check_target("target", behavior.target.filter(is_new))?;
            if let Rule::FollowPath(path) = &behavior.rule {
                path.points
                    .iter()
                    .try_for_each(|point| self.map.admit("points", tile_of(point.0)).map(drop))?;
            }
        }
        Ok(())
    }

    pub(super) fn check_target(&self, setting: &'static str, target: Option<Target>) -> Result<()> {
        match target {
            None | Some(Target::Noticed | Target::Feared) => Ok(()),
            Some(Target::Point(tile)) => self.map.admit(setting, tile).map(drop),
            Some(Target::Agent(agent)) => self.population.get(agent).map(drop),
            Some(Target::Nearest(kind)) => self.kind(kind).map(drop),
        }
    }

    /// A hash of the seed, the turn, the map and every agent's place, heading, goal, readiness and awareness.
    /// Worlds that were given the same calls have the same checksum on any machine.
    pub fn checksum(&self) -> u64 {
        let pair = |[x, y]: [i32; 2]| (u64::from(x as u32) << 32) | u64::from(y as u32);
        let id = |id: AgentId| (u64::from(id.slot) << 32) | u64::from(id.generation);
        let costs = (0..self.map.area() as u32)
            .map(|index| self.map.tile_at(index))
            .map(|tile| u64::from(self.map.cost(tile)) * 2 + u64::from(self.map.is_opaque(tile)));
        let agents = self.population.iter().flat_map(|member| {
            let agent = member.agent;
            let goal = match agent.goal {
                None => 0,
                Some(Target::Point(tile)) => stir(1, pair(tile)),
                Some(Target::Agent(other)) => stir(2, id(other)),
                Some(Target::Nearest(kind)) => stir(3, kind.0.into()),
                Some(Target::Noticed) => 4,
                Some(Target::Feared) => 5,
            };
            let readiness = pair([member.energy, member.stood.into()]);
            [
                id(agent.id),
                agent.kind.0.into(),
                pair(agent.position),
                pair(agent.heading),
                goal,
                readiness,
            ]
        });
        let sum = [self.seed, self.ticks, self.spawned]
            .into_iter()
            .chain(costs)
            .chain(agents)
            .fold(0, stir);
        self.population.noises.iter().fold(self.population.attentions.digest(sum), Noise::digest)
    }
}

impl std::fmt::Debug for TileWorld {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("TileWorld");
        fields
            .field("map", &self.map)
            .field("ticks", &self.ticks)
            .field("agents", &self.len())
            .finish_non_exhaustive()
    }
}
