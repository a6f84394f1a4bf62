//! The commands and their options. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Parser, Subcommand, ValueEnum, value_parser};
use dunlin::Simd;
use dunlin::limits::MAX_THREADS;
use dunlin::tiles::{Moves, Tile};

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
    /// Find the shortest ways across a level
    Path(PathArgs),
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

    /// Write every event, such as an arrival, a sighting or a catch, as CSV ("-" is standard output)
    #[arg(long, value_name = "FILE.csv")]
    pub events: Option<PathBuf>,

    /// Write an animation that plays in real time
    #[arg(long, value_name = "FILE", group = "picture")]
    pub gif: Option<PathBuf>,

    /// Write a picture of the last tick, with trails
    #[arg(long, value_name = "FILE", group = "picture")]
    pub png: Option<PathBuf>,

    /// Draw forces, feelers, aims and views in the pictures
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

#[derive(clap::Args)]
pub struct PathArgs {
    /// The tile to start on: its column and line, from 0
    #[arg(long, value_name = "X,Y", value_parser = parse_tile, allow_hyphen_values = true)]
    #[arg(required_unless_present = "scen")]
    pub from: Option<Tile>,

    /// The tile to reach
    #[arg(long, value_name = "X,Y", value_parser = parse_tile, allow_hyphen_values = true)]
    #[arg(required_unless_present = "scen")]
    pub to: Option<Tile>,

    /// Answer every query of a Moving AI scenario file instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pub scen: Option<PathBuf>,

    /// The moves that a way may take
    #[arg(long, value_name = "NAME", default_value = "eight", ignore_case = true)]
    pub moves: MovesName,

    /// Print one JSON object for each query, one to a line
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub level: LevelArgs,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum MovesName {
    /// A diagonal move needs both tiles beside it free of wall
    #[value(alias = "8")]
    Eight,
    /// A diagonal move may pass any wall
    #[value(alias = "eight-cutting-corners")]
    EightCuttingCorners,
    /// No diagonal moves
    #[value(alias = "4")]
    Four,
}

impl From<MovesName> for Moves {
    fn from(name: MovesName) -> Self {
        match name {
            MovesName::Eight => Self::Eight,
            MovesName::EightCuttingCorners => Self::EightCuttingCorners,
            MovesName::Four => Self::Four,
        }
    }
}

/// Brackets are allowed, as a scene file writes a tile.
fn parse_tile(text: &str) -> Result<Tile, &'static str> {
    let parts = text.trim().trim_matches(['[', ']', '(', ')']).split_once(',');
    let tile = parts.and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    tile.ok_or("a tile is two whole numbers, such as 3,12")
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
