//! Writing agents to their entities, and smoothing them between steps.

use super::bevy::bevy_ecs::prelude::*;
use super::bevy::bevy_math::Vec3;
use super::bevy::bevy_time::{Fixed, Time};
use super::bevy::bevy_transform::components::Transform;
use super::components::{Agent, AgentVelocity, KeepRotation, VelocityOnly};
use super::link::Link;
use super::roster::grow_to;
use super::simulation::Simulation;
use crate::space::{Space, State};

type Moved<'w, 's> = Query<
    'w,
    's,
    (Entity, &'static mut Link, &'static mut Transform, Has<KeepRotation>),
    (With<Agent>, Without<VelocityOnly>),
>;

/// Copies all agents out in the order that they are stored, and hands them to entities in parallel.
pub fn read_agents<W: Space>(
    simulation: Res<Simulation<W>>,
    mut entities: Query<(Entity, &mut Link, &mut AgentVelocity), With<Agent>>,
    mut states: Local<Vec<Option<State>>>,
) {
    states.clear();
    for state in simulation.world().states() {
        *grow_to(&mut states, state.id.index()) = Some(state);
    }
    let (states, layout, dt) = (&*states, simulation.layout, simulation.scene.dt());
    entities.par_iter_mut().for_each(|(entity, mut link, mut velocity)| {
        let agent = simulation.roster.linked(entity, &link);
        let Some(Some(state)) = agent.and_then(|agent| states.get(agent.index())) else { return };
        let pose = layout.pose(state);
        if simulation.pace.just_stepped() {
            (link.previous, link.current) = (link.current, pose);
            // Across the seam of a wrapping world, or through a teleporter, there is no way between.
            let reach = 2.0 * Vec3::from(state.velocity).length() * dt + state.radius;
            if !W::TURN_BASED
                && link.previous.position.distance(pose.position) > reach * layout.scale
            {
                link.previous.position = pose.position;
            }
        } else {
            link.jump_to(pose);
        }
        if layout.coincide(link.velocity, velocity.0) {
            link.velocity = layout.to_bevy(state.velocity);
            velocity.set_if_neq(AgentVelocity(link.velocity));
        }
    });
}

/// Systems in the fixed schedules see where agents truly are.
pub fn show_true_poses<W: Space>(simulation: Res<Simulation<W>>, entities: Moved) {
    show(&simulation, entities, 1.0);
}

pub fn interpolate<W: Space>(
    simulation: Res<Simulation<W>>,
    time: Res<Time<Fixed>>,
    entities: Moved,
) {
    show(&simulation, entities, simulation.pace.fraction(&time));
}

fn show<W: Space>(simulation: &Simulation<W>, mut entities: Moved, fraction: f32) {
    entities.par_iter_mut().for_each(|(entity, mut link, transform, upright)| {
        if simulation.roster.linked(entity, &link).is_some() {
            let pose = link.between(fraction);
            link.show(simulation.layout, pose, transform, !upright);
        }
    });
}
