//! Agents keep out of each other's way, and every crowd finishes. All of it holds in other units too.

use std::f32::consts::TAU;

use dunlin::*;

use crate::same_bits::one_checksum;
use crate::support::*;
use crate::trips::{Outcome, Trip, person};

fn door(width: f32) -> [Trip; 2] {
    [[[0.0, width / 2.0], [0.4, 40.0]], [[0.0, -40.0], [0.4, -width / 2.0]]]
}

fn ring(count: usize, radius: f32) -> Vec<Trip> {
    let point = |nth: usize| {
        [
            (TAU * nth as f32 / count as f32).cos() * radius,
            (TAU * nth as f32 / count as f32).sin() * radius,
        ]
    };
    (0..count).map(point).map(|from| [from, from.map(|c| -c)]).collect()
}

#[test]
fn symmetric_meetings_resolve_without_jitter_and_within_the_force() {
    for count in [2, 4, 8] {
        for outcome in Outcome::of(
            [0.5, 2.0],
            &ring(count, if count == 2 { 2.0 } else { 5.0 }),
            &[],
            [14.0, 60.0],
            |_, _| {},
        ) {
            assert_within(outcome.finish(0.1), ..if count == 2 { 3.5 } else { 10.0 }, "time");
            assert_within(outcome.closest(), 0.99.., "closest");
            assert_within(outcome.twitches() as f32, ..=count as f32, "twitches");
            for pair in outcome.tracks.iter().flat_map(|track| track.windows(2)) {
                assert!(
                    distance(pair[0].velocity(), pair[1].velocity())
                        <= pair[0].max_force() * DT * 1.001
                );
            }
        }
    }
}

#[test]
fn agents_side_by_side_move_as_each_would_alone() {
    let [both, one] = [2, 1].map(|count| {
        Outcome::of(
            [0.5, 2.0],
            &[0.0, 2.0].map(|y| [[0.0, y], [100.0, y]])[..count],
            &[],
            [5.0, 60.0],
            |_, _| {},
        )
    });
    assert_eq!(both[0].places[0], one[0].places[0]);
}

#[test]
fn a_walker_goes_round_a_standing_line_of_posts() {
    let posts = |world: &mut World2, unit: f32| {
        let post = world
            .add_kind(walker(0.0, 1.0).with_radius(0.5 * unit).with_avoid(Avoid::new()))
            .unwrap();
        (-3..4).for_each(|y| {
            assert!(world.spawn(Spawn::at(post, [5.0 * unit, y as f32 * unit])).is_ok())
        });
    };
    for y in [0.0, 0.5, -1.3] {
        for outcome in Outcome::of([0.5, 2.0], &[[[0.0, y], [10.0, y]]], &[], [16.0, 60.0], posts) {
            assert_within(outcome.finish(0.3), ..12.0, "time");
            assert_within(outcome.closest(), 0.99.., "closest");
        }
    }
}

#[test]
fn two_streams_share_a_corridor_in_lanes() {
    let walls = [[[-10.0, 1.2], [10.0, 20.0]], [[-10.0, -20.0], [10.0, -1.2]]];
    let trip = |side: f32, n: usize| {
        [
            [side * (5 + n / 2) as f32, 0.6 - 1.2 * (n % 2) as f32],
            [-side * (13.0 + 1.5 * (n / 2) as f32), 1.5 - 3.0 * (n % 2) as f32],
        ]
    };
    let trips: Vec<_> =
        [1.0, -1.0].into_iter().flat_map(|side| (0..10).map(move |n| trip(side, n))).collect();
    for outcome in Outcome::of([0.4, 2.0], &trips, &walls, [45.0, 30.0], |_, _| {}) {
        assert_within(outcome.finish(1.0), ..32.0, "time");
        assert_within(outcome.closest(), 0.76.., "closest");
    }
}

#[test]
fn in_a_passage_for_one_somebody_backs_out() {
    let walls = [[[-4.0, 0.6], [4.0, 30.0]], [[-4.0, -30.0], [4.0, -0.6]]];
    for each in [1, 3] {
        let trips: Vec<_> = [1.0, -1.0]
            .into_iter()
            .flat_map(|side| {
                (0..each).map(move |n| {
                    [[side * (3.0 + n as f32 * 1.2), 0.0], [-side * 9.0, n as f32 * 2.0]]
                })
            })
            .collect();
        for outcome in Outcome::of([0.5, 2.0], &trips, &walls, [60.0, 30.0], |_, _| {}) {
            assert_within(outcome.finish(0.3), ..20.0 + 10.0 * each as f32, "time");
            assert_within(outcome.closest(), 0.95.., "closest");
        }
    }
}

#[test]
fn two_agents_do_not_plug_a_door_of_any_width() {
    for width in [0.8, 1.2] {
        for outcome in Outcome::of(
            [0.35, 1.5],
            &[1.0, -1.0].map(|y| [[-2.0, y], [4.0, y]]),
            &door(width),
            [9.0, 60.0],
            |_, _| {},
        ) {
            assert_within(outcome.finish(0.3), ..7.0, "time");
            assert_within(outcome.closest(), 0.69.., "closest");
        }
    }
}

