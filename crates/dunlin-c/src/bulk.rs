//! Moving all agents' data at once.

use std::mem::MaybeUninit;

use crate::agents::status;
use dunlin::limits::MAX_LENGTH;
use dunlin::{AgentId, World};

use crate::boundary::{List, answer, slice_at, with_world};
use crate::result::{DunlinResult, Failure, Result};
use crate::types::{DunlinAgentId, DunlinVec3, Place};
use crate::world::{DunlinWorld, continuous, each};

/// Where an agent is and how it moves. It is 48 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinMotion {
    /// Whose it is.
    pub agent: DunlinAgentId,
    /// As in `DunlinAgent`.
    pub position: DunlinVec3,
    /// As in `DunlinAgent`.
    pub velocity: DunlinVec3,
    /// As in `DunlinAgent`.
    pub heading: DunlinVec3,
    /// A `DunlinKindId`.
    pub kind: u16,
    /// A `DunlinAgentStatus`.
    pub status: u16,
}

/// What it takes to draw an agent. It is 32 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinPose {
    /// The index of its handle, by which a game finds its own data for it.
    pub index: u32,
    /// As in `DunlinAgent`.
    pub position: DunlinVec3,
    /// As in `DunlinAgent`.
    pub heading: DunlinVec3,
    /// A `DunlinKindId`.
    pub kind: u16,
    /// A `DunlinAgentStatus`.
    pub status: u16,
}

/// A whole handle would cost a miss of the cache for each agent.
macro_rules! poses {
    ($agents:expr) => {
        $agents.map(
            #[inline(always)]
            |agent| DunlinPose {
                index: agent.id().index() as u32,
                position: agent.position().to_c(),
                heading: agent.heading().to_c(),
                kind: agent.kind().index() as u16,
                status: status(agent.status()) as u16,
            },
        )
    };
}

macro_rules! motions {
    ($agents:expr) => {
        $agents.map(
            #[inline(always)]
            |agent| DunlinMotion {
                agent: agent.id().to_bits(),
                position: agent.position().to_c(),
                velocity: agent.velocity().to_c(),
                heading: agent.heading().to_c(),
                kind: agent.kind().index() as u16,
                status: status(agent.status()) as u16,
            },
        )
    };
}

fn write<const D: usize>(world: &mut World<D>, motions: &[DunlinMotion]) -> Result<()> {
    let mut checked = Vec::with_capacity(motions.len());
    for motion in motions {
        let (agent, vectors) = (
            AgentId::from_bits(motion.agent),
            [motion.position, motion.velocity].map(DunlinVec3::axes::<D>),
        );
        world.agent(agent)?;
        if !vectors.as_flattened().iter().all(|part| part.abs() <= MAX_LENGTH) {
            return Err(Failure::invalid(format!(
                "agent {} is given {vectors:?}, which is out of range",
                agent.index()
            )));
        }
        // A physics engine may let a body sink a little into a wall.
        let walls =
            world.bounds().size().filter(|_| world.bounds().edges() == dunlin::Edges::Walls);
        let inside =
            |size: [f32; D]| std::array::from_fn(|axis| vectors[0][axis].clamp(0.0, size[axis]));
        checked.push((agent, walls.map_or(vectors[0], inside), vectors[1]));
    }
    checked.into_iter().try_for_each(|(agent, position, velocity)| {
        world.teleport(agent, position)?;
        Ok(world.set_velocity(agent, velocity)?)
    })
}

/// Copies out every agent, in an order that changes with each step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_read(
    world: Option<&DunlinWorld>,
    items: *mut DunlinMotion,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        each!(
            &world.0,
            |scene| list.fill(motions!(scene.world().agents_unordered())),
            list.fill(motions!(scene.world().agents()))
        )
    })
}

/// As `dunlin_agents_read`, with only what drawing needs. For a large crowd it is much quicker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_poses(
    world: Option<&DunlinWorld>,
    items: *mut DunlinPose,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        each!(
            &world.0,
            |scene| list.fill(poses!(scene.world().agents_unordered())),
            list.fill(poses!(scene.world().agents()))
        )
    })
}

/// Sets the position and the velocity of each of these agents, as a physics engine has moved them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_write(
    world: Option<&mut DunlinWorld>,
    motions: *const DunlinMotion,
    motion_count: u32,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives `motion_count` items.
        let motions = unsafe { slice_at("motions", motions, motion_count) }?;
        continuous!(&mut world.0, |scene| write(scene.world_mut(), motions))
    })
}

/// The velocity that an agent wished for in the last step or plan, before it avoided others, as for animation.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_desired_velocity(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    velocity: Option<&mut MaybeUninit<DunlinVec3>>,
) -> DunlinResult {
    answer(world, ("velocity", velocity), |world| {
        let agent = AgentId::from_bits(agent);
        Ok(continuous!(&world.0, |scene| scene.world().desired_velocity(agent)?.to_c()))
    })
}

/// The force that changed an agent's velocity in the last step or plan, for a physics engine to apply.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_force(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    force: Option<&mut MaybeUninit<DunlinVec3>>,
) -> DunlinResult {
    answer(world, ("force", force), |world| {
        let agent = AgentId::from_bits(agent);
        Ok(continuous!(&world.0, |scene| scene.world().force(agent)?.to_c()))
    })
}
