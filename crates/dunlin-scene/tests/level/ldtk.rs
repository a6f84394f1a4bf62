//! LDtk projects.

use dunlin_scene::{Level, LevelOptions};
use serde_json::{Value, json};

use crate::{Folder, open, refused, unaided, walls, warnings};

fn grid(name: &str, cells: &[u32]) -> Value {
    json!({
        "__identifier": name, "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 16,
        "intGridCsv": cells,
    })
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({ "identifier": name, "layerInstances": layers })
}

fn project(layers: &[Value]) -> String {
    let values =
        json!([{ "value": 1, "identifier": "dirt" }, { "value": 2, "identifier": "ladder" }]);
    let definitions =
        json!({ "layers": [{ "identifier": "Collisions", "intGridValues": values }] });
    json!({ "defs": definitions, "levels": [level("One", layers)] }).to_string()
}

#[test]
fn a_ladder_is_no_wall_unless_the_user_says_so() {
    let file = project(&[grid("Light", &[1; 4]), grid("Collisions", &[1, 2, 0, 1])]);
    let guessed = unaided("a.json", &file);
    assert_eq!(walls(&guessed), "#. .#");
    assert!(warnings(&guessed).contains("as floor: `2 ladder`"));
    for value in ["2", "Ladder"] {
        let chosen = open("a.ldtk", &file, LevelOptions::new().with_walls([value])).unwrap();
        assert_eq!((walls(&chosen).as_str(), warnings(&chosen).as_str()), (".# ..", ""));
    }
    let error = open("a.ldtk", &file, LevelOptions::new().with_walls(["lava"])).unwrap_err();
    assert!(error.message().contains("`1 dirt`"), "{error}");
}

#[test]
fn levels_are_found_in_worlds_and_separate_files() {
    let folder = Folder::new();
    let separate =
        folder.write("a/Cave.ldtkl", level("Cave", &[grid("G", &[0, 0, 1, 1])]).to_string());
    let linked =
        json!({ "identifier": "Cave", "layerInstances": null, "externalRelPath": "a/Cave.ldtkl" });
    let worlds = json!([
        { "identifier": "Up", "levels": [level("Cave", &[grid("G", &[1, 0, 0, 0])])] },
        { "identifier": "Down", "levels": [linked] },
    ]);
    let path = folder.write("a.ldtk", json!({ "levels": [], "worlds": worlds }).to_string());
    let named = |name| Level::open(&path, &LevelOptions::new().with_level(name));
    assert_eq!(walls(&named("Down/Cave").unwrap()), ".. ##");
    assert!(named("Cave").unwrap_err().message().contains("more than one"));
    assert!(named("Sky").unwrap_err().message().contains("`Up/Cave`"));
    let first = Level::open(&path, &LevelOptions::new()).unwrap();
    assert!(walls(&first) == "#. .." && warnings(&first).contains("`Down/Cave`"));
    assert_eq!(walls(&Level::open(separate, &LevelOptions::new()).unwrap()), ".. ##");
}

#[test]
fn entities_are_named_places_on_the_grid_of_the_walls() {
    let guard = json!({
        "__identifier": "Guard", "__pivot": [0.5, 1], "px": [8, 16], "width": 16, "height": 16,
        "fieldInstances": [{ "__identifier": "route", "__value": [{ "cx": 3, "cy": 0 }] }],
    });
    let entities = json!({ "__type": "Entities", "__gridSize": 8, "entityInstances": [guard] });
    let level = unaided("a.ldtk", project(&[entities, grid("Collisions", &[0, 0, 1, 1])]));
    assert_eq!(level.points().next(), Some(("Guard", [0.5, 0.5])));
    let (name, points) = level.polylines().next().unwrap();
    assert_eq!((name, Vec::from_iter(points)), ("Guard.route", vec![[0.5, 0.5], [1.75, 0.25]]));
}

#[test]
fn unclear_and_broken_projects_say_so() {
    refused("a.ldtk", project(&[grid("A", &[1; 4]), grid("B", &[1; 4])]), "`layer`: `A`, `B`");
    refused("a.ldtk", project(&[grid("A", &[1; 3])]), "it holds 3");
    refused("a.ldtk", "[".repeat(200_000), "not valid LDtk JSON");
    refused("a.ldtk", "{}", "no levels");
    assert!(warnings(&unaided("a.ldtk", project(&[grid("A", &[0; 4])]))).contains("no walls"));
}
