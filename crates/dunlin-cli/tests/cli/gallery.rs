//! The built-in scenes.

use std::fs;
use std::path::Path;

use crate::{CHASE, Folder};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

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
