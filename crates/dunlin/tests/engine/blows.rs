//! Impulses, blasts, heavy bodies, and touches.

use std::collections::BTreeSet;

use dunlin::{
    Arrive, Avoid, Bounds, Event, GroundOptions, Kind, Link, Navigate, Spawn, Status, Wander, Whom,
    World2,
};

use crate::battlefield::{Battlefield, on_battlefields};
use crate::landscapes::Soup;
use crate::support::{add, assert_near, assert_within, distance, least, run};
use crate::towns::{Town, seeds};

#[test]
fn a_blow_carries_a_body_as_far_as_its_response_says_and_does_not_turn_it() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let (response, speed) = (field.between(0.1, 0.6), field.between(4.0, 40.0));
        let kind =
            field.kind(field.body(0.5, 3.0).with_response(response).with_behavior(Navigate::new()));
        let rock = field.kind(field.body(0.5, 0.0));
        field.build([47.9, 50.0], [48.0, 58.0]);
        let goal = field.at([60.0, 5.0]);
        let agents = [
            field.spawn(kind, [50.0, 15.0], |own| own),
            field.spawn(kind, [50.0, 25.0], |own| own.with_max_speed(0.0)),
            field.spawn(kind, [50.0, 35.0], |own| own.holding()),
            field.spawn(rock, [50.0, 45.0], |own| own),
            field.spawn(kind, [48.8, 54.0], |own| own),
            field.spawn(kind, [50.0, 5.0], |own| own.with_goal(goal)),
        ];
        agents
            .iter()
            .for_each(|&own| field.world.impulse(own, field.along([-speed, 0.0])).unwrap());
        field.watch(16.0, |field| {
            agents.iter().for_each(|&own| {
                assert_near(
                    field.flat(field.agent(own).heading()),
                    [1.0 / field.unit, 0.0],
                    0.01 / field.unit,
                )
            })
        });
        let far = 50.0 - speed * response;
        assert_near(agents.map(|own| field.place(own)[0]), [far, far, far, 50.0, 48.5, 60.0], 0.03);
        assert_eq!(field.agent(agents[5]).status(), Status::Arrived);
    }
    on_battlefields!(12, trial);
}

#[test]
fn a_blow_is_shared_with_the_body_that_it_meets_and_ends_at_one_who_holds() {
    let mut field = Battlefield::plane(0);
    let kind = field.soldiers(Navigate::new());
    let [one, free, other, holder] =
        [([20.0, 10.0], false), ([21.1, 10.0], false), ([20.0, 30.0], false), ([22.0, 30.0], true)]
            .map(|(at, holds)| {
                field.spawn(kind, at, |own| if holds { own.holding() } else { own })
            });
    [one, other].iter().for_each(|&own| field.world.impulse(own, [80.0, 0.0]).unwrap());
    field.watch(4.0, |field| {
        assert_within(field.world.distance(one, free).unwrap(), 0.98.., "between the two")
    });
    assert_within(field.place(free)[0], 28.0..32.0, "the second body's x");
    assert_near([field.place(other)[0], field.place(holder)[0]], [21.0, 22.0], 0.02);
}

#[test]
fn a_blast_throws_by_mass_and_distance_but_not_through_a_wall() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let (light, heavy) =
            (field.kind(field.body(0.5, 3.0)), field.kind(field.body(0.5, 3.0).with_mass(4.0)));
        field.build([47.0, 32.0], [53.0, 32.2]);
        let starts = [[53.5, 30.0], [46.5, 30.0], [50.0, 34.0], [50.0, 22.0], [50.0, 28.0]];
        let agents = [0, 1, 2, 3, 4].map(|nth| {
            field.spawn(if nth == 1 { heavy } else { light }, starts[nth], |own| {
                own.with_team(1 + nth as u8 / 4)
            })
        });
        let caught = field
            .world
            .blast(field.at([50.0, 30.0]), 6.0 * field.unit, 16.0 * field.unit, Whom::enemies_of(2))
            .unwrap();
        assert_eq!(caught, agents[..2]);
        field.run(3.0);
        assert_near(
            [0, 1, 2, 3, 4].map(|nth| distance(field.place(agents[nth]), starts[nth])),
            [2.0, 0.5, 0.0, 0.0, 0.0],
            0.05,
        );
    }
    on_battlefields!(4, trial);
}

