//! The manual's code for `VelocityOnly`, with Avian moving the bodies.

use std::collections::HashSet;

use avian3d::prelude::*;
use bevy_0_19::mesh::MeshPlugin;
use bevy_0_19::prelude::*;
use bevy_0_19::time::TimeUpdateStrategy;
use bevy_dunlin::dunlin::{Event, GroundOptions};
use bevy_dunlin::v0_19::*;

mod manual {
    use bevy_0_19 as bevy;

    include!("bodies.rs");
}

const SCENE: &str = r#"
    world.space = "3d"
    kinds.hound = { radius = 0.4, max_speed = 4, avoid = true, behaviors = [{ type = "navigate" }] }
"#;

/// With a floor whose top is at 0.
fn game() -> App {
    let simulation = Simulation3::from_text("", SCENE).unwrap();
    // A ball takes only low steps.
    let options = GroundOptions::new(0.4).with_climb(0.1);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), MeshPlugin))
        .add_plugins((PhysicsPlugins::default(), DunlinPlugin::new(), manual::bodies_plugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(simulation.with_ground(&options).unwrap());
    app.finish();
    block(&mut app, Vec3::new(20.0, 1.0, 12.0), Transform::from_xyz(0.0, -0.5, 0.0));
    app
}

/// One that both engines know of.
fn block(app: &mut App, size: Vec3, transform: Transform) {
    let mesh = Mesh3d(app.world_mut().add_asset(Cuboid::from_size(size)));
    let solid = (RigidBody::Static, Collider::cuboid(size.x, size.y, size.z));
    app.world_mut().spawn((Ground::new(), mesh, solid, transform));
}

fn hound(app: &mut App, start: Vec3, goal: Vec3) -> Entity {
    let agent = (Agent::new("hound"), Transform::from_translation(start), Goal::Point(goal));
    app.world_mut().spawn((agent, manual::body(0.4))).id()
}

/// Returns who arrived.
fn run(app: &mut App, ticks: usize) -> HashSet<Entity> {
    let mut arrived = HashSet::new();
    for _ in 0..ticks {
        app.update();
        assert!(app.world().resource::<Messages<Problem>>().is_empty());
        let mut events = app.world_mut().resource_mut::<Messages<AgentEvent3>>();
        let arrivals = events.drain().filter(|one| matches!(one.event, Event::Arrived { .. }));
        arrived.extend(arrivals.map(|one| one.entity));
    }
    arrived
}

fn position(app: &App, body: Entity) -> Vec3 {
    app.world().get::<Position>(body).unwrap().0
}

#[test]
fn two_bodies_pass_each_other_on_a_ramp_round_a_wall() {
    let app = &mut game();
    block(app, Vec3::new(6.0, 1.0, 12.0), Transform::from_xyz(7.0, 0.5, 0.0));
    let slope = Quat::from_rotation_z(Vec2::new(4.0, 1.0).to_angle());
    let middle = Vec3::new(2.0, 0.5, 3.0) - slope * Vec3::Y * 0.1;
    let ramp = Transform::from_translation(middle).with_rotation(slope);
    block(app, Vec3::new(17.0_f32.sqrt(), 0.2, 4.0), ramp);
    block(app, Vec3::new(1.0, 3.0, 6.0), Transform::from_xyz(-3.0, 1.5, -3.0));

    let (low, high) = (Vec3::new(-6.0, 0.0, -3.0), Vec3::new(7.0, 1.0, -3.0));
    let (up, down) = (hound(app, low, high), hound(app, high, low));
    assert_eq!(run(app, 600), HashSet::from([up, down]));
    for (body, goal) in [(up, high), (down, low)] {
        assert!(position(app, body).distance(goal) < 0.5, "{}", position(app, body));
    }
}

#[test]
fn a_wall_that_only_physics_knows_holds_the_agent_until_it_goes() {
    let app = &mut game();
    let wall = app.world_mut().spawn((RigidBody::Static, Collider::cuboid(1.0, 6.0, 12.0))).id();
    let hound = hound(app, Vec3::X * -4.0, Vec3::X * 4.0);
    assert_eq!(run(app, 120), HashSet::new());
    assert!((position(app, hound).x + 0.9).abs() < 0.05, "{}", position(app, hound));
    let simulation = app.world().resource::<Simulation3>();
    let agent = simulation.world().agent(simulation.agent(hound).unwrap()).unwrap();
    assert!(position(app, hound).distance(agent.position().into()) < 0.1);
    assert!(agent.velocity()[0] < 1.0, "it has felt the wall");

    app.world_mut().despawn(wall);
    assert_eq!(run(app, 180), HashSet::from([hound]));
}

#[test]
fn the_manual_shows_this_code() {
    assert!(super::MANUAL.contains(include_str!("bodies.rs")));
}
