//! Flocking follows its formulas for any count, cone, mix of kinds and world size, and looks right.

use dunlin::{Alignment, Body, Bounds, Cohesion, Kind, Separation, Spawn, World, steer};
use proptest::prelude::*;

use crate::reference::{self, Flocker, length, offset, plus, unit, wide};
use crate::support::*;

fn flocker() -> impl Strategy<Value = Flocker> {
    let range = prop_oneof![4.5..5.5_f32, 0.5..30.0_f32];
    let angle = prop_oneof![Just(360.0), 5.0..360.0_f32];
    let of = prop_oneof![Just([31; 3]), [1..32_u32, 1..32, 1..32]];
    (range, angle, 0.3..6.0_f32, [0.0..3.0_f32, 0.0..3.0, 0.0..3.0], of).prop_map(
        |(range, angle, radius, weights, of)| Flocker { range, angle, radius, weights, of },
    )
}

fn check<const D: usize>(
    size: [f32; D],
    wraps: bool,
    flockers: &[Flocker],
    count: usize,
    seed: u64,
) {
    let bounds = if wraps { Bounds::wrap(size) } else { Bounds::open() };
    let mut world = World::new(bounds).unwrap();
    world.set_seed(seed);
    let ids: Vec<_> = (0..5).map(|_| world.add_kind(Kind::new()).unwrap()).collect();
    for (flocker, &id) in flockers.iter().zip(&ids) {
        let of = |rule: usize| {
            ids.iter().copied().filter(move |id| flocker.of[rule] >> id.index() & 1 == 1)
        };
        let kind = (Kind::new().with_mass(2.0).with_max_speed(4.0).with_max_force(80.0))
            .with_view_range(flocker.range)
            .with_view_angle(flocker.angle)
            .with_behavior(
                Separation::new()
                    .with_radius(flocker.radius)
                    .with_weight(flocker.weights[0])
                    .of(of(0)),
            )
            .with_behavior(Alignment::new().with_weight(flocker.weights[1]).of(of(1)))
            .with_behavior(Cohesion::new().with_weight(flocker.weights[2]).of(of(2)));
        world.update_kind(id, kind).unwrap();
        let spawn = Spawn::within(id, size.map(|side| side * -0.5), size.map(|side| side * 0.5));
        world.spawn_many(spawn.with_speed(2.0), count / flockers.len()).unwrap();
    }
    // Later ticks mend the order of the first.
    for _ in 0..2 {
        let before: Vec<_> = world.agents().collect();
        world.step(DT).unwrap();
        let mut checked = 0;
        for (old, new) in before.iter().zip(world.agents()) {
            if let Some(wanted) =
                reference::flock(bounds, old, &before, &flockers[old.kind().index()], DT)
            {
                assert_near(new.velocity(), wanted.map(|c| c as f32), 3e-3);
                checked += 1;
            }
        }
        assert!(checked * 2 + 2 >= before.len(), "too few agents were clear of the cone's edge");
        run(&mut world, 0.3, 10.0);
    }
}

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn a_plane_matches_brute_force(
        size in [3.0..90.0_f32, 3.0..90.0], wraps: bool, seed: u64,
        flockers in prop::collection::vec(flocker(), 1..=5), count in prop_oneof![0..20_usize, 0..400_usize],
    ) {
        check(size, wraps, &flockers, count, seed);
    }

    #[test]
    fn a_space_matches_brute_force(
        size in [3.0..40.0_f32, 3.0..40.0, 3.0..40.0], wraps: bool, seed: u64,
        flockers in prop::collection::vec(flocker(), 1..=5), count in prop_oneof![0..20_usize, 0..400_usize],
    ) {
        check(size, wraps, &flockers, count, seed);
    }
}

fn sociable(range: f32) -> Flocker {
    Flocker { range, angle: 270.0, radius: 2.0, weights: [1.0; 3], of: [31; 3] }
}

#[test]
fn kinds_that_all_heed_each_other_match_brute_force() {
    let aloof = Flocker { of: [31, 4, 12], ..sociable(4.0) };
    check([40.0, 30.0], true, &[sociable(5.0), sociable(5.5), aloof, sociable(4.5)], 400, 1);
}

#[test]
fn neighbors_are_exact_up_to_the_crowding_limit() {
    let most = dunlin::limits::EXACT_NEIGHBORS;
    for wraps in [false, true] {
        check([3.0, 3.0], wraps, &[sociable(5.0)], most, 2);
        check([4.0, 4.0, 4.0], wraps, &[sociable(5.0)], most, 3);
    }
    // Far more agents than the limit, but fewer than that near any one of them.
    check([40.0, 40.0], true, &[sociable(7.0)], 3000, 4);
}

