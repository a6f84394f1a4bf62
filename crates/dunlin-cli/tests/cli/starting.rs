//! `scenes`, `new`, `schema`, and `view` with no display.

use crate::{CHASE, Folder};

#[test]
fn scenes_lists_each_with_a_sentence() {
    let list = Folder::with_scene("").succeed("scenes");
    assert!(list.lines().count() >= 20);
    assert!(
        list.lines().all(|line| line.ends_with('.') && (40..=130).contains(&line.len())),
        "{list}"
    );
}

#[test]
fn new_copies_a_scene_with_its_schema_and_replaces_nothing() {
    let folder = Folder::with_scene(CHASE);
    assert!(folder.succeed("new stealth").contains("stealth.toml"));
    assert!(folder.read("stealth.toml").starts_with(b"#:schema ./dunlin.schema.json\n"));
    assert_eq!(folder.read("dunlin.schema.json"), folder.succeed("schema").as_bytes());
    assert_eq!(folder.summary("stealth.toml")["checksum"], folder.summary("stealth")["checksum"]);

    assert!(folder.call("new flock scene.toml", 2).1.contains("there already"));
    assert!(folder.call("new flok", 2).1.contains("did you mean `flock`"));
    assert!(folder.call("new flock missing/a.toml", 2).1.contains("missing"));
    assert!(folder.read("scene.toml") == CHASE.as_bytes() && folder.file_count() == 3);
}

#[test]
#[cfg(all(feature = "view", target_os = "linux"))]
fn with_no_display_view_suggests_a_gif() {
    let folder = Folder::with_scene("[kinds.a]\nmas = 1");
    for (args, status, words) in [
        ("view", 1, "dunlin run flock --gif"),
        ("view maze", 1, "there is no display"),
        ("view scene.toml", 2, "did you mean `mass`"),
    ] {
        let mut command = folder.command(args);
        let done = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let stderr = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.code() == Some(status) && stderr.contains(words), "{args}: {stderr}");
    }
}
