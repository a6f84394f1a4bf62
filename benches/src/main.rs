//! Measures Dunlin beside its peers, and prints Markdown tables.

mod flock;
mod race;
mod steer;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    /// FLOCK beside plain Rust and krabmaga.
    Peers,
    /// FLOCK with a cone, in 3D, with many kinds, on threads, crowded and settled.
    Variants,
    /// FLOCK on each set of vector instructions.
    Lanes,
    /// STEER beside FLOCK, and the cost of more obstacles.
    Steer,
    /// Bytes for each agent, and allocations in a step.
    Memory,
}

#[derive(Parser)]
struct Options {
    /// The tables to print. The default is all.
    tables: Vec<Table>,
    /// How many times each entrant runs, in turn with the others.
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Another FLOCK program. It gets the agent count, and prints JSON with `ns_per_agent_step`.
    #[arg(long, value_name = "PROGRAM")]
    beside: Vec<PathBuf>,
}

fn main() {
    let options = Options::parse();
    let wanted = |table: Table| options.tables.is_empty() || options.tables.contains(&table);
    if wanted(Table::Peers) {
        flock::peers(options.rounds, &options.beside);
    }
    if wanted(Table::Variants) {
        flock::variants(options.rounds);
    }
    if wanted(Table::Lanes) {
        flock::lanes(options.rounds, &options.beside);
    }
    if wanted(Table::Steer) {
        steer::tables(options.rounds);
    }
    if wanted(Table::Memory) {
        flock::memory();
    }
}
