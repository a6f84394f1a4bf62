//! Editing one agent.

use dunlin::AgentId;
use dunlin::tiles::Tile;

use crate::boundary::with_world;
use crate::result::DunlinResult;
use crate::types::{Aim, DunlinAgentId, DunlinKindId, DunlinTarget, DunlinVec3, kind_id};
use crate::world::{DunlinWorld, continuous, each, three_d};

/// Removes an agent. Its handle is stale from now on.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_remove(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(each!(&mut world.0, |scene| scene.world_mut().remove(AgentId::from_bits(agent)))?)
    })
}

/// Puts an agent somewhere else.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_teleport(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    position: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = AgentId::from_bits(agent);
        Ok(each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                world.teleport(agent, position.within(world))
            },
            scene.world_mut().teleport(agent, position.get::<Tile>()?)
        )?)
    })
}

/// Sets an agent's velocity, which a step holds to its top speed. A blow is `dunlin_agent_impulse`.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_velocity(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    velocity: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = AgentId::from_bits(agent);
        Ok(continuous!(&mut world.0, |scene| {
            let world = scene.world_mut();
            world.set_velocity(agent, velocity.within(world))
        })?)
    })
}

/// Takes an agent off the ground with this velocity. It falls, lands and goes on.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_throw(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    velocity: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        let world = three_d!(&mut world.0).world_mut();
        Ok(world.throw(AgentId::from_bits(agent), velocity.axes::<3>())?)
    })
}

/// Turns an agent.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_heading(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    heading: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = AgentId::from_bits(agent);
        Ok(each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                world.set_heading(agent, heading.within(world))
            },
            scene.world_mut().set_heading(agent, heading.get::<Tile>()?)
        )?)
    })
}

/// Makes an agent keep this velocity, or on tiles repeat this move, and ignore its behaviors.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_drive(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    velocity: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = AgentId::from_bits(agent);
        Ok(each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                world.drive(agent, velocity.within(world))
            },
            scene.world_mut().drive(agent, velocity.get::<Tile>()?)
        )?)
    })
}

/// Gives a driven agent back to its behaviors.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_release(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(each!(&mut world.0, |scene| scene.world_mut().release(AgentId::from_bits(agent)))?)
    })
}

fn aim<const D: usize>(
    world: &mut dunlin::World<D>,
    agent: AgentId,
    goal: Option<dunlin::Target<D>>,
) -> Result<(), dunlin::Error> {
    match goal {
        Some(goal) => world.set_goal(agent, goal),
        None => world.clear_goal(agent),
    }
}

/// Sets what an agent's behaviors aim at when they name no target.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_goal(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    goal: DunlinTarget,
) -> DunlinResult {
    with_world(world, |world| {
        let agent = AgentId::from_bits(agent);
        Ok(each!(
            &mut world.0,
            |scene| aim(scene.world_mut(), agent, Aim::from_c(goal)?),
            match dunlin::tiles::Target::from_c(goal)? {
                Some(goal) => scene.world_mut().set_goal(agent, goal),
                None => scene.world_mut().clear_goal(agent),
            }
        )?)
    })
}

/// Sets the game's own number for an agent.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_tag(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    tag: u64,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(each!(&mut world.0, |scene| scene.world_mut().set_tag(AgentId::from_bits(agent), tag))?)
    })
}

/// Makes an agent another kind.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_kind(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    kind: DunlinKindId,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(each!(&mut world.0, |scene| scene
            .world_mut()
            .set_kind(AgentId::from_bits(agent), kind_id(kind)?))?)
    })
}

/// Gives an agent a top speed of its own.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_max_speed(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    max_speed: f32,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(each!(&mut world.0, |scene| scene
            .world_mut()
            .set_max_speed(AgentId::from_bits(agent), Some(max_speed)))?)
    })
}

/// Gives an agent its kind's top speed again.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_reset_max_speed(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(each!(&mut world.0, |scene| scene
            .world_mut()
            .set_max_speed(AgentId::from_bits(agent), None))?)
    })
}
