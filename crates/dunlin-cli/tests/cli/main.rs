//! The `dunlin` command, run as a user runs it.

mod any_angle;
mod bake;
mod crowds;
mod events;
mod failures;
mod fights;
mod gallery;
mod interruptions;
mod levels;
mod manual;
mod navigation;
mod paths;
mod pictures;
mod reports;
mod saves;
mod scenery;
mod senses;
mod spreadsheets;
mod starting;
mod tile_outputs;
mod tiles;
mod views;

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_dunlin");

const CHASE: &str = r#"duration = 1
[kinds.hound]
behaviors = [{ type = "seek", target = [50, 20] }]

[[agents]]
kind = "hound"
name = "rex"
position = [0.1, 0.7]

[[agents]]
kind = "hound"
position = [3, 3]
"#;

/// An empty folder, but for `scene.toml`, to run the command in.
struct Folder(TempDir);

impl Folder {
    fn with_scene(text: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("scene.toml", text);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    fn command(&self, args: &str) -> std::process::Command {
        let mut command = std::process::Command::new(BINARY);
        command.current_dir(self.0.path()).args(args.split(' ')).env("NO_COLOR", "1");
        command
    }

    /// Standard output and standard error of a command that must exit with `status`.
    #[track_caller]
    fn call(&self, args: &str, status: i32) -> (String, String) {
        let done = Command::from_std(self.command(args)).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        (text(&done.get_output().stdout), text(&done.get_output().stderr))
    }

    /// Standard output of a command that must succeed with nothing on standard error.
    #[track_caller]
    fn succeed(&self, args: &str) -> String {
        let (stdout, stderr) = self.call(args, 0);
        assert_eq!(stderr, "");
        stdout
    }

    #[track_caller]
    fn summary(&self, args: &str) -> serde_json::Value {
        serde_json::from_str(&self.succeed(&format!("run {args} --json"))).unwrap()
    }
}
