use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_dunlin::v0_19::*;

pub fn bodies_plugin(app: &mut App) {
    app.add_systems(FixedUpdate, feel.before(DunlinSystems::Sync))
        .add_systems(FixedUpdate, steer.after(DunlinSystems::Writeback));
}

/// The entity is at the agent's feet, and its collider above them.
pub fn body(radius: f32) -> impl Bundle {
    let collider =
        (Collider::sphere(radius), Transform::from_xyz(0.0, radius, 0.0), Friction::ZERO);
    (VelocityOnly, RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED, children![collider])
}

fn feel(mut agents: Query<(&LinearVelocity, &mut AgentVelocity), With<VelocityOnly>>) {
    for (body, mut agent) in &mut agents {
        agent.0 = body.0.with_y(0.0);
    }
}

fn steer(mut agents: Query<(&mut LinearVelocity, &AgentVelocity), With<VelocityOnly>>) {
    for (mut body, agent) in &mut agents {
        body.0 = agent.0.with_y(body.y);
    }
}
