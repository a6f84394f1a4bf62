//! Paths are walked in order, with one event for each waypoint.

use dunlin::steer::{self, Memory};
use dunlin::{Bounds, Event, FollowPath, Kind, Path, Spawn, Status, World};

use crate::support::*;

fn waypoints<const D: usize>(world: &mut World<D>, seconds: f32, rate: f32) -> Vec<usize> {
    let index =
        |(_, event)| if let Event::Waypoint { index, .. } = event { Some(index) } else { None };
    events(world, seconds, rate).into_iter().filter_map(index).collect()
}

#[test]
fn every_body_walks_every_path_in_order_and_stops_at_its_end() {
    let dense = (0..200).map(|nth| [nth as f32 * 0.1, (nth as f32 * 0.05).sin() * 3.0]).collect();
    let paths: [Vec<[f32; 2]>; 5] = [
        vec![[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]],
        vec![[0.0, 0.0], [10.0, 0.0], [10.0, 5.0], [5.0, 5.0], [5.0, -5.0]],
        vec![[0.0, 0.0], [10.0, 0.0], [2.0, 0.0], [2.0, 0.0], [12.0, 0.0], [0.0, 0.0]],
        vec![[4.0, 4.0]],
        dense,
    ];
    let bodies = [
        (walker(2.0, 20.0), 60.0),
        (walker(30.0, 3000.0), 10.0),
        (walker(8.0, 6.0), 30.0),
        (walker(4.0, 20.0).with_turn_rate(90.0), 60.0),
    ];
    for (nth, points) in paths.iter().enumerate() {
        for (body, rate) in bodies.clone() {
            let case = format!("path {nth}, speed {}", body.max_speed());
            let kind = body.with_behavior(FollowPath::new(Path::once(points.clone()).unwrap()));
            let (mut world, id) = alone(kind.clone(), [0.0; 2]);
            assert_eq!(
                waypoints(&mut world, 30.0, rate),
                Vec::from_iter(0..points.len()),
                "{case}"
            );
            let end = world.agent(id).unwrap();
            assert_eq!((end.status(), speed(&end)), (Status::Arrived, 0.0), "{case}");
            assert_near(end.position(), points[points.len() - 1], 0.01);

            let (mut world, id) = alone(kind, [0.0; 2]);
            let astray = |at: [f32; 2]| {
                least(
                    points
                        .windows(2)
                        .chain([&[[0.0; 2], points[0]][..]])
                        .map(|leg| off_line(at, leg[0], leg[1])),
                )
            };
            assert_within(
                most(
                    track(&mut world, id, 30.0, rate).iter().map(|agent| astray(agent.position())),
                ),
                ..1.0,
                &case,
            );
        }
    }
}

