//! Group orders.

use dunlin::*;
use fastrand::Rng;

use crate::support::*;
use crate::towns::seeds;
use crate::trips::person;

fn troop(count: usize, unit: f32) -> (World2, Vec<AgentId>) {
    let mut world = open();
    let kind = world.add_kind(person(0.5 * unit, 3.0 * unit)).unwrap();
    let at = |n: usize| [(n % 4) as f32 * 1.7 - 2.5, (n / 4) as f32 * 1.9 - 2.0].map(|c| c * unit);
    let members = (0..count).map(|n| world.spawn(Spawn::at(kind, at(n))).unwrap()).collect();
    (world, members)
}

/// How far the members reach along x and along y, and where their middle is.
fn extent(world: &World2, unit: f32) -> ([f32; 2], [f32; 2]) {
    let along = |axis: usize| world.agents().map(move |agent| agent.position()[axis] / unit);
    (
        [0, 1].map(|axis| most(along(axis)) - least(along(axis))),
        [0, 1].map(|axis| mean(along(axis))),
    )
}

#[track_caller]
fn assert_formed(world: &World2, unit: f32, size: [f32; 2], middle: [f32; 2]) {
    assert_near(extent(world, unit).0, size, 0.1);
    assert_near(extent(world, unit).1, middle, 0.05);
    assert!(world.agents().all(|agent| agent.status() == Status::Arrived && speed(&agent) == 0.0));
}

#[test]
fn every_formation_is_kept_on_the_way_and_at_the_goal() {
    let custom =
        Formation::Custom((0..12).map(|n| [(n % 2) as f32 * 2.0, (n / 2) as f32]).collect());
    let shapes = [
        (Formation::Line, [0.0, 13.5]),
        (Formation::Column, [13.5, 0.0]),
        (Formation::Wedge, [4.5, 4.5]),
        (Formation::Box, [3.0, 4.5]),
        (Formation::Circle, [4.85, 4.62]),
        (custom, [3.0, 6.0]),
    ];
    for ((formation, size), unit) in shapes.into_iter().zip([1.0, 32.0].into_iter().cycle()) {
        let (mut world, members) = troop(10, unit);
        let y = extent(&world, unit).1[1];
        world.order(members, Order::to([60.0 * unit, y * unit]).with_formation(formation)).unwrap();
        let early = events(&mut world, 18.0, 30.0);
        assert!(
            early
                .iter()
                .all(|(_, event)| !matches!(event, Event::Arrived { .. } | Event::Stuck { .. })),
            "{early:?}"
        );
        assert_near(extent(&world, unit).0, size, 0.3);
        run(&mut world, 16.0, 30.0);
        assert_formed(&world, unit, size, [60.0, y]);
    }
}

#[test]
fn a_group_keeps_its_slowest_members_pace_and_closes_ranks_after_a_loss() {
    let (mut world, members) = troop(5, 1.0);
    world.set_max_speed(members[0], Some(1.0)).unwrap();
    world.order(members.clone(), Order::to([40.0, 0.0]).with_formation(Formation::Line)).unwrap();
    run(&mut world, 15.0, 30.0);
    assert_within(speed(&world.agent(members[1]).unwrap()), 0.85..0.95, "pace");
    world.remove(members[0]).unwrap();
    world.remove(members[2]).unwrap();
    run(&mut world, 18.0, 30.0);
    assert_within(extent(&world, 1.0).0[1], 2.95..3.05, "width");
    assert_near(extent(&world, 1.0).1, [40.0, 0.0], 0.05);
}

#[test]
fn after_a_loss_in_a_large_group_only_a_few_change_places() {
    let (mut world, members) = troop(100, 1.0);
    world.order(members.clone(), Order::to([60.0, 20.0])).unwrap();
    run(&mut world, 60.0, 30.0);
    let (size, before) = (extent(&world, 1.0).0, world.snapshot());
    for lost in [3, 41, 77] {
        world.restore(&before);
        let places: Vec<_> = world.agents().map(|agent| (agent.id(), agent.position())).collect();
        world.remove(members[lost]).unwrap();
        run(&mut world, 20.0, 30.0);
        let has_moved = |&&(id, [x, y]): &&(AgentId, [f32; 2])| {
            world
                .agent(id)
                .is_ok_and(|agent| (agent.position()[0] - x).hypot(agent.position()[1] - y) > 1.0)
        };
        assert!(places.iter().filter(has_moved).count() <= 20, "after the loss of {lost}");
        assert_near(extent(&world, 1.0).0, size, 0.3);
        assert!(world.agents().all(|agent| agent.status() == Status::Arrived));
    }
}

