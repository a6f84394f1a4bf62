//! Exit statuses, messages, and what a failure leaves on disk.

use crate::{CHASE, Folder};

/// A run this long ends in time only if it is refused before it starts.
pub const ENDLESS_RUN: &str = "run scene.toml --ticks 1000000000000";

#[test]
fn a_mistake_is_shown_at_its_line_under_the_files_whole_name() {
    let folder = Folder::with_scene("");
    let name = format!("{}.toml", "a-long-name-".repeat(18));
    folder.write(&name, &CHASE.replace("seek", "sek"));
    for command in ["run", "check"] {
        let (stdout, stderr) = folder.call(&format!("{command} {name}"), 2);
        assert_eq!(stdout, "");
        for wanted in [&format!("{name}:3:23"), r#"type = "sek""#, "^^^^^", "did you mean `seek`?"]
        {
            assert!(stderr.contains(wanted), "{wanted} is not in:\n{stderr}");
        }
    }
}

#[test]
fn mistakes_at_odd_places_are_shown_too() {
    let long_line = format!(
        "kinds.a = {{}}\nagents = [{}3]",
        "{ kind = 'a', position = [0, 0] }, ".repeat(999)
    );
    for text in ["nonsense =", "seed = [\n", "'狐\t狐' = 1", "a = \"\u{1b}", &long_line] {
        let (_, stderr) = Folder::with_scene(text).call("check scene.toml", 2);
        assert!(stderr.contains("scene.toml:") && stderr.len() < 1000, "{stderr}");
    }
}

#[test]
fn bad_options_are_bad_input() {
    let folder = Folder::with_scene(CHASE);
    let too_long = format!("--ticks {}", dunlin_scene::MAX_TICKS + 1);
    for option in
        ["--threads 0", "--ticks -1", &too_long, "--simd mmx", "--every 0 --trace t.csv", "--bogus"]
    {
        let (_, stderr) = folder.call(&format!("run scene.toml {option}"), 2);
        assert!(stderr.contains(option.split(' ').next().unwrap()), "{stderr}");
    }
}

#[test]
fn bad_output_paths_are_refused_before_the_run() {
    let folder = Folder::with_scene(CHASE);
    folder.write("old.csv", "precious");
    for (options, cause) in [
        ("--trace old.csv --png missing/a.png", "folder does not exist"),
        ("--gif .", "directory"),
        ("--gif new/", "names a folder"),
        ("--trace ./scene.toml", "used for the scene"),
        ("--trace old.csv --gif ./old.csv", "used for --trace"),
        ("--png new.png --gif new.png", "used for --png"),
        ("--json --trace -", "used for --json"),
    ] {
        let (_, stderr) = folder.call(&format!("{ENDLESS_RUN} {options}"), 2);
        assert!(stderr.contains(cause), "{options}: {stderr}");
    }
    assert_eq!(folder.read("old.csv"), b"precious");
    assert_eq!(folder.read("scene.toml"), CHASE.as_bytes());
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn a_bad_scene_keeps_earlier_output_and_a_good_one_replaces_it() {
    let folder = Folder::with_scene("nonsense =");
    folder.write("old.csv", "precious");
    folder.call("run scene.toml --trace old.csv", 2);
    assert_eq!(folder.read("old.csv"), b"precious");
    folder.succeed("run flock --ticks 0 --trace old.csv");
    assert!(folder.read("old.csv").starts_with(b"tick,"));
    assert_eq!(folder.file_count(), 2);
}

#[cfg(unix)]
#[test]
fn devices_and_links_are_written_through() {
    let folder = Folder::with_scene(CHASE);
    let trace = folder.succeed("run scene.toml --trace /dev/stdout");
    assert_eq!(trace.lines().count(), 1 + 2 * 61);
    folder.write("real.csv", "old");
    std::os::unix::fs::symlink("real.csv", folder.0.path().join("link.csv")).unwrap();
    folder.succeed("run scene.toml --trace link.csv");
    assert_eq!(folder.read("real.csv"), trace.as_bytes());
    std::fs::remove_file(folder.0.path().join("real.csv")).unwrap();
    folder.succeed("run scene.toml --trace link.csv");
    assert_eq!(folder.read("real.csv"), trace.as_bytes());
}
