//! Kinds that fly, in random buildings.

use dunlin::{AgentId, Area, Avoid, Event, Fog, GroundOptions, Kind, Navigate, Obstacle, Shape};
use dunlin::{Spawn, Status, Watch, World3};
use glam::{Vec3, vec3};

use crate::buildings::{Block, Building, HALL, IN_THE_VAULT, RADIUS};
use crate::landscapes::Soup;
use crate::support::{assert_near, assert_within, run};
use crate::towns::seeds;

/// Runs a trial on so many seeds, and lists those that fail.
fn on_seeds(count: u64, trial: fn(u64)) {
    let failed: Vec<_> =
        seeds(count).filter(|&seed| std::panic::catch_unwind(|| trial(seed)).is_err()).collect();
    assert!(failed.is_empty(), "{} failed: {failed:?}", failed.len());
}

fn send(building: &mut Building, kind: Kind<3>, trips: &[[Vec3; 2]]) -> Vec<AgentId> {
    let kind = building.world.add_kind(kind).unwrap();
    let spawns: Vec<_> = trips
        .iter()
        .map(|&[from, to]| Spawn::at(kind, building.at(from)).with_goal(building.at(to)))
        .collect();
    spawns.into_iter().map(|spawn| building.world.spawn(spawn).unwrap()).collect()
}

fn status(building: &Building, agent: AgentId) -> Status {
    building.world.agent(agent).unwrap().status()
}

fn block(min: [f32; 3], max: [f32; 3]) -> Block {
    Block { min: min.into(), max: max.into() }
}

/// A yard with a tower in its middle.
fn yard(seed: u64, tower: f32) -> Building {
    Building::of(
        vec![
            block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]),
            block([-4.0, 0.0, -8.0], [4.0, tower, 8.0]),
        ],
        seed,
    )
}

#[test]
fn routes_are_clear_and_within_5_percent_of_brute_force() {
    on_seeds(12, |seed| {
        let mut building = Building::random(seed);
        let kind = building.world.add_kind(building.drone()).unwrap();
        for _ in 0..4 {
            let [from, to] = [(); 2].map(|()| building.open_point());
            let [start, end] = [from, to].map(|point| building.at(point));
            let route = building.world.find_route_for(kind, start, end).unwrap();
            let points: Vec<_> = route.points().map(|point| building.local(point)).collect();
            assert!(
                points.windows(2).all(|leg| building.is_clear(leg[0], leg[1], RADIUS * 0.98)),
                "{points:?}"
            );
            let length: f32 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            match building
                .shortest(from, to, RADIUS)
                .filter(|shortest| route.reaches_goal() && length <= shortest * 1.05)
            {
                Some(shortest) => {
                    assert!(length > shortest * 0.95, "the brute force is too coarse")
                }
                // A gap of less than 3 radii may be missed.
                None => match building.shortest(from, to, RADIUS * 1.5) {
                    Some(wide) => assert!(
                        route.reaches_goal() && length <= wide * 1.05,
                        "{length} for {wide}: {points:?}"
                    ),
                    None => assert!(
                        !route.reaches_goal()
                            || building.shortest(from, to, RADIUS * 0.98).is_some()
                    ),
                },
            }
        }
    });
}

#[test]
fn all_who_have_a_way_arrive_without_touching_and_the_rest_say_so() {
    on_seeds(12, |seed| {
        let mut building = Building::random(seed);
        let mut points = vec![IN_THE_VAULT];
        while points.len() < 48 {
            let point = building.open_point();
            points.extend(points.iter().all(|own| own.distance(point) > 2.0).then_some(point));
        }
        let trips: Vec<_> = points.chunks(2).map(|own| [own[1], own[0]]).collect();
        let kind = building.drone();
        let drones = send(&mut building, kind, &trips);
        building.fly(60.0, |building| {
            let places: Vec<_> = drones.iter().map(|&own| building.place(own)).collect();
            for (nth, one) in places.iter().enumerate() {
                places[..nth]
                    .iter()
                    .for_each(|other| assert_within(one.distance(*other), RADIUS * 1.6.., "apart"));
            }
        });
        assert_eq!(status(&building, drones[0]), Status::Unreachable);
        for (&drone, &[from, to]) in drones.iter().zip(&trips) {
            let (status, at) = (status(&building, drone), building.place(drone));
            if status != Status::Arrived || at.distance(to) > RADIUS * 2.0 {
                assert!(
                    status == Status::Unreachable
                        && building.shortest(from, to, RADIUS * 1.5).is_none(),
                    "{status:?} at {at} for {to}"
                );
            }
        }
    });
}

