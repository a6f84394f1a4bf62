//! Turns on a grid.

use bevy_dunlin::dunlin::tiles::{Moves, TileWorld};

use super::*;

const ROOM: &str = r#"
    tick_rate = 8
    kinds.hero = {}
    kinds.orc.behaviors = [{ type = "chase" }]

    [world]
    space = "tiles"
    layout = """
        ########
        #......#
        #......#
        ########
    """
"#;

fn room() -> Game<TileWorld> {
    Game::of(TileSimulation::from_text("room.toml", ROOM).unwrap().with_scale(16.0).unwrap())
}

#[test]
fn turns_pass_at_the_scenes_rate_and_agents_slide() {
    let mut game = room();
    let hero = game.spawn((Agent::new("hero"), at(20.0, 20.0), Drive(Vec3::new(1.0, 0.1, 0.0))));
    game.run(21);
    assert_eq!(game.app.world().resource::<Time<Fixed>>().timestep().as_micros(), 15_625);
    assert_eq!(game.simulation().world().ticks(), 3);
    assert_near(game.translation(hero), [64.0, 24.0, 0.0], 1e-3);
}

#[test]
fn a_paused_game_takes_turns_on_request() {
    let mut game = room();
    game.simulation().set_paused(true);
    let hero = game.spawn((Agent::new("hero"), at(104.0, 24.0)));
    let orc = game.spawn((Agent::new("orc"), at(24.0, 24.0), Goal::Entity(hero)));
    game.run(20);
    assert_eq!(game.translation(orc), Vec3::new(24.0, 24.0, 0.0));
    game.simulation().request_step();
    game.simulation().request_step();
    game.run(20);
    assert_eq!(game.simulation().world().ticks(), 2);
    assert_eq!(game.translation(orc).x, 56.0);
}

#[test]
fn a_move_onto_a_wall_or_to_nowhere_is_undone() {
    let mut game = room();
    let hero = game.spawn((Agent::new("hero"), at(24.0, 24.0)));
    game.run(1);
    for (place, problems) in [(at(40.0, 40.0), 0), (at(8.0, 8.0), 1), (at(f32::NAN, 24.0), 1)] {
        game.entity(hero).insert(place);
        assert_eq!(game.collect::<Problem>(2).len(), problems);
        assert_eq!(game.translation(hero), Vec3::new(40.0, 40.0, 0.0));
    }
}

#[test]
fn an_orc_patrols_holds_is_pushed_and_goes_for_its_enemy() {
    let mut game = room();
    game.simulation().set_paused(true);
    let turns = |game: &mut Game<TileWorld>, count| {
        (0..count).for_each(|_| game.simulation().request_step());
        game.run(count + 20);
    };
    let points = vec![Vec3::new(56.0, 24.0, 0.0), Vec3::new(24.0, 24.0, 0.0)];
    let orc = game.spawn((Agent::new("orc"), at(24.0, 24.0), Team(1), Waypoints::looped(points)));
    game.spawn((Agent::new("hero"), at(104.0, 24.0), Team(2)));
    turns(&mut game, 6);
    assert_eq!(game.translation(orc).x, 56.0);
    game.entity(orc).insert((HoldPosition, Impulse(Vec3::X * -32.0)));
    turns(&mut game, 2);
    assert_eq!(game.translation(orc).x, 24.0);
    let attack = (Goal::Among(dunlin::Whom::enemies()), AttackRange::new(0.0, 48.0));
    game.entity(orc).remove::<(HoldPosition, Waypoints)>().insert(attack);
    turns(&mut game, 5);
    assert_eq!(game.translation(orc).x, 56.0);
}

#[test]
fn on_hexagons_entities_stand_turn_and_move_as_the_map_lies() {
    let layouts = [
        ("hex", Moves::Hex),
        ("hex_even", Moves::HexEven),
        ("hex_flat", Moves::HexFlat),
        ("hex_flat_even", Moves::HexFlatEven),
    ];
    for (name, moves) in layouts {
        let rows = ".........\\n".repeat(9);
        let text = format!(
            "kinds.hero = {{}}\nworld = {{ space = 'tiles', moves = '{name}', layout = \"{rows}\" }}"
        );
        let mut game =
            Game::of(TileSimulation::from_text("", &text).unwrap().with_scale(16.0).unwrap());
        game.simulation().set_paused(true);
        let start = Vec2::from(moves.center([4, 3])).extend(0.0) * 16.0;
        assert_eq!(game.simulation().tile_center([4, 3]), start);
        assert_eq!(game.simulation().tile_at(start + Vec3::splat(5.0)), Some([4, 3]));
        assert_eq!(game.simulation().tile_at(Vec3::NAN), None);

        let hero = game.spawn((Agent::new("hero"), Transform::from_translation(start)));
        let first = if name.contains("flat") { 30.0_f32 } else { 0.0 };
        for degrees in (0..6).map(|nth| first + nth as f32 * 60.0) {
            let way = |off: f32| Vec2::from_angle((degrees + off).to_radians()).extend(0.0);
            game.entity(hero).insert(Drive(way(25.0)));
            game.simulation().request_step();
            assert_eq!(game.collect::<Problem>(20).len(), 0);
            assert_near(game.translation(hero), (start + way(0.0) * 16.0).into(), 1e-3);
            assert_near(game.get::<AgentVelocity>(hero).0, (way(0.0) * 16.0).into(), 1e-3);
            assert_near(game.get::<Transform>(hero).rotation * Vec3::X, way(0.0).into(), 1e-3);

            game.entity(hero).insert(Impulse(way(-25.0) * -48.0));
            game.run(1);
            assert_near(game.translation(hero), (start - way(0.0) * 32.0).into(), 1e-3);
            game.entity(hero).get_mut::<Transform>().unwrap().translation = start;
        }
    }
}
