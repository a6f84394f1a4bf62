//! Scenes and baked ground of every version of their formats open.
//!
//! The files in `tests/fixtures/` never change, because every later release must open them as they
//! are. If one fails here, mend the reader. New keys and versions get new files.

use std::collections::HashSet;
use std::fs;

use dunlin::Ground;
use dunlin_scene::schema::all_keys;
use dunlin_scene::{AnyScene, Loader, SCENE_VERSION};

use crate::{checksum_after_ticks, load_2d, refused_at};

/// The space, the agents, and the ticks of a fixture, which is run to its end.
fn run(name: &str) -> (&'static str, usize, u64) {
    macro_rules! run {
        ($space:literal, $scene:ident) => {{
            let start: Vec<_> = $scene.world().agents().map(|agent| agent.position()).collect();
            (0..$scene.duration_ticks()).for_each(|_| $scene.step().unwrap());
            let end: Vec<_> = $scene.world().agents().map(|agent| agent.position()).collect();
            assert_ne!(end, start, "nobody moved in {name}");
            ($space, $scene.world().len(), $scene.world().ticks())
        }};
    }
    let file = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    match Loader::new().load_file(file).unwrap_or_else(|error| panic!("{error}")) {
        AnyScene::TwoD(mut scene) => run!("2d", scene),
        AnyScene::ThreeD(mut scene) => run!("3d", scene),
        AnyScene::Tiles(mut scene) => run!("tiles", scene),
        _ => panic!("{name} is in an unknown space"),
    }
}

#[test]
fn scenes_of_version_1_load_and_step() {
    for (name, wanted) in [
        ("v1/flat.toml", ("2d", 14, 60)),
        ("v1/wrap.toml", ("2d", 3, 60)),
        ("v1/tiled.toml", ("2d", 1, 60)),
        ("v1/air.toml", ("3d", 3, 60)),
        ("v1/ground.toml", ("3d", 1, 60)),
        ("v1/ready_ground.toml", ("3d", 1, 60)),
        ("v1/tiles.toml", ("tiles", 9, 12)),
        ("v1/field.toml", ("tiles", 3, 5)),
        ("v1/ldtk.toml", ("tiles", 1, 5)),
        ("v1/fight.toml", ("2d", 5, 60)),
        ("v1/extra_walls.toml", ("2d", 1, 60)),
        ("v1/hills.toml", ("3d", 2, 60)),
        ("v1/baked.toml", ("3d", 1, 60)),
        ("v1/hexes.toml", ("tiles", 2, 5)),
    ] {
        assert_eq!(run(name), wanted, "{name}");
    }
}

#[test]
fn baked_ground_of_version_1_opens_whole() {
    let ground = Ground::load(include_bytes!("../fixtures/v1/hills.ground")).unwrap();
    // It was baked from `hills.toml`: a heightmap whose middle sample is 18,005, and a raft.
    assert_eq!(ground.triangles().count(), 10);
    for [x, y, z] in [[5.0, 4.0 * 18_005.0 / 65_535.0, 5.0], [14.0, 1.0, 4.5]] {
        let found = ground.nearest([x, y + 0.1, z]).unwrap();
        let miss = (found[0] - x).abs() + (found[1] - y).abs() + (found[2] - z).abs();
        assert!(miss < 0.05, "{found:?}");
    }
}

#[test]
fn every_key_is_in_a_fixture() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let scenes = files.filter(|file| file.extension().unwrap() == "toml");
    let text: String = scenes.map(|file| fs::read_to_string(file).unwrap()).collect();
    let words: HashSet<_> = text.split(|own: char| !own.is_alphanumeric() && own != '_').collect();
    let names = all_keys().into_iter().map(|key| key.name);
    let missing: Vec<_> = names.filter(|name| !words.contains(name)).collect();
    assert!(missing.is_empty(), "add a fixture with {missing:?}");
}

#[test]
fn a_scene_without_a_version_is_of_version_1() {
    let text = include_str!("../fixtures/v1/wrap.toml");
    let bare = text.strip_prefix("version = 1").unwrap();
    assert_eq!(checksum_after_ticks(load_2d(bare)), checksum_after_ticks(load_2d(text)));
}

#[test]
fn a_newer_version_asks_for_an_upgrade_before_any_key_is_judged() {
    let newer = (SCENE_VERSION + 1).to_string();
    let text = format!("weather = 'rain'\nworld.space = '4d'\nversion = {newer}");
    refused_at(&text, &newer, "upgrade Dunlin");
}

#[test]
fn a_version_is_a_whole_number_from_1() {
    for version in ["0", "-1", "1.5", "'0.1.0'"] {
        refused_at(&format!("version = {version}"), version, "write `version = ");
    }
}
