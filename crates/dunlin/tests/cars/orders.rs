//! What a game tells a car, and does to it on its way.

use dunlin::*;

use crate::support::*;

#[test]
fn a_car_arrives_facing_any_way() {
    for (nth, reverse_speed) in (0..16).zip([0.0, 2.0].repeat(8)) {
        let (sine, cosine) = libm::sincosf(nth as f32 * 0.4);
        let (mut world, goal) = (open(), [[0.0, 0.0], [3.0, 2.0], [-20.0, 9.0]][nth % 3]);
        let agent = send(&mut world, car(reverse_speed), [[0.0; 2], [0.0, 1.0], goal]);
        world.set_facing(agent, Some([cosine, sine])).unwrap();
        arrive(&mut world, agent, goal, 20.0, 30.0);
        assert!(distance(world.agent(agent).unwrap().heading(), [cosine, sine]) < 0.1, "{nth}");
    }
}

#[test]
fn its_route_is_the_way_that_it_then_drives() {
    let mut world = room([60.0; 2]);
    block(&mut world, [25.0, 0.0], [30.0, 40.0]);
    let agent = send(&mut world, car(2.0), [[10.0, 10.0], [0.0, -1.0], [45.0, 8.0]]);
    watch(&mut world, 1.0, 30.0, |world| world.route(agent).unwrap().is_some());
    let route = world.route(agent).unwrap().unwrap();
    let mut points: Vec<_> = route.points().collect();
    let log = watch(&mut world, 30.0, 30.0, |world| {
        points.retain(|&point| distance(point, world.agent(agent).unwrap().position()) > 0.2);
        all_arrived(world)
    });
    assert!(
        points.is_empty() && (log.driven / route.length() - 1.0).abs() < 0.01,
        "{points:?} {log:?}"
    );
}

#[test]
fn a_car_plans_again_for_doors() {
    let mut world = room([80.0, 50.0]);
    block(&mut world, [38.0, 14.0], [42.0, 36.0]);
    let far = block(&mut world, [38.0, 36.0], [42.0, 50.0]);
    let agent = send(&mut world, car(2.0), [[5.0, 7.0], [1.0, 0.0], [70.0, 7.0]]);
    watch(&mut world, 2.0, 30.0, |_| false);
    let near = block(&mut world, [38.0, 0.0], [42.0, 14.0]);
    watch(&mut world, 8.0, 30.0, |_| false);
    assert_eq!(world.agent(agent).unwrap().status(), Status::Unreachable);
    world.remove_obstacle(far).unwrap();
    assert!(arrive(&mut world, agent, [70.0, 7.0], 30.0, 30.0).driven > 70.0);
    world.set_goal(agent, [5.0, 7.0]).unwrap();
    watch(&mut world, 1.0, 30.0, |_| false);
    world.remove_obstacle(near).unwrap();
    assert!(arrive(&mut world, agent, [5.0, 7.0], 30.0, 30.0).driven < 85.0);
}

#[test]
fn a_car_plans_again_when_it_is_knocked_off_its_course() {
    let mut world = room([80.0, 40.0]);
    let agent = send(&mut world, car(2.0), [[5.0, 20.0], [1.0, 0.0], [70.0, 20.0]]);
    watch(&mut world, 2.0, 30.0, |_| false);
    world.impulse(agent, [0.0, 30.0]).unwrap();
    (0..60).for_each(|_| world.step(1.0 / 30.0).unwrap());
    assert!(world.agent(agent).unwrap().position()[1] > 23.0);
    arrive(&mut world, agent, [70.0, 20.0], 15.0, 30.0);
    // With its nose against the wall.
    world.teleport(agent, [79.0, 5.0]).unwrap();
    arrive(&mut world, agent, [70.0, 20.0], 20.0, 30.0);
}

#[test]
fn a_car_leaves_an_area_that_is_closed_under_it() {
    let mut world = room([80.0, 40.0]);
    let agent = send(&mut world, car(0.0), [[20.0, 20.0], [0.0, 1.0], [70.0, 20.0]]);
    let (lawn, kind) =
        (Shape::Ball { center: [20.0, 20.0], radius: 8.0 }, world.agent(agent).unwrap().kind());
    world.add_area(Area::new(lawn).closed_to([kind])).unwrap();
    arrive(&mut world, agent, [70.0, 20.0], 15.0, 30.0);
}

