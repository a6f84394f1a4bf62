//! Levels in scenes.

use dunlin::{Obstacle, World2};
use dunlin_scene::{AnyScene, Level, Loader, Scene};

use crate::{Folder, layer, tmx};

fn flat(scene: AnyScene) -> Scene<World2> {
    let AnyScene::TwoD(scene) = scene else { panic!("the scene is not 2D") };
    *scene
}

fn position_after(scene: &mut Scene<World2>, ticks: usize) -> [f32; 2] {
    let dt = scene.dt();
    (0..ticks).for_each(|_| scene.world_mut().step(dt).unwrap());
    scene.world().agent(scene.agent_named("rex").unwrap()).unwrap().position()
}

#[test]
fn wall_tiles_merge_into_few_boxes() {
    let level = Level::from_layout("##.#\n##.#\n####").unwrap();
    let corners = [([0.0, 0.0], [4.0, 6.0]), ([6.0, 0.0], [8.0, 6.0]), ([4.0, 4.0], [6.0, 6.0])];
    let expected = corners.map(|(min, max)| Obstacle::box_between(min, max));
    assert_eq!(level.obstacles(2.0).collect::<Vec<_>>(), expected);
}

#[test]
fn a_wall_stops_an_agent_on_its_way_to_a_named_goal() {
    let text = "world = { layout = ['A.#B'], tile_size = 4 }
        kinds.dog.behaviors = [{ type = 'seek' }]
        agents = [{ kind = 'dog', name = 'rex', position = 'A', goal = 'B' }]";
    let mut scene = flat(Loader::new().load("a.toml", text).unwrap());
    assert_eq!(scene.size(), Some([16.0, 4.0]));
    assert_eq!(position_after(&mut scene, 0), [2.0, 2.0]);
    let [x, _] = position_after(&mut scene, 900);
    assert!((x - 7.5).abs() < 0.05, "{x}");
}

#[test]
fn an_agent_follows_a_polyline_of_a_map_beside_the_scene() {
    let folder = Folder::new();
    let route = "<object name='round' x='5' y='5'><polyline points='0,0 20,0 20,10'/></object>";
    folder.write("maps/a.tmx", tmx(&format!("<objectgroup>{route}</objectgroup>")));
    let text = r"world = { map = 'maps\a.tmx', tile_size = 4 }
        kinds.dog.behaviors = [{ type = 'follow_path', points = 'round' }]
        agents = [{ kind = 'dog', name = 'rex', position = [2, 2] }]";
    let scene = Loader::new().load_file(folder.write("a.toml", text)).unwrap();
    assert!(scene.warnings().any(|warning| warning.contains("no walls")));
    let [x, y] = position_after(&mut flat(scene), 1800);
    assert!((x - 10.0).hypot(y - 6.0) < 0.5, "{x}, {y}");
}

#[test]
fn mistakes_about_levels_are_named() {
    for (world, position, words) in [
        ("layout = 'AA'", "'A'", "2 points called `A`"),
        ("layout = 'A.'", "'Z'", "unknown point `Z`"),
        ("layout = '.?'", "[0, 0]", "unknown tile"),
        ("map = 'gone.tmx'", "[0, 0]", "gone.tmx: cannot be read"),
        ("map = 'a.tmx', layout = '.'", "[0, 0]", "not both"),
        ("layout = '.', size = [1, 1]", "[0, 0]", "takes its `size`"),
        ("layout = '.', edges = 'wrap'", "[0, 0]", "around a level"),
        ("layout = '.', tile_size = 0", "[0, 0]", "`tile_size` must be"),
        ("layout = '.', space = '3d'", "[0, 0, 0]", "a 3D level is OBJ"),
        ("layer = 'top'", "[0, 0]", "needs a `map`"),
    ] {
        let agents = format!("agents = [{{ kind = 'a', position = {position} }}]");
        let text = format!("world = {{ {world} }}\nkinds.a = {{}}\n{agents}");
        let error = Loader::new().load("a.toml", text).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn on_tiles_named_places_are_the_tiles_under_them() {
    let folder = Folder::new();
    let places = "<objectgroup><object name='door' x='9' y='19'><point/></object>
        <object name='round' x='1' y='9'><polyline points='0,0 28,0 28,10'/></object></objectgroup>";
    folder.write("a.tmx", tmx(&(layer("rocks", "0,0,0,0,1,0") + places)));
    let text = "world = { space = 'tiles', map = 'a.tmx', layer = 'rocks' }
        kinds.dog.behaviors = [{ type = 'follow_path', points = 'round' }]
        agents = [{ kind = 'dog', position = 'door' }]";
    let Ok(AnyScene::Tiles(mut scene)) = Loader::new().load_file(folder.write("a.toml", text))
    else {
        panic!("not a tile scene")
    };
    for tile in [[0, 1], [0, 0], [1, 0], [2, 0], [2, 1], [2, 1]] {
        assert_eq!(scene.world().agents().next().unwrap().position(), tile);
        scene.world_mut().step();
    }
}
