//! Turn rate, least speed, drag, pitch, bank and facing.

use dunlin::{Face, FollowPath, Kind, MatchVelocity, Obstacle, Path, Seek};
use glam::{Quat, Vec3};

use crate::support::*;

#[test]
fn a_rigid_body_turns_round_within_its_limits_and_never_slides() {
    for (force, min_speed) in [(20.0, 0.0), (2.0, 1.5)] {
        let kind = walker(2.0, force).with_min_speed(min_speed).with_turn_rate(90.0);
        let (mut world, id) =
            alone(kind.with_behavior(Seek::new().with_target([-100.0, 0.0])), [2.0, 0.0]);
        let track = track(&mut world, id, 6.0, 60.0);
        assert_within(most(turns(&track)), 1.0..1.501, "turn in a tick");
        assert_within(
            most(track.iter().map(|a| distance(a.velocity(), a.heading().map(|c| c * speed(a))))),
            ..1e-5,
            "slide",
        );
        assert_within(
            most(track.windows(2).map(|pair| distance(pair[0].velocity(), pair[1].velocity()))),
            ..force * DT * 1.02,
            "force",
        );
        assert_within(least(track.iter().map(speed)), min_speed - 1e-5.., "speed");
        assert!(track[239].velocity()[0] < -1.9, "{:?}", track[239]);
    }
}

#[test]
fn a_point_mass_with_a_least_speed_still_reverses() {
    let kind =
        walker(4.0, 8.0).with_min_speed(3.0).with_behavior(Seek::new().with_target([-100.0, 0.0]));
    let (mut world, id) = alone(kind, [4.0, 0.0]);
    let track = track(&mut world, id, 4.0, 60.0);
    assert_within(least(track.iter().map(speed)), 2.999.., "speed");
    assert_within(
        most(track.windows(2).map(|pair| distance(pair[0].velocity(), pair[1].velocity()))),
        ..8.0 * DT * 1.05,
        "force",
    );
    assert!(track.last().unwrap().velocity()[0] < -3.9);
}

#[test]
fn drag_slows_a_coasting_body_and_caps_a_weak_one() {
    for rate in [10.0, 200.0] {
        let (mut world, id) = alone(Kind::new().with_drag(1.0), [2.0, 0.0]);
        run(&mut world, 1.0, rate);
        assert_near(world.agent(id).unwrap().velocity(), [2.0 / std::f32::consts::E, 0.0], 1e-3);
    }
    for (force, top) in [(50.0, 5.0), (6.0, 3.0)] {
        let (mut world, id) = alone(
            walker(5.0, force).with_drag(2.0).with_behavior(Seek::new().with_target([1e4, 0.0])),
            [0.0; 2],
        );
        run(&mut world, 6.0, 100.0);
        assert_near(world.agent(id).unwrap().velocity(), [top, 0.0], 0.05);
    }
}

#[test]
fn a_pitch_limit_makes_it_circle_up_to_what_is_overhead() {
    let plane = walker(10.0, 100.0).with_min_speed(8.0).with_turn_rate(90.0).with_pitch_limit(20.0);
    let (mut world, id) =
        alone(plane.with_behavior(Seek::new().with_target([0.0, 60.0, 0.0])), [10.0, 0.0, 0.0]);
    let track = track(&mut world, id, 40.0, 60.0);
    assert_within(
        most(track.iter().map(|agent| agent.heading()[1].abs().asin().to_degrees())),
        19.0..20.01,
        "pitch",
    );
    assert_within(most(turns(&track)), ..1.52, "turn in a tick");
    assert_within(reaches(&track, [0.0, 60.0, 0.0], 2.0), ..40.0, "time");
}

