//! Measures Dunlin beside its peers, and prints Markdown tables.

mod any_angle;
mod avoid;
mod circle;
mod countryside;
mod crowds;
mod errands;
mod far_trips;
mod flight;
mod flock;
mod heap;
mod horde;
mod map;
mod orca;
mod orders;
mod path;
mod play;
mod programs;
mod race;
mod rollback;
mod serial;
mod small;
mod spikes;
mod steer;
mod targets;
mod terrain;
mod threads;
mod walkers;
mod watch;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::map::Map;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    /// FLOCK beside plain Rust, tuned Rust and krabmaga.
    Peers,
    /// FLOCK with a cone, in 3D, with many kinds, on threads, crowded and settled.
    Variants,
    /// FLOCK on each set of vector instructions.
    Lanes,
    /// FLOCK, HORDE, ORDERS, ERRANDS and baking on more and more threads.
    Threads,
    /// STEER beside FLOCK, and the cost of more obstacles.
    Steer,
    /// AVOID beside dodgy_2d, and the circle.
    Avoid,
    /// The scorecard: who arrives, how soon and how truthfully, in families of random crowds.
    Crowds,
    /// TRIPS: errands without end on each 3D level that is given.
    Trips,
    /// Optimal ways across a grid, beside pathfinding and grid_pathfinding.
    Path,
    /// Shortest ways at any angle, beside polyanya.
    AnyAngle,
    /// A horde on tiles beside one search, and in a continuous world beside dodgy_2d, at rest and far away.
    Horde,
    /// SMALL: 100 to 1,000 agents with routes, avoidance and sight.
    Small,
    /// ORDERS: 3,000 far goals given in one tick, beside Detour and landmass.
    Orders,
    /// ERRANDS: the same crowd with new goals and a door, beside DetourCrowd and landmass.
    Errands,
    /// FLIGHT: 1,000 flyers on each 3D level that is given, beside ERRANDS.
    Flight,
    /// SPIKES: the worst tick after an edit, an order, a snapshot and a death, beside FLOCK.
    Spikes,
    /// The time of find_route, and the lengths that agents walk beside its.
    FarTrips,
    /// TERRAIN: baking a km² beside Recast, loading and changing it, and streaming 4 km.
    Terrain,
    /// WATCH beside FLOCK, and the field of view on tiles beside bracket-pathfinding.
    Watch,
    /// PLAY: sweeps and fog of war beside a step.
    Play,
    /// Snapshots, restores and saved states beside a step.
    Rollback,
    /// Bytes for each agent, and allocations in a step.
    Memory,
}

#[derive(Parser)]
struct Options {
    /// The tables to print. The default is all.
    tables: Vec<Table>,
    /// How many times each entrant runs, in turn with the others.
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Another FLOCK program. It gets the agent count, and prints JSON with `ns_per_agent_step`.
    #[arg(long, value_name = "PROGRAM")]
    beside: Vec<PathBuf>,
    /// A level for the tables that need one, with the queries in LEVEL.scen if that exists. The
    /// default is a town that the program makes.
    #[arg(long, value_name = "LEVEL")]
    map: Vec<PathBuf>,
    /// A 3D level for TRIPS and FLIGHT.
    #[arg(long, value_name = "LEVEL")]
    ground: Vec<PathBuf>,
    /// How many scenes of each family the scorecard plays.
    #[arg(long, default_value_t = 100)]
    seeds: u64,
    /// Times only the rows whose name holds this, as for a profile. In tables with targets it picks the
    /// peers, and Dunlin always runs. In `threads` it picks the workloads.
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = Options::parse();
    race::ONLY.get_or_init(|| options.only.clone().unwrap_or_default());
    let wanted = |table: Table| options.tables.is_empty() || options.tables.contains(&table);
    let given: Vec<_> = options.map.iter().map(|path| Map::open(path)).collect::<Result<_, _>>()?;
    let on_maps = |town_side: i32, table: fn(u32, &Map)| match &given[..] {
        [] => table(options.rounds, &Map::town(town_side)),
        maps => maps.iter().for_each(|map| table(options.rounds, map)),
    };
    if wanted(Table::Peers) {
        flock::peers(options.rounds, &options.beside);
    }
    if wanted(Table::Variants) {
        flock::variants(options.rounds);
    }
    if wanted(Table::Lanes) {
        flock::lanes(options.rounds, &options.beside);
    }
    if wanted(Table::Threads) {
        threads::flock_tables(options.rounds);
        on_maps(512, threads::horde_table);
        on_maps(1024, threads::errand_tables);
        threads::baking_table(options.rounds);
    }
    if wanted(Table::Steer) {
        steer::tables(options.rounds);
    }
    if wanted(Table::Avoid) {
        avoid::table(options.rounds);
        circle::table();
    }
    if wanted(Table::Crowds) {
        crowds::scorecard(options.seeds, &given)?;
    }
    if wanted(Table::Trips) {
        options.ground.iter().try_for_each(|level| crowds::trips_table(level))?;
    }
    if wanted(Table::Path) {
        on_maps(1024, path::tables);
    }
    if wanted(Table::AnyAngle) {
        on_maps(1024, any_angle::tables);
    }
    if wanted(Table::Horde) {
        on_maps(512, horde::tiles::table);
        on_maps(512, horde::table);
    }
    if wanted(Table::Small) {
        on_maps(512, small::table);
    }
    if wanted(Table::Orders) {
        on_maps(1024, orders::table);
    }
    if wanted(Table::Errands) {
        on_maps(1024, errands::table);
    }
    if wanted(Table::Flight) {
        for level in &options.ground {
            flight::table(options.rounds, level, given.first().unwrap_or(&Map::town(1024)))?;
        }
    }
    if wanted(Table::Spikes) {
        on_maps(1024, spikes::table);
    }
    if wanted(Table::FarTrips) {
        on_maps(1024, far_trips::tables);
    }
    if wanted(Table::Terrain) {
        terrain::table(options.rounds);
    }
    if wanted(Table::Watch) {
        on_maps(512, watch::tables);
    }
    if wanted(Table::Play) {
        play::table(options.rounds);
    }
    if wanted(Table::Rollback) {
        on_maps(512, rollback::tables);
    }
    if wanted(Table::Memory) {
        flock::memory();
    }
    Ok(())
}
