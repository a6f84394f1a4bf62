//! Ways from tile to tile.

use dunlin::tiles::{Grid, Moves, Route, Tile};
use dunlin_scene::Level;

use super::query::{self, Query, spell};
use crate::args::PathArgs;
use crate::draw;
use crate::failure::{Failure, Result, warn};
use crate::output;
use crate::picture::RoutePicture;
use crate::summary::counted;

/// Scenario files round their lengths, and some were summed with a short √2: tiles, and a share.
const LENGTH_TOLERANCE: f64 = 0.01;
const RELATIVE_TOLERANCE: f64 = 2e-5;

const FORM: &str = "a tile is two whole numbers, such as 3,12";

pub fn find(args: &PathArgs, level: &Level) -> Result<Option<RoutePicture>> {
    let last = level.size().map(|side| side - 1);
    let queries = query::on_level(args, level, FORM, ("tiles", last))?;
    let given = args.moves.map(Moves::from);
    let moves = level.hexagons().or(given).unwrap_or_default();
    if given.is_some_and(|given| given != moves) {
        return Err(Failure::Usage {
            message: "the map is of hexagons, and these --moves do not fit it".into(),
            help: Some("leave --moves out".into()),
        });
    }
    let mut map = level.tile_map(moves);
    queries.iter().try_for_each(|query| check_ends(query, &map))?;

    let mut picture = args.png.is_some().then(|| RoutePicture::new(draw::Level::of_grid(&map)));
    let mut differing = 0;
    for query in &queries {
        let [from, to] = query.ends.map(tile);
        let way = map.find_route(from, to)?;
        if let Some(picture) = &mut picture {
            let corners = way.iter().flat_map(Route::corners);
            picture.add(
                [from, to].map(|end| moves.center(end)),
                corners.map(|corner| moves.center(corner)),
                way.is_some(),
            );
        }
        let expected = query.expected.filter(|_| map.moves() == Moves::Eight);
        let unmet = expected.filter(|&length| !has_length(way.as_ref(), length));
        differing += u64::from(unmet.is_some());
        if args.json {
            output::print(to_json(query, way.as_ref()))?;
        } else {
            let remark = unmet.map(|length| format!(" (the file says {length})"));
            output::print(describe(query, way.as_ref()) + &remark.unwrap_or_default())?;
        }
        if let Some(way) = way.filter(|_| !args.json && args.scen.is_none()) {
            output::print(
                way.corners().map(|corner| spell(&corner)).collect::<Vec<_>>().join(" -> "),
            )?;
        }
    }
    if differing > 0 {
        warn(&format!(
            "the scenario file gives another length for {differing} of {}",
            counted(queries.len() as u64, "way")
        ));
    }
    Ok(picture)
}

fn tile(end: [f32; 2]) -> Tile {
    end.map(|at| at as i32)
}

/// An end between tiles is a mistake. One in a wall has an answer, but seldom the one meant.
fn check_ends(query: &Query<2>, map: &impl Grid) -> Result<()> {
    for (end, label) in query.labeled_ends() {
        if end.iter().any(|at| at.fract() != 0.0) {
            return Err(Failure::Usage {
                message: format!("{label} {}: {FORM}", spell(&end)),
                help: Some("--any-angle takes any point".into()),
            });
        }
        if map.cost(tile(end)) == 0 {
            warn(&format!("{label} {} is a wall", spell(&end)));
        }
    }
    Ok(())
}

fn has_length(way: Option<&Route>, length: f64) -> bool {
    let tolerance = LENGTH_TOLERANCE + RELATIVE_TOLERANCE * length;
    way.is_some_and(|way| (way.cost() - length).abs() <= tolerance)
}

fn to_json(query: &Query<2>, way: Option<&Route>) -> serde_json::Value {
    serde_json::json!({
        "from": tile(query.ends[0]),
        "to": tile(query.ends[1]),
        "length": way.map(Route::cost),
        "points": way.into_iter().flat_map(Route::corners).collect::<Vec<_>>(),
    })
}

fn describe(query: &Query<2>, way: Option<&Route>) -> String {
    let answer = way.map_or("no way".into(), |way| {
        let moves = counted(way.tiles().count() as u64 - 1, "move");
        format!("length {:.3} in {moves}", way.cost())
    });
    format!("{}: {answer}", query.title())
}