#[test]
fn the_pure_functions_agree_with_the_world() {
    let mut world = open::<3>();
    let kind = world.add_kind(boid(200.0)).unwrap();
    world.spawn_many(Spawn::within(kind, [0.0; 3], [12.0; 3]).with_speed(2.0), 150).unwrap();
    let body = |agent: dunlin::Agent<3>| {
        let mut body = boid(200.0).body(agent.id().index() as u32, agent.position()).unwrap();
        body.set_velocity(agent.velocity()).unwrap();
        body
    };
    let bodies: Vec<Body<3>> = world.agents().map(body).collect();
    world.step(DT).unwrap();
    for (mut body, agent) in bodies.iter().copied().zip(world.agents()) {
        let rules = [
            steer::separation(&body, &bodies, 2.0).unwrap(),
            steer::alignment(&body, &bodies),
            steer::cohesion(&body, &bodies),
        ];
        steer::advance(&mut body, &rules, DT).unwrap();
        assert_near(body.velocity(), agent.velocity(), 1e-5);
        assert_near(body.position(), agent.position(), 1e-5);
    }
    assert_eq!(steer::cohesion(&bodies[0], &bodies[..1]).change(), None);
}

#[test]
fn a_wide_view_flocks_and_a_narrow_view_files() {
    let in_line = [270.0, 45.0].map(|angle| {
        let (mut along, mut aligned, mut speeds) = (vec![], vec![], vec![]);
        for seed in 0..6 {
            let mut world =
                crowd(Bounds::wrap([60.0, 60.0]), boid(angle).with_view_range(8.0), 100, seed);
            run(&mut world, 60.0, 60.0);
            for me in world.agents() {
                speeds.push(speed(&me));
                for other in world.agents().filter(|other| other.id() != me.id()) {
                    let d = offset(world.bounds(), me.position(), other.position());
                    if length(d) < 6.0 {
                        along.push(dot(unit(d).map(|c| c as f32), me.heading()).powi(2));
                        aligned.push(dot(other.heading(), me.heading()));
                    }
                }
            }
        }
        assert!(mean(aligned) > 0.85 && mean(speeds) > 2.0, "no flock at {angle} degrees");
        mean(along)
    });
    assert!(in_line[1] - in_line[0] > 0.08, "{in_line:?}");
}

#[test]
fn agents_on_one_point_part() {
    for count in [2, 3, 40] {
        let mut world = open::<2>();
        let kind =
            world.add_kind(Kind::new().with_behavior(Separation::new().with_radius(1.5))).unwrap();
        world.spawn_many(Spawn::at(kind, [0.0, 0.0]), count).unwrap();
        run(&mut world, 6.0, 60.0);
        for (me, other) in world.agents().zip(world.agents().skip(1)) {
            assert!(distance(me.position(), other.position()) > 0.99);
        }
    }
    let twins = [0, 1].map(|id| Kind::new().body(id, [1.0, 1.0, 1.0]).unwrap());
    let [one, other] =
        twins.map(|body| steer::separation(&body, &twins, 1.0).unwrap().change().unwrap());
    assert!(length(plus(wide(one), 1.0, wide(other))) < 1e-6 && length(wide(one)) > 1.9);
}

#[test]
fn far_outliers_and_far_flocks_are_still_exact() {
    let mut world = open::<2>();
    let kind = world.add_kind(boid(360.0)).unwrap();
    for corner in [0.0, -3e4, 1e6] {
        world
            .spawn_many(
                Spawn::within(kind, [0.0, corner], [20.0, corner + 20.0]).with_speed(2.0),
                50,
            )
            .unwrap();
    }
    world.spawn(Spawn::at(kind, [1e9, -1e9])).unwrap();
    let before: Vec<_> = world.agents().collect();
    world.step(DT).unwrap();
    let flocker = Flocker { angle: 360.0, ..sociable(5.0) };
    let wanted = |old| reference::flock(Bounds::open(), old, &before, &flocker, DT);
    let pairs: Vec<_> = before
        .iter()
        .zip(world.agents())
        .filter_map(|(old, new)| Some((new, wanted(old)?)))
        .collect();
    assert!(pairs.len() > 140);
    for (new, wanted) in pairs {
        assert_near(new.velocity(), wanted.map(|c| c as f32), 1e-3);
    }
}

#[test]
fn defaults_assume_no_unit_of_length() {
    let [small, large] = [1.0, 32.0].map(|scale: f32| {
        let kind = Kind::new().with_radius(0.5 * scale).with_view_angle(270.0);
        let kind = kind
            .with_behavior(Separation::new())
            .with_behavior(Alignment::new())
            .with_behavior(Cohesion::new());
        let mut world = World::new(Bounds::walls([30.0 * scale; 2])).unwrap();
        let kind = world.add_kind(kind).unwrap();
        world.spawn_many(Spawn::anywhere(kind).with_speed(scale), 100).unwrap();
        run(&mut world, 5.0, 60.0);
        world.agents().map(|agent| agent.position().map(|c| c / scale)).collect::<Vec<_>>()
    });
    assert_eq!(small, large);
}
