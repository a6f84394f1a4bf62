//! OBJ levels as the ground of 3D scenes.

use dunlin::World3;
use dunlin_scene::Scene;

use crate::{load_3d, refused_at};

/// 10 by 10, at a height of 2.
const FLOOR: &str = "world.layout = ['v 0 2 0', 'v 0 2 10', 'v 10 2 10', 'v 10 2 0', 'f 1 2 3 4']";

fn margin(scene: &Scene<World3>) -> f32 {
    scene.world().ground().unwrap().nearest([-5.0, 2.0, 5.0]).unwrap()[0]
}

#[test]
fn the_ground_is_made_for_the_smallest_kind_unless_it_is_told_otherwise() {
    let kinds = "kinds = { ogre.radius = 2, man.radius = 0.9 }";
    for (ground, range) in
        [("{}", 0.8..=1.6), ("{ radius = 0.2 }", 0.15..=0.4), ("{ ready = true }", 0.0..=0.0)]
    {
        let margin = margin(&load_3d(&format!("{FLOOR}\nworld.ground = {ground}\n{kinds}")));
        assert!(range.contains(&margin), "{ground}: {margin}");
    }
}

#[test]
fn agents_spawn_on_the_ground_by_position_by_area_and_anywhere() {
    let scene = load_3d(&format!(
        "{FLOOR}
        kinds.a = {{}}
        agents = [
          {{ kind = 'a', position = [3, 2.5, 4] }},
          {{ kind = 'a', count = 20, area = {{ min = [6, 2, 6], max = [8, 2, 8] }} }},
          {{ kind = 'a', count = 50 }},
        ]"
    ));
    let places: Vec<_> = scene.world().agents().map(|agent| agent.position()).collect();
    assert!(places.iter().all(|place| (place[1] - 2.0).abs() < 1e-4));
    assert_eq!(places[0], [3.0, 2.0, 4.0]);
    let in_area = |&[x, _, z]: &[f32; 3]| [x, z].iter().all(|at| (6.0..=8.0).contains(at));
    assert!(places[1..21].iter().all(in_area));
    assert!(places[21..].iter().filter(|place| place[0] < 5.0).count() > 10);
}

#[test]
fn mistakes_about_ground_are_shown_at_their_place() {
    for (line, at, words) in [
        ("ground.hieght = 2", "hieght", "did you mean `height`?"),
        ("ground.height = 0", "0", "height is 0"),
        ("ground.climb = -1", "-1", "climb is -1"),
        ("ground.slope = 100", "100", "from 0 to 90"),
        ("ground.cell_size = 0.0001", "0.0001", "too small"),
        ("ground.radius = 8", "layout", "no place"),
        ("ground = { ready = true, cell_size = 1 }", "cell_size", "not both"),
        ("size = [1, 1, 1]", "size", "no meaning for an OBJ level"),
        ("tile_size = 2", "tile_size", "no meaning for an OBJ level"),
        ("map = 'a.obj'", "layout", "not both"),
    ] {
        refused_at(&format!("world.space = '3d'\n{FLOOR}\nworld.{line}"), at, words);
    }
    refused_at("world.ground = {}", "ground", "for a 3D level");
    refused_at("world.map = 'a.obj'", "'a.obj'", r#"space = "3d""#);
    refused_at("world = { space = '3d', map = 'gone.obj' }", "'gone", "cannot be read");
    refused_at(
        "world = { space = '3d', layout = 'f 1 2 3' }",
        "'f",
        "layout:1:3: there is no vertex",
    );
}
