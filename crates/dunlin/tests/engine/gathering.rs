//! Agents who avoid each other still reach a goal that they share or that is a body, and come to rest.

use dunlin::*;

use crate::support::*;
use crate::trips::{Outcome, person};

#[test]
fn a_group_with_one_goal_packs_round_it_and_comes_to_rest() {
    for (count, spread, seconds) in [(30, 4.5, 20.0), (80, 7.5, 24.0)] {
        let trips: Vec<_> = (0..count)
            .map(|n| [[-1.2 * (n / 6) as f32 + 6.0, 1.2 * (n % 6) as f32], [18.0, 2.0]])
            .collect();
        for outcome in Outcome::of([0.5, 2.0], &trips, &[], [seconds + 4.0, 30.0], |_, _| {}) {
            assert_within(
                most(
                    outcome
                        .places
                        .iter()
                        .map(|track| distance(track[track.len() - 1], [18.0, 2.0])),
                ),
                ..spread,
                "spread",
            );
            assert_within(outcome.rest(), ..seconds, "rest");
            assert_within(outcome.closest(), 0.98.., "closest");
            assert_within(
                outcome
                    .tracks
                    .iter()
                    .filter(|track| track[track.len() - 1].status() != Status::Arrived)
                    .count() as f32,
                ..1.0,
                "not arrived",
            );
        }
    }
}

#[test]
fn resting_agents_step_aside_for_one_that_passes_and_go_back() {
    let walls = [[[-20.0, 2.7], [20.0, 9.0]], [[-20.0, -9.0], [20.0, -2.7]]];
    let mut trips: Vec<_> =
        (0..10).map(|n| [[(n / 5) as f32 * 1.6, (n % 5 - 2) as f32 * 1.08]; 2]).collect();
    trips.push([[-6.0, 0.0], [8.0, 0.0]]);
    for outcome in Outcome::of([0.5, 2.0], &trips, &walls, [45.0, 30.0], |_, _| {}) {
        assert_within(outcome.finish(0.3), ..14.0, "time");
        assert_within(outcome.rest(), ..36.0, "rest");
        assert_within(
            most(
                outcome
                    .places
                    .iter()
                    .zip(&trips)
                    .map(|(track, trip)| distance(track[track.len() - 1], trip[1])),
            ),
            ..4.0,
            "displaced",
        );
    }
}

#[test]
fn a_few_fast_agents_with_little_force_do_not_orbit_their_goal() {
    let weak = |world: &mut World2, unit: f32| {
        let id = world.agents().next().unwrap().kind();
        world.update_kind(id, world.kind(id).unwrap().clone().with_max_force(7.0 * unit)).unwrap();
    };
    let trips = [[14.0, 0.5], [15.0, 2.5], [16.5, 1.0], [17.5, 2.0]].map(|from| [from, [2.0, 2.0]]);
    for outcome in
        Outcome::of([0.35, 4.5], &trips, &[[[9.0, -20.0], [9.1, 7.0]]], [16.0, 60.0], weak)
    {
        assert_within(outcome.rest(), ..11.0, "rest");
    }
}

#[test]
fn attackers_spread_round_their_target_and_stop() {
    let mut world = open();
    let victim = add(&mut world, Kind::new(), [10.0, 0.0], [0.0; 2]);
    let kind = world.add_kind(person(0.5, 2.0)).unwrap();
    let attackers: Vec<_> = (0..12)
        .map(|n| world.spawn(Spawn::at(kind, [-1.2 * n as f32, 0.0]).with_goal(victim)).unwrap())
        .collect();
    run(&mut world, 20.0, 30.0);
    let ends: Vec<_> = attackers.iter().map(|&id| world.agent(id).unwrap()).collect();
    assert_within(most(ends.iter().map(speed)), ..=0.0, "speed");
    assert_within(
        most(ends.iter().map(|at| distance(at.position(), [10.0, 0.0]))),
        ..3.6,
        "spread",
    );
    assert_within(ends.iter().filter(|at| at.position()[0] > 10.0).count() as f32, 2.0.., "beyond");
}

#[test]
fn two_who_make_for_each_other_stop_face_to_face() {
    for (other, velocity) in
        [([8.0, 0.0], [0.0; 2]), ([8.0, 0.5], [0.0; 2]), ([1.2, 0.0], [0.0, 3.0])]
    {
        for behavior in [Behavior::from(Navigate::new()), Arrive::new().into()] {
            let mut world = open();
            let fighter = walker(3.0, 12.0).with_avoid(Avoid::new()).with_behavior(behavior);
            let kind = world.add_kind(fighter).unwrap();
            for at in [[0.0; 2], other] {
                world.spawn(Spawn::at(kind, at).with_velocity(velocity).with_goal(kind)).unwrap();
            }
            run(&mut world, 6.0, 30.0);
            let both: Vec<_> = world.agents().collect();
            assert_within(distance(both[0].position(), both[1].position()), 0.99..1.25, "apart");
            assert_within(most(both.iter().map(speed)), ..0.01, "speed");
            assert!(both.iter().all(|agent| agent.status() == Status::Arrived));
        }
    }
}

#[test]
fn a_hunter_that_avoids_still_catches() {
    for (pace, radius) in [(0.0, 0.5), (1.0, 0.5), (0.0, 0.1), (0.0, 2.0)] {
        let mut world = open();
        let prey = add(&mut world, Kind::new().with_radius(radius), [4.0, 0.0], [pace, 0.0]);
        let hunter =
            walker(3.0, 12.0).with_avoid(Avoid::new()).with_watch(Watch::new().with_target(prey));
        add(
            &mut world,
            hunter.with_behavior(Navigate::new().with_target(Target::Noticed)),
            [0.0; 2],
            [0.0; 2],
        );
        let events = events(&mut world, 6.0, 30.0);
        let is_caught = events.iter().any(|(_, event)| matches!(event, Event::Caught { .. }));
        assert!(is_caught, "pace {pace}, radius {radius}: {events:?}");
    }
}
