//! Output that cannot be finished: closed pipes, full disks and signals.

use std::process::Stdio;

use crate::failures::ENDLESS_RUN;
use crate::{CHASE, Folder};

/// Every way of writing to standard output.
const PRINTING: &[&str] = &[
    "--help",
    "--version",
    "run scene.toml",
    "run scene.toml --json",
    "run scene.toml --trace -",
    "run scene.toml --events -",
    "run scene.toml --ticks 1 --png -",
    "run scene.toml --ticks 1 --gif -",
    "check scene.toml",
    "map room.txt",
    "path room.txt --from 0,0 --to 2,0",
    "path room.txt --from 0,0 --to 2,0 --any-angle --json",
];

fn folder() -> Folder {
    let folder = Folder::with_scene(CHASE);
    folder.write("room.txt", ".#.\n...");
    folder.write("old.csv", "precious");
    folder
}

#[track_caller]
fn assert_untouched(folder: &Folder) {
    assert_eq!(folder.read("old.csv"), b"precious");
    assert_eq!(folder.file_count(), 3);
}

fn status_and_complaint(
    mut command: std::process::Command,
    stdout: Stdio,
) -> (Option<i32>, String) {
    let done = command.stdout(stdout).output().unwrap();
    (done.status.code(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let folder = folder();
    let endless = format!("{ENDLESS_RUN} --trace - --events old.csv");
    for args in PRINTING.iter().chain([&endless.as_str()]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = status_and_complaint(folder.command(args), writer.into());
        assert_eq!(outcome, (Some(0), String::new()), "{args}");
    }
    assert_untouched(&folder);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_that_keeps_the_other_outputs_as_they_were() {
    let folder = folder();
    let files = [
        "run scene.toml --events old.csv --trace /dev/full",
        "run scene.toml --trace old.csv --events /dev/full",
        "run scene.toml --trace old.csv --png /dev/full",
        "run scene.toml --trace old.csv --gif /dev/full --ticks 1",
        "path room.txt --from 0,0 --to 2,0 --png /dev/full",
    ];
    let cases = PRINTING.iter().map(|args| (args, "/dev/full"));
    for (args, stdout) in cases.chain(files.iter().map(|args| (args, "/dev/null"))) {
        let stdout = std::fs::File::options().write(true).open(stdout).unwrap();
        let (status, complaint) = status_and_complaint(folder.command(args), stdout.into());
        assert_eq!(status, Some(1), "{args}");
        assert!(
            complaint.contains("cannot write") && complaint.contains("No space"),
            "{complaint}"
        );
    }
    assert_untouched(&folder);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_earlier_file() {
    let folder = folder();
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" run scene.toml --trace old.csv"#;
    let mut command = std::process::Command::new("sh");
    command.current_dir(folder.0.path()).args(["-c", script, crate::BINARY]);
    let (status, complaint) = status_and_complaint(command, Stdio::null());
    assert!(status == Some(1) && complaint.contains("cannot write old.csv"), "{complaint}");
    assert_untouched(&folder);
}

#[cfg(unix)]
#[test]
fn a_run_that_is_stopped_leaves_the_earlier_file() {
    use std::io::Read;

    for signal in ["INT", "TERM", "HUP", "KILL"] {
        let folder = folder();
        let mut command = folder.command(&format!("{ENDLESS_RUN} --events old.csv --trace -"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 1]).unwrap();
        // A background job or `nohup` passes on signals as ignored, and the command leaves them so.
        let is_handled = signal != "KILL" && handles_interrupt(child.id());
        let script = format!("kill -{} {}", if is_handled { signal } else { "KILL" }, child.id());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        let status = child.wait().unwrap();
        assert_eq!(folder.read("old.csv"), b"precious");
        if is_handled {
            assert_eq!(status.code(), Some(130), "{signal}");
            assert_untouched(&folder);
        }
    }
}

/// Whether Linux says that the process ignores none of `HUP` and `INT`.
#[cfg(unix)]
fn handles_interrupt(process: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    ignored.is_some_and(|mask| u64::from_str_radix(mask.trim(), 16).unwrap() & 0b11 == 0)
}