fn off_line(at: [f32; 2], from: [f32; 2], to: [f32; 2]) -> f32 {
    let [at, from, to] = [at, from, to].map(glam::Vec2::from);
    at.distance(from.lerp(
        to,
        ((at - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0),
    ))
}

#[test]
fn loops_and_ping_pong_repeat_also_for_a_body_that_cannot_slow() {
    let corners = [[0.0, 0.0, 0.0], [12.0, 0.0, 0.0], [12.0, 3.0, 9.0]];
    for body in [walker(4.0, 20.0), walker(4.0, 20.0).with_min_speed(4.0).with_turn_rate(90.0)] {
        for (path, order) in [
            (Path::looped(corners), [0, 1, 2, 0, 1, 2, 0]),
            (Path::ping_pong(corners), [0, 1, 2, 1, 0, 1, 2]),
        ] {
            let (mut world, _) =
                alone(body.clone().with_behavior(FollowPath::new(path.unwrap())), [4.0, 0.0, 0.0]);
            assert_eq!(waypoints(&mut world, 40.0, 30.0)[..7], order);
        }
    }
}

#[test]
fn roamers_take_every_fork_and_turn_back_only_at_dead_ends() {
    let star = Path::network(
        [[0.0, 0.0], [4.0, 0.0], [0.0, 4.0], [-4.0, 0.0], [0.0, -4.0]],
        [[0, 1], [0, 2], [3, 0], [0, 4]],
    );
    let kind = walker(6.0, 60.0).with_behavior(FollowPath::new(star.unwrap()));
    let walks = [1, 2].map(|seed| {
        let (mut world, id) = alone(kind.clone(), [0.0; 2]);
        world.set_seed(seed);
        world.teleport(id, [-5.0, 1.0]).unwrap();
        waypoints(&mut world, 90.0, 30.0)
    });
    assert_ne!(walks[0], walks[1]);
    for walk in walks {
        let tips: Vec<_> = walk.iter().copied().step_by(2).collect();
        assert!(walk[0] == 3 && walk.iter().skip(1).step_by(2).all(|&hub| hub == 0), "{walk:?}");
        assert!(
            tips.windows(2).all(|pair| pair[0] != pair[1]) && (1..5).all(|tip| tips.contains(&tip)),
            "{tips:?}"
        );
    }
    assert!(Path::network([[0.0; 2], [1.0; 2]], [[0, 2]]).is_err());
    assert!(Path::<2>::once([[0.0_f32; 2]; 0]).is_err());
}

#[test]
fn a_corridor_lets_agents_keep_their_line_inside_it() {
    let mut world = open();
    let road = FollowPath::new(Path::once([[0.0, 0.0], [60.0, 0.0]]).unwrap()).with_width(6.0);
    let kind = world.add_kind(Kind::new().with_behavior(road)).unwrap();
    let [inside, shoved] = [2.0, 0.0].map(|y| world.spawn(Spawn::at(kind, [0.0, y])).unwrap());
    run(&mut world, 1.0, 60.0);
    world.teleport(shoved, [2.0, -9.0]).unwrap();
    run(&mut world, 15.0, 60.0);
    assert_near(
        [inside, shoved].map(|id| world.agent(id).unwrap().position()[1]),
        [2.0, -2.5],
        0.3,
    );
}

#[test]
fn progress_survives_tuning_and_long_legs_in_a_wrapping_world() {
    let mut world = World::new(Bounds::wrap([40.0, 40.0])).unwrap();
    let kind = |points| Kind::new().with_behavior(FollowPath::new(Path::once(points).unwrap()));
    let points = [[2.0, 5.0], [36.0, 5.0], [36.0, 30.0]];
    let id = add(&mut world, kind(points), [2.0, 5.0], [0.0; 2]);
    assert_near(track(&mut world, id, 8.0, 60.0)[479].position(), [17.5, 5.0], 0.3);
    let own = world.agent(id).unwrap().kind();
    world.update_kind(own, kind(points).with_max_speed(8.0)).unwrap();
    assert_eq!(waypoints(&mut world, 10.0, 60.0), [1, 2]);
    world.update_kind(own, kind([[30.0, 30.0]; 3])).unwrap();
    assert_eq!(waypoints(&mut world, 10.0, 60.0), [0, 1, 2]);
}

#[test]
fn a_crowd_that_keeps_apart_does_not_jam_at_a_waypoint() {
    let mut world = open();
    let round = FollowPath::new(
        Path::looped([[0.0, 0.0], [20.0, 0.0], [20.0, 20.0], [0.0, 20.0]]).unwrap(),
    );
    let kind = world
        .add_kind(walker(3.0, 12.0).with_behavior(round).with_behavior(dunlin::Separation::new()))
        .unwrap();
    let ids = world.spawn_many(Spawn::within(kind, [-5.0; 2], [5.0; 2]), 20).unwrap();
    let events = events(&mut world, 60.0, 30.0);
    let finishes = |id| {
        events.iter().any(
            |(_, event)| matches!(*event, Event::Waypoint { agent, index: 3, .. } if agent == id),
        )
    };
    assert!(ids.into_iter().all(finishes));
}

#[test]
fn a_body_with_no_world_is_told_of_waypoints_and_of_the_end() {
    let walk = FollowPath::new(Path::once([[4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]).unwrap());
    let (mut body, mut memory) = (Kind::new().body(0, [0.0, 0.0]).unwrap(), Memory::new());
    let mut passed = Vec::new();
    let arrives = (0..1200).any(|_| {
        let steering = steer::follow_path(&body, &walk, &mut memory, DT).unwrap();
        steer::advance(&mut body, &[steering], DT).unwrap();
        passed.extend(steering.waypoint());
        steering.has_arrived()
    });
    assert_eq!((arrives, passed), (true, vec![0, 1, 2]));
    assert_near(body.position(), [0.0, 4.0], 0.02);
}

#[test]
fn a_rigid_body_keeps_its_speed_through_a_mild_bend() {
    for (turn_rate, width) in [(40.0, 0.0), (40.0, 6.0), (90.0, 0.0)] {
        let path = Path::once([[25.0, 0.0], [45.0, 18.0], [80.0, 18.0]]).unwrap();
        let car = Kind::new().with_radius(0.7).with_max_speed(6.0).with_turn_rate(turn_rate);
        let (mut world, car) =
            alone(car.with_behavior(FollowPath::new(path).with_width(width)), [0.0; 2]);
        let track = track(&mut world, car, 17.0, 60.0);
        let bends = track.iter().filter(|at| (15.0..65.0).contains(&at.position()[0]));
        assert_within(least(bends.map(speed)), 3.5.., "slowest");
        assert_eq!(track.last().unwrap().status(), Status::Arrived);
    }
}