#[test]
fn a_car_goes_as_near_as_it_can_to_a_goal_in_a_wall() {
    let mut world = room([60.0; 2]);
    block(&mut world, [30.0, 20.0], [40.0, 40.0]);
    let agent = send(&mut world, car(2.0), [[10.0, 10.0], [0.0, 1.0], [31.0, 30.0]]);
    watch(&mut world, 15.0, 30.0, all_arrived);
    assert!(
        all_arrived(&world) && distance(world.agent(agent).unwrap().position(), [29.0, 30.0]) < 0.6
    );
}

#[test]
fn a_car_passes_waypoints_without_stopping() {
    let (mut world, points) = (open(), [[40.0, 0.0], [40.0, 40.0], [0.0, 40.0], [30.0, 15.0]]);
    let agent = send(&mut world, car(0.0), [[0.0; 2], [1.0, 0.0], [0.0; 2]]);
    world.set_waypoints(agent, points, false).unwrap();
    let mut passed = 0;
    watch(&mut world, 40.0, 30.0, |world| {
        let now = world.agent(agent).unwrap();
        if passed < 3 && world.events().any(|event| matches!(event, Event::Waypoint { .. })) {
            assert!(
                distance(now.position(), points[passed]) < TURN_RADIUS + 1.5 && speed(&now) > 5.0,
                "{now:?}"
            );
            passed += 1;
        }
        all_arrived(world)
    });
    assert_eq!(passed, 3);
    arrive(&mut world, agent, points[3], 1.0, 30.0);
}

#[test]
fn cars_stop_in_range_and_back_off_from_what_is_too_near() {
    for from in [[0.0, 0.0], [47.0, 1.0]] {
        let mut world = open();
        let post = world.add_kind(Kind::new().with_max_speed(0.0)).unwrap();
        let post = world.spawn(Spawn::at(post, [50.0, 0.0])).unwrap();
        let guns = Navigate::new().with_target(post).with_range(15.0).with_min_range(8.0);
        let kind = world.add_kind(body(2.0).with_avoid(Avoid::new()).with_behavior(guns)).unwrap();
        let cars =
            [0.0, 4.0, -4.0].map(|y| world.spawn(Spawn::at(kind, [from[0], from[1] + y])).unwrap());
        watch(&mut world, 25.0, 20.0, |_| false);
        for now in cars.map(|own| world.agent(own).unwrap()) {
            let is_in_range = (8.0..=15.0).contains(&distance(now.position(), [50.0, 0.0]));
            assert!(is_in_range && now.status() == Status::Arrived, "{now:?}");
        }
    }
}

#[test]
fn a_car_runs_down_one_who_moves_and_stops_short() {
    let mut world = room([80.0; 2]);
    block(&mut world, [30.0, 20.0], [40.0, 60.0]);
    let walker = Kind::new().with_max_speed(3.0).with_behavior(Navigate::new());
    let walker = send(&mut world, walker, [[20.0, 60.0], [1.0, 0.0], [60.0, 20.0]]);
    let kind = body(2.0).with_behavior(Navigate::new().with_target(walker).with_distance(4.0));
    let agent = send(&mut world, kind, [[10.0, 10.0], [1.0, 0.0], [0.0; 2]]);
    watch(&mut world, 40.0, 30.0, all_arrived);
    let gap = distance(world.agent(agent).unwrap().position(), [60.0, 20.0]);
    assert!(all_arrived(&world) && (3.0..4.6).contains(&gap), "{gap}");
}

#[test]
fn a_car_drives_over_the_edge_of_a_world_that_wraps() {
    let mut world = World2::new(Bounds::wrap([100.0; 2])).unwrap();
    let agent = send(&mut world, car(0.0), [[80.0, 50.0], [1.0, 0.0], [20.0, 55.0]]);
    arrive(&mut world, agent, [20.0, 55.0], 20.0, 30.0);
}

#[test]
fn cars_take_an_order_as_a_group() {
    let mut world = open();
    let kind = world.add_kind(car(2.0)).unwrap();
    let cars: Vec<_> =
        (0..4).map(|nth| world.spawn(Spawn::at(kind, [0.0, nth as f32 * 5.0])).unwrap()).collect();
    world.order(cars.iter().copied(), Order::to([60.0, 20.0])).unwrap();
    watch(&mut world, 60.0, 20.0, all_arrived);
    assert!(
        world.agents().all(|own| distance(own.position(), [60.0, 20.0]) < 10.0)
            && all_arrived(&world)
    );
}
