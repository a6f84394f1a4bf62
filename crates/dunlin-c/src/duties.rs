//! What an agent is told beside its goal: to hold, its range, its facing and its waypoints.

use std::mem::MaybeUninit;

use dunlin::AgentId;
use dunlin::tiles::Tile;

use crate::boundary::{List, slice_at, with_world};
use crate::result::{DunlinResult, Result};
use crate::types::{DunlinAgentId, DunlinVec3, Place};
use crate::world::{DunlinWorld, continuous, each};

/// With 1, an agent stays where it is and keeps its goal: nobody pushes it, and routes go round it.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_hold(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    holds: u32,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = AgentId::from_bits(agent);
        Ok(each!(&mut world.0, |scene| scene.world_mut().set_hold(agent, holds != 0))?)
    })
}

/// Makes an agent stop where its target is in sight and from `min` to `max` away, whatever its kind says.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_range(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    min: f32,
    max: f32,
) -> DunlinResult {
    set_range(world, agent, Some([min, max]))
}

/// Gives an agent its kind's range again.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_reset_range(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
) -> DunlinResult {
    set_range(world, agent, None)
}

fn set_range(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    range: Option<[f32; 2]>,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = AgentId::from_bits(agent);
        Ok(each!(&mut world.0, |scene| scene.world_mut().set_range(agent, range))?)
    })
}

/// Sets the way that an agent turns to whenever it has arrived. Zero is none. Not on tiles.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_facing(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    facing: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        let (agent, facing) = (AgentId::from_bits(agent), (!facing.is_zero()).then_some(facing));
        Ok(continuous!(&mut world.0, |scene| scene
            .world_mut()
            .set_facing(agent, facing.map(DunlinVec3::get).transpose()?))?)
    })
}

/// Makes each point an agent's goal in turn, and with `is_looped` the first again after the last. It slows and
/// arrives only at the last. Any other goal drops them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_set_waypoints(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    points: *const DunlinVec3,
    point_count: u32,
    is_looped: u32,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives `point_count` items.
        let points = unsafe { slice_at("points", points, point_count) }?.iter();
        let (agent, is_looped) = (AgentId::from_bits(agent), is_looped != 0);
        Ok(each!(
            &mut world.0,
            |scene| {
                let points: Vec<_> = points.map(|point| point.within(scene.world())).collect();
                scene.world_mut().set_waypoints(agent, points, is_looped)
            },
            {
                let tiles: Vec<Tile> = points.map(|point| point.get()).collect::<Result<_>>()?;
                scene.world_mut().set_waypoints(agent, tiles, is_looped)
            }
        )?)
    })
}

/// Queues a point after an agent's waypoints, or after the point that it is on its way to.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_add_waypoint(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    point: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = AgentId::from_bits(agent);
        Ok(each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                world.add_waypoint(agent, point.within(world))
            },
            scene.world_mut().add_waypoint(agent, point.get::<Tile>()?)
        )?)
    })
}

/// The waypoints that are ahead of an agent, with its present goal first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_waypoints(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    items: *mut DunlinVec3,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let agent = AgentId::from_bits(agent);
        each!(&world.0, |scene| list
            .fill(scene.world().waypoints(agent)?.into_iter().map(Place::to_c)))
    })
}
