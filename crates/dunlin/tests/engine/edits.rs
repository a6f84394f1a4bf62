//! What a game does to agents between steps.

use dunlin::{Bounds, Flee, Kind, Seek, Spawn, World2};

use crate::support::*;

fn eastward(max_speed: f32) -> Kind<2> {
    Kind::new().with_max_speed(max_speed).with_behavior(Seek::new().with_target([1e6, 0.0]))
}

#[test]
fn one_agent_keeps_its_own_speed_through_changes_of_kind() {
    let mut world = open();
    let [walker, runner] = [2.0, 6.0].map(|top| world.add_kind(eastward(top)).unwrap());
    let pair = world.spawn_many(Spawn::at(walker, [0.0, 0.0]).with_tag(77), 2).unwrap();
    let settled = |world: &mut World2| {
        run(world, 4.0, 30.0);
        [pair[0], pair[1]].map(|id| speed(&world.agent(id).unwrap()))
    };
    world.set_max_speed(pair[0], Some(0.5)).unwrap();
    assert_near(settled(&mut world), [0.5, 2.0], 1e-3);
    world.update_kind(walker, eastward(3.0)).unwrap();
    assert_near(settled(&mut world), [0.5, 3.0], 1e-3);
    pair.iter().for_each(|&id| world.set_kind(id, runner).unwrap());
    assert_near(settled(&mut world), [0.5, 6.0], 1e-3);
    world.set_max_speed(pair[0], None).unwrap();
    assert_near(settled(&mut world), [6.0, 6.0], 1e-3);
    assert!(world.agents().all(|agent| agent.tag() == 77 && agent.kind() == runner));
}

#[test]
fn a_driven_agent_ignores_its_behaviors_and_others_react_to_it() {
    let mut world = World2::new(Bounds::walls([100.0, 100.0])).unwrap();
    let player = add(&mut world, eastward(1.0), [50.0, 20.0], [0.0; 2]);
    let shy = Kind::new().with_behavior(Flee::new().with_target(player).with_radius(5.0));
    let shy = add(&mut world, shy, [53.0, 10.0], [0.0; 2]);
    world.drive(player, [0.0, -10.0]).unwrap();
    run(&mut world, 3.0, 60.0);
    assert_eq!(world.agent(player).unwrap().position(), [50.0, 0.5]);
    assert!(world.agent(shy).unwrap().position()[0] > 54.0);

    world.teleport(player, [50.0, 50.0]).unwrap();
    run(&mut world, 1.0, 60.0);
    assert_near(world.agent(player).unwrap().position(), [50.0, 40.0], 1e-3);
    world.release(player).unwrap();
    run(&mut world, 3.0, 60.0);
    assert_near(world.agent(player).unwrap().velocity(), [1.0, 0.0], 1e-2);
}

#[test]
fn an_immovable_agent_stays_and_a_paused_world_does_not_change() {
    let (mut world, id) = alone(eastward(0.0), [3.0, 0.0]);
    let before = world.checksum();
    world.step(0.0).unwrap();
    assert_eq!(world.checksum(), before);
    run(&mut world, 1.0, 60.0);
    assert_eq!(world.agent(id).unwrap().position(), [0.0, 0.0]);
}

#[test]
fn random_spawns_fill_their_area_clear_of_walls() {
    let world = crowd(Bounds::walls([10.0, 20.0]), Kind::new().with_radius(2.0), 4000, 5);
    let inside = |[x, y]: [f32; 2]| (2.0..=8.0).contains(&x) && (2.0..=18.0).contains(&y);
    assert!(
        world.agents().all(|agent| inside(agent.position()) && (speed(&agent) - 2.0).abs() < 1e-5)
    );
    let share =
        |of: fn(&dunlin::Agent<2>) -> bool| mean(world.agents().map(|agent| f32::from(of(&agent))));
    assert_near(
        [share(|a| a.position()[0] < 3.5), share(|a| a.position()[1] > 14.0)],
        [0.25; 2],
        0.03,
    );
    // A direction drawn from a square instead of a disc would lie this near an axis less often.
    assert_near([share(|a| a.heading()[0].abs() > 0.9239)], [0.25], 0.02);
}
