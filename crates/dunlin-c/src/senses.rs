//! Sight, hearing and looking for agents.

use std::mem::{MaybeUninit, offset_of};

use dunlin::tiles::{self, Tile};
use dunlin::{AgentId, Awareness, Query, World};

use crate::boundary::{Grown, List, answer, given, read_grown, sized_place, with_world};
use crate::result::{DunlinResult, Result};
use crate::teams::DunlinWhom;
use crate::types::{DunlinAgentId, DunlinKindId, DunlinVec3, Place, flagged, kind_id};
use crate::world::{DunlinWorld, each};

/// The state of an agent that has a watch.
pub type DunlinAwareness = u32;
/// It has nobody in mind.
pub const DUNLIN_AWARENESS_IDLE: DunlinAwareness = 0;
/// It sees one that it watches for.
pub const DUNLIN_AWARENESS_ALERT: DunlinAwareness = 1;
/// It has lost one, or heard something.
pub const DUNLIN_AWARENESS_SEARCHING: DunlinAwareness = 2;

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
    /// 1 if a `radius` of 0 is meant.
    pub has_radius: u32,
    /// How far.
    pub radius: f32,
    /// The axis of a cone.
    pub heading: DunlinVec3,
    /// 1 if an `angle` of 0 is meant.
    pub has_angle: u32,
    /// The whole opening of that cone, in degrees.
    pub angle: f32,
    /// 1 if a `kind` of 0 is meant.
    pub has_kind: u32,
    /// The only kind to find.
    pub kind: DunlinKindId,
    /// One to leave out.
    pub except: DunlinAgentId,
    /// The only ones to find. Nobody asks, so it must name the team whose enemies it means.
    pub among: DunlinWhom,
    /// Zero.
    pub reserved: u32,
}

impl Grown for DunlinQuery {
    const EARLIER: &[usize] = &[offset_of!(Self, among)];
}

pub(crate) fn awareness(state: Awareness) -> DunlinAwareness {
    match state {
        Awareness::Alert => DUNLIN_AWARENESS_ALERT,
        Awareness::Searching => DUNLIN_AWARENESS_SEARCHING,
        _ => DUNLIN_AWARENESS_IDLE,
    }
}

/// What all sorts of world read from a `DunlinQuery`.
macro_rules! query {
    ($type:ty, $place:ty, $def:ident) => {{
        let mut query = <$type>::around($def.center.get::<$place>()?).among($def.among.get()?);
        if let Some(radius) = flagged($def.has_radius, $def.radius) {
            query = query.within(radius);
        }
        if let Some(angle) = flagged($def.has_angle, $def.angle) {
            query = query.facing($def.heading.get::<$place>()?, angle);
        }
        if let Some(kind) = flagged($def.has_kind, $def.kind) {
            query = query.of([kind_id(kind)?]);
        }
        Ok(if $def.except == 0 { query } else { query.except(AgentId::from_bits($def.except)) })
    }};
}

impl DunlinQuery {
    fn within<const D: usize>(self, _: &World<D>) -> Result<Query<D>> {
        query!(Query<D>, [f32; D], self)
    }

    fn on_tiles(self) -> Result<tiles::Query> {
        query!(tiles::Query, Tile, self)
    }
}

/// Makes a noise that carries `range` far. Agents with a watch hear it in the next step.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_noise_make(
    world: Option<&mut DunlinWorld>,
    position: DunlinVec3,
    range: f32,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                world.make_noise(position.within(world), range)
            },
            scene.world_mut().make_noise(position.get::<Tile>()?, range)
        )?)
    })
}

/// What an agent has in mind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_perception(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    perception: *mut DunlinPerception,
) -> DunlinResult {
    with_world(world, |world| {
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
) -> DunlinResult {
    answer(world, ("sees", sees), |world| {
        let [agent, other] = [agent, other].map(AgentId::from_bits);
        Ok(each!(&world.0, |scene| scene.world().can_see(agent, other))?.into())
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
) -> DunlinResult {
    with_world(world, |world| {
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
) -> DunlinResult {
    answer(world, ("is_clear", is_clear), |world| {
        let found = each!(
            &world.0,
            |scene| scene
                .world()
                .obstacles()
                .line_of_sight(from.within(scene.world()), to.within(scene.world()))?,
            tiles::line_of_sight(scene.world().map(), from.get::<Tile>()?, to.get::<Tile>()?)?
        );
        Ok(found.into())
    })
}

/// The agents that a query finds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_find(
    world: Option<&DunlinWorld>,
    query: *const DunlinQuery,
    items: *mut DunlinAgentId,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a struct as large as it says.
        let query = unsafe { read_grown("query", query) }?;
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let found = each!(
            &world.0,
            |scene| scene.world().find(query.within(scene.world())?),
            scene.world().find(query.on_tiles()?)
        )?;
        list.fill(found.into_iter().map(AgentId::to_bits))
    })
}

/// The nearest agent that a query finds, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_nearest(
    world: Option<&DunlinWorld>,
    query: *const DunlinQuery,
    agent: Option<&mut MaybeUninit<DunlinAgentId>>,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = given("agent", agent)?;
        // SAFETY: the caller gives a struct as large as it says.
        let query = unsafe { read_grown("query", query) }?;
        let found = each!(
            &world.0,
            |scene| scene.world().nearest(query.within(scene.world())?),
            scene.world().nearest(query.on_tiles()?)
        )?;
        agent.write(found.map_or(0, AgentId::to_bits));
        Ok(())
    })
}
