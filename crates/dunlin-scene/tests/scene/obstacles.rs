//! `[[obstacles]]`, and the keys of rigid bodies.

use dunlin::{Obstacle, Shape, World};
use dunlin_scene::Scene;

use crate::{load_2d, load_3d, refused_at};

fn obstacles<const D: usize>(scene: &Scene<World<D>>) -> Vec<Obstacle<D>> {
    scene.world().obstacles().iter().map(|(_, obstacle)| obstacle.clone()).collect()
}

#[test]
fn every_shape_reaches_the_engine() {
    let flat = load_2d(
        "obstacles = [
          { shape = 'Circle', centre = [1, 2], radius = 3, velocity = [4, 5] },
          { shape = 'box', min = [1, 2], max = [3, 4] },
          { shape = 'polygon', points = [[0, 0], [1, 0], [0, 1]] },
          { shape = 'wall', points = [[0, 0], [1, 2]] },
          { shape = 'plane', point = [1, 2], normal = [0, -1] },
        ]",
    );
    let wanted = [
        Obstacle::circle([1.0, 2.0], 3.0).with_velocity([4.0, 5.0]),
        Obstacle::box_between([1.0, 2.0], [3.0, 4.0]),
        Obstacle::polygon([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]),
        Obstacle::wall([[0.0, 0.0], [1.0, 2.0]]),
        Obstacle::plane([1.0, 2.0], [0.0, -1.0]),
    ];
    assert_eq!(obstacles(&flat), wanted);
    let deep = load_3d("obstacles = [{ shape = 'sphere', center = [1, 2, 3], radius = 4 }]");
    assert_eq!(obstacles(&deep), [Obstacle::sphere([1.0, 2.0, 3.0], 4.0)]);
}

#[test]
fn a_ball_is_a_circle_or_a_sphere() {
    let flat = load_2d("obstacles = [{ shape = 'ball', center = [1, 2], radius = 4 }]");
    assert_eq!(obstacles(&flat), [Shape::circle([1.0, 2.0], 4.0).into()]);
    let deep = load_3d("obstacles = [{ shape = 'ball', center = [1, 2, 3], radius = 4 }]");
    assert_eq!(obstacles(&deep), [Shape::sphere([1.0, 2.0, 3.0], 4.0).into()]);
}

#[test]
fn agents_spawn_clear_of_obstacles_that_come_later_in_the_file() {
    let scene = load_2d(
        "world.size = [20, 20]
        kinds.a = {}
        agents = [{ kind = 'a', count = 200 }]
        obstacles = [{ shape = 'circle', center = [10, 10], radius = 6 }]",
    );
    for [x, y] in scene.world().agents().map(|agent| agent.position()) {
        assert!((x - 10.0).hypot(y - 10.0) > 6.49, "{x}, {y}");
    }
}

#[test]
fn mistakes_in_obstacles() {
    for (keys, at, words) in [
        ("shape = 'circel'", "'circel'", "mean `circle`"),
        ("shap = 'box'", "shap", "mean `shape`"),
        ("radius = 1", "[[obstacles]]", "`shape` is missing"),
        ("shape = 'sphere'", "'sphere'", r#"is 3D, but this world is 2D (use "circle""#),
        ("shape = 'box'\nradius = 1", "radius", "unknown key"),
        ("shape = 'circle'\ncenter = [0, 0]", "[[obstacles]]", "`radius` is missing"),
        ("shape = 'circle'\ncenter = [0, 0]\nradius = -1", "-1", "radius"),
        ("shape = 'box'\nmin = [0, 0]\nmax = [-1, 1]", "[-1, 1]", "less than min"),
        ("shape = 'polygon'\npoints = [[0, 0], [1, 1]]", "[[0, 0]", "3 or more"),
        ("shape = 'wall'\npoints = [\n[0, 0],\n[1, 1, 1]]", "[1, 1, 1]", "2 numbers each"),
        ("shape = 'wall'\npoints = 4", "4", "`points` must be a list"),
        ("shape = 'plane'\npoint = [1, 1]\nnormal = [0, 0]", "[0, 0]", "no direction"),
        ("shape = 'wall'\npoints = [[0, 0], [1, 1]]\nvelocity = [1e20, 0]", "[1e20", "velocity"),
    ] {
        refused_at(&format!("seed = 1\n[[obstacles]]\n{keys}"), at, words);
    }
    for (shape, instead) in [("circle", "sphere"), ("polygon", "plane"), ("wall", "box")] {
        let text = format!("world.space = '3d'\n[[obstacles]]\nshape = '{shape}'");
        refused_at(&text, &format!("'{shape}'"), instead);
    }
}

#[test]
fn the_keys_of_rigid_bodies_reach_the_engine() {
    let scene =
        load_3d("kinds.a = { min_speed = 1, drag = 2, turn_rate = 3, pitch_limit = 4, bank = 5 }");
    let kind = scene.world().kind(scene.kind_named("a").unwrap()).unwrap();
    assert_eq!((kind.min_speed(), kind.drag(), kind.bank()), (1.0, 2.0, 5.0));
    assert_eq!((kind.turn_rate(), kind.pitch_limit()), (Some(3.0), Some(4.0)));
}

#[test]
fn mistakes_in_rigid_bodies() {
    refused_at("[kinds.a]\nmax_speed = 2\nmin_speed = 3", "3", "greater than max_speed");
    refused_at("[kinds.a]\ndrag = -1", "-1", "drag");
    refused_at("[kinds.a]\nturn_rate = -1", "-1", "turn_rate");
    refused_at("[kinds.a]\nbank = 30", "30", "only in 3D");
    refused_at("world.space = '3d'\n[kinds.a]\npitch_limit = 91", "91", "0 to 90");
}
