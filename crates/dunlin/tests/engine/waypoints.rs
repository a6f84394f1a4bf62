//! Waypoints and patrols of single agents.

use dunlin::{
    Arrive, Avoid, Awareness, Event, Kind, Navigate, Order, Spawn, Status, Target, Watch,
};

use crate::battlefield::{Battlefield, on_battlefields};
use crate::support::{assert_near, assert_within, distance, events, open, reaches, speed, track};
use crate::towns::{Town, runner, seeds};

#[test]
fn a_crowd_flows_through_its_waypoints_and_arrives_only_at_the_last() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let count = [1, field.random.usize(2..30), field.random.usize(30..150)]
            [field.seed as usize / 3 % 3];
        let points = [
            [45.0, field.between(12.0, 20.0)],
            [field.between(35.0, 60.0), 45.0],
            [85.0, field.between(20.0, 45.0)],
        ];
        let kind = if field.random.bool() {
            field.soldiers(Navigate::new())
        } else {
            field.kind(field.body(0.5, 3.0).with_behavior(Arrive::new()))
        };
        let army = field.ranks(kind, [4.0, 8.0], count, |own| own);
        army.iter().for_each(|&own| {
            field.world.set_waypoints(own, points.map(|at| field.at(at)), false).unwrap()
        });
        let length = distance([4.0, 8.0], points[0])
            + distance(points[0], points[1])
            + distance(points[1], points[2]);
        let (seed, spread, mut passed, mut slowest) =
            (field.seed, 2.0 + (count as f32).sqrt() * 1.1, vec![0; count], f32::MAX);
        field.run(2.0);
        field.watch(length / 3.0 * 1.15 + spread, |field| {
            for event in field.world.events() {
                match event {
                    Event::Waypoint { agent, index, .. } => {
                        assert_eq!(std::mem::replace(&mut passed[agent.index()], index + 1), index);
                        assert_within(
                            distance(field.place(agent), points[index]),
                            ..spread,
                            format!("seed {seed}: off a waypoint"),
                        );
                    }
                    Event::Arrived { agent, .. } | Event::Stuck { agent, .. } => {
                        assert_eq!(passed[agent.index()], 2, "seed {seed}")
                    }
                    event => {
                        assert!(matches!(event, Event::Departed { .. }), "seed {seed}: {event:?}")
                    }
                }
            }
            if passed.contains(&1)
                && field.count(&army, |_, at| distance(at, points[2]) < spread * 1.5) == 0
            {
                slowest = slowest.min(
                    army.iter().map(|&own| speed(&field.agent(own))).sum::<f32>()
                        / count as f32
                        / field.unit,
                );
            }
        });
        assert_within(slowest, 1.0.., format!("seed {seed}: the least mean speed of {count}"));
        assert_eq!(
            field.count(&army, |_, at| distance(at, points[2]) < spread),
            count,
            "seed {seed}"
        );
    }
    on_battlefields!(9, trial);
}

#[test]
fn in_random_towns_a_patrol_comes_as_near_to_each_post_as_a_route_does() {
    for seed in seeds(6) {
        let mut town = Town::new(seed);
        let (unit, posts) = (town.unit, [(); 4].map(|()| town.point()));
        let kind = town.world.add_kind(runner(0.4, unit)).unwrap();
        let guard = town.world.spawn(Spawn::at(kind, posts[3])).unwrap();
        town.world.set_waypoints(guard, posts, true).unwrap();
        let mut passed = 0;
        while passed < 9 {
            town.world.step(1.0 / 30.0).unwrap();
            assert!(town.world.ticks() < 9000, "seed {seed}");
            for event in town.world.events() {
                let Event::Waypoint { index, .. } = event else { continue };
                let here = town.world.agent(guard).unwrap().position();
                assert_eq!(index, passed % 4);
                assert_within(
                    town.world.find_route(here, posts[index], 0.4 * unit).unwrap().length(),
                    ..1.2 * unit,
                    format!("seed {seed}: the way left"),
                );
                passed += 1;
            }
        }
    }
}

