//! Spawning agents, and reading one.

use std::ffi::c_char;
use std::mem::{MaybeUninit, offset_of};

use dunlin::tiles::{self, TileWorld};
use dunlin::{AgentId, Spawn, Status, World};
use dunlin_scene::AnyScene;

use crate::boundary::{Grown, List, answer, grown_place, read_grown, text_at, with_world};
use crate::result::{DunlinResult, Failure, Result};
use crate::teams::team_number;
use crate::types::{
    Aim, DunlinAgentId, DunlinKindId, DunlinTarget, DunlinVec3, Place, choose, flagged, kind_id,
};
use crate::world::{DunlinWorld, continuous, each};

/// Where agents spawn.
pub type DunlinPlacing = u32;
/// On `position`.
pub const DUNLIN_PLACING_AT: DunlinPlacing = 0;
/// At random in the box from `position` to `corner`, clear of walls.
pub const DUNLIN_PLACING_WITHIN: DunlinPlacing = 1;
/// At random in the whole world, which must have a box or ground.
pub const DUNLIN_PLACING_ANYWHERE: DunlinPlacing = 2;

/// How agents start. What is zero takes its default.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinSpawn {
    /// `sizeof` this struct.
    pub size: u32,
    /// Their kind.
    pub kind: DunlinKindId,
    /// Where they start.
    pub placing: DunlinPlacing,
    /// A point, or the least corner of a box.
    pub position: DunlinVec3,
    /// The greatest corner of that box.
    pub corner: DunlinVec3,
    /// Not on tiles.
    pub velocity: DunlinVec3,
    /// The way that they face.
    pub heading: DunlinVec3,
    /// In place of a velocity: along `heading`, or at random. Not on tiles.
    pub speed: f32,
    /// 1 if a `max_speed` of 0 is meant, which makes them immovable.
    pub has_max_speed: u32,
    /// Their own top speed.
    pub max_speed: f32,
    /// For behaviors that name no target.
    pub goal: DunlinTarget,
    /// A number for the game's own use.
    pub tag: u64,
    /// Their team, from 1 to 255.
    pub team: u32,
    /// 1 if they hold their positions.
    pub holds: u32,
}

impl Grown for DunlinSpawn {
    const EARLIER: &[usize] = &[offset_of!(Self, team)];
}

/// How an agent is getting on.
pub type DunlinAgentStatus = u32;
/// None of the others.
pub const DUNLIN_STATUS_MOVING: DunlinAgentStatus = 0;
/// It is at the end of its way.
pub const DUNLIN_STATUS_ARRIVED: DunlinAgentStatus = 1;
/// There is no way to its target.
pub const DUNLIN_STATUS_UNREACHABLE: DunlinAgentStatus = 2;
/// It waits for a route.
pub const DUNLIN_STATUS_PLANNING: DunlinAgentStatus = 3;
/// It has a way, but does not get on.
pub const DUNLIN_STATUS_STUCK: DunlinAgentStatus = 4;
/// It is on a link.
pub const DUNLIN_STATUS_CROSSING: DunlinAgentStatus = 5;
/// It has left the ground: it was thrown, went over a ledge, or lost its floor.
pub const DUNLIN_STATUS_FALLING: DunlinAgentStatus = 6;
/// Every place to attack its target from is taken.
pub const DUNLIN_STATUS_WAITING: DunlinAgentStatus = 7;

/// A copy of an agent's state.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinAgent {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its kind.
    pub kind: DunlinKindId,
    /// How it is getting on.
    pub status: DunlinAgentStatus,
    /// 1 if the game moves it.
    pub is_driven: u32,
    /// Its center, or on ground its feet.
    pub position: DunlinVec3,
    /// Lengths a second, or its move in the last turn.
    pub velocity: DunlinVec3,
    /// The way that it faces: of length 1, or on tiles a move.
    pub heading: DunlinVec3,
    /// In 3D, the unit vector through its top.
    pub up: DunlinVec3,
    /// For behaviors that name no target.
    pub goal: DunlinTarget,
    /// The game's own number.
    pub tag: u64,
    /// Its team, or 0.
    pub team: u32,
    /// 1 if it holds its position.
    pub holds: u32,
    /// 1 if it has a range of its own.
    pub is_ranged: u32,
    /// The least distance of that.
    pub min_range: f32,
    /// The greatest.
    pub range: f32,
    /// The way that it turns to on arrival, or zero.
    pub facing: DunlinVec3,
    /// 1 if its requests for routes are served before those of others.
    pub is_urgent: u32,
    /// Zero.
    pub reserved: u32,
}

impl Grown for DunlinAgent {
    const EARLIER: &[usize] = &[offset_of!(Self, team)];
}

#[inline(always)]
pub(crate) fn status(status: Status) -> DunlinAgentStatus {
    match status {
        Status::Arrived => DUNLIN_STATUS_ARRIVED,
        Status::Unreachable => DUNLIN_STATUS_UNREACHABLE,
        Status::Planning => DUNLIN_STATUS_PLANNING,
        Status::Stuck => DUNLIN_STATUS_STUCK,
        Status::Crossing => DUNLIN_STATUS_CROSSING,
        Status::Falling => DUNLIN_STATUS_FALLING,
        Status::Waiting => DUNLIN_STATUS_WAITING,
        _ => DUNLIN_STATUS_MOVING,
    }
}

