//! Sight, hearing and looking for agents.

use std::mem::MaybeUninit;

use dunlin::{AgentId, Awareness, Query, World};

use crate::boundary::{List, given, read_sized, sized_place};
use crate::status::{DunlinStatus, Result, guard};
use crate::types::{DunlinAgentId, DunlinKindId, DunlinVec3, Place, kind_id};
use crate::world::{DunlinWorld, continuous, each};

/// The state of an agent that has a watch.
pub type DunlinAwareness = u32;
/// It has nobody in mind.
pub const DUNLIN_IDLE: DunlinAwareness = 0;
/// It sees one that it watches for.
pub const DUNLIN_ALERT: DunlinAwareness = 1;
/// It has lost one, or heard something.
pub const DUNLIN_SEARCHING: DunlinAwareness = 2;

/// What an agent has in mind.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinPerception {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its state.
    pub awareness: DunlinAwareness,
    /// Whom it has noticed, or 0.
    pub target: DunlinAgentId,
    /// 1 if that is a threat.
    pub is_afraid: u32,
    /// 1 if it sees that one now.
    pub in_sight: u32,
    /// Where it last sensed something, unless it is idle.
    pub last_position: DunlinVec3,
    /// How that moved.
    pub last_velocity: DunlinVec3,
    /// Seconds or turns since then.
    pub age: f32,
    /// From 0 to 1, at which it notices.
    pub suspicion: f32,
}

/// Which agents to look for. What is zero does not narrow the search.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinQuery {
    /// `sizeof` this struct.
    pub size: u32,
    /// Where to look from.
    pub center: DunlinVec3,
    /// How far.
    pub radius: f32,
    /// The axis of a cone.
    pub heading: DunlinVec3,
    /// The whole opening of that cone, in degrees.
    pub angle: f32,
    /// 1 to find only `kind`.
    pub has_kind: u32,
    /// The kind.
    pub kind: DunlinKindId,
    /// One to leave out.
    pub except: DunlinAgentId,
}

pub(crate) fn awareness(state: Awareness) -> DunlinAwareness {
    match state {
        Awareness::Alert => DUNLIN_ALERT,
        Awareness::Searching => DUNLIN_SEARCHING,
        _ => DUNLIN_IDLE,
    }
}

impl DunlinQuery {
    fn within<const D: usize>(self, _: &World<D>) -> Result<Query<D>> {
        let mut query = Query::around(self.center.axes());
        if self.radius != 0.0 {
            query = query.within(self.radius);
        }
        if self.angle != 0.0 {
            query = query.facing(self.heading.axes(), self.angle);
        }
        if self.has_kind != 0 {
            query = query.of(kind_id(self.kind)?);
        }
        Ok(if self.except == 0 { query } else { query.except(AgentId::from_bits(self.except)) })
    }
}

/// Makes a noise that carries `range` far. Agents with a watch hear it in the next step.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_noise_make(
    world: Option<&mut DunlinWorld>,
    position: DunlinVec3,
    range: f32,
) -> DunlinStatus {
    guard(|| {
        let world = given("world", world)?;
        Ok(each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                world.make_noise(position.within(world), range)
            },
            scene.world_mut().make_noise(position.get()?, range)
        )?)
    })
}

/// What an agent has in mind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_perception(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    perception: *mut DunlinPerception,
) -> DunlinStatus {
    guard(|| {
        let world = given("world", world)?;
        // SAFETY: the caller gives a struct as large as it says.
        let perception = unsafe { sized_place("perception", perception) }?;
        each!(&world.0, |scene| {
            let own = scene.world().perception(AgentId::from_bits(agent))?;
            perception.write(DunlinPerception {
                size: size_of::<DunlinPerception>() as u32,
                awareness: awareness(own.awareness()),
                target: own.target().map_or(0, AgentId::to_bits),
                is_afraid: own.is_afraid().into(),
                in_sight: own.in_sight().into(),
                last_position: own.last_position().map(Place::to_c).unwrap_or_default(),
                last_velocity: own.last_velocity().map(Place::to_c).unwrap_or_default(),
                age: own.age(),
                suspicion: own.suspicion(),
            })
        });
        Ok(())
    })
}

/// Writes 1 if `other` is in the agent's view with no wall between, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_can_see(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    other: DunlinAgentId,
    sees: Option<&mut MaybeUninit<u32>>,
) -> DunlinStatus {
    guard(|| {
        let world = given("world", world)?;
        let sees = given("sees", sees)?;
        let [agent, other] = [agent, other].map(AgentId::from_bits);
        sees.write(each!(&world.0, |scene| scene.world().can_see(agent, other))?.into());
        Ok(())
    })
}

/// All whom an agent sees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_seen(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    items: *mut DunlinAgentId,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinStatus {
    guard(|| {
        let world = given("world", world)?;
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let agent = AgentId::from_bits(agent);
        list.fill(
            each!(&world.0, |scene| scene.world().seen_by(agent))?
                .into_iter()
                .map(AgentId::to_bits),
        )
    })
}

/// Writes 1 if nothing that blocks sight is between two places, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_line_of_sight(
    world: Option<&DunlinWorld>,
    from: DunlinVec3,
    to: DunlinVec3,
    is_clear: Option<&mut MaybeUninit<u32>>,
) -> DunlinStatus {
    guard(|| {
        let world = given("world", world)?;
        let is_clear = given("is_clear", is_clear)?;
        let found = each!(
            &world.0,
            |scene| scene
                .world()
                .obstacles()
                .line_of_sight(from.within(scene.world()), to.within(scene.world()))?,
            dunlin::tiles::line_of_sight(scene.world().map(), from.get()?, to.get()?)?
        );
        is_clear.write(found.into());
        Ok(())
    })
}

/// The agents that a query finds. Not on tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_find(
    world: Option<&DunlinWorld>,
    query: *const DunlinQuery,
    items: *mut DunlinAgentId,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinStatus {
    guard(|| {
        let world = given("world", world)?;
        // SAFETY: the caller gives a struct as large as it says.
        let query = unsafe { read_sized("query", query) }?;
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        list.fill(
            continuous!(&world.0, |scene| scene.world().find(query.within(scene.world())?))?
                .into_iter()
                .map(AgentId::to_bits),
        )
    })
}

/// The nearest agent that a query finds, or 0. Not on tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_nearest(
    world: Option<&DunlinWorld>,
    query: *const DunlinQuery,
    agent: Option<&mut MaybeUninit<DunlinAgentId>>,
) -> DunlinStatus {
    guard(|| {
        let world = given("world", world)?;
        let agent = given("agent", agent)?;
        // SAFETY: the caller gives a struct as large as it says.
        let query = unsafe { read_sized("query", query) }?;
        agent.write(
            continuous!(&world.0, |scene| scene.world().nearest(query.within(scene.world())?))?
                .map_or(0, AgentId::to_bits),
        );
        Ok(())
    })
}
