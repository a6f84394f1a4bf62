//! What avoidance guarantees, in random crowds.

use dunlin::{Agent, Arrive, Avoid, Navigate, Spawn, Status, Wander, World2};
use fastrand::Rng;

use crate::obstacles::least_gap;
use crate::support::*;
use crate::towns::{Town, seeds};
use crate::trips::person;

fn tick_rate(seed: u64) -> f32 {
    [30.0, 10.0, 60.0, 20.0][seed as usize % 4]
}

/// Each pair's gap, which is below 0 where they overlap.
fn gaps(world: &World2) -> Vec<f32> {
    let all: Vec<_> = world.agents().collect();
    let gap = |one: &Agent<2>, other: &Agent<2>| {
        distance(one.position(), other.position()) - one.radius() - other.radius()
    };
    let pairs = all.iter().enumerate().map(|(nth, one)| (one, &all[..nth]));
    pairs.flat_map(|(one, others)| others.iter().map(move |other| gap(one, other))).collect()
}

#[test]
fn no_crowd_presses_anybody_into_a_wall() {
    for seed in seeds(8) {
        let mut town = Town::new(seed);
        let (unit, rate, goal) = (town.unit, tick_rate(seed), town.point());
        let world = &mut town.world;
        let tank = person(0.9 * unit, 4.0 * unit).with_avoid(Avoid::new().with_push(true));
        let squeezer = person(0.5 * unit, 3.0 * unit).with_avoid(Avoid::new().with_squeeze(true));
        let [low, high] = [-12.0, 12.0].map(|by| goal.map(|part| part + by * unit));
        for (kind, count) in
            [(person(0.3 * unit, 3.0 * unit), 80), (squeezer, 20), (tank.with_mass(9.0), 4)]
        {
            let kind = world.add_kind(kind).unwrap();
            world.spawn_many(Spawn::within(kind, low, high).with_goal(goal), count).unwrap();
        }
        for tick in 0..(12.0 * rate) as usize {
            world.step(1.0 / rate).unwrap();
            for agent in world.agents().skip(tick % 8).step_by(8) {
                let gap = least_gap(world, agent.position().map(f64::from)) as f32;
                assert!(gap > agent.radius() * 0.99, "seed {seed}, tick {tick}: {gap} {agent:?}");
            }
        }
    }
}

#[test]
fn two_solid_agents_close_at_most_their_gap_in_a_tick() {
    const TOP: f32 = 4.0;
    for seed in seeds(24) {
        let (mut world, mut random) = (open::<2>(), Rng::with_seed(seed));
        let rate = tick_rate(seed);
        // So few that each has all the others for neighbors. Their ways cross in the middle.
        for nth in 0..11 {
            let kind = walker(TOP, 2.0 + random.f32() * 40.0)
                .with_radius(0.2 + random.f32() * 0.6)
                .with_avoid(Avoid::new().with_range(20.0).with_priority(random.i32(..2).max(0)));
            let (sine, cosine) = (nth as f32 * 0.57).sin_cos();
            let [from, to] = [4.0, -4.0].map(|far| [cosine * far, sine * far]);
            let kind = kind.with_behavior(Arrive::new().with_target(to));
            add(&mut world, kind, from, to.map(|part| part * random.f32()));
        }
        for tick in 0..(6.0 * rate) as usize {
            let before = gaps(&world);
            world.step(1.0 / rate).unwrap();
            let beyond = before.iter().zip(gaps(&world)).map(|(old, new)| old.min(0.0) - new);
            // Each of the two may be off by 1% of its top speed.
            assert_within(most(beyond) * rate / TOP, ..0.021, format!("seed {seed}, tick {tick}"));
        }
    }
}

#[test]
fn an_overlap_is_eased_out_no_faster_than_the_top_speed() {
    for seed in seeds(4) {
        let (mut world, rate) = (open::<2>(), tick_rate(seed));
        world.set_seed(seed);
        let kind = world.add_kind(person(0.5, 2.0)).unwrap();
        world.spawn_many(Spawn::within(kind, [0.0; 2], [1.0; 2]), 20).unwrap();
        for track in tracks(&mut world, 8.0, rate) {
            let beside_its_velocity = track.windows(2).map(|pair| {
                let [from, to, velocity] =
                    [pair[0].position(), pair[1].position(), pair[1].velocity()];
                distance([0, 1].map(|axis| (to[axis] - from[axis]) * rate), velocity)
            });
            assert_within(most(beside_its_velocity), ..2.001, format!("seed {seed}"));
        }
        assert_within(least(gaps(&world)), -0.03.., "the least gap");
    }
}

#[test]
fn one_with_nobody_in_range_moves_as_one_that_does_not_avoid() {
    for seed in seeds(12) {
        let [solid, ghost] = [true, false].map(|avoids| {
            let mut town = Town::new(seed);
            let body = walker(4.0 * town.unit, 20.0 * town.unit).with_radius(0.3 * town.unit);
            let body = if avoids { body.with_avoid(Avoid::new()) } else { body };
            let kind = match seed % 2 {
                0 => body.with_behavior(Navigate::new().with_target(town.point())),
                _ => body.with_behavior(Wander::new()),
            };
            let start = town.point();
            let agent = add(&mut town.world, kind, start, [0.0; 2]);
            let track = track(&mut town.world, agent, 30.0, tick_rate(seed / 2));
            track.iter().map(Agent::position).collect::<Vec<_>>()
        });
        assert!(solid == ghost, "seed {seed}");
    }
}

#[test]
fn a_hundred_with_one_goal_rest_within_about_17_radii_of_it() {
    for seed in seeds(3) {
        let mut world = open::<2>();
        world.set_seed(seed);
        let kind = world.add_kind(person(0.5, 2.0)).unwrap();
        let start = Spawn::within(kind, [15.0, -8.0], [31.0, 8.0]);
        world.spawn_many(start.with_goal([0.0; 2]), 100).unwrap();
        run(&mut world, 40.0, 30.0);
        assert!(world.agents().all(|agent| agent.status() == Status::Arrived));
        let reach = most(world.agents().map(|agent| distance(agent.position(), [0.0; 2])));
        assert_within(reach / 0.5, 15.0..19.0, format!("seed {seed}"));
    }
}