#[test]
fn a_crowd_leaves_by_a_door_at_a_human_rate() {
    // Persons a second, as Seyfried and others (2009) measured. The second goal is round the doorpost.
    let doors = [(0.8, 1.29), (1.0, 1.90), (1.2, 2.36)];
    let mut shares = Vec::new();
    for ((width, measured), goal) in
        doors.into_iter().flat_map(|door| [(door, [25.0, 0.0]), (door, [3.0, 25.0])])
    {
        let start = |n: usize| [-1.5 - 0.6 * (n / 10) as f32, 0.6 * (n % 10) as f32 - 2.7];
        let trips: Vec<_> = (0..100).map(|n| [start(n), goal]).collect();
        let pedestrians = |world: &mut World2, _| {
            let id = world.agents().next().unwrap().kind();
            world
                .update_kind(
                    id,
                    world.kind(id).unwrap().clone().with_avoid(Avoid::new().with_headway(0.3)),
                )
                .unwrap();
        };
        for outcome in Outcome::of([0.2, 1.34], &trips, &door(width), [90.0, 30.0], pedestrians) {
            let mut times: Vec<_> =
                (0..100).map(|agent| outcome.until(agent, |at| at[0] > 0.4)).collect();
            times.sort_by(f32::total_cmp);
            shares.push(80.0 / (times[90] - times[10]) / measured);
            assert_within(outcome.closest(), 0.38.., "closest");
        }
    }
    // Round the doorpost, one run in ten has an arch that holds for some seconds.
    assert_within(mean(shares.iter().copied()), 0.75..1.25, "on average");
    assert!(shares.iter().all(|share| (0.45..1.25).contains(share)), "{shares:.2?}");
}

#[test]
fn the_circle_crossing_ends_in_time_and_without_overlap() {
    // A thousandth of a radius at the start makes it anything from 590 to 710 s.
    for outcome in Outcome::of([1.5, 1.0], &ring(250, 200.0), &[], [750.0, 4.0], |_, _| {}) {
        assert_within(outcome.finish(1.5), ..750.0, "time");
        assert_within(outcome.closest(), 2.9.., "closest");
    }
}

#[test]
fn a_dense_crowd_with_crossing_ways_gets_on_without_overlap() {
    let (mut world, mut rng) = (open(), fastrand::Rng::with_seed(7));
    let body = walker(2.0, 1e6).with_response(0.1).with_avoid(Avoid::new());
    let kind = world.add_kind(body.with_behavior(Arrive::new())).unwrap();
    let mut trip = |n: usize| {
        [
            [n % 60, n / 60].map(|c| c as f32 * 2.0 + 0.6 + rng.f32() * 0.8),
            [(); 2].map(|()| rng.f32() * 120.0),
        ]
    };
    let trips: Vec<_> = (0..3600).map(&mut trip).collect();
    for &[from, to] in &trips {
        world.spawn(Spawn::at(kind, from).with_goal(to)).unwrap();
    }
    run(&mut world, 5.0, 10.0);
    let gains = world
        .agents()
        .zip(&trips)
        .map(|(at, &[from, to])| distance(from, to) - distance(at.position(), to));
    assert_within(gains.sum::<f32>() / 3600.0, 7.5.., "progress");
    let alone =
        |at: &Agent<2>| world.find(Query::around(at.position()).within(0.95)).unwrap().len() == 1;
    assert!(world.agents().all(|at| alone(&at)));
}

#[test]
fn a_ring_that_meets_in_the_middle_does_not_lock_at_any_tick_rate() {
    for (count, radius, rate) in [(20, 5.0, 120.0), (32, 16.0, 30.0), (48, 20.0, 60.0)] {
        for outcome in
            Outcome::of([0.5, 2.0], &ring(count, radius), &[], [radius + 30.0, rate], |_, _| {})
        {
            assert_within(outcome.finish(0.5) - radius, ..26.0, "delay");
        }
    }
}

#[test]
fn a_horde_spreads_round_corners_and_does_not_pile_up() {
    let mut world = World2::new(Bounds::walls([120.0, 60.0])).unwrap();
    world.add_obstacle(Obstacle::box_between([40.0, 0.0], [46.0, 36.0])).unwrap();
    world.add_obstacle(Obstacle::box_between([72.0, 24.0], [78.0, 60.0])).unwrap();
    let kind = world.add_kind(person(0.5, 2.0)).unwrap();
    let horde = Spawn::within(kind, [0.0, 0.0], [36.0, 60.0]).with_goal([102.0, 44.0]);
    world.spawn_many(horde, 300).unwrap();
    run(&mut world, 60.0, 60.0);
    // If all pressed on the corners, a third would be past.
    let past = world.agents().filter(|agent| agent.position()[0] > 78.0).count();
    assert_within(past as f32, 200.0.., "past both walls");
}

