//! Measures how the time and memory of loading grow, from a usual size to ten times that.
//!
//! `cargo run --release -p dunlin-scene --example load_times [WORD]` prints a table of the cases
//! whose title holds the word.

mod cases;

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use dunlin_scene::Loader;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 5;

fn main() -> Result<()> {
    let args: Vec<_> = env::args().skip(1).collect();
    if let [flag, scene] = &args[..]
        && flag == "--load"
    {
        return load(scene);
    }
    println!("| Scene | Usual size | ms | MiB | Ten times: ms | MiB |\n|---|--:|--:|--:|--:|--:|");
    for case in cases::ALL.iter().filter(|case| args.iter().all(|word| case.title.contains(word))) {
        print!("| {} | {} |", case.title, case.usual);
        for size in [case.usual, 10 * case.usual] {
            let folder = tempfile::tempdir()?;
            let (scene, map) = (case.write)(size);
            fs::write(folder.path().join("scene.toml"), scene)?;
            fs::write(folder.path().join("map"), map)?;
            let (milliseconds, mebibytes) = measure(&folder.path().join("scene.toml"))?;
            print!(" {milliseconds:.1} | {mebibytes} |");
        }
        println!();
    }
    Ok(())
}

/// The best of several loads, each in a process of its own so that its peak memory shows.
fn measure(scene: &Path) -> Result<(f64, String)> {
    let mut best = (f64::INFINITY, String::new());
    for _ in 0..RUNS {
        let done = Command::new(env::current_exe()?).arg("--load").arg(scene).output()?;
        let report = String::from_utf8(done.stdout)?;
        let (time, memory) =
            report.split_once(' ').ok_or_else(|| String::from_utf8_lossy(&done.stderr))?;
        best = (best.0.min(time.parse()?), memory.into());
    }
    Ok(best)
}

fn load(file: &str) -> Result<()> {
    let start = Instant::now();
    let _scene = Loader::new().load_file(file)?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    let memory = peak_kibibytes().map_or("?".into(), |peak| peak.div_ceil(1024).to_string());
    print!("{milliseconds} {memory}");
    Ok(())
}

/// Only Linux tells it this way.
fn peak_kibibytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
