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
mod resume;
mod run;
mod simulation;
mod spreadsheet;
mod summary;
mod timing;
mod trace;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};
use failure::{Failure, Result};

fn main() -> ExitCode {
    let outcome = match Args::try_parse() {
        Ok(args) => execute(args.command),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // `exit` would report success even if the help could not be written.
        Err(help) => help.print().map_err(|cause| Failure::writing("standard output", cause)),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Run(args) => run::run(&args),
        Command::Check { scene } => check::check(&scene),
        Command::Map(args) => map::map(&args),
        Command::Path(args) => path::path(&args),
    }
}