#[test]
fn priorities_layers_sizes_and_driven_agents_decide_who_swerves() {
    let swerves = |first: &dyn Fn(KindId) -> Kind<2>, driven: bool| {
        let mut world = open();
        let [one, other] = [(); 2].map(|()| world.add_kind(person(0.5, 2.0)).unwrap());
        world.update_kind(one, first(one)).unwrap();
        let agent = world.spawn(Spawn::at(one, [-8.0, 0.0]).with_goal([8.0, 0.0])).unwrap();
        world.spawn(Spawn::at(other, [8.0, 0.0]).with_goal([-8.0, 0.0])).unwrap();
        if driven {
            world.drive(agent, [2.0, 0.0]).unwrap();
        }
        let tracks = tracks(&mut world, 12.0, 60.0);
        assert_within(
            closest(&tracks[0], &tracks[1]) / (0.5 + tracks[0][0].radius()),
            0.98..,
            "closest",
        );
        assert_within(reaches(&tracks[1], [-8.0, 0.0], 0.1), ..12.0, "time");
        [0, 1].map(|nth| most(tracks[nth].iter().map(|at| at.position()[1].abs())))
    };
    let [lord, peasant] =
        swerves(&|_| person(0.5, 2.0).with_avoid(Avoid::new().with_priority(1)), false);
    assert_within(lord / peasant, ..0.3, "priority");
    assert_eq!(swerves(&|own| person(0.5, 2.0).with_avoid(Avoid::new().of([own])), false)[0], 0.0);
    assert_eq!(swerves(&|_| person(0.5, 2.0), true)[0], 0.0);
    swerves(&|_| person(3.0, 2.0), false);
    swerves(&|_| person(0.5, 2.0).with_turn_rate(90.0), false);
}

#[test]
fn a_pile_eases_apart_and_nobody_is_pushed_into_a_wall() {
    let mut world = World2::new(Bounds::walls([30.0; 2])).unwrap();
    world.add_obstacle(Obstacle::wall([[6.0, 0.0], [6.0, 30.0]])).unwrap();
    let kind = world.add_kind(person(0.5, 2.0)).unwrap();
    world.spawn_many(Spawn::at(kind, [5.0, 15.0]), 40).unwrap();
    let tracks = tracks(&mut world, 12.0, 30.0);
    assert_within(most(tracks.iter().flatten().map(|at| at.position()[0])), ..5.501, "the wall");
    assert_within(
        most(tracks.iter().flat_map(|track| {
            track.windows(2).map(|pair| distance(pair[0].position(), pair[1].position()) * 30.0)
        })),
        ..4.01,
        "speed",
    );
    assert_within(
        least(
            (0..40)
                .flat_map(|one| (0..one).map(move |other| [one, other]))
                .map(|[one, other]| closest(&tracks[one][359..], &tracks[other][359..])),
        ),
        0.97..,
        "closest",
    );
}

#[test]
fn fish_cross_a_sphere_in_free_space() {
    let mut world = open::<3>();
    let kind = world.add_kind(person(0.5, 2.0)).unwrap();
    for n in (0..27).filter(|&n| n != 13) {
        let from = [n % 3, n / 3 % 3, n / 9].map(|c| (c - 1) as f32 * 5.0);
        world.spawn(Spawn::at(kind, from).with_goal(from.map(|c| -c))).unwrap();
    }
    let tracks = tracks(&mut world, 16.0, 30.0);
    assert_within(
        world.agents().filter(|agent| agent.status() != Status::Arrived).count() as f32,
        ..1.0,
        "not arrived",
    );
    assert_within(
        least(
            (0..26)
                .flat_map(|one| (0..one).map(move |other| [one, other]))
                .map(|[one, other]| closest(&tracks[one], &tracks[other])),
        ),
        0.98..,
        "closest",
    );
}

#[test]
fn the_same_bits_on_any_lanes_and_threads_and_in_two_halves() {
    fn throng<const D: usize>(bounds: Bounds<D>) -> World<D> {
        let mut world = World::new(bounds).unwrap();
        world.add_obstacle(Obstacle::box_between([20.0; D], [24.0; D])).unwrap();
        let kinds = [
            person(0.3, 2.0),
            person(0.35, 1.0).with_turn_rate(200.0),
            person(0.3, 2.5)
                .with_avoid(Avoid::new().with_neighbors(5).with_priority(1).with_headway(0.5)),
            person(2.0, 1.0),
            Kind::new(),
        ];
        for (kind, count) in kinds.into_iter().zip([900, 600, 500, 9, 20]) {
            let kind = world.add_kind(kind).unwrap();
            world
                .spawn_many(Spawn::anywhere(kind).with_speed(1.0).with_goal([10.0; D]), count)
                .unwrap();
            world.spawn_many(Spawn::within(kind, [39.0; D], [40.0; D]), count / 3).unwrap();
        }
        world
    }
    one_checksum(10, || throng(Bounds::wrap([40.0; 2])));
    let mut halves = throng(Bounds::walls([40.0; 3]));
    (0..10).for_each(|_| halves.plan(DT * 2.0).and_then(|()| halves.advance(DT * 2.0)).unwrap());
    assert_eq!(one_checksum(10, || throng(Bounds::walls([40.0; 3]))), halves.checksum());
}
