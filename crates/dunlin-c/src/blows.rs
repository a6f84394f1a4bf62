//! Impulses and blasts.

use std::mem::MaybeUninit;

use dunlin::AgentId;
use dunlin::tiles::{Tile, TileWorld};

use crate::boundary::{List, given, with_world};
use crate::result::{DunlinResult, Failure, Result};
use crate::teams::DunlinWhom;
use crate::types::{DunlinAgentId, DunlinVec3, whole};
use crate::world::{DunlinWorld, each};

fn push(world: &mut TileWorld, agent: AgentId, offset: Tile) -> Result<()> {
    let [x, y] = offset.map(i32::unsigned_abs);
    if x != y && x != 0 && y != 0 {
        return Err(Failure::invalid(format!(
            "a blow of {offset:?} tiles is along none of the eight directions"
        )));
    }
    Ok(world.impulse(agent, offset.map(i32::signum), x.max(y)).map(drop)?)
}

/// Deals an agent a blow, which goes beyond its top speed, fades, stops at walls and does not turn it. On tiles it is
/// pushed at once, by up to `velocity` tiles along one of the moves.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_impulse(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    velocity: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = AgentId::from_bits(agent);
        each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                Ok(world.impulse(agent, velocity.within(world))?)
            },
            push(scene.world_mut(), agent, velocity.get()?)
        )
    })
}

/// Throws agents away from `center`, and lists those that it struck. It strikes them even if the list does not
/// fit, so do not call it again for the rest: room for all agents is always enough. On tiles, `momentum` is how many
/// tiles each is pushed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_blast(
    world: Option<&mut DunlinWorld>,
    center: DunlinVec3,
    radius: f32,
    momentum: f32,
    whom: Option<&DunlinWhom>,
    items: *mut DunlinAgentId,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let whom = given("whom", whom)?.get()?;
        let struck = each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                world.blast(center.within(world), radius, momentum, whom)
            },
            scene.world_mut().blast(
                center.get::<Tile>()?,
                radius,
                whole("momentum", momentum)?,
                whom
            )
        )?;
        list.fill(struck.into_iter().map(AgentId::to_bits))
    })
}
