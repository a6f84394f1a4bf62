//! `dunlin path`.

use std::path::Path;

use dunlin::tiles::{Grid, Moves, Tile, TileMap, TilePath};
use dunlin_scene::PathQuery;

use crate::args::PathArgs;
use crate::failure::{Failure, Result, warn};
use crate::summary::counted;
use crate::{level, output};

/// Scenario files round their lengths, and some were summed with a short √2: tiles, and a share.
const LENGTH_TOLERANCE: f64 = 0.01;
const RELATIVE_TOLERANCE: f64 = 2e-5;

struct Query {
    ends: [Tile; 2],
    /// What messages call the ends.
    labels: [String; 2],
    /// The length that a scenario file gives, if it is for the same moves.
    expected: Option<f64>,
}

pub fn path(args: &PathArgs) -> Result<()> {
    let mut map = level::open(&args.level)?.tile_map(args.moves.into());
    let level_name = args.level.file.display().to_string();
    let queries = match (&args.scen, args.from.zip(args.to)) {
        (Some(file), _) => read_scenario(file, &map, &level_name)?,
        (None, Some(ends)) => {
            let labels = ["--from", "--to"].map(String::from);
            vec![Query { ends: ends.into(), labels, expected: None }]
        }
        (None, None) => return Err(Failure::usage("give --from and --to, or --scen")),
    };
    // All are checked first, so that a mistake leaves no half answer.
    queries.iter().try_for_each(|query| check_ends(query, &map, &level_name))?;

    let mut differing = 0;
    for query in &queries {
        let way = map.find_path(query.ends[0], query.ends[1])?;
        let unmet = query.expected.filter(|&length| !has_length(way.as_ref(), length));
        differing += u64::from(unmet.is_some());
        if args.json {
            output::print(to_json(query, way.as_ref()))?;
        } else {
            let remark = unmet.map(|length| format!(" (the file says {length})"));
            output::print(describe(query, way.as_ref()) + &remark.unwrap_or_default())?;
        }
        if let Some(way) = way.filter(|_| !args.json && args.scen.is_none()) {
            output::print(way.corners().map(spell).collect::<Vec<_>>().join(" -> "))?;
        }
    }
    if differing > 0 {
        warn(&format!(
            "the scenario file gives another length for {differing} of {}",
            counted(queries.len() as u64, "way")
        ));
    }
    Ok(())
}

fn read_scenario(file: &Path, map: &TileMap, level_name: &str) -> Result<Vec<Query>> {
    let [width, height] = map.size().map(|side| side as usize);
    let convert = |(number, query): (usize, PathQuery)| {
        let name = format!("{}: query {number}", file.display());
        if query.map_size != [width, height] {
            let [its_width, its_height] = query.map_size;
            return Err(Failure::usage(format!(
                "{name} is for a map of {its_width} by {its_height} tiles, \
                 but {level_name} has {width} by {height}"
            )));
        }
        Ok(Query {
            ends: [query.from, query.to],
            labels: ["start", "goal"].map(|end| format!("{name}: the {end}")),
            expected: (map.moves() == Moves::Eight).then_some(query.length),
        })
    };
    (1..).zip(PathQuery::read_all(file)?).map(convert).collect()
}

/// An end outside the map is a mistake. One in a wall has an answer, but seldom the one meant.
fn check_ends(query: &Query, map: &TileMap, level_name: &str) -> Result<()> {
    let last = map.size().map(|side| side - 1);
    for (tile, label) in query.ends.into_iter().zip(&query.labels) {
        if (0..2).any(|axis| !(0..=last[axis]).contains(&tile[axis])) {
            return Err(Failure::usage(format!(
                "{label} {} is outside {level_name}, whose tiles go from 0,0 to {}",
                spell(tile),
                spell(last)
            )));
        }
        if map.cost(tile) == 0 {
            warn(&format!("{label} {} is a wall", spell(tile)));
        }
    }
    Ok(())
}

fn has_length(way: Option<&TilePath>, length: f64) -> bool {
    let tolerance = LENGTH_TOLERANCE + RELATIVE_TOLERANCE * length;
    way.is_some_and(|way| (way.length() - length).abs() <= tolerance)
}

fn to_json(query: &Query, way: Option<&TilePath>) -> serde_json::Value {
    serde_json::json!({
        "from": query.ends[0],
        "to": query.ends[1],
        "length": way.map(TilePath::length),
        "points": way.into_iter().flat_map(TilePath::corners).collect::<Vec<_>>(),
    })
}

fn describe(query: &Query, way: Option<&TilePath>) -> String {
    let answer = way.map_or("no way".into(), |way| {
        let moves = counted(way.tiles().count() as u64 - 1, "move");
        format!("length {:.3} in {moves}", way.length())
    });
    format!("{} to {}: {answer}", spell(query.ends[0]), spell(query.ends[1]))
}

/// As the options take it.
fn spell([x, y]: Tile) -> String {
    format!("{x},{y}")
}
