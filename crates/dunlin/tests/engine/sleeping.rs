//! Sleep changes no result. Each trial plays one game twice, and in one of the two everybody is woken before every step.

use dunlin::steer::Steering;
use dunlin::*;
use fastrand::Rng;

use super::battlefield::Battlefield;
use super::support::{alone, distance, flat, open, run};
use super::towns::{SIDE, Town, runner, seeds};

fn walker<const D: usize>(radius: f32, unit: f32) -> Kind<D> {
    Kind::new()
        .with_radius(radius * unit)
        .with_max_speed(5.0 * unit)
        .with_max_force(40.0 * unit)
        .with_avoid(Avoid::new())
}

/// Kinds that can rest in all sorts of ways, and one that never does.
fn add_kinds<const D: usize>(world: &mut World<D>, unit: f32, random: &mut Rng) -> Vec<KindId> {
    world.set_seed(random.u64(..));
    let soldier = walker(0.3, unit).with_behavior(Navigate::new());
    let stray = world.add_kind(walker(0.3, unit).with_behavior(Wander::new())).unwrap();
    let chase =
        Navigate::new().with_target(Target::Noticed).when([Awareness::Alert, Awareness::Searching]);
    let sheep = Kind::new()
        .with_radius(0.3 * unit)
        .with_max_speed(3.0 * unit)
        .with_drag(6.0)
        .with_view_range(2.0 * unit);
    let kinds = [
        soldier.clone(),
        soldier.clone().with_radius([0.3, 0.5][random.usize(..2)] * unit).with_turn_rate(400.0),
        soldier
            .clone()
            .with_mass(3.0)
            .with_avoid(Avoid::new().with_push(true))
            .with_touch(Whom::anybody()),
        soldier
            .with_view_range(6.0 * unit)
            .with_watch(Watch::new().with_target(stray).with_memory(0.5))
            .with_behavior(chase),
        walker(0.3, unit)
            .with_behavior(Arrive::new())
            .with_behavior(AvoidObstacles::new())
            .with_behavior(Face::new()),
        sheep.clone().with_behavior(Separation::new()).with_behavior(Arrive::new()),
        sheep
            .with_behavior(Cohesion::new())
            .with_behavior(Flee::new().with_target(Target::Nearest(stray)).with_radius(3.0 * unit)),
    ];
    kinds.map(|kind| world.add_kind(kind).unwrap()).into_iter().chain([stray]).collect()
}

/// One of all that a game can do to agents. `place` gives a random point.
fn meddle<const D: usize>(
    world: &mut World<D>,
    kinds: &[KindId],
    random: &mut Rng,
    place: [f32; D],
    unit: f32,
) {
    let all: Vec<AgentId> = world.agents().map(|agent| agent.id()).collect();
    let (one, other) = (all[random.usize(..all.len())], all[random.usize(..all.len())]);
    let here = world.agent(other).unwrap().position();
    let near = |world: &World<D>, count: usize| {
        let mut all = all.clone();
        all.sort_by_key(|&id| distance(world.agent(id).unwrap().position(), here).to_bits());
        all.into_iter().take(count).collect::<Vec<_>>()
    };
    let (kind, push) = (
        kinds[random.usize(..kinds.len() - 1)],
        flat::<D>(3.0 * unit, (random.f32() - 0.5) * unit),
    );
    let beside = std::array::from_fn(|axis| here[axis] + push[axis] * 0.2);
    // Some are refused, in both games alike.
    _ = match random.u8(..24) {
        0 => world.set_goal(one, place),
        1 => world.set_goal(one, other),
        2 => world.clear_goal(one),
        3 => world.remove(one),
        4 => world.spawn(Spawn::at(kind, beside)).map(drop),
        5 => world.teleport(one, beside),
        6 => world.teleport(other, beside),
        7 => world.set_velocity(one, push),
        8 => world.set_kind(one, kind),
        9 => world.set_max_speed(one, random.bool().then_some(0.0)),
        10 => world.drive(one, [0.0; D]),
        11 => all.iter().try_for_each(|&id| {
            if world.agent(id)?.is_driven() { world.release(id) } else { Ok(()) }
        }),
        12 => world.set_team(one, random.u8(..3)),
        13 => world.set_hold(one, random.bool()),
        14 => world.set_facing(one, Some(push)),
        15 => world.impulse(one, push),
        16 => world.make_noise(here, 8.0 * unit),
        17 => world.order(near(world, 7), Order::to(beside)),
        18 => near(world, 20).into_iter().try_for_each(|id| world.set_goal(id, beside)),
        19 => world.add_obstacle(Shape::Ball { center: beside, radius: 0.5 * unit }).map(drop),
        20 => world.set_waypoints(one, [beside, here], false),
        21 => world.set_focus([place], 25.0 * unit, 0.1),
        22 => world.set_heading(one, push),
        _ => world.set_max_speed(other, None),
    };
}

