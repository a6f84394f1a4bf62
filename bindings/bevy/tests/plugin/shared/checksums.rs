//! A scene run through the plugin gives the same bits and events as one that is stepped directly.

use bevy_dunlin::dunlin::World3;
use bevy_dunlin::dunlin::tiles::TileWorld;
use bevy_dunlin::dunlin_scene::{AnyScene, Loader};

use super::*;

const STEALTH: &str = include_str!("../../../../../crates/dunlin-cli/scenes/stealth.toml");
const DUNGEON: &str = include_str!("../../../../../crates/dunlin-cli/scenes/dungeon.toml");

fn load(text: &str) -> AnyScene {
    Loader::new().load("test.toml", text).unwrap()
}

#[test]
fn a_continuous_scene() {
    let AnyScene::TwoD(mut direct) = load(STEALTH) else { panic!("it is 2D") };
    let mut events = Vec::new();
    for _ in 0..600 {
        direct.step().unwrap();
        events.extend(direct.world().events());
    }

    let mut game = Game2::new(STEALTH);
    let messages = game.collect::<AgentEvent2>(600);
    let simulation = game.simulation();
    assert_eq!(simulation.world().ticks(), 600);
    assert_eq!(simulation.world().checksum(), direct.world().checksum());
    assert_eq!(messages.iter().map(|message| message.event).collect::<Vec<_>>(), events);
    assert!(messages.iter().all(|one| simulation.agent(one.entity) == Some(one.event.agent())));

    let noticed = messages.iter().find(|one| matches!(one.event, dunlin::Event::Noticed { .. }));
    assert_eq!(game.get::<Agent>(noticed.unwrap().other.unwrap()).kind_name(), Some("thief"));
}

#[test]
fn at_any_frame_rate_scale_and_plane() {
    let AnyScene::TwoD(mut direct) = load(STEALTH) else { panic!("it is 2D") };
    let simulation = Simulation2::new(load(STEALTH)).unwrap().with_plane(Plane::Xz);
    let mut game = Game::of(simulation.with_scale(17.3).unwrap());
    for part in [0.3, 2.7] {
        game.set_frame_length(part);
        game.run(40);
    }
    let world = game.simulation().world();
    assert!(world.ticks() > 100);
    (0..world.ticks()).for_each(|_| direct.step().unwrap());
    assert_eq!(world.checksum(), direct.world().checksum());
}

#[test]
fn a_tile_scene() {
    let AnyScene::Tiles(mut direct) = load(DUNGEON) else { panic!("it has tiles") };
    let mut events = Vec::new();
    for _ in 0..600 {
        direct.step().unwrap();
        events.extend(direct.world().events());
    }

    let mut game = Game::<TileWorld>::new(DUNGEON);
    (0..600).for_each(|_| game.simulation().request_step());
    let messages = game.collect::<TileAgentEvent>(600);
    assert_eq!(game.simulation().world().ticks(), 600);
    assert_eq!(game.simulation().world().checksum(), direct.world().checksum());
    assert_eq!(messages.iter().map(|message| message.event).collect::<Vec<_>>(), events);
}

#[test]
fn a_3d_crowd_on_bevys_threads() {
    let text = r#"
        world = { space = "3d", size = [60, 60, 60], edges = "wrap" }
        kinds.fish.behaviors = [{ type = "wander" }, { type = "separation" }]
        agents = [{ kind = "fish", count = 3200 }]
    "#;
    let AnyScene::ThreeD(mut direct) = load(text) else { panic!("it is 3D") };
    (0..3).for_each(|_| direct.step().unwrap());

    let mut game = Game::<World3>::new(text);
    game.run(3);
    assert!(game.simulation().world().threads() >= 3);
    assert_eq!(game.simulation().world().checksum(), direct.world().checksum());

    game.simulation().set_paused(true);
    game.run(1);
    for fish in direct.world().agents() {
        let entity = game.simulation().entity(fish.id()).unwrap();
        let transform = game.get::<Transform>(entity);
        assert_eq!(transform.translation.to_array(), fish.position());
        assert_near(*transform.forward(), fish.heading(), 1e-3);
        assert_near(*transform.up(), fish.up(), 1e-3);
    }
}