#[test]
fn a_shutter_turns_them_to_the_other_window_and_two_stop_them() {
    on_seeds(6, |seed| {
        let mut blocks = Building::random(seed).blocks[..6].to_vec();
        blocks.extend(
            [[0.0, 4.0], [7.0, 20.0], [23.0, HALL.z]]
                .map(|[near, far]| block([20.0, 0.0, near], [21.0, HALL.y, far])),
        );
        let mut building = Building::of(blocks, seed);
        let (kind, goal) = (building.drone(), vec3(35.0, 9.0, 5.0));
        let drone = send(&mut building, kind, &[[vec3(3.0, 3.0, 5.0), goal]])[0];
        building.fly(1.0, |_| {});
        let [_, far] = [4.0, 20.0]
            .map(|z| building.obstacle(block([20.0, 0.0, z], [21.0, HALL.y, z + 3.0])))
            .map(|own| building.world.add_obstacle(own).unwrap());
        building.fly(10.0, |_| {});
        assert_eq!(status(&building, drone), Status::Unreachable);
        building.world.remove_obstacle(far).unwrap();
        building.fly(16.0, |building| {
            let at = building.place(drone);
            assert!(!(20.0..21.0).contains(&at.x) || at.z > 20.0, "{at}");
        });
        assert!(
            status(&building, drone) == Status::Arrived
                && building.place(drone).distance(goal) < RADIUS
        );
    });
}

#[test]
fn one_with_a_band_goes_round_what_another_flies_over() {
    on_seeds(6, |seed| {
        let mut yard = yard(seed, 5.0);
        let (free, unit) = (yard.drone(), yard.unit);
        let trip = |z: f32, y: f32| [vec3(-20.0, y, z), vec3(20.0, 3.0, z)];
        let banded = send(
            &mut yard,
            free.clone().with_altitude(2.0 * unit, 4.0 * unit),
            &[trip(0.0, 3.0), trip(3.0, 9.0)],
        );
        let (free, mut highest, mut was_in) =
            (send(&mut yard, free, &[trip(-2.0, 3.0)])[0], 0.0_f32, [false; 2]);
        yard.fly(16.0, |yard| {
            highest = highest.max(yard.place(free).y);
            for (was_in, &drone) in was_in.iter_mut().zip(&banded) {
                let is_in = (1.99..4.01).contains(&yard.place(drone).y);
                assert!(is_in || !*was_in, "it left its band");
                *was_in = is_in;
            }
        });
        assert!(highest > 5.0 && was_in == [true; 2]);
        assert!(
            banded
                .iter()
                .chain([&free])
                .all(|&own| status(&yard, own) == Status::Arrived && yard.place(own).x > 19.0)
        );
    });
}

#[test]
fn a_missile_rounds_a_tower_within_its_turning_circle() {
    on_seeds(12, |seed| {
        let mut yard = yard(seed, 40.0);
        let (speed, turn_rate) =
            (15.0 + yard.random.f32() * 10.0, 120.0 + yard.random.f32() * 120.0);
        let kind = Kind::new()
            .with_flies(true)
            .with_radius(0.3 * yard.unit)
            .with_max_speed(speed * yard.unit)
            .with_min_speed(speed * yard.unit)
            .with_max_force(200.0 * yard.unit)
            .with_turn_rate(turn_rate)
            .with_behavior(Navigate::new());
        let (kind, goal) =
            (yard.world.add_kind(kind).unwrap(), vec3(30.0, 6.0, yard.random.f32() * 10.0 - 5.0));
        let spawn = Spawn::at(kind, yard.at(vec3(-35.0, 10.0, 0.0)))
            .with_velocity(yard.at(Vec3::X * speed))
            .with_goal(yard.at(goal));
        let missile = yard.world.spawn(spawn).unwrap();
        let (mut last, mut has_hit) = (yard.world.agent(missile).unwrap(), false);
        yard.fly(80.0 / speed, |yard| {
            let (now, at) = (yard.world.agent(missile).unwrap(), yard.place(missile));
            assert_within(
                Vec3::from(now.heading()).angle_between(last.heading().into()).to_degrees(),
                ..turn_rate / yard.rate * 1.02,
                "turn",
            );
            assert!(has_hit || yard.gap(at) > 0.31, "it grazed the tower at {at}");
            (last, has_hit) = (now, has_hit || at.distance(goal) < 0.5 + speed / yard.rate);
        });
        assert!(has_hit);
    });
}

