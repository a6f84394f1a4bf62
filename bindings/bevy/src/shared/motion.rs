//! Telling the world of transforms and velocities that the game changed.

use super::bevy::bevy_ecs::prelude::*;
use super::bevy::bevy_transform::components::Transform;
use super::components::{Agent, AgentVelocity, KeepRotation, VelocityOnly};
use super::link::Link;
use super::simulation::Simulation;
use crate::space::Space;

pub fn apply_motion<W: Space>(
    mut simulation: ResMut<Simulation<W>>,
    mut entities: Query<
        (Entity, &Transform, &AgentVelocity, &mut Link, Has<VelocityOnly>, Has<KeepRotation>),
        With<Agent>,
    >,
) {
    let simulation = &mut *simulation;
    let layout = simulation.layout;
    for (entity, transform, velocity, mut link, physical, upright) in &mut entities {
        let Some(agent) = simulation.roster.linked(entity, &link) else { continue };
        let moved = physical || link.was_moved(layout, transform);
        let turned = !physical && !upright && link.was_turned(transform);
        link.acknowledge(transform);

        if moved {
            let position = layout.to_world(transform.translation);
            let result = simulation.scene.world_mut().teleport(agent, position);
            simulation.check(Some(entity), result);
        }
        if turned && let Some(heading) = layout.heading(transform.rotation) {
            let result = simulation.scene.world_mut().set_heading(agent, heading);
            simulation.check(Some(entity), result);
        }
        if !layout.coincide(link.velocity, velocity.0) {
            link.velocity = velocity.0;
            let result =
                simulation.scene.world_mut().set_velocity(agent, layout.to_world(velocity.0));
            simulation.check(Some(entity), result);
        }
        if (moved || turned || simulation.news.edited)
            && let Some(state) = simulation.world().state(agent)
        {
            link.jump_to(layout.pose(&state));
        }
    }
}