#[test]
fn in_random_towns_no_blast_puts_anybody_in_a_wall_or_through_one() {
    for seed in seeds(6) {
        let mut town = Town::new(seed);
        let unit = town.unit;
        let kind = town
            .world
            .add_kind(
                Kind::new()
                    .with_radius(0.4 * unit)
                    .with_avoid(Avoid::new())
                    .with_behavior(Navigate::new()),
            )
            .unwrap();
        town.world.spawn_many(Spawn::within(kind, [unit; 2], [79.0 * unit; 2]), 300).unwrap();
        let starts: Vec<_> = town.world.agents().collect();
        for tick in 0..300 {
            let center = town.point();
            if tick % 4 == 0 {
                town.world
                    .blast(center, 15.0 * unit, town.random.f32() * 150.0 * unit, Whom::anybody())
                    .unwrap();
            }
            town.world.step(1.0 / 30.0).unwrap();
        }
        for start in starts {
            let route = town
                .world
                .find_route(
                    start.position(),
                    town.world.agent(start.id()).unwrap().position(),
                    0.35 * unit,
                )
                .unwrap();
            assert!(
                route.reaches_goal() && route.goal_offset() < 0.01 * unit,
                "seed {seed}: {:?}",
                start.id()
            );
        }
    }
}

#[test]
fn a_heavy_body_ploughs_through_a_horde_and_not_through_those_who_hold() {
    fn trial<const D: usize>(mut field: Battlefield<D>) {
        let (radius, count, is_stunned) =
            (field.between(1.5, 3.0), field.random.usize(100..300), field.random.bool());
        let hero = field.kind(field.body(0.5, 3.0));
        let hero = field.spawn(hero, [50.0, 30.0], |own| own.driven());
        let mob = field.kind(field.body(0.5, 2.0).with_behavior(Arrive::new().with_target(hero)));
        let boss =
            field.body(radius, 2.5).with_mass(1000.0).with_avoid(Avoid::new().with_push(true));
        let boss = field.kind(boss.with_behavior(Arrive::new()));
        let horde = field.ranks(mob, [40.0, 20.0], count, |own| own.with_team(1));
        field.run(8.0);
        horde
            .iter()
            .filter(|_| is_stunned)
            .for_each(|&own| field.world.set_max_speed(own, Some(0.0)).unwrap());
        let (boss, holder) = (
            field.spawn(boss, [25.0, 30.0], |own| own.with_goal(hero)),
            field.spawn(mob, [33.0, 30.3], |own| own.holding()),
        );
        let mut gaps = [f32::MAX; 2];
        field.watch(15.0, |field| {
            let gap = |other| distance(field.place(boss), field.place(other)) - radius - 0.5;
            gaps =
                [gaps[0].min(least(horde.iter().map(|&own| gap(own)))), gaps[1].min(gap(holder))];
        });
        assert_within(
            distance(field.place(boss), [50.0, 30.0]),
            ..radius + 1.5,
            format!("seed {}: from the hero", field.seed),
        );
        assert_within(least(gaps), -0.1.., format!("seed {}: the least gap", field.seed));
        assert_near(field.place(holder), [33.0, 30.3], 1e-4);
    }
    on_battlefields!(4, trial);
}

#[test]
fn a_driven_body_can_be_solid() {
    for is_solid in [false, true] {
        let mut field = Battlefield::plane(0);
        field.cliff(&[[28.0, 31.0]]);
        let (guard, player) = (
            field.soldiers(Navigate::new()),
            field.kind(
                field.body(0.5, 3.0).with_avoid(Avoid::new().with_solid_when_driven(is_solid)),
            ),
        );
        let line =
            [28.5, 29.5, 30.5].map(|y| field.spawn(guard, [50.0, y], |own| own.with_team(2)));
        let player = field
            .spawn(player, [44.0, 29.3], |own| own.with_team(1).with_velocity([6.0, 0.0]).driven());
        field.run(5.0);
        assert_eq!(field.place(player)[0] < 49.2, is_solid);
        assert!(!is_solid || field.count(&line, |_, [x, _]| (x - 50.0).abs() < 0.15) == 3);
    }
}