#[test]
fn a_flyer_chases_a_walker_round_a_tower_and_is_seen_only_in_the_open() {
    for seed in [0, 1, 3, 4] {
        let mut yard = yard(seed, 12.0);
        let drones = yard.world.add_kind(yard.drone()).unwrap();
        let guards = yard
            .drone()
            .with_flies(false)
            .with_max_speed(yard.unit)
            .with_view_range(60.0 * yard.unit)
            .with_watch(Watch::new().with_target(drones));
        let guard = send(&mut yard, guards, &[[vec3(10.0, 0.0, 0.0), vec3(25.0, 0.0, 0.0)]])[0];
        let drone = yard.world.spawn(Spawn::at(drones, yard.at(vec3(-12.0, 8.0, 0.0)))).unwrap();
        yard.world.set_goal(drone, guard).unwrap();
        let mut first_seen = None;
        yard.fly(20.0, |yard| {
            if yard.world.events().any(|event| matches!(event, Event::Noticed { .. })) {
                first_seen.get_or_insert((yard.place(guard), yard.place(drone)));
            }
        });
        let (feet, center) = first_seen.unwrap();
        assert!(
            center.x < 4.0 && yard.is_clear(feet + Vec3::Y * 2.5, center, 1e-3),
            "{feet} saw {center}"
        );
        assert!(
            yard.place(guard).y.abs() < 0.01 && yard.place(guard).distance(yard.place(drone)) < 2.5
        );
    }
}

#[test]
fn a_flyer_lifts_the_fog_behind_a_wall_that_it_is_over() {
    for (height, sees) in [(2.0, false), (20.0, true)] {
        let mut yard = yard(0, 5.0);
        let kind = yard.world.add_kind(yard.drone().with_view_range(50.0 * yard.unit)).unwrap();
        yard.world.spawn(Spawn::at(kind, yard.at(vec3(-10.0, height, 0.0))).with_team(1)).unwrap();
        let mut fog =
            Fog::new(yard.at(Vec3::splat(-30.0)), yard.at(Vec3::splat(30.0)), yard.unit).unwrap();
        yard.world.reveal(1, &mut fog).unwrap();
        assert_eq!([-20.0, 15.0].map(|x| fog.is_visible(yard.at(Vec3::X * x))), [true, sees]);
    }
}

#[test]
fn flights_go_on_alike_after_a_save_and_on_any_thread_count() {
    on_seeds(3, |seed| {
        let mut building = Building::random(seed);
        let (trips, kind): (Vec<_>, _) =
            ((0..60).map(|_| [(); 2].map(|()| building.open_point())).collect(), building.drone());
        send(&mut building, kind, &trips);
        building.world.step(0.05).unwrap();
        let (snapshot, mut loaded) = (building.world.snapshot(), crate::support::open());
        loaded.load(&building.world.save()).unwrap();
        loaded.set_threads(3).unwrap();
        let door = building.obstacle(block([18.0, 0.0, 5.0], [19.0, 10.0, 20.0]));
        let future = |world: &mut World3| {
            crate::support::run(world, 1.0, 20.0);
            world.add_obstacle(door.clone()).unwrap();
            crate::support::run(world, 4.0, 20.0);
            world.checksum()
        };
        let first = future(&mut building.world);
        building.world.restore(&snapshot);
        assert_eq!([future(&mut building.world), future(&mut loaded)], [first; 2]);
    });
}

#[test]
fn settings_that_a_flyer_cannot_have_are_refused() {
    let flyer = || Kind::<3>::new().with_flies(true);
    for (problem, setting) in [
        (Kind::<2>::new().with_flies(true).validate(), "flies"),
        (Kind::<3>::new().with_altitude(1.0, 2.0).validate(), "altitude"),
        (flyer().with_altitude(2.0, 1.0).validate(), "altitude"),
        (flyer().with_altitude(f32::NAN, 1.0).validate(), "altitude"),
        (flyer().with_falls(true).validate(), "falls"),
    ] {
        assert!(problem.unwrap_err().to_string().contains(setting));
    }
}

#[test]
fn a_blast_under_a_roof_strikes_only_the_flyers_below_it() {
    let mut porch = Building::of(
        vec![block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), block([-9.0, 5.0, -9.0], [9.0, 5.2, 9.0])],
        0,
    );
    let kind = porch.world.add_kind(porch.drone()).unwrap();
    let [below, _] = [3.0, 7.0]
        .map(|y| porch.world.spawn(Spawn::at(kind, porch.at(vec3(1.0, y, 0.0)))).unwrap());
    for height in [0.0, 4.9] {
        let caught = porch.world.blast(
            porch.at(Vec3::Y * height),
            9.0 * porch.unit,
            1.0,
            dunlin::Whom::anybody(),
        );
        assert_eq!(caught.unwrap(), [below]);
    }
}

