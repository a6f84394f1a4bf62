//! The `dunlin` command: runs and checks scenes, reads levels and finds paths.

mod args;
mod cells;
mod check;
mod events;
mod failure;
mod gallery;
mod level;
mod map;
mod output;
mod path;
mod picture;
mod progress;
mod run;
mod simulation;
mod summary;
mod timing;
mod trace;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};

fn main() -> ExitCode {
    let outcome = match Args::parse().command {
        Command::Run(args) => run::run(&args),
        Command::Check { scene } => check::check(&scene),
        Command::Map(args) => map::map(&args),
        Command::Path(args) => path::path(&args),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
