//! Checks that this build reaches the committed pins on each set of vector instructions. If not,
//! prints its own.

use std::process::ExitCode;

use dunlin::Simd;
use dunlin_trials::{PINNED, pins};

fn main() -> ExitCode {
    for simd in Simd::available() {
        let threads = if cfg!(feature = "threads") && simd == Simd::best() { 3 } else { 1 };
        let found = pins(simd, threads);
        eprintln!(
            "{}, threads {threads}: {}",
            simd.name(),
            if found == PINNED { "agrees" } else { "differs" }
        );
        if found != PINNED {
            print!("{found}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
