//! Each agent has one entity, whichever side adds or removes it.

use bevy_dunlin::dunlin::{Kind, Spawn};

use super::*;

const REX: &str = r#"
    kinds.hound = {}
    agents = [{ kind = "hound", name = "rex", position = [3, 4] }]
"#;

#[test]
fn a_scenes_agent_gets_an_entity() {
    let mut game = Game2::new(REX);
    game.run(1);
    let [rex] = game.agents()[..] else { panic!("one entity") };
    assert_eq!(game.get::<Name>(rex).as_str(), "rex");
    assert_eq!(game.get::<Agent>(rex), Agent::new("hound"));
    assert_eq!(game.translation(rex), Vec3::new(3.0, 4.0, 0.0));
}

#[test]
fn a_despawn_is_noticed_however_many_frames_pass_before_the_tick() {
    let mut game = Game2::new(KINDS);
    let [gone, bare, kept] = [0.0, 5.0, 9.0].map(|x| game.spawn((Agent::new("rock"), at(x, 0.0))));
    game.run(1);
    game.entity(gone).despawn();
    game.entity(bare).remove::<Agent>();
    let new = game.spawn((Agent::new("rock"), at(20.0, 0.0)));
    game.set_frame_length(0.1);
    game.run(12);
    assert_eq!(game.simulation().world().len(), 2);
    assert_eq!(game.simulation().agent(bare), None);
    assert_eq!([kept, new].map(|entity| game.state(entity).position()[0]), [9.0, 20.0]);

    game.entity(bare).insert(Agent::new("rock"));
    game.run(12);
    assert_eq!(game.state(bare).position(), [5.0, 0.0]);
}

#[test]
fn entities_follow_edits_of_the_world() {
    let mut game = Game2::new(REX);
    let own = game.spawn(Agent::new("hound"));
    game.run(1);
    let rex = game.agents().into_iter().find(|&entity| entity != own).unwrap();
    let ids = [own, rex].map(|entity| game.state(entity).id());

    let world = game.simulation().world_mut();
    ids.into_iter().for_each(|id| world.remove(id).unwrap());
    let kind = world.add_kind(Kind::new()).unwrap();
    let new = world.spawn(Spawn::at(kind, [7.0, 7.0])).unwrap();
    game.run(1);

    let new = game.simulation().entity(new).unwrap();
    assert_eq!(game.agents(), [new]);
    assert_eq!(game.get::<Agent>(new), Agent::of(kind));
    assert!(game.exists(own) && !game.exists(rex));
}

#[test]
fn a_kind_changes_from_either_side() {
    let mut game = Game2::new(KINDS);
    let entity = game.spawn(Agent::new("rock"));
    game.run(1);
    let rock = game.state(entity);
    game.entity(entity).insert(Agent::new("hound"));
    game.run(1);
    assert_eq!(game.state(entity).max_speed(), 8.0);

    game.simulation().world_mut().set_kind(rock.id(), rock.kind()).unwrap();
    game.run(2);
    assert_eq!(game.get::<Agent>(entity).kind_name(), Some("rock"));
    assert_eq!(game.state(entity).kind(), rock.kind());
}

#[test]
fn a_new_level_keeps_only_the_games_own_entities() {
    let mut game = Game2::new(REX);
    let own = game.spawn((Agent::new("hound"), at(9.0, 0.0)));
    game.spawn(Obstacle::ball(1.0));
    game.run(1);
    assert_eq!(game.agents().len(), 2);

    game.app.insert_resource(Simulation2::from_text("next.toml", KINDS).unwrap());
    game.run(1);
    assert_eq!(game.agents(), [own]);
    assert_eq!(game.state(own).position(), [9.0, 0.0]);
    assert_eq!(game.simulation().world().len(), 1);
    assert_eq!(game.simulation().world().obstacles().len(), 1);
}
