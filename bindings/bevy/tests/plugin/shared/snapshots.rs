//! Going back in time, with entities.

use super::*;

#[test]
fn a_replay_gives_the_same_bits_on_the_same_entities() {
    let mut game = Game2::new(KINDS);
    let hound = game.spawn((Agent::new("hound"), Goal::Point(Vec3::X * 30.0)));
    game.run(20);
    let snapshot = game.simulation().snapshot();
    game.run(20);
    let (checksum, place) = (game.simulation().world().checksum(), game.translation(hound));

    game.simulation().restore(&snapshot);
    game.run(20);
    assert_eq!(game.simulation().world().checksum(), checksum);
    assert_eq!((game.agents(), game.translation(hound)), (vec![hound], place));
}

#[test]
fn the_dead_return_and_the_unborn_leave() {
    let mut game = Game2::new(KINDS);
    let first = game.spawn((Agent::new("hound"), at(5.0, 0.0)));
    game.run(1);
    let (id, snapshot) = (game.state(first).id(), game.simulation().snapshot());

    // With and without a tick between the despawn and the restore.
    let mut doomed = first;
    for ticks in [1, 0] {
        game.entity(doomed).despawn();
        game.run(ticks);
        game.simulation().restore(&snapshot);
        game.run(1);
        doomed = game.simulation().entity(id).unwrap();
        assert_eq!(game.get::<Agent>(doomed), Agent::new("hound"));
        assert_eq!(game.translation(doomed), Vec3::X * 5.0);
    }

    let late = game.spawn(Agent::new("rock"));
    game.run(1);
    game.simulation().restore(&snapshot);
    game.run(1);
    assert_eq!(game.agents(), [doomed]);
    assert!(game.exists(late));
}

#[test]
fn a_handle_that_two_timelines_gave_out_is_not_confused() {
    let mut game = Game2::new(KINDS);
    let empty = game.simulation().snapshot();
    let hound = game.spawn(Agent::new("hound"));
    game.run(1);
    let (id, with_hound) = (game.state(hound).id(), game.simulation().snapshot());

    game.simulation().restore(&empty);
    let rock = game.spawn(Agent::new("rock"));
    game.run(1);
    assert_eq!(game.state(rock).id(), id);

    game.simulation().restore(&with_hound);
    game.run(1);
    assert_eq!(game.simulation().agent(rock), None);
    let [back] = game.agents()[..] else { panic!("one entity") };
    assert_eq!(game.get::<Agent>(back), Agent::new("hound"));
}

#[test]
fn components_that_changed_since_are_applied_again() {
    let mut game = Game2::new(KINDS);
    let player = game.spawn((Agent::new("rock"), Drive(Vec3::X)));
    let old = game.spawn((Obstacle::ball(1.0), at(9.0, 0.0)));
    game.run(1);
    let snapshot = game.simulation().snapshot();
    game.entity(player).remove::<Drive>();
    game.entity(old).despawn();
    game.spawn((Obstacle::ball(2.0), at(0.0, 9.0)));
    game.run(1);

    game.simulation().restore(&snapshot);
    game.run(1);
    assert!(!game.state(player).is_driven());
    let obstacles: Vec<_> = game.simulation().world().obstacles().iter().collect();
    assert_eq!(obstacles.len(), 1);
    assert_eq!(*obstacles[0].1, dunlin::Obstacle::circle([0.0, 9.0], 2.0));
}

#[test]
fn a_saved_state_moves_the_entities_of_another_run_even_while_paused() {
    let text = format!("agents = [{{ kind = 'rock', position = [0, 0] }}]\n{KINDS}");
    let [mut first, mut second] = [Game2::new(&text), Game2::new(&text)];
    first.run(1);
    let rock = first.agents()[0];
    first.entity(rock).insert(at(8.0, 1.0));
    first.run(1);

    second.run(1);
    let rock = second.agents()[0];
    second.simulation().set_paused(true);
    second.simulation().world_mut().load(&first.simulation().world().save()).unwrap();
    second.run(1);
    assert_eq!(second.translation(rock), Vec3::new(8.0, 1.0, 0.0));
}