/// Plays two copies of a `game`. `turn` makes the same edits in each, and steps it. Gives the share of steps that were slept.
fn play_twice<G, const D: usize>(
    seed: u64,
    game: impl Fn() -> G,
    world_of: impl Fn(&mut G) -> &mut World<D>,
    turn: impl Fn(&mut G, u32),
) -> f32 {
    let ([mut drowsy, mut wakeful], mut slept) = ([game(), game()], 0.0);
    for tick in 0..900 {
        turn(&mut drowsy, tick);
        let woken = world_of(&mut wakeful);
        woken.restore(&woken.snapshot());
        assert_eq!(woken.sleepers(), 0);
        turn(&mut wakeful, tick);
        let (one, other) = (world_of(&mut drowsy), world_of(&mut wakeful));
        assert_eq!(one.checksum(), other.checksum(), "seed {seed}, tick {tick}");
        assert!(one.events().eq(other.events()), "seed {seed}, tick {tick}");
        // A saved state holds routes and the users of fields too.
        assert!(tick % 16 != 0 || one.save() == other.save(), "seed {seed}, tick {tick}");
        slept += one.sleepers() as f32 / one.len() as f32 / 900.0;
    }
    slept
}

fn step<const D: usize>(world: &mut World<D>, seed: u64, tick: u32) {
    let dt = [0.05, 1.0 / 30.0][usize::from(seed.is_multiple_of(2) && tick > 600)];
    match seed % 5 {
        4 => world.plan(dt).and_then(|()| world.advance(dt)),
        _ => world.step(dt),
    }
    .unwrap();
}

#[test]
fn sleep_changes_nothing_in_random_towns() {
    for seed in seeds(6) {
        let game = || {
            let mut town = Town::new(seed);
            town.world.set_planning_budget([16_000, 60][seed as usize % 2]).unwrap();
            let kinds = add_kinds(&mut town.world, town.unit, &mut town.random);
            for (&kind, count) in kinds.iter().zip([90, 15, 6, 12, 8, 14, 2, 2]) {
                let [low, high] = [5.0, SIDE * 0.8].map(|part| [part * town.unit; 2]);
                town.world.spawn_many(Spawn::within(kind, low, high), count).unwrap();
            }
            (town, kinds)
        };
        let turn = |(town, kinds): &mut (Town, Vec<KindId>), tick: u32| {
            match town.random.u8(..60) {
                0 => town.edit(kinds[0]),
                1..4 => {
                    let place = town.point();
                    meddle(&mut town.world, kinds, &mut town.random, place, town.unit);
                }
                _ => {}
            }
            step(&mut town.world, seed, tick);
        };
        let slept = play_twice(seed, game, |game| &mut game.0.world, turn);
        assert!(slept > 0.1, "seed {seed}: only {slept} slept");
    }
}

#[test]
fn sleep_changes_nothing_on_random_hills() {
    for seed in seeds(2) {
        let game = || {
            let (mut world, mut random) = (Battlefield::hills(seed).world, Rng::with_seed(seed));
            let kinds = add_kinds(&mut world, 1.0, &mut random);
            for (&kind, count) in kinds.iter().zip([40, 6, 3, 6, 4, 6, 1, 1]) {
                world.spawn_many(Spawn::anywhere(kind), count).unwrap();
            }
            (world, kinds, random)
        };
        let turn = |(world, kinds, random): &mut (World<3>, Vec<KindId>, Rng), tick: u32| {
            if random.u8(..25) == 0 {
                let place = world.agents().nth(random.usize(..world.len())).unwrap().position();
                meddle(world, kinds, random, place, 1.0);
            }
            step(world, seed, tick);
        };
        let slept = play_twice(seed, game, |game| &mut game.0, turn);
        assert!(slept > 0.1, "seed {seed}: only {slept} slept");
    }
}

