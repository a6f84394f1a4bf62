//! Scenes of every version of the format open.
//!
//! The files in `tests/fixtures/` never change, because every later release must open them as they
//! are. If one fails here, mend the reader. New keys and versions get new files.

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
    ] {
        assert_eq!(run(name), wanted, "{name}");
    }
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
