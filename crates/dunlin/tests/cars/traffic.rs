//! Cars among others.

use std::f32::consts::TAU;

use dunlin::*;

use crate::support::*;

/// Whether all arrive on their goals in time, without touching. If not, says what happened.
fn all_get_there(
    world: &mut World2,
    kind: Kind<2>,
    trips: &[[[f32; 2]; 3]],
    seconds: f32,
) -> Result<Log, String> {
    let kind = world.add_kind(kind).unwrap();
    let spawn = |&[from, heading, to]: &[[f32; 2]; 3]| {
        Spawn::at(kind, from).with_heading(heading).with_goal(to)
    };
    let cars: Vec<_> = trips.iter().map(|trip| world.spawn(spawn(trip)).unwrap()).collect();
    let log = watch(world, seconds, 20.0, all_arrived);
    let ends = cars.iter().map(|&own| world.agent(own).unwrap()).zip(trips);
    let late: Vec<_> = ends.filter(|(own, trip)| distance(own.position(), trip[2]) > 0.5).collect();
    if late.is_empty() && log.overlap < 0.01 { Ok(log) } else { Err(format!("{log:?} {late:?}")) }
}

#[test]
fn cars_that_cross_give_way() {
    for lead in [0.0, 1.0, 3.0, -2.0] {
        let trips = [
            [[-30.0 + lead, 0.0], [1.0, 0.0], [30.0, 0.0]],
            [[0.0, -30.0], [0.0, 1.0], [0.0, 30.0]],
        ];
        all_get_there(&mut open(), car(0.0), &trips, 13.0).unwrap();
    }
}

#[test]
fn a_car_of_a_higher_priority_does_not_wait() {
    let mut world = open();
    send(&mut world, car(0.0), [[-28.0, 0.0], [1.0, 0.0], [30.0, 0.0]]);
    let kind = car(0.0).with_avoid(Avoid::new().with_priority(1));
    let ambulance = send(&mut world, kind, [[0.0, -30.0], [0.0, 1.0], [0.0, 30.0]]);
    let log = watch(&mut world, 20.0, 20.0, |world| {
        world.agent(ambulance).unwrap().status() == Status::Arrived
    });
    assert!(log.seconds < 10.7 && log.overlap == 0.0, "{log:?}");
}

#[test]
fn cars_that_meet_in_a_street_pass_each_other() {
    for (width, reverse_speed) in [(40.0, 0.0), (9.0, 0.0), (9.0, 2.0), (6.0, 2.0)] {
        let y = width * 0.5;
        let trips = [[[5.0, y], [1.0, 0.0], [75.0, y]], [[75.0, y], [-1.0, 0.0], [5.0, y]]];
        let seconds = if width > 6.0 { 16.0 } else { 40.0 };
        let outcome = all_get_there(&mut room([80.0, width]), car(reverse_speed), &trips, seconds);
        assert!(outcome.is_ok(), "{width} wide: {outcome:?}");
    }
}

#[test]
fn one_of_two_cars_backs_out_of_an_alley() {
    let mut world = room([80.0, 30.0]);
    block(&mut world, [28.0, 0.0], [52.0, 13.0]);
    block(&mut world, [28.0, 17.0], [52.0, 30.0]);
    let trips =
        [[[32.0, 15.0], [1.0, 0.0], [75.0, 15.0]], [[46.0, 15.0], [-1.0, 0.0], [5.0, 15.0]]];
    assert!(all_get_there(&mut world, car(2.0), &trips, 50.0).unwrap().ticks_in_reverse > 0);
}

#[test]
fn cars_swap_places_round_a_circle() {
    for (count, reverse_speed) in [(4, 0.0), (4, 2.0), (8, 2.0)] {
        let trips = Vec::from_iter((0..count).map(|nth| {
            let (y, x) = libm::sincosf(nth as f32 * TAU / count as f32);
            [[x * 30.0, y * 30.0], [-x, -y], [x * -30.0, y * -30.0]]
        }));
        let outcome = all_get_there(&mut open(), car(reverse_speed), &trips, 60.0);
        assert!(outcome.is_ok(), "{count} that back up at {reverse_speed}: {outcome:?}");
    }
}