#[test]
fn sleep_changes_nothing_across_seams_or_in_pile_ups() {
    for seed in seeds(2) {
        let game = || {
            let (mut world, mut random) =
                (World2::new(Bounds::wrap([40.0, 30.0])).unwrap(), Rng::with_seed(seed));
            let kinds = add_kinds(&mut world, 1.0, &mut random);
            for (&kind, count) in kinds.iter().zip([50, 6, 3, 6, 4, 10, 0, 1]) {
                world.spawn_many(Spawn::anywhere(kind), count).unwrap();
            }
            let mite = world
                .add_kind(
                    walker(0.03, 1.0)
                        .with_avoid(Avoid::new().with_range(2.0))
                        .with_behavior(Arrive::new()),
                )
                .unwrap();
            world
                .spawn_many(Spawn::within(mite, [0.0; 2], [3.0; 2]), 100 + random.usize(..60))
                .unwrap();
            (world, kinds, random)
        };
        let turn = |(world, kinds, random): &mut (World2, Vec<KindId>, Rng), tick: u32| {
            if random.u8(..40) == 0 {
                let place = [random.f32() * 40.0, random.f32() * 30.0];
                meddle(world, kinds, random, place, 1.0);
            }
            step(world, seed, tick);
        };
        let slept = play_twice(seed, game, |game| &mut game.0, turn);
        assert!(slept > 0.02, "seed {seed}: only {slept} slept");
    }
}

#[test]
fn idlers_and_crowds_and_groups_that_have_arrived_all_fall_asleep() {
    let mut world = World2::new(Bounds::walls([90.0, 40.0])).unwrap();
    world.add_obstacle(Obstacle::box_between([0.0, 19.0], [80.0, 20.0])).unwrap();
    let kind = world.add_kind(walker(0.3, 1.0).with_behavior(Navigate::new())).unwrap();
    let mut camp = |left: f32| {
        world.spawn_many(Spawn::within(kind, [left, 2.0], [left + 10.0, 12.0]), 40).unwrap()
    };
    let [_, crowd, group] = [2.0, 30.0, 60.0].map(&mut camp);
    crowd.iter().for_each(|&agent| world.set_goal(agent, [30.0, 30.0]).unwrap());
    world.order(group.iter().copied(), Order::to([60.0, 30.0])).unwrap();
    run(&mut world, 80.0, 30.0);
    assert!(
        crowd
            .iter()
            .chain(&group)
            .all(|&agent| world.agent(agent).unwrap().status() == Status::Arrived)
    );
    assert_eq!(world.sleepers(), world.len());

    // An edit wakes only those near it, and an order takes effect in the next step.
    world.add_obstacle(Shape::circle([88.0, 2.0], 0.5)).unwrap();
    world.set_goal(crowd[0], [5.0, 35.0]).unwrap();
    world.step(1.0 / 30.0).unwrap();
    assert_eq!(world.agent(crowd[0]).unwrap().status(), Status::Planning);
    assert!((80..world.len()).contains(&world.sleepers()), "{}", world.sleepers());
}

#[test]
fn one_that_sleeps_in_the_queue_for_routes_wakes_for_a_new_field() {
    let game = || {
        let mut town = Town::new(1);
        town.world.set_planning_budget(2).unwrap();
        let kind = town.world.add_kind(runner(0.3, town.unit)).unwrap();
        let agents = town.world.spawn_many(Spawn::anywhere(kind), 30).unwrap();
        let goal = town.point();
        (town.world, agents, goal)
    };
    let turn = |(world, agents, goal): &mut (World2, Vec<AgentId>, [f32; 2]), tick: u32| {
        let ordered = &agents[..if tick < 10 { 12 } else { 30 }];
        ordered.iter().for_each(|&agent| world.set_goal(agent, *goal).unwrap());
        if tick == 10 {
            assert!(world.waiting_routes() > 5);
        }
        world.step(0.05).unwrap();
    };
    assert!(play_twice(0, game, |game| &mut game.0, turn) > 0.0);
}

