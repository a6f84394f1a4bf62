//! Goals and drives.

use bevy_dunlin::dunlin::Target;

use super::*;

#[test]
fn a_hound_follows_an_entity_under_a_parent() {
    let mut game = Game2::new(KINDS);
    let hand = game.spawn(at(4.0, 0.0));
    let bone = game.spawn((at(0.0, 2.0), ChildOf(hand)));
    let hound = game.spawn((Agent::new("hound"), Goal::Entity(bone)));
    game.run(1);
    assert_eq!(game.state(hound).goal(), Some(Target::Point([4.0, 2.0])));
    game.entity(hand).insert(at(-3.0, 0.0));
    game.run(300);
    assert_near(game.translation(hound), [-3.0, 2.0, 0.0], 0.5);
}

#[test]
fn a_goal_ends_with_its_entity_or_its_component() {
    let mut game = Game2::new(KINDS);
    let hound = game.spawn(Agent::new("hound"));
    let prey = game.spawn((Agent::new("rock"), at(9.0, 0.0)));
    game.entity(hound).insert(Goal::Entity(prey));
    game.run(1);
    assert_eq!(game.state(hound).goal(), Some(Target::Agent(game.state(prey).id())));

    game.entity(prey).despawn();
    assert!(game.collect::<Problem>(2).is_empty());
    assert_eq!(game.state(hound).goal(), None);

    game.entity(hound).insert(Goal::Point(Vec3::X));
    game.run(1);
    assert_eq!(game.state(hound).goal(), Some(Target::Point([1.0, 0.0])));
    game.entity(hound).remove::<Goal>();
    game.run(1);
    assert_eq!(game.state(hound).goal(), None);
}

#[test]
fn a_goal_that_was_set_on_the_world_stands() {
    let mut game = Game2::new(KINDS);
    let hound = game.spawn((Agent::new("hound"), Goal::Point(Vec3::X)));
    game.run(1);
    let (id, goal) = (game.state(hound).id(), Target::Point([0.0, 5.0]));
    game.simulation().world_mut().set_goal(id, goal).unwrap();
    game.run(2);
    assert_eq!(game.state(hound).goal(), Some(goal));
}

#[test]
fn a_drive_holds_until_it_is_removed() {
    let mut game = Game2::new(KINDS);
    let player = game.spawn((Agent::new("hound"), Drive(Vec3::Y * 30.0)));
    game.run(60);
    assert!((game.state(player).position()[1] - 30.0).abs() < 1e-3);
    assert_eq!(game.get::<AgentVelocity>(player).0, Vec3::Y * 30.0);
    game.entity(player).remove::<Drive>();
    game.run(1);
    assert!(!game.state(player).is_driven());
}