#[test]
fn waypoints_are_queued_as_by_shift_click_and_dropped_by_another_goal() {
    let mut field = Battlefield::plane(0);
    let kind = field.soldiers(Navigate::new());
    let agent = field.spawn(kind, [10.0, 10.0], |own| own.with_goal([20.0, 10.0]));
    [[20.0, 20.0], [10.0, 20.0]]
        .iter()
        .for_each(|&at| field.world.add_waypoint(agent, at).unwrap());
    assert_eq!(field.world.waypoints(agent).unwrap(), [[20.0, 10.0], [20.0, 20.0], [10.0, 20.0]]);
    let arrivals = events(&mut field.world, 14.0, 30.0)
        .into_iter()
        .filter(|own| matches!(own.1, Event::Arrived { .. }));
    assert_eq!(arrivals.count(), 1);
    assert_near(field.place(agent), [10.0, 20.0], 0.02);
    field.world.add_waypoint(agent, [10.0, 40.0]).unwrap();
    field.world.add_waypoint(agent, [40.0, 40.0]).unwrap();
    assert_eq!(field.world.waypoints(agent).unwrap().len(), 2);
    assert!(field.world.set_waypoints(agent, [[0.0, 0.0], [f32::NAN, 0.0]], false).is_err());
    field.world.set_goal(agent, [5.0, 20.0]).unwrap();
    field.run(4.0);
    assert_eq!(
        (field.world.waypoints(agent).unwrap().len(), field.agent(agent).status()),
        (0, Status::Arrived)
    );
}

#[test]
fn a_guard_takes_up_its_patrol_where_a_noise_called_it_away() {
    let mut world = open::<2>();
    let looks = Navigate::new().with_target(Target::Noticed).when([Awareness::Searching]);
    let guard = Kind::new()
        .with_watch(Watch::new().with_memory(6.0))
        .with_behavior(Navigate::new().when([Awareness::Idle]))
        .with_behavior(looks);
    let guard = world.add_kind(guard).unwrap();
    let guard = world.spawn(Spawn::at(guard, [0.0, 0.0])).unwrap();
    world.set_waypoints(guard, [[20.0, 0.0], [20.0, 20.0], [0.0, 20.0]], true).unwrap();
    world.make_noise([0.0, -3.0], 10.0).unwrap();
    let heard = events(&mut world, 20.0, 30.0);
    assert!(heard.iter().any(|own| matches!(own.1, Event::Arrived { .. })));
    let passed = Vec::from_iter(heard.iter().filter(|own| matches!(own.1, Event::Waypoint { .. })));
    assert_eq!(passed.len(), 1);
    assert_within(passed[0].0, 15.0.., "time of the first waypoint");
}

#[test]
fn a_range_applies_only_to_the_last_waypoint_and_not_to_a_place_in_a_formation() {
    let mut world = open();
    let archer =
        world.add_kind(Kind::new().with_behavior(Navigate::new().with_range(6.0))).unwrap();
    let [scout, soldier] = [0.0, -9.0].map(|y| world.spawn(Spawn::at(archer, [0.0, y])).unwrap());
    world.set_waypoints(scout, [[10.0, 0.0], [10.0, 20.0]], false).unwrap();
    world.order([soldier], Order::to([20.0, -9.0])).unwrap();
    let track = track(&mut world, scout, 20.0, 60.0);
    assert!(reaches(&track, [10.0, 0.0], 1.0).is_finite());
    assert_within(distance(track[track.len() - 1].position(), [10.0, 20.0]), 5.0..6.0, "range");
    assert_near(world.agent(soldier).unwrap().position(), [20.0, -9.0], 0.05);
}

#[test]
fn to_arrive_at_the_target_of_another_behavior_passes_no_waypoint() {
    for count in [1, 12] {
        let mut world = open::<2>();
        let well = Arrive::new().with_target([0.0, -5.0]).with_distance(2.0).with_priority(1);
        let errand = Arrive::new().with_weight(0.01);
        let kind = Kind::new().with_avoid(Avoid::new()).with_behavior(well).with_behavior(errand);
        let kind = world.add_kind(kind).unwrap();
        for own in world.spawn_many(Spawn::within(kind, [-3.0, 0.0], [3.0, 4.0]), count).unwrap() {
            world.set_waypoints(own, [[40.0, 0.0], [40.0, 20.0], [0.0, 40.0]], true).unwrap();
        }
        let heard = events(&mut world, 15.0, 30.0);
        assert!(heard.iter().any(|own| matches!(own.1, Event::Arrived { .. })));
        assert!(!heard.iter().any(|own| matches!(own.1, Event::Waypoint { .. })));
    }
}