#[test]
fn each_behavior_that_reads_only_what_would_wake_it_lets_an_agent_sleep() {
    let (here, far) = ([0.0; 2], [50.0, 0.0]);
    let body = || Kind::new().with_drag(6.0);
    for (kind, sleeps) in [
        (body().with_behavior(Navigate::new().with_target(here)), true),
        (body().with_behavior(Arrive::new().with_target(here)), true),
        (body().with_behavior(Seek::new()), true),
        (body().with_behavior(Pursue::new()), true),
        (body().with_behavior(Flee::new().with_target(far).with_radius(5.0)), true),
        (body().with_behavior(Evade::new().with_target(far).with_radius(5.0)), true),
        (body().with_behavior(Face::new().with_target(far)), true),
        (body().with_behavior(FollowPath::new(Path::once([here, [2.0, 0.0]]).unwrap())), true),
        (body().with_behavior(AvoidObstacles::new()), true),
        (body().with_behavior(Separation::new()).with_behavior(Cohesion::new()), true),
        (body().with_behavior(Alignment::new()), true),
        (body().with_behavior(Custom::from_fn(0, |_| Ok(Steering::none()))), false),
    ] {
        let (mut world, _) = alone(kind.clone(), here);
        run(&mut world, 10.0, 30.0);
        assert_eq!(world.sleepers(), usize::from(sleeps), "{kind:?}");
    }
}

#[test]
fn a_move_from_one_zero_to_the_other_is_not_slept_through() {
    let game = || {
        let mut world = open::<2>();
        let kind = world.add_kind(runner(0.3, 1.0).with_watch(Watch::new().with_memory(0.1)));
        let kind = kind.unwrap();
        let places = [[0.0; 2], [50.0, 0.0]];
        let [agent, _] = places.map(|at| world.spawn(Spawn::at(kind, at).with_goal(at)).unwrap());
        (world, agent)
    };
    let turn = |(world, agent): &mut (World2, AgentId), tick: u32| {
        match tick % 50 {
            30 => world.teleport(*agent, [-0.0; 2]).unwrap(),
            // To wake the other has the rows of both copied.
            40 => world.make_noise([50.0, 0.0], 1.0).unwrap(),
            _ => {}
        }
        world.step(0.05).unwrap();
    };
    assert!(play_twice(0, game, |game| &mut game.0, turn) > 0.5);
}

#[test]
fn a_kind_that_stops_navigating_leaves_nothing_behind_that_a_save_would_lose() {
    let mut world = open::<2>();
    let tower = world.add_obstacle(Obstacle::circle([0.0; 2], 0.6)).unwrap();
    let attacker = walker(0.4, 1.0).with_behavior(Navigate::new().with_target(tower));
    let kinds = [(); 2].map(|()| world.add_kind(attacker.clone()).unwrap());
    for (kind, left) in kinds.into_iter().zip([9.0, 2.0]) {
        world.spawn_many(Spawn::within(kind, [left, -3.0], [left + 6.0, 3.0]), 10).unwrap();
    }
    // They are on their way to their places.
    run(&mut world, 0.5, 20.0);
    world.update_kind(kinds[1], walker(0.4, 1.0).with_behavior(Wander::new())).unwrap();
    // That moves them to rows which still hold what attackers remembered.
    let gone: Vec<_> = world.agents_of(kinds[0]).skip(2).map(|agent| agent.id()).collect();
    gone.into_iter().for_each(|agent| world.remove(agent).unwrap());
    let mut loaded = open::<2>();
    loaded.load(&world.save()).unwrap();
    for tick in 0..100 {
        [&mut world, &mut loaded].iter_mut().for_each(|own| own.step(0.05).unwrap());
        assert!(world.save() == loaded.save(), "tick {tick}");
    }
}
