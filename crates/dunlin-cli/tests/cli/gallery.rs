//! The built-in scenes, and the scenes in the manual.

use std::fs;
use std::path::Path;

use crate::{CHASE, Folder};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn manual() -> String {
    let read = |page| fs::read_to_string(Path::new(CRATE).join("../../docs").join(page)).unwrap();
    ["scenes.md", "tile-scenes.md"].map(read).concat()
}

#[test]
fn every_file_in_scenes_runs_by_name_from_any_folder() {
    let folder = Folder::with_scene("");
    let files: Vec<_> = fs::read_dir(Path::new(CRATE).join("scenes")).unwrap().collect();
    assert!(files.len() >= 5);
    for file in files {
        let path = file.unwrap().path();
        folder.write("copy.toml", &fs::read_to_string(&path).unwrap());
        let by_name = folder.summary(path.file_stem().unwrap().to_str().unwrap());
        assert!(by_name["agents"].as_u64().unwrap() > 0);
        assert_eq!(by_name["checksum"], folder.summary("copy.toml")["checksum"]);
    }
}

#[test]
fn an_unknown_name_gets_the_nearest_and_the_list() {
    let (_, stderr) = Folder::with_scene("").call("run flok", 2);
    assert!(stderr.contains("did you mean `flock`?") && stderr.contains("school"), "{stderr}");
}

#[test]
fn a_file_goes_before_a_built_in_scene_of_its_name() {
    let folder = Folder::with_scene("");
    folder.write("flock", CHASE);
    assert_eq!(folder.summary("flock")["agents"], 2);
}

#[test]
fn every_scene_in_the_manual_runs() {
    let manual = manual();
    let scenes: Vec<_> = manual.split("```toml").skip(1).collect();
    assert!(!scenes.is_empty());
    for scene in scenes {
        let summary = Folder::with_scene(scene.split("```").next().unwrap()).summary("scene.toml");
        assert!(summary["agents"].as_u64().unwrap() > 0);
    }
}

#[test]
fn every_behavior_is_shown_and_documented() {
    let mut names = Vec::new();
    for (world, least) in [("", 21), ("space = 'tiles', size = [1, 1]", 7)] {
        let scene = format!("world = {{ {world} }}\nkinds.a.behaviors = [{{ type = '?' }}]");
        let (_, stderr) = Folder::with_scene(&scene).call("check scene.toml", 2);
        let listed = stderr.split_once("choose from: ").unwrap().1.trim().split(", ");
        assert!(listed.clone().count() >= least, "{stderr}");
        names.extend(listed.map(String::from));
    }
    let files = fs::read_dir(Path::new(CRATE).join("scenes")).unwrap();
    let scenes: String =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let manual = manual();
    for name in names {
        assert!(scenes.contains(&format!("type = \"{name}\"")), "no scene shows {name}");
        assert!(manual.contains(&format!("| `{name}` |")), "the manual lacks {name}");
    }
}
