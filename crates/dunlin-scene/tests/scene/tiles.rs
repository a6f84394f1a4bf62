//! Every key of a tile scene reaches the engine.

use dunlin::tiles::{self, Behavior, Grid, Kind, Moves, Spawn, Style, Target, TileMap, TileWorld};
use dunlin::{Error, Path};
use dunlin_scene::{AnyScene, Loader, Scene};

pub fn load(text: &str) -> Scene<TileWorld> {
    match Loader::new().load("test.toml", format!("world.space = 'Tiles'\n{text}")) {
        Ok(AnyScene::Tiles(scene)) => *scene,
        Ok(_) => panic!("the scene is not on tiles"),
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn a_scene_moves_as_the_same_world_built_in_code() -> Result<(), Error> {
    let mut scene = load(
        "seed = 5
        world.size = [30, 20]
        agents = [{ kind = 'cat', name = 'tom', position = [9, 9] }, { kind = 'bird', count = 60 }]
        [[kinds.cat.behaviors]]
        type = 'follow_path'
        points = [[9, 9], [20, 9], [9, 15], [3, 3]]
        roads = [[0, 1], [0, 2], [0, 3]]
        [kinds.bird]
        max_speed = 1.5
        view = { range = 6, angle = 200 }
        behaviors = [
          { type = 'evade', style = 'Line', target = 'tom', radius = 4, priority = 1 },
          { type = 'chase', target = [3, 4], weight = 0.5 },
          { type = 'separation', radius = 2.5, of = ['bird', 'cat'] },
          { type = 'alignment', of = 'cat' },
          { type = 'cohesion', of = 'cat' },
          { type = 'wander' },
        ]",
    );

    let mut world = TileWorld::new(TileMap::new(&tiles::grid([30, 20], Moves::Eight, |_| 1))?);
    world.set_seed(5);
    let points = [[9.0, 9.0], [20.0, 9.0], [9.0, 15.0], [3.0, 3.0]];
    let roads = Behavior::follow_path(Path::network(points, [[0, 1], [0, 2], [0, 3]])?);
    let cat = world.add_kind(Kind::new().with_behavior(roads))?;
    let bird = world.add_kind(Kind::new())?;
    let tom = world.spawn(Spawn::at(cat, [9, 9]))?;
    world.spawn_many(Spawn::anywhere(bird), 60)?;
    let kind = Kind::new()
        .with_max_speed(1.5)
        .with_view_range(6.0)
        .with_view_angle(200.0)
        .with_behavior(
            Behavior::evade(Style::Line).with_target(tom).with_radius(4.0).with_priority(1),
        )
        .with_behavior(Behavior::chase(Style::Path).with_target([3, 4]).with_weight(0.5))
        .with_behavior(Behavior::separation().with_radius(2.5).of([bird, cat]))
        .with_behavior(Behavior::alignment().of([cat]))
        .with_behavior(Behavior::cohesion().of([cat]))
        .with_behavior(Behavior::wander());
    world.update_kind(bird, kind)?;

    for _ in 0..30 {
        world.step();
        scene.world_mut().step();
    }
    assert_eq!(scene.world().checksum(), world.checksum());
    Ok(())
}

#[test]
fn an_agent_takes_its_own_settings() {
    let mut scene = load(
        "world.layout = ['.........', '.........', '........Z']
        kinds.a.behaviors = [{ type = 'chase' }]
        agents = [
          { kind = 'a', position = [0, 2], goal = 'Z', max_speed = 3, tag = 7 },
          { kind = 'a', position = [4, 1], heading = [-0.7, 0.7], goal = 'last', driven = true },
          { kind = 'a', position = [8, 0], name = 'last', driven = true, velocity = [-1, 0] },
        ]",
    );
    scene.world_mut().step();
    let agents: Vec<_> = scene.world().agents().collect();
    let positions: Vec<_> = agents.iter().map(|agent| agent.position()).collect();
    assert_eq!(positions, [[3, 2], [4, 1], [7, 0]]);
    assert_eq!((agents[0].tag(), agents[0].goal()), (7, Some(Target::Point([8, 2]))));
    assert_eq!(agents[1].heading(), [-1, 1]);
    assert_eq!(agents[1].goal(), scene.agent_named("last").map(Target::Agent));
}

#[test]
fn terrain_covers_the_level_in_the_order_of_the_file() {
    let scene = load(
        "world.layout = ['#3...', '##..9']
        terrain = [
          { min = [2, 0], max = [3, 99], wall = true },
          { min = [3, 1], max = [3, 1], cost = 200 },
          { min = [-5, 1], max = [0, 1], wall = false },
        ]",
    );
    let costs = [0, 1].map(|y| [0, 1, 2, 3, 4].map(|x| scene.world().map().cost([x, y])));
    assert_eq!(costs, [[0, 3, 0, 0, 1], [1, 0, 0, 200, 9]]);
}

#[test]
fn moves_are_named_or_counted() {
    for (line, moves) in [
        ("", Moves::Eight),
        ("world.moves = 8", Moves::Eight),
        ("world.moves = 4", Moves::Four),
        ("world.moves = 'Four'", Moves::Four),
        ("world.moves = 'eight_cutting_corners'", Moves::EightCuttingCorners),
    ] {
        assert_eq!(load(&format!("world.size = [2, 2]\n{line}")).world().map().moves(), moves);
    }
}

#[test]
fn duration_is_turns_at_any_tick_rate() {
    let (plain, set) = ("world.size = [1, 1]", "world.size = [1, 1]\nduration = 7\ntick_rate = 30");
    assert_eq!((load(plain).duration_ticks(), load(plain).tick_rate()), (100, 8.0));
    assert_eq!((load(set).duration_ticks(), load(set).tick_rate()), (7, 30.0));
}

#[test]
fn a_crowd_fills_its_area_but_for_the_tile_of_a_later_agent() {
    let scene = load(
        "world.layout = ['.5..', '....']
        kinds.a = {}
        agents = [
          { kind = 'a', count = 3, area = { min = [0, 0], max = [1, 1] } },
          { kind = 'a', position = [1, 0] },
        ]",
    );
    let mut tiles: Vec<_> = scene.world().agents().map(|agent| agent.position()).collect();
    tiles[..3].sort();
    assert_eq!(tiles, [[0, 0], [0, 1], [1, 1], [1, 0]]);
    assert_eq!(scene.world().map().cost([1, 0]), 5);
}

#[test]
fn teams_gates_ranges_and_waypoints_reach_the_engine() -> Result<(), Error> {
    let mut scene = load(
        "world.size = [12, 3]
        terrain = [{ min = [4, 0], max = [5, 2], open_to = 'red' }, { min = [5, 0], max = [5, 2], cost = 1 }]
        kinds.archer.behaviors = [{ type = 'chase', target = 'enemy archer', range = 3 }]
        kinds.scout.behaviors = [{ type = 'chase' }, { type = 'cohesion', of = 'friend', priority = -1 }]
        agents = [
          { kind = 'archer', team = 'red', position = [0, 1] },
          { kind = 'archer', team = 'blue', position = [11, 1], hold = true, range = 9, min_range = 2 },
          { kind = 'scout', team = 'blue', position = [0, 0], waypoints = [[2, 0], [9, 0]], looped = true },
        ]",
    );
    (0..20).try_for_each(|_| scene.step())?;
    let (world, agents) = (scene.world(), Vec::from_iter(scene.world().agents()));
    assert_eq!(Vec::from_iter(world.gates()), [[4, 0], [4, 1], [4, 2]]);
    assert_eq!(
        Vec::from_iter(agents.iter().map(|agent| agent.position())),
        [[8, 1], [11, 1], [3, 0]]
    );
    assert_eq!((agents[1].team(), agents[1].range()), (2, Some([2.0, 9.0])));
    assert_eq!(world.waypoints(agents[2].id())?, [[9, 0], [2, 0]]);
    Ok(())
}

#[test]
fn hexagons_sizes_costs_zones_and_one_way_tiles_reach_the_engine() -> Result<(), Error> {
    let scene = load(
        "world.size = [4, 3]
        world.moves = 'hex'
        terrain = [{ min = [3, 0], max = [3, 0], cost = 7, one_way = [1, 0] }]
        kinds.ogre = { size = 2, costs = [[7, 2]], zone_of_control = 3 }
        kinds.rat = {}
        agents = [{ kind = 'rat', count = 8 }, { kind = 'ogre', position = [0, 1] }]",
    );
    let (map, ogre) = (scene.world().map(), scene.world().agents().last().unwrap());
    assert_eq!(
        (map.moves(), map.toll([2, 0], [3, 0]), map.toll([3, 0], [2, 0])),
        (Moves::Hex, Some(0), None)
    );
    assert!(
        [[0, 1], [1, 1], [1, 2], [2, 2]]
            .iter()
            .all(|&tile| scene.world().agent_at(tile) == Some(ogre))
    );
    let built = Kind::new().with_size(2).with_cost(7, 2).with_zone_of_control(3);
    assert_eq!(format!("{:?}", scene.world().kind(ogre.kind())?), format!("{built:?}"));
    Ok(())
}

#[test]
fn a_scene_prepares_its_routes_or_says_why_not() {
    let text = |more: &str| {
        format!("world.size = [4, 3]\nkinds.rat = {{}}\nagents = [{{ kind = 'rat' }}]\n{more}")
    };
    let mut plain = load(&text("world.prepare_routes = false"));
    let prepared = load(&text("world.prepare_routes = true")).world().checksum();
    assert_ne!(plain.world().checksum(), prepared);
    assert!(plain.world_mut().prepare_routes() && plain.world().checksum() == prepared);

    let marsh = "world.prepare_routes = true\nterrain = [{ min = [3, 0], max = [3, 0], cost = 7 }]";
    let scene =
        Loader::new().load("test.toml", format!("world.space = 'tiles'\n{}", text(marsh))).unwrap();
    assert!(scene.warnings().any(|warning| warning.contains("`prepare_routes` does nothing")));
}
