//! The files that scenes and levels name.

use std::fs;

use dunlin_scene::{AnyScene, Level, LevelOptions, Loader, SceneError};

use crate::{Folder, walls};

/// `map` is in TOML, with its quotes.
fn load(folder: &Folder, loader: Loader, map: &str) -> Result<AnyScene, SceneError> {
    loader.load_file(folder.write("scenes/a.toml", format!("world.map = {map}")))
}

#[track_caller]
fn assert_refused(outcome: Result<AnyScene, SceneError>, words: &str) {
    let error = outcome.err().expect("the scene should be refused").to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn a_map_is_found_as_windows_and_macos_would_find_it() {
    let folder = Folder::new();
    folder.write("My Maps/E\u{301}glise.TXT", "#..");
    folder.write("My Maps/For\u{ea}t.txt", "#...");
    for (map, width) in [
        ("'..\\my maps\\\u{e9}glise.txt'", 3.0),
        ("'../My Maps/E\u{301}glise.TXT'", 3.0),
        (r#"".\\..\\MY MAPS\\fore\u0302t.txt""#, 4.0),
    ] {
        let Ok(AnyScene::TwoD(scene)) = load(&folder, Loader::new(), map) else { panic!("{map}") };
        assert_eq!(scene.size(), Some([width, 1.0]));
        assert!(scene.level_files().all(|file| file.is_file()));
    }
}

#[test]
fn so_are_tilesets_templates_separate_levels_and_ground() {
    let folder = Folder::of_samples(|text| text.into());
    for name in ["walls.tsx", "crate.tx", "cellar.ldtkl", "room.obj"] {
        fs::rename(folder.path(name), folder.path(&name.to_uppercase())).unwrap();
    }
    for name in ["room.tmx", "room.ldtk"] {
        let level = Level::open(folder.path(name), &LevelOptions::new()).unwrap();
        assert_eq!(walls(&level), "###### #....# #.#..# ######");
    }
    let scene = load(&folder, Loader::new(), "'..\\Room.obj'\nworld.space = '3d'").unwrap();
    assert!(matches!(scene, AnyScene::ThreeD(scene) if scene.world().ground().is_some()));
}

#[cfg(target_os = "linux")]
#[test]
fn of_files_that_differ_only_in_case_none_is_guessed() {
    let folder = Folder::new();
    folder.write("scenes/town.txt", "#.");
    folder.write("scenes/Town.txt", "#..");
    assert_refused(load(&folder, Loader::new(), "'TOWN.txt'"), "`Town.txt` or `town.txt`");
    let exact = load(&folder, Loader::new(), "'Town.txt'").unwrap();
    assert!(matches!(exact, AnyScene::TwoD(scene) if scene.size() == Some([3.0, 1.0])));
}

#[test]
fn backslashes_in_double_quotes_are_named_as_the_cause() {
    for map in [r#""maps\town.txt""#, r#""maps\level.txt""#, r#""C:\Users\a.txt""#] {
        assert_refused(load(&Folder::new(), Loader::new(), map), "write `/` between folders");
    }
}

#[cfg(unix)]
#[test]
fn a_path_of_another_machine_or_to_no_plain_file_is_named() {
    let folder = Folder::new();
    assert_refused(load(&folder, Loader::new(), r"'C:\maps\a.txt'"), "a Windows machine");
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    for map in ["'../pipe'", "'.'"] {
        assert_refused(load(&folder, Loader::new(), map), "is not a file");
    }
}

#[test]
fn a_root_keeps_a_scene_and_its_level_within_a_folder() {
    let folder = Folder::of_samples(|text| text.into());
    let inside = || Loader::new().with_root(folder.path("scenes"));
    let tmx = fs::read_to_string(folder.path("room.tmx")).unwrap();
    folder.write("scenes/a.tmx", tmx.replace("walls.tsx", "../walls.tsx"));
    folder.write("scenes/a.txt", "#.");
    assert!(load(&folder, inside(), "'A.txt'").is_ok());
    for map in ["'../room.txt'", "'a.tmx'", &format!("'{}'", folder.path("room.txt").display())] {
        assert_refused(load(&folder, inside(), map), "outside the folder");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../room.txt", folder.path("scenes/link.txt")).unwrap();
        assert_refused(load(&folder, inside(), "'link.txt'"), "outside the folder");
    }
}