#[test]
fn a_flyer_makes_for_a_far_building_and_walkers_under_it_say_that_they_cannot_reach_it() {
    let mut yard = yard(0, 1.0);
    let keep = yard
        .world
        .add_obstacle(yard.obstacle(block([30.0, 0.0, 20.0], [33.0, 9.0, 23.0])))
        .unwrap();
    let [flyers, walkers] =
        [true, false].map(|flies| yard.world.add_kind(yard.drone().with_flies(flies)).unwrap());
    let drone = yard
        .world
        .spawn(Spawn::at(flyers, yard.at(vec3(-35.0, 7.0, 21.0))).with_team(1).with_goal(keep))
        .unwrap();
    let guard = yard
        .world
        .spawn(Spawn::at(walkers, yard.at(vec3(20.0, 0.0, 10.0))).with_team(2).with_goal(drone))
        .unwrap();
    yard.fly(22.0, |yard| assert_ne!(status(yard, drone), Status::Unreachable));
    assert_eq!(
        [drone, guard].map(|own| status(&yard, own)),
        [Status::Arrived, Status::Unreachable]
    );
}

#[test]
fn neither_a_slope_nor_a_new_origin_takes_a_flyer_out_of_its_band() {
    let mut world = crate::support::open::<3>();
    world.add_obstacle(dunlin::Shape::Ball { center: [20.0, -10.0, 0.0], radius: 20.0 }).unwrap();
    let moth = Kind::new()
        .with_flies(true)
        .with_altitude(2.0, 5.0)
        .with_behavior(dunlin::Seek::new().with_target([60.0, 3.0, 0.0]));
    let moth = crate::support::add(&mut world, moth, [0.0, 3.0, 0.0], [0.0; 3]);
    world.shift_origin([0.0, 100.0, 0.0]).unwrap();
    let track = crate::support::track(&mut world, moth, 15.0, 30.0);
    assert_within(
        crate::support::most(track.iter().map(|own| own.position()[1] + 100.0)),
        4.5..5.01,
        "highest",
    );
}

#[test]
fn a_flyer_passes_a_closed_area_and_lands_by_a_change_of_kind() {
    let mut world = Soup::default().floor([0.0; 2], [30.0; 2], 0.0).world(GroundOptions::new(0.5));
    let [walks, flies] = [false, true].map(|flies| {
        world.add_kind(Kind::new().with_flies(flies).with_behavior(Navigate::new())).unwrap()
    });
    let moat = Area::new(Shape::box_between([10.0, -1.0, -1.0], [12.0, 99.0, 31.0]));
    world.add_area(moat.closed_to([walks, flies])).unwrap();
    let bird = world.spawn(Spawn::at(walks, [2.0, 0.0, 5.0]).with_goal([25.0, 4.0, 5.0])).unwrap();
    run(&mut world, 8.0, 30.0);
    assert_eq!(world.agent(bird).unwrap().status(), Status::Unreachable);
    world.set_kind(bird, flies).unwrap();
    run(&mut world, 12.0, 30.0);
    assert_near(world.agent(bird).unwrap().position(), [25.0, 4.0, 5.0], 0.05);
    world.set_kind(bird, walks).unwrap();
    run(&mut world, 0.1, 30.0);
    assert_eq!(world.agent(bird).unwrap().status(), Status::Falling);
    run(&mut world, 3.0, 30.0);
    assert_near(world.agent(bird).unwrap().position(), [25.0, 0.0, 5.0], 0.05);
}

#[test]
fn a_walker_takes_a_detour_round_a_flyer_that_hovers_in_its_way() {
    let options = GroundOptions::new(0.35).with_height(1.8);
    let mut world = Soup::default().floor([0.0; 2], [30.0; 2], 0.0).world(options);
    for [from, to] in [[11.0, 14.0], [16.0, 19.0]] {
        world.add_obstacle(Obstacle::box_between([12.0, 0.0, from], [18.0, 4.0, to])).unwrap();
    }
    let body = |radius| Kind::new().with_radius(radius).with_avoid(Avoid::new());
    let griffin = world.add_kind(body(0.9).with_flies(true)).unwrap();
    let guard = world.add_kind(body(0.35).with_behavior(Navigate::new())).unwrap();
    // Its center is above the walker's eyes, and its belly fills the alley.
    world.spawn(Spawn::at(griffin, [15.0, 1.5, 15.0]).with_team(1)).unwrap();
    // Another hovers just over the place where that stops it.
    world.spawn(Spawn::at(griffin, [13.5, 2.65, 15.0]).with_team(1)).unwrap();
    let guard = Spawn::at(guard, [8.0, 0.0, 15.0]).with_goal([22.0, 0.0, 15.0]).with_team(2);
    let guard = world.spawn(guard).unwrap();
    run(&mut world, 30.0, 20.0);
    assert_eq!(world.agent(guard).unwrap().status(), Status::Arrived);
}
