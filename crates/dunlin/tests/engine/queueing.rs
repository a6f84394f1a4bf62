//! Queues wait without shoving, and never wait on themselves.

use dunlin::{Kind, Obstacle, Queue, Seek, Spawn};

use crate::support::*;

#[test]
fn a_line_keeps_its_gaps_behind_a_slow_or_standing_agent() {
    for (pace, rate) in [(0.5, 60.0), (0.0, 60.0), (0.5, 10.0)] {
        let mut world = open();
        world.add_obstacle(Obstacle::box_between([-5.0, 0.7], [60.0, 2.0])).unwrap();
        world.add_obstacle(Obstacle::box_between([-5.0, -2.0], [60.0, -0.7])).unwrap();
        let slow = add(&mut world, Kind::new(), [12.0, 0.0], [pace, 0.0]);
        let (slow, own) = (world.agent(slow).unwrap().kind(), world.add_kind(Kind::new()).unwrap());
        let hurried = walker(3.0, 12.0).with_behavior(Seek::new().with_target([500.0, 0.0]));
        world
            .update_kind(own, hurried.with_behavior(Queue::new().of([own, slow]).with_priority(1)))
            .unwrap();
        for nth in 0..7 {
            world.spawn(Spawn::at(own, [8.0 - 2.0 * nth as f32, 0.0])).unwrap();
        }
        for pair in tracks(&mut world, 30.0, rate).windows(2) {
            let [ahead, behind] = [&pair[0], &pair[1]].map(|track| track.last().unwrap());
            assert_within(closest(&pair[0], &pair[1]), 1.1.., "least gap");
            assert_within(distance(ahead.position(), behind.position()), ..1.6, "final gap");
            assert_near(behind.velocity(), [pace, 0.0], 1e-3);
            assert_near(behind.heading(), [1.0, 0.0], 1e-3);
        }
    }
}

#[test]
fn agents_whose_ways_cross_all_get_through() {
    for count in [2, 3, 4, 6, 12] {
        for twist in [0.0, 0.15, 0.4] {
            let mut world = open();
            let kind = world
                .add_kind(Kind::new().with_behavior(Seek::new()).with_behavior(Queue::new()))
                .unwrap();
            for nth in 0..count {
                let angle = std::f32::consts::TAU * nth as f32 / count as f32;
                let (from, way) =
                    (glam::Vec2::from_angle(angle) * 4.0, -glam::Vec2::from_angle(angle + twist));
                world
                    .spawn(Spawn::at(kind, from).with_heading(way).with_goal(from + way * 500.0))
                    .unwrap();
            }
            run(&mut world, 45.0, 60.0);
            let nearest = least(world.agents().map(|agent| distance(agent.position(), [0.0; 2])));
            assert_within(nearest, 10.0.., format!("{count} twisted by {twist}"));
        }
    }
}

#[test]
fn two_who_converge_take_turns_without_touching() {
    let mut world = open();
    let kind =
        world.add_kind(Kind::new().with_behavior(Seek::new()).with_behavior(Queue::new())).unwrap();
    for side in [-1.0, 1.0] {
        world.spawn(Spawn::at(kind, [-6.0, 4.0 * side]).with_goal([60.0, -40.0 * side])).unwrap();
    }
    let tracks = tracks(&mut world, 12.0, 60.0);
    assert_within(closest(&tracks[0], &tracks[1]), 0.95.., "least gap");
    assert!(tracks.iter().all(|track| track[719].position()[0] > 5.0));
}

#[test]
fn a_crowd_that_keeps_apart_files_through_a_door() {
    let mut world = open();
    for side in [-1.0, 1.0] {
        world.add_obstacle(Obstacle::wall([[0.0, 0.7 * side], [0.0, 40.0 * side]])).unwrap();
    }
    let kind = Kind::new().with_behavior(Seek::new()).with_behavior(dunlin::Separation::new());
    let kind = world.add_kind(kind.with_behavior(Queue::new().with_priority(1))).unwrap();
    let ids = world
        .spawn_many(Spawn::within(kind, [-10.0, -4.0], [-2.0, 4.0]).with_goal([6.0, 0.0]), 10)
        .unwrap();
    for _ in 0..1800 {
        world.step(1.0 / 30.0).unwrap();
        for &id in &ids {
            if world.agent(id).is_ok_and(|agent| agent.position()[0] > 2.0) {
                world.remove(id).unwrap();
            }
        }
    }
    assert_eq!(world.len(), 0);
}

#[test]
fn it_looks_as_far_ahead_as_it_needs_to_stop() {
    for (radius, other) in [(0.2, 0.2), (0.5, 6.0)] {
        let (mut world, post) = alone(Kind::new().with_radius(other), [0.0; 2]);
        let posts = world.agent(post).unwrap().kind();
        let kind = walker(4.0, 4.0)
            .with_radius(radius)
            .with_response(1.0)
            .with_behavior(Seek::new().with_target([99.0, 0.0]));
        add(&mut world, kind.with_behavior(Queue::new().of([posts])), [-30.0, 0.0], [4.0, 0.0]);
        let tracks = tracks(&mut world, 25.0, 60.0);
        assert_within(closest(&tracks[0], &tracks[1]), radius + other.., "least gap");
    }
}
