//! The commands and their options. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Parser, Subcommand, value_parser};
use dunlin::Simd;
use dunlin::limits::MAX_THREADS;

use crate::gallery;

/// Moves game characters: runs scenes to traces, pictures and timings
#[derive(Parser)]
#[command(name = "dunlin", version, after_help = gallery::listing())]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Simulate a scene
    #[command(after_help = gallery::listing(), allow_negative_numbers = true)]
    Run(RunArgs),
    /// Look for mistakes in a scene without running it
    Check {
        /// A scene file, or the name of a built-in scene
        scene: PathBuf,
    },
    /// Print a level's walls as lines of # and .
    Map(LevelArgs),
}

#[derive(clap::Args)]
#[command(group = ArgGroup::new("picture").multiple(true))]
pub struct RunArgs {
    /// A scene file, or the name of a built-in scene
    pub scene: PathBuf,

    /// How many ticks to run [default: the scene's duration]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,

    /// Use this seed in place of the scene's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    pub threads: Option<usize>,

    /// Vector instructions: auto, scalar, or a set that this processor has, such as sse2
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = parse_simd)]
    pub simd: Simd,

    /// Write every agent's state at every tick as CSV ("-" is standard output)
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,

    /// Trace only each K-th tick
    #[arg(long, value_name = "K", default_value_t = 1, requires = "trace")]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    pub every: u64,

    /// Write every waypoint, arrival and hit as CSV ("-" is standard output)
    #[arg(long, value_name = "FILE.csv")]
    pub events: Option<PathBuf>,

    /// Write an animation that plays in real time
    #[arg(long, value_name = "FILE", group = "picture")]
    pub gif: Option<PathBuf>,

    /// Write a picture of the last tick, with trails
    #[arg(long, value_name = "FILE", group = "picture")]
    pub png: Option<PathBuf>,

    /// Draw forces, feelers and aims in the pictures
    #[arg(long, requires = "picture")]
    pub debug: bool,

    /// Print the summary as one JSON object
    #[arg(long)]
    pub json: bool,
}

/// A level file, and the choices of what to read from it.
#[derive(clap::Args)]
pub struct LevelArgs {
    /// A text layout, or a Moving AI, Tiled or LDtk file
    #[arg(value_name = "LEVEL")]
    pub file: PathBuf,

    /// Which level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,

    /// Take the walls from this layer or group alone
    #[arg(long, value_name = "NAME")]
    pub layer: Option<String>,

    /// Tiles and objects block where this Tiled property is true
    #[arg(long, value_name = "NAME")]
    pub property: Option<String>,

    /// The values that block: characters, tile numbers, or IntGrid numbers or names
    #[arg(long, value_name = "V,V", value_delimiter = ',')]
    pub walls: Vec<String>,
}

fn parse_simd(name: &str) -> Result<Simd, String> {
    if name.eq_ignore_ascii_case("auto") {
        return Ok(Simd::best());
    }
    Simd::available().find(|simd| simd.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = Simd::available().map(|simd| simd.name()).collect();
        format!("on this processor, choose from: auto, {}", names.join(", "))
    })
}
