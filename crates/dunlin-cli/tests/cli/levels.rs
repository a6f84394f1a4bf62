//! `dunlin map`, and the warnings of levels.

use crate::Folder;

#[test]
fn map_prints_the_walls() {
    let folder = Folder::with_scene("");
    folder.write("cave.txt", "  #A3\r\n  .#.\r\n");
    assert_eq!(folder.succeed("map cave.txt"), "#..\n.#.\n");
    assert_eq!(folder.succeed("map cave.txt --walls A,3"), ".##\n...\n");
    for flag in ["level", "layer", "property"] {
        let (_, stderr) = folder.call(&format!("map cave.txt --{flag} x"), 2);
        assert!(stderr.contains("cave.txt") && stderr.contains(&format!("`{flag}`")), "{stderr}");
    }
}

#[test]
fn every_command_shows_the_warnings_of_a_level() {
    let folder = Folder::with_scene("world.map = 'cave.txt'");
    folder.write("cave.txt", "...\n..\n");
    for command in ["map cave.txt", "check scene.toml", "run scene.toml --ticks 1"] {
        let (stdout, stderr) = folder.call(command, 0);
        assert!(stderr.starts_with("warning: cave.txt: row 1"), "{stderr}");
        assert!(!stdout.contains("warning"));
    }
}