#[test]
fn random_traffic_among_buildings_gets_through() {
    let mut failures = Vec::new();
    for seed in seeds(3) {
        let (mut world, mut dice) = (room([70.0; 2]), dice(seed));
        world.set_seed(seed);
        for [x, y] in [[12.0, 12.0], [40.0, 12.0], [12.0, 40.0], [40.0, 40.0]] {
            block(&mut world, [x, y], [x + 18.0, y + 18.0]);
        }
        let mut places = Vec::<[f32; 2]>::new();
        while places.len() < 16 {
            let [along, across] =
                [4.0 + dice() * 62.0, 6.0 + (dice() * 3.0).floor() * 29.0 + dice() * 4.0 - 2.0];
            let place = if dice() < 0.5 { [along, across] } else { [across, along] };
            places.extend(places.iter().all(|&own| distance(own, place) > 7.0).then_some(place));
        }
        let trips = Vec::from_iter(
            places.chunks(2).map(|ends| [ends[0], [dice() - 0.5, dice() - 0.5], ends[1]]),
        );
        let outcome = all_get_there(&mut world, car(2.0), &trips, 90.0);
        failures.extend(outcome.err().map(|problem| format!("seed {seed}: {problem}")));
    }
    assert!(failures.is_empty(), "{}: {failures:#?}", failures.len());
}

#[test]
fn cars_with_one_goal_pull_up_near_it() {
    let mut world = open();
    let kind = world.add_kind(car(2.0)).unwrap();
    for nth in 0..5 {
        world.spawn(Spawn::at(kind, [0.0, nth as f32 * 6.0]).with_goal([50.0, 0.0])).unwrap();
    }
    let log = watch(&mut world, 40.0, 20.0, all_arrived);
    assert!(all_arrived(&world) && log.overlap < 0.01, "{log:?}");
    assert!(world.agents().all(|own| distance(own.position(), [50.0, 0.0]) < 12.0));
}

#[test]
fn cars_and_walkers_keep_out_of_each_other() {
    let mut world = open();
    let walker = world
        .add_kind(Kind::new().with_avoid(Avoid::new()).with_behavior(Navigate::new()))
        .unwrap();
    for nth in 0..12 {
        let [x, y] = [20.0 + (nth % 4) as f32 * 2.0, -4.0 - (nth / 4) as f32 * 2.0];
        world.spawn(Spawn::at(walker, [x, y]).with_goal([x, y + 20.0])).unwrap();
    }
    world.spawn(Spawn::at(walker, [45.0, 0.0]).with_goal([45.0, 0.0])).unwrap();
    let agent = send(&mut world, car(0.0), [[0.0; 2], [1.0, 0.0], [60.0, 0.0]]);
    assert!(arrive(&mut world, agent, [60.0, 0.0], 30.0, 30.0).overlap < 0.05);
}

#[test]
fn a_car_that_is_hemmed_in_by_idlers_edges_out_but_not_through_those_who_hold() {
    for holds in [false, true] {
        let mut world = open();
        let idler = Kind::new().with_avoid(Avoid::new()).with_behavior(Navigate::new());
        let idler = world.add_kind(idler).unwrap();
        for nth in 0..12 {
            let (y, x) = libm::sincosf(nth as f32 * TAU / 12.0);
            let spawn = Spawn::at(idler, [x * 2.5, y * 2.5]).with_goal([x * 2.5, y * 2.5]);
            world.spawn(if holds { spawn.holding() } else { spawn }).unwrap();
        }
        let agent = send(&mut world, car(2.0), [[0.0; 2], [1.0, 0.0], [40.0, 0.0]]);
        let log = watch(&mut world, 25.0, 20.0, all_arrived);
        let left = distance(world.agent(agent).unwrap().position(), [40.0, 0.0]);
        assert!(if holds { left > 38.0 } else { left < 0.5 }, "{left} m are left");
        assert!(log.overlap < 0.05, "{log:?}");
    }
}

#[test]
fn a_rider_who_is_to_face_a_car_turns_away_to_let_it_by() {
    for is_in_formation in [true, false] {
        let (mut world, place, front) = (room([40.0, 4.4]), [12.0, 2.2], [-1.0, 0.0]);
        let horse = Kind::new().with_radius(0.7).with_max_speed(6.0).with_turn_rate(200.0);
        let horse = horse.with_avoid(Avoid::new()).with_behavior(Navigate::new());
        let rider = send(&mut world, horse, [place, front, place]);
        match is_in_formation {
            true => world.order([rider], Order::to(place).with_facing(front)).unwrap(),
            false => world.set_facing(rider, Some(front)).unwrap(),
        }
        let cart = car(1.0).with_max_speed(3.0);
        let cart = send(&mut world, cart, [[3.0, 2.0], [1.0, 0.0], [30.0, 2.2]]);
        arrive(&mut world, cart, [30.0, 2.2], 60.0, 20.0);
        assert!(distance(world.agent(rider).unwrap().heading(), front) < 0.01);
    }
}