/// What all sorts of world read from a `DunlinSpawn`.
macro_rules! start {
    ($type:ty, $place:ty, $target:ty, $def:ident) => {{
        let (kind, position) = (kind_id($def.kind)?, $def.position.get::<$place>()?);
        let within = <$type>::within(kind, position, $def.corner.get::<$place>()?);
        let options = [<$type>::at(kind, position), within, <$type>::anywhere(kind)];
        let mut spawn = choose("placing", $def.placing, options)?.with_tag($def.tag);
        spawn = spawn.with_team(team_number($def.team)?);
        if $def.holds != 0 {
            spawn = spawn.holding();
        }
        if !$def.heading.is_zero() {
            spawn = spawn.with_heading($def.heading.get::<$place>()?);
        }
        if let Some(max_speed) = flagged($def.has_max_speed, $def.max_speed) {
            spawn = spawn.with_max_speed(max_speed);
        }
        <$target>::from_c($def.goal)?.into_iter().fold(spawn, <$type>::with_goal)
    }};
}

fn spawn<const D: usize>(
    world: &mut World<D>,
    def: DunlinSpawn,
    count: usize,
) -> Result<Vec<AgentId>> {
    let mut spawn = start!(Spawn<D>, [f32; D], dunlin::Target<D>, def);
    if !def.velocity.is_zero() {
        spawn = spawn.with_velocity(def.velocity.get::<[f32; D]>()?);
    }
    if def.speed != 0.0 {
        spawn = spawn.with_speed(def.speed);
    }
    Ok(world.spawn_many(spawn, count)?)
}

fn spawn_on_tiles(world: &mut TileWorld, def: DunlinSpawn, count: usize) -> Result<Vec<AgentId>> {
    if !def.velocity.is_zero() || def.speed != 0.0 {
        return Err(Failure::invalid("agents on tiles start with no velocity or speed"));
    }
    Ok(world.spawn_many(start!(tiles::Spawn, tiles::Tile, tiles::Target, def), count)?)
}

/// Adds `count` agents, and writes their handles to `agents` unless that is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_spawn(
    world: Option<&mut DunlinWorld>,
    def: *const DunlinSpawn,
    count: u32,
    agents: *mut DunlinAgentId,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_grown("def", def) }?;
        let mut unused = MaybeUninit::uninit();
        // SAFETY: the caller gives room for `count` handles, or null.
        let list = unsafe {
            List::new(agents, if agents.is_null() { 0 } else { count }, Some(&mut unused))
        }?;
        let count = count as usize;
        let spawned = each!(
            &mut world.0,
            |scene| spawn(scene.world_mut(), def, count),
            spawn_on_tiles(scene.world_mut(), def, count)
        );
        list.fill(spawned?.into_iter().map(AgentId::to_bits))
    })
}

/// Copies an agent's state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_get(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    state: *mut DunlinAgent,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a struct as large as it says.
        let fill = unsafe { grown_place("state", state) }?;
        let agent = AgentId::from_bits(agent);
        let up = match &world.0 {
            AnyScene::ThreeD(scene) => scene.world().agent(agent)?.up().to_c(),
            _ => DunlinVec3::default(),
        };
        let (facing, is_urgent) = continuous!(
            &world.0,
            |scene| {
                let agent = scene.world().agent(agent)?;
                (agent.facing().map(Place::to_c), agent.is_urgent())
            },
            (None, false)
        );
        each!(&world.0, |scene| {
            let agent = scene.world().agent(agent)?;
            fill(DunlinAgent {
                size: size_of::<DunlinAgent>() as u32,
                kind: agent.kind().index() as u32,
                status: status(agent.status()),
                is_driven: agent.is_driven().into(),
                position: agent.position().to_c(),
                velocity: agent.velocity().to_c(),
                heading: agent.heading().to_c(),
                up,
                goal: agent.goal().map(Aim::to_c).unwrap_or_default(),
                tag: agent.tag(),
                team: agent.team().into(),
                holds: agent.holds().into(),
                is_ranged: agent.range().is_some().into(),
                min_range: agent.range().map_or(0.0, |range| range[0]),
                range: agent.range().map_or(0.0, |range| range[1]),
                facing: facing.unwrap_or_default(),
                is_urgent: is_urgent.into(),
                reserved: 0,
            })
        });
        Ok(())
    })
}

/// Writes 1 if the agent is in this world, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_exists(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    exists: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    answer(world, ("exists", exists), |world| {
        let agent = AgentId::from_bits(agent);
        Ok(each!(&world.0, |scene| scene.world().agent(agent).is_ok()).into())
    })
}

/// The agent of this name, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_named(
    world: Option<&DunlinWorld>,
    name: *const c_char,
    agent: Option<&mut MaybeUninit<DunlinAgentId>>,
) -> DunlinResult {
    answer(world, ("agent", agent), |world| {
        // SAFETY: the caller gives a C string.
        let name = unsafe { text_at("name", name) }?;
        let found = each!(&world.0, |scene| scene
            .agent_named(name)
            .filter(|&id| scene.world().agent(id).is_ok()));
        Ok(found.map_or(0, AgentId::to_bits))
    })
}

/// An agent's name, which may be empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_name(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    items: *mut c_char,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let agent = AgentId::from_bits(agent);
        list.fill_text(
            each!(&world.0, |scene| scene.world().agent(agent).map(|_| scene.agent_name(agent)))?
                .unwrap_or(""),
        )
    })
}

/// Names an agent, so that the text of a kind can aim at it. An empty name removes its name.
/// Names are not part of snapshots or saved states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_set_name(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    name: *const c_char,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a C string.
        let name = unsafe { text_at("name", name) }?;
        let agent = AgentId::from_bits(agent);
        each!(&mut world.0, |scene| {
            scene.world().agent(agent)?;
            scene.set_agent_name(agent, Some(name).filter(|name| !name.is_empty()))
        })
        .map_err(|error| Failure::invalid(error.message()))
    })
}
