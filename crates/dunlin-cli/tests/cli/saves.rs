//! `--save` and `--resume`.

use std::fs;

use crate::{CHASE, Folder};

#[test]
fn a_resumed_run_ends_as_a_whole_one_does() {
    let folder = Folder::with_scene("");
    for (scene, first, more) in [
        ("maze", 400, 500),
        ("armies", 300, 700),
        ("stealth", 200, 400),
        ("building", 50, 100),
        ("horde", 7, 20),
        ("dungeon", 11, 30),
    ] {
        let whole =
            folder.summary(&format!("{scene} --ticks {} --threads 1 --save whole", first + more));
        let half = folder.summary(&format!("{scene} --ticks {first} --save state"));
        let rest = folder
            .summary(&format!("{scene} --ticks {more} --resume state --save state --threads 3"));
        assert!(
            half["checksum"] != whole["checksum"] && rest["checksum"] == whole["checksum"],
            "{scene}"
        );
        assert!(folder.read("state") == folder.read("whole"), "{scene}");
    }
}

#[test]
fn a_resumed_run_goes_on_to_the_duration_and_counts_on() {
    let folder = Folder::with_scene(CHASE);
    let whole = folder.succeed("run scene.toml --trace -");
    folder.succeed("run scene.toml --ticks 45 --save state");
    folder.write("scene.toml", &format!("# A comment.\n{CHASE}").replace('\n', "\r\n"));
    let rest = folder.succeed("run scene.toml --resume state --trace - --png end.png");
    let rows = rest.split_once('\n').unwrap().1;
    assert!(rows.starts_with("45,rex,") && whole.ends_with(rows), "{rows}");
}

#[test]
fn a_state_that_does_not_fit_is_refused_and_no_file_is_touched() {
    let folder = Folder::with_scene(CHASE);
    folder.write("other.toml", &CHASE.replace("[50, 20]", "[50, 21]"));
    folder.succeed("run scene.toml --ticks 5 --save good");
    let good = folder.read("good");
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for (name, bytes) in
        [("empty", &[][..]), ("cut", &good[..good.len() / 2]), ("flipped", &flipped)]
    {
        fs::write(folder.0.path().join(name), bytes).unwrap();
    }
    for (args, cause) in [
        ("scene.toml --resume empty", "empty"),
        ("scene.toml --resume cut", "cut short"),
        ("scene.toml --resume flipped", "checksum"),
        ("scene.toml --resume other.toml", "does not begin"),
        ("scene.toml --resume missing", "missing"),
        ("other.toml --resume good", "the scene that it was saved from"),
        ("dungeon --resume good", "a 2D world"),
        ("scene.toml --resume good --seed 9", "seed 0"),
        ("scene.toml --resume good --trace good", "already used"),
    ] {
        let (_, stderr) = folder.call(&format!("run {args} --save good"), 2);
        assert!(stderr.contains(cause) && folder.read("good") == good, "{args}: {stderr}");
    }
    assert!(folder.call("run scene.toml --resume good --trace good", 2).1.contains("--resume"));
}

/// These files never change, because every later release must open them.
#[test]
fn a_scene_and_its_state_of_version_1_open_together() {
    let folder = Folder::with_scene(include_str!("../fixtures/v1.toml"));
    fs::write(folder.0.path().join("state"), include_bytes!("../fixtures/v1.save")).unwrap();
    let trace = folder.succeed("run scene.toml --resume state --trace -");
    let first = "100,courier,walker,3.95862,2.9703813,2.4387958,1.7415001,";
    assert!(trace.lines().any(|row| row.starts_with(first)), "{trace}");
    assert!(trace.lines().any(|row| row.starts_with("900,courier,") && row.contains("arrived")));
}
