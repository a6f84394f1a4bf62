//! Weights, priorities, limits and the tick rate.

use dunlin::{Alignment, Bounds, Flee, Kind, Seek, Spawn, World, steer};

use crate::support::*;

fn seek(target: [f32; 2]) -> Seek<2> {
    Seek::new().with_target(target)
}

#[test]
fn force_is_the_same_at_any_tick_rate() {
    for rate in [30.0, 60.0, 144.0] {
        let kind = Kind::new()
            .with_max_speed(100.0)
            .with_max_force(6.0)
            .with_behavior(seek([1000.0, 0.0]));
        let (mut world, id) = alone(kind, [0.0; 2]);
        run(&mut world, 0.5, rate);
        assert_near(world.agent(id).unwrap().velocity(), [3.0, 0.0], 1e-3);
    }
}

#[test]
fn long_ticks_and_large_weights_do_not_overshoot() {
    for priorities in [[0, 0], [1, 0]] {
        let mut kind = Kind::new().with_max_speed(10.0).with_max_force(1e4).with_response(0.02);
        for priority in priorities {
            kind = kind.with_behavior(
                seek([1e4, 0.0]).with_speed(3.0).with_weight(4.0).with_priority(priority),
            );
        }
        let (mut world, id) = alone(kind, [0.0; 2]);
        for agent in track(&mut world, id, 2.0, 5.0) {
            assert_near(agent.velocity(), [3.0, 0.0], 1e-3);
        }
    }
}

#[test]
fn two_aligning_agents_do_not_swap_velocities_on_long_ticks() {
    let mut world = open::<2>();
    let kind =
        Kind::new().with_max_force(1e4).with_view_range(50.0).with_behavior(Alignment::new());
    let kind = world.add_kind(kind).unwrap();
    let pair =
        [[2.0, 0.0], [0.0, 2.0]].map(|v| world.spawn(Spawn::at(kind, v).with_velocity(v)).unwrap());
    run(&mut world, 3.0, 2.0);
    assert_near(
        world.agent(pair[0]).unwrap().velocity(),
        world.agent(pair[1]).unwrap().velocity(),
        1e-3,
    );
}

#[test]
fn weights_set_the_share() {
    let kind = Kind::new()
        .with_behavior(seek([1e6, 0.0]).with_weight(3.0))
        .with_behavior(seek([0.0, 1e6]));
    let (mut world, id) = alone(kind, [0.0; 2]);
    run(&mut world, 3.0, 60.0);
    assert_near(world.agent(id).unwrap().velocity(), [1.5, 0.5], 1e-3);
}

#[test]
fn a_lower_priority_gets_what_is_left_and_cannot_oppose() {
    let first_tick = |lower: [f32; 2], higher_speed: f32| {
        let kind = (Kind::new().with_max_speed(100.0).with_max_force(10.0).with_response(1.0))
            .with_behavior(seek(lower).with_weight(5.0))
            .with_behavior(
                Flee::new().with_target([1.0, 0.0]).with_speed(higher_speed).with_priority(1),
            );
        let (mut world, id) = alone(kind, [0.0; 2]);
        world.step(0.01).unwrap();
        world.agent(id).unwrap().velocity().map(|c| c * 100.0)
    };
    assert_near(first_tick([9.0, 0.0], 4.0), [-4.0, 0.0], 1e-3);
    assert_near(first_tick([9.0, 9.0], 4.0), [-4.0, 6.0], 1e-3);
    assert_near(first_tick([-9.0, 0.0], 4.0), [-10.0, 0.0], 1e-3);
    assert_near(first_tick([0.0, 9.0], 40.0), [-10.0, 0.0], 1e-3);
}

#[test]
fn the_per_frame_form_of_tutorials_converts() {
    let (mass, per_frame_force, max_speed) = (3.0, 0.4, 5.0);
    let kind = Kind::new().with_mass(mass).with_max_speed(max_speed);
    let kind = kind.with_response(mass * DT).with_max_force(per_frame_force / DT);
    let mut body = kind.body(0, glam::Vec2::ZERO).unwrap();
    body.set_velocity(glam::Vec2::Y).unwrap();
    let (target, mut position, mut velocity) =
        (glam::vec2(30.0, -4.0), glam::Vec2::ZERO, glam::Vec2::Y);
    for _ in 0..200 {
        let desired = (target - position).normalize() * max_speed;
        velocity = (velocity + (desired - velocity).clamp_length_max(per_frame_force) / mass)
            .clamp_length_max(max_speed);
        position += velocity * DT;
        let seek = steer::seek(&body, target).unwrap();
        steer::advance(&mut body, &[seek], DT).unwrap();
    }
    assert_near(body.position(), position.into(), 1e-3);
}

#[test]
fn the_heading_follows_the_velocity_and_stays_at_rest() {
    let (mut world, id) = alone(Kind::new(), [0.0, -1.0]);
    assert_eq!(world.agent(id).unwrap().heading(), [0.0, -1.0]);
    world.set_velocity(id, [-1.0, 0.0]).unwrap();
    world.step(DT).unwrap();
    world.set_velocity(id, [0.0, 0.0]).unwrap();
    world.step(DT).unwrap();
    assert_eq!(world.agent(id).unwrap().heading(), [-1.0, 0.0]);
}

#[test]
fn walls_are_solid_at_any_speed_and_agents_slide_along_them() {
    let mut world = World::new(Bounds::walls([10.0, 1000.0])).unwrap();
    let id = add(&mut world, Kind::new().with_max_speed(1e4), [5.0, 5.0], [5000.0, 3.0]);
    run(&mut world, 2.0, 1.0);
    let agent = world.agent(id).unwrap();
    assert_eq!((agent.position(), agent.velocity()), ([9.5, 11.0], [0.0, 3.0]));
}
