//! Seek and flee follow their formulas, toward every sort of target.

use dunlin::{Bounds, Flee, Kind, Seek, Spawn, Target, World, steer};
use proptest::prelude::*;

use crate::reference::{accelerate, length, offset, plus, unit, wide};
use crate::support::*;

#[test]
fn seek_and_flee_follow_the_formula() {
    for (sign, force) in [(1.0, 5.0), (1.0, 500.0), (-1.0, 5.0), (-1.0, 500.0)] {
        let target = [7.0, 1.0];
        let kind = Kind::new().with_mass(2.0).with_max_speed(4.0).with_max_force(force);
        let mut body = kind.body(0, [0.0, 0.0]).unwrap();
        body.set_velocity([0.0, 2.0]).unwrap();
        let kind = match sign > 0.0 {
            true => kind.with_behavior(Seek::new().with_target(target)),
            false => kind.with_behavior(Flee::new().with_target(target)),
        };
        let (mut world, id) = alone(kind, [0.0, 2.0]);
        for _ in 0..60 {
            let old = world.agent(id).unwrap();
            let desired =
                unit(offset(world.bounds(), old.position(), target)).map(|c| c * sign * 4.0);
            let velocity = accelerate(&old, plus(desired, -1.0, wide(old.velocity())), DT);
            world.step(DT).unwrap();
            let new = world.agent(id).unwrap();
            assert_near(
                new.position(),
                plus(wide(old.position()), DT.into(), velocity).map(|c| c as f32),
                1e-5,
            );

            let pure = if sign > 0.0 {
                steer::seek(&body, target)
            } else {
                steer::flee(&body, target, None)
            };
            steer::advance(&mut body, &[pure.unwrap()], DT).unwrap();
            assert_eq!((body.position(), body.heading()), (new.position(), new.heading()));
        }
    }
}

#[test]
fn flee_has_no_opinion_beyond_its_radius() {
    let kind = Kind::new().with_behavior(Flee::new().with_target([5.0, 0.0]).with_radius(3.0));
    let (mut world, id) = alone(kind, [1.0, 0.0]);
    assert_eq!(track(&mut world, id, 1.9, 60.0).last().unwrap().velocity(), [1.0, 0.0]);
    assert!(track(&mut world, id, 2.0, 60.0).last().unwrap().velocity()[0] < 0.0);
}

#[test]
fn those_on_top_of_a_threat_scatter() {
    let mut world = open::<3>();
    let kind =
        world.add_kind(Kind::new().with_behavior(Flee::new().with_target([0.0; 3]))).unwrap();
    world.spawn_many(Spawn::at(kind, [0.0; 3]), 300).unwrap();
    run(&mut world, 2.0, 60.0);
    assert!(world.agents().all(|agent| distance(agent.position(), [0.0; 3]) > 3.0));
    assert_near(
        [0, 1, 2].map(|axis| mean(world.agents().map(|agent| agent.heading()[axis]))),
        [0.0; 3],
        0.15,
    );
}

#[test]
fn the_way_to_a_target_crosses_the_seam() {
    let mut world = World::new(Bounds::wrap([100.0, 100.0])).unwrap();
    let id = add(
        &mut world,
        Kind::new().with_behavior(Seek::new().with_target([295.0, 50.0])),
        [2.0, 50.0],
        [0.0; 2],
    );
    run(&mut world, 2.0, 60.0);
    assert_near(world.agent(id).unwrap().position(), [98.5, 50.0], 0.1);
}

#[test]
fn each_agent_seeks_its_own_goal_until_that_is_removed() {
    let mut world = open::<2>();
    let seeker = world.add_kind(Kind::new().with_behavior(Seek::new())).unwrap();
    let post = add(&mut world, Kind::new(), [0.0, -100.0], [0.0; 2]);
    let posts = world.agent(post).unwrap().kind();
    let ids = world.spawn_many(Spawn::at(seeker, [0.0, 0.0]), 4).unwrap();
    for (&id, goal) in ids.iter().zip([Target::Point([-100.0, 0.0]), post.into(), posts.into()]) {
        world.set_goal(id, goal).unwrap();
    }
    run(&mut world, 0.5, 60.0);
    let headings: Vec<_> = ids.iter().map(|&id| world.agent(id).unwrap().heading()).collect();
    for (got, wanted) in
        headings.into_iter().zip([[-1.0, 0.0], [0.0, -1.0], [0.0, -1.0], [1.0, 0.0]])
    {
        assert_near(got, wanted, 1e-6);
    }
    assert_eq!(speed(&world.agent(ids[3]).unwrap()), 0.0);

    world.remove(post).unwrap();
    world.spawn(Spawn::at(seeker, [0.0, 100.0])).unwrap();
    let coasting = world.agent(ids[1]).unwrap().velocity();
    run(&mut world, 1.0, 60.0);
    assert_eq!([ids[1], ids[2]].map(|id| world.agent(id).unwrap().velocity()), [coasting; 2]);
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn a_kind_as_target_is_its_nearest_other_member(
        prey_count in prop_oneof![1..20_usize, 200..700_usize], wraps: bool, cannibal: bool, seed: u64,
        corner in 0.0..500.0_f32,
    ) {
        let bounds = if wraps { Bounds::wrap([90.0, 70.0, 20.0]) } else { Bounds::open() };
        let mut world = World::new(bounds).unwrap();
        world.set_seed(seed);
        let prey = world.add_kind(Kind::new()).unwrap();
        let hunter = if cannibal { prey } else { world.add_kind(Kind::new()).unwrap() };
        world.update_kind(hunter, Kind::new().with_behavior(Seek::new().with_target(prey))).unwrap();
        world.spawn_many(Spawn::within(prey, [0.0; 3], [50.0; 3]), prey_count).unwrap();
        world.spawn_many(Spawn::within(hunter, [corner; 3], [corner + 60.0; 3]), 41).unwrap();
        let before: Vec<_> = world.agents().collect();
        world.step(DT).unwrap();
        for (old, new) in before.iter().zip(world.agents()).filter(|(old, _)| old.kind() == hunter) {
            let others = before.iter().filter(|other| other.kind() == prey && other.id() != old.id());
            let ways: Vec<_> = others.map(|other| offset(bounds, old.position(), other.position())).collect();
            let least = ways.iter().map(|&way| length(way)).fold(f64::MAX, f64::min);
            let mut nearest = ways.iter().filter(|&&way| length(way) < least * 1.000_01);
            prop_assert!(nearest.any(|&way| distance(unit(way).map(|c| c as f32), new.heading()) < 1e-3));
        }
    }
}