#[test]
fn on_an_about_turn_nobody_changes_places() {
    let (mut world, members) = troop(12, 1.0);
    let y = extent(&world, 1.0).1[1];
    world.order(members.clone(), Order::to([10.0, y])).unwrap();
    run(&mut world, 10.0, 30.0);
    let before: Vec<_> = world.agents().map(|agent| agent.position()).collect();
    world.order(members.clone(), Order::to([-10.0, y])).unwrap();
    for (track, [x, y]) in tracks(&mut world, 14.0, 30.0).iter().zip(before) {
        assert_within(most(track.iter().map(|at| (at.position()[1] - y).abs())), ..0.1, "swerve");
        assert_near(track[track.len() - 1].position(), [x - 20.0, y], 0.05);
    }
    world.order(members, Order::to([-10.0, y]).with_facing([0.0, 1.0])).unwrap();
    run(&mut world, 8.0, 30.0);
    assert_formed(&world, 1.0, [4.5, 3.0], [-10.0, y]);
    world.agents().for_each(|agent| assert_near(agent.heading(), [0.0, 1.0], 0.01));
}

#[test]
fn a_group_narrows_for_a_gap_and_forms_up_again() {
    for (formation, size) in [(Formation::Line, [0.0, 16.5]), (Formation::Box, [3.0, 4.5])] {
        let (mut world, members) = troop(12, 1.0);
        world.add_obstacle(Obstacle::box_between([20.0, 1.3], [24.0, 60.0])).unwrap();
        world.add_obstacle(Obstacle::box_between([20.0, -60.0], [24.0, -1.3])).unwrap();
        let y = extent(&world, 1.0).1[1];
        world.order(members, Order::to([50.0, y]).with_formation(formation)).unwrap();
        run(&mut world, 50.0, 30.0);
        assert_formed(&world, 1.0, size, [50.0, y]);
    }
}

#[test]
fn a_bad_order_changes_nothing() {
    let (mut world, members) = troop(3, 1.0);
    world.remove(members[2]).unwrap();
    let (before, order) = (world.checksum(), Order::to([5.0, 5.0]));
    assert_eq!(world.order(members.clone(), order.clone()), Err(Error::StaleAgent(members[2])));
    for (order, setting) in [
        (Order::to([f32::NAN; 2]), "goal"),
        (order.clone().with_spacing(0.0), "spacing"),
        (order.clone().with_facing([0.0; 2]), "facing"),
        (order.with_formation(Formation::Custom(vec![[0.0; 2]])), "slots"),
    ] {
        assert_eq!(world.order(members[..2].to_vec(), order).unwrap_err().setting(), Some(setting));
    }
    assert_eq!(world.checksum(), before);
}

#[test]
fn in_the_open_a_group_goes_at_92_percent_of_its_slowest_and_leaves_only_the_lame() {
    let shapes =
        [Formation::Wedge, Formation::Line, Formation::Column, Formation::Box, Formation::Circle];
    for (seed, formation) in seeds(5).zip(shapes.into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let (mut world, members) = troop(random.usize(6..24), 1.0);
        let slowest = 1.2 + random.f32() * 1.8;
        world.set_max_speed(members[0], Some(slowest)).unwrap();
        // Under 30% of the mean speed.
        world.set_max_speed(members[1], Some(0.5)).unwrap();
        let order = Order::to([500.0, 0.0]).with_formation(formation);
        world.order(members.clone(), order).unwrap();
        let [early, late] = [60.0, 20.0].map(|seconds| {
            run(&mut world, seconds, 15.0);
            mean(members[2..].iter().map(|&one| world.agent(one).unwrap().position()[0]))
        });
        assert_within((late - early) / 20.0 / slowest, 0.91..0.93, format!("seed {seed}"));
    }
}

#[test]
fn to_repeat_an_order_changes_nothing() {
    let [once, always] = [1, 300].map(|times| {
        let (mut world, members) = troop(9, 1.0);
        for tick in 0..300 {
            if tick < times {
                world.order(members.clone(), Order::to([15.0, 4.0])).unwrap();
            }
            world.step(1.0 / 30.0).unwrap();
        }
        world.checksum()
    });
    assert_eq!(once, always);
}