#[test]
fn a_flier_banks_into_its_turn_and_levels_out() {
    let plane = walker(10.0, 100.0).with_min_speed(10.0).with_turn_rate(45.0).with_bank(40.0);
    let (mut world, id) =
        alone(plane.with_behavior(Seek::new().with_target([-1e3, 0.0, 1e3])), [10.0, 0.0, 0.0]);
    let track = track(&mut world, id, 8.0, 60.0);
    let [x, _, z] = track[90].heading();
    assert_near([dot(track[90].up(), [-z, 0.0, x]).asin().to_degrees()], [40.0], 1.0);
    assert_near(track.last().unwrap().up(), [0.0, 1.0, 0.0], 0.01);
    for agent in track {
        let rotation = Quat::from_array(agent.rotation());
        assert_near((rotation * Vec3::X).into(), agent.heading(), 1e-4);
        assert_near((rotation * Vec3::Y).into(), agent.up(), 1e-4);
    }
}

#[test]
fn a_loop_over_the_top_does_not_flip_the_body() {
    let ring = (0..24)
        .map(|nth| (nth as f32 * 15.0).to_radians())
        .map(|at| [20.0 * at.sin(), 20.0 - 20.0 * at.cos(), 0.0]);
    let plane = walker(10.0, 100.0)
        .with_turn_rate(90.0)
        .with_behavior(FollowPath::new(Path::looped(ring).unwrap()));
    let (mut world, id) = alone(plane, [10.0, 0.0, 0.0]);
    let track = track(&mut world, id, 15.0, 60.0);
    assert!(track.iter().any(|agent| agent.heading()[1] > 0.999));
    assert_within(
        most(track.windows(2).map(|pair| distance(pair[0].up(), pair[1].up()))),
        ..0.08,
        "roll in a tick",
    );
}

#[test]
fn face_lets_a_point_mass_strafe_and_turns_a_turret() {
    let strafe = MatchVelocity::new().with_velocity([0.0, 1.0]);
    let (mut world, id) = alone(
        Kind::new().with_behavior(strafe).with_behavior(Face::new().with_target([-1e4, 0.0])),
        [0.0; 2],
    );
    let track = track(&mut world, id, 3.0, 60.0);
    assert_within(most(turns(&track)), ..8.0, "turn in a tick");
    assert_near(track[179].heading(), [-1.0, 0.0], 0.01);
    assert_near(track[179].velocity(), [0.0, 1.0], 0.01);

    let turret =
        walker(0.0, 0.0).with_turn_rate(30.0).with_behavior(Face::new().with_target([0.0, 5.0]));
    let (mut world, id) = alone(turret, [0.0; 2]);
    let track = crate::support::track(&mut world, id, 5.0, 60.0);
    assert_near(track[59].heading(), [0.866, 0.5], 0.01);
    assert_near(track[299].heading(), [0.0, 1.0], 0.01);
    assert_eq!(track[299].position(), [0.0; 2]);
}

#[test]
fn a_rigid_body_scrapes_along_a_wall_alike_at_any_tick_rate() {
    let ends = [30.0, 240.0].map(|rate| {
        let kind = walker(2.0, 20.0)
            .with_turn_rate(90.0)
            .with_behavior(Seek::new().with_target([1e4, 5e3]));
        let (mut world, id) = alone(kind, [2.0, 0.0]);
        world.add_obstacle(Obstacle::plane([0.0, 1.0], [0.0, -1.0])).unwrap();
        track(&mut world, id, 5.0, rate).last().unwrap().position()
    });
    assert_near(ends[0], ends[1], 0.2);
    assert!(ends[0][0] > 7.0 && ends[0][1] <= 0.501, "{ends:?}");
}

#[test]
fn a_body_that_cannot_slow_turns_out_of_a_corner() {
    let mut world = dunlin::World2::new(dunlin::Bounds::walls([30.0; 2])).unwrap();
    let kind = walker(4.0, 16.0)
        .with_min_speed(4.0)
        .with_turn_rate(90.0)
        .with_behavior(Seek::new().with_target([0.0; 2]));
    let id = add(&mut world, kind, [29.5, 29.5], [2.8, 2.8]);
    assert!(track(&mut world, id, 5.0, 60.0)[299].position()[0] < 25.0);
}
