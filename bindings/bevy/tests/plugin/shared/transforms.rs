//! Transforms in step with agents, both ways.

use std::f32::consts::FRAC_PI_2;
use std::sync::{Arc, Mutex};

use super::*;

/// One length a tick.
const FAST: Drive = Drive(Vec3::new(60.0, 0.0, 0.0));

#[test]
fn each_plane_keeps_the_third_axis_and_faces_its_way() {
    let planes = [
        (Plane::Xy, [2.0, 3.0], Vec3::Y, Vec3::X),
        (Plane::XyDown, [2.0, -3.0], Vec3::Y, Vec3::X),
        (Plane::Xz, [2.0, 4.0], Vec3::Z, Vec3::NEG_Z),
    ];
    for (plane, position, way, forward) in planes {
        let simulation = Simulation2::from_text("", KINDS).unwrap().with_plane(plane);
        let mut game = Game::of(simulation.with_scale(10.0).unwrap());
        let start = Vec3::new(20.0, 30.0, 40.0);
        let hound = game.spawn((Agent::new("hound"), Transform::from_translation(start)));
        game.run(1);
        assert_eq!(game.state(hound).position(), position);

        game.entity(hound).insert(Drive(way * 10.0));
        game.run(61);
        assert_near(game.translation(hound), (start + way * 10.0).into(), 0.01);
        assert_near(game.get::<Transform>(hound).rotation * forward, way.into(), 1e-3);
    }
}

#[test]
fn frames_are_interpolated_and_fixed_systems_see_the_truth() {
    let mut game = Game2::new(KINDS);
    let runner = game.spawn((Agent::new("rock"), FAST));
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let watch = move |runner: Single<&Transform>| log.lock().unwrap().push(runner.translation.x);
    game.app.add_systems(FixedUpdate, watch.before(DunlinSystems::Sync));
    game.run(2);
    game.set_frame_length(0.25);
    for _ in 0..12 {
        let before = game.translation(runner);
        game.run(1);
        assert_near(game.translation(runner) - before, [0.25, 0.0, 0.0], 1e-3);
    }
    let seen = seen.lock().unwrap();
    assert!(seen.len() > 3);
    assert!(seen.iter().zip(0..).all(|(x, tick)| (x - tick as f32).abs() < 1e-3), "{seen:?}");
}

#[test]
fn moving_a_transform_teleports_without_a_streak() {
    let mut game = Game2::new(KINDS);
    let runner = game.spawn((Agent::new("rock"), FAST));
    game.run(2);
    game.set_frame_length(0.25);
    game.entity(runner).insert(at(100.0, 50.0));
    for _ in 0..10 {
        game.run(1);
        assert_near(game.translation(runner), [101.0, 50.0, 0.0], 1.01);
    }
    assert!(game.state(runner).position()[0] > 101.0);
}

#[test]
fn changing_the_layer_is_no_teleport() {
    let mut game = Game2::new(KINDS);
    let runner = game.spawn((Agent::new("rock"), FAST));
    for layer in 1..=10 {
        game.entity(runner).get_mut::<Transform>().unwrap().translation.z = layer as f32;
        game.run(1);
    }
    assert!((game.state(runner).position()[0] - 10.0).abs() < 1e-3);
    assert_eq!(game.translation(runner).z, 10.0);
}

#[test]
fn a_seam_is_crossed_without_a_streak() {
    let mut game = Game2::new("world = { size = [20, 20], edges = 'wrap' }\nkinds.rock = {}");
    let runner = game.spawn((Agent::new("rock"), at(17.5, 5.0), FAST));
    game.run(1);
    game.set_frame_length(0.25);
    for _ in 0..16 {
        game.run(1);
        assert!(!(3.0..17.0).contains(&game.translation(runner).x));
    }
    assert!(game.translation(runner).x < 3.0);
}

#[test]
fn turning_a_transform_sets_the_heading_unless_rotation_is_kept() {
    let mut game = Game2::new(KINDS);
    let guard = game.spawn(Agent::new("rock"));
    let sprite = game.spawn((Agent::new("rock"), at(9.0, 0.0), KeepRotation, Drive(Vec3::Y)));
    game.run(1);
    game.entity(guard).get_mut::<Transform>().unwrap().rotate_z(FRAC_PI_2);
    game.run(60);
    assert!(game.state(guard).heading()[1] > 0.999 && game.state(sprite).heading()[1] > 0.999);
    assert_eq!(game.get::<Transform>(sprite).rotation, Quat::IDENTITY);
}

#[test]
fn writing_the_velocity_knocks_back() {
    let mut game = Game2::new(KINDS);
    let rock = game.spawn(Agent::new("rock"));
    game.run(1);
    game.entity(rock).insert(AgentVelocity(Vec3::NEG_Y));
    game.run(1);
    assert!(game.state(rock).position()[1] < 0.0);
}

#[test]
fn velocity_only_leaves_the_moving_to_physics() {
    let mut game = Game2::new(KINDS);
    let robot = game.spawn((Agent::new("hound"), VelocityOnly, Goal::Point(Vec3::Y * 5.0)));
    game.run(30);
    assert_eq!(game.get::<Transform>(robot), Transform::IDENTITY);
    assert!(game.get::<AgentVelocity>(robot).0.y > 1.0);
    assert!(game.state(robot).position()[1] < 0.2, "the agent stays with its body");

    let physics = |time: Res<Time>, mut bodies: Query<(&mut Transform, &AgentVelocity)>| {
        for (mut transform, velocity) in &mut bodies {
            transform.translation += velocity.0 * time.delta_secs();
        }
    };
    game.app.add_systems(FixedUpdate, physics.after(DunlinSystems::Writeback));
    game.run(300);
    assert_near(game.translation(robot), [0.0, 5.0, 0.0], 0.5);
}