#[test]
fn touches_are_those_of_brute_force_and_come_once() {
    for seed in seeds(4) {
        let mut world = World2::new(Bounds::wrap([30.0, 30.0])).unwrap();
        world.set_seed(seed);
        let moths = world.add_kind(Kind::new().with_behavior(Wander::new())).unwrap();
        let bats = world
            .add_kind(Kind::new().with_touch(Whom::enemies()).with_behavior(Wander::new()))
            .unwrap();
        for (kind, team) in [(moths, 1), (moths, 2), (bats, 1), (bats, 2)] {
            world.spawn_many(Spawn::anywhere(kind).with_team(team), 20).unwrap();
        }
        // Those that were reported, and have not surely parted. They are `close` if they surely have not.
        let (mut reported, mut close, mut count) = (BTreeSet::new(), BTreeSet::new(), 0);
        for _ in 0..300 {
            world.step(1.0 / 60.0).unwrap();
            let gap = |&(one, other): &(_, _)| world.distance(one, other).unwrap() - 1.0;
            for event in world.events() {
                let Event::Touched { agent, other, .. } = event else { continue };
                assert!(
                    gap(&(agent, other)) < 0.07 && close.insert((agent, other)),
                    "seed {seed}: {event:?}"
                );
                assert_ne!(world.agent(agent).unwrap().team(), world.agent(other).unwrap().team());
                count += usize::from(reported.insert((agent, other)));
            }
            close.retain(|pair| gap(pair) < 0.24);
            reported.retain(|pair| gap(pair) < 0.33);
            for bat in world.agents_of(bats) {
                let mut pairs = world
                    .agents()
                    .filter(|other| other.team() != bat.team())
                    .map(|other| (bat.id(), other.id()));
                assert!(
                    pairs.all(|pair| gap(&pair) > -1e-4 || reported.contains(&pair)),
                    "seed {seed}: a touch is missing"
                );
            }
        }
        assert_within(count as f32, 30.0.., "touches");
    }
}

#[test]
fn a_bullet_touches_what_it_passes_between_two_ticks() {
    let mut world = crate::support::open();
    let target = world.add_kind(Kind::new()).unwrap();
    let bullet = world
        .add_kind(Kind::new().with_radius(0.05).with_max_speed(900.0).with_touch(target))
        .unwrap();
    let [hit, _missed] =
        [[22.0, 0.4], [37.0, 0.7]].map(|at| world.spawn(Spawn::at(target, at)).unwrap());
    world.spawn(Spawn::at(bullet, [0.0, 0.0]).with_velocity([900.0, 0.0])).unwrap();
    let events = crate::support::events(&mut world, 0.2, 60.0);
    assert!(
        matches!(events[..], [(_, Event::Touched { other, .. })] if other == hit),
        "{events:?}"
    );
}

#[test]
fn blows_add_up_move_the_driven_and_pull_if_below_zero() {
    let mut field = Battlefield::plane(0);
    let kind = field.kind(field.body(0.5, 3.0).with_response(0.25));
    let twice = field.spawn(kind, [50.0, 10.0], |own| own);
    let driven = field.spawn(kind, [50.0, 20.0], |own| own.driven());
    let pulled = field.spawn(kind, [53.5, 40.0], |own| own);
    for (agent, blow) in [(twice, [8.0, 0.0]), (twice, [4.0, 8.0]), (driven, [8.0, 0.0])] {
        field.world.impulse(agent, blow).unwrap();
    }
    field.world.blast([50.0, 40.0], 6.0, -16.0, Whom::anybody()).unwrap();
    field.watch(3.0, |field| assert_eq!(field.agent(twice).velocity(), [0.0; 2]));
    assert_near(field.place(twice), [53.0, 12.0], 0.03);
    assert_near(field.place(driven), [52.0, 20.0], 0.03);
    assert_near(field.place(pulled), [51.5, 40.0], 0.03);
}

#[test]
fn a_blow_does_not_move_one_on_a_link() {
    let mut field = Battlefield::plane(0);
    field.cliff(&[]);
    field.world.add_link(Link::between([46.0, 30.0], [54.0, 30.0])).unwrap();
    let kind = field.soldiers(Navigate::new().with_target([60.0, 30.0]));
    let agent = field.spawn(kind, [45.0, 30.0], |own| own);
    field.run(1.5);
    assert_eq!(field.agent(agent).status(), Status::Crossing);
    field.world.impulse(agent, [0.0, 40.0]).unwrap();
    field.watch(6.0, |field| assert_within(field.place(agent)[1], 29.99..30.01, "y"));
}

#[test]
fn a_blow_takes_only_a_kind_that_falls_over_a_ledge() {
    let level =
        Soup::default().floor([0.0; 2], [30.0, 10.0], 0.0).solid([0.0; 3], [10.0, 3.0, 10.0]);
    for (falls, height) in [(false, 3.0), (true, 0.0)] {
        let mut world = level.world(GroundOptions::new(0.5));
        let agent = add(&mut world, Kind::new().with_falls(falls), [8.0, 3.0, 5.0], [0.0; 3]);
        world.impulse(agent, [20.0, 0.0, 0.0]).unwrap();
        run(&mut world, 4.0, 30.0);
        assert_near([world.agent(agent).unwrap().position()[1]], [height], 0.01);
    }
}
