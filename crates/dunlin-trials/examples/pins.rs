//! Checks that this build reaches the committed pins in every way that it can run. If not, prints its own.

use std::process::ExitCode;

use dunlin::Simd;
use dunlin_trials::{PINNED, pins};

fn main() -> ExitCode {
    let threads = if cfg!(feature = "threads") { 3 } else { 1 };
    for (simd, threads) in Simd::available().map(|simd| (simd, 1)).chain([(Simd::best(), threads)])
    {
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
