//! Ways at any angle: across a level's shapes, or over a mesh.

use dunlin::{Bounds, Error, Route, World, World3};
use dunlin_scene::{GroundFile, Level};

use super::query::{self, Query, spell};
use crate::args::PathArgs;
use crate::failure::{Failure, Result, warn};
use crate::output;
use crate::picture::RoutePicture;
use crate::summary::counted;
use crate::{draw, ground};

/// An end may move this many radii without a warning: off a wall, or down to the floor.
const QUIET_SHIFT: f32 = 2.0;
/// In tiles. A point with no radius moves by rounding alone.
const ROUNDING: f32 = 0.01;

pub fn on_level(args: &PathArgs, level: &Level) -> Result<Option<RoutePicture>> {
    if level.hexagons().is_some() {
        return Err(Failure::Usage {
            message: "the map is of hexagons, so a way goes from tile to tile".into(),
            help: Some("leave out --any-angle and --radius".into()),
        });
    }
    let form = "a point of this level is two numbers, such as 3.5,12";
    let queries = query::on_level(args, level, form, ("points", level.size()))?;
    let mut world = level.world(1.0).map_err(|error| blame(args, error))?;
    let radius = args.radius.unwrap_or(0.0);
    answer_all(args, &mut world, &queries, radius, radius)
}

pub fn on_ground(args: &PathArgs, level: &GroundFile) -> Result<Option<RoutePicture>> {
    let form = "a point of a mesh is three numbers with y up, such as 3.5,0,-12";
    let query = Query::of_options(args, form)?;
    let radius = args.radius.unwrap_or(ground::RADIUS);
    let (ground, body) = match level {
        GroundFile::Mesh(mesh) => {
            let ground = ground::make(mesh, radius, &args.ground, None);
            (ground.map_err(|error| blame(args, error))?, radius)
        }
        GroundFile::Baked(ground) => {
            warn_of_unheeded(args);
            // Any body that is no wider than the one it was baked for gets that one's ways.
            (ground.clone(), args.radius.unwrap_or(0.0))
        }
        _ => return Err(Failure::usage("this program cannot read that sort of level")),
    };
    let mut world = World3::new(Bounds::open())?;
    world.set_ground(Some(ground))?;
    answer_all(args, &mut world, &[query], body, radius)
}

fn warn_of_unheeded(args: &PathArgs) {
    let file = args.level.file.display();
    let given = args.ground.given().into_iter().filter(|option| option.1).map(|option| option.0);
    let given = Vec::from_iter(given).join(", ");
    if !given.is_empty() {
        warn(&format!(
            "{file} keeps the settings that it was baked with, whatever is given for {given}"
        ));
    }
    if args.radius.is_some() {
        warn(&format!("--radius counts only if it is more than {file} was baked for"));
    }
}

fn blame(args: &PathArgs, error: Error) -> Failure {
    ground::blame(&args.level.file, error)
}

/// `usual` is the radius by which the shift of an end is judged.
fn answer_all<const D: usize>(
    args: &PathArgs,
    world: &mut World<D>,
    queries: &[Query<D>],
    radius: f32,
    usual: f32,
) -> Result<Option<RoutePicture>> {
    let mut picture = args.png.is_some().then(|| RoutePicture::new(draw::Level::of_world(world)));
    for query in queries {
        let [from, to] = query.ends;
        let route = world.find_route(from, to, radius).map_err(|error| blame(args, error))?;
        warn_of_shifts(query, &route, usual);
        if args.json {
            output::print(to_json(query, &route))?;
        } else {
            output::print(describe(query, &route))?;
        }
        if !args.json && args.scen.is_none() {
            output::print(route.points().map(spell_short).collect::<Vec<_>>().join(" -> "))?;
        }
        if let Some(picture) = &mut picture {
            picture.add(query.ends, route.points(), route.reaches_goal());
        }
    }
    Ok(picture)
}

/// An end where nobody can stand has an answer, but seldom the one meant.
fn warn_of_shifts<const D: usize>(query: &Query<D>, route: &Route<D>, radius: f32) {
    let reached = [route.points().next(), route.points().last().filter(|_| route.reaches_goal())];
    let allowed = if radius > 0.0 { QUIET_SHIFT * radius } else { ROUNDING };
    for ((end, label), reached) in query.labeled_ends().zip(reached) {
        let shift =
            |place: &[f32; D]| (0..D).map(|axis| place[axis] - end[axis]).fold(0.0, f32::hypot);
        if let Some(place) = reached.filter(|place| shift(place) > allowed) {
            let (end, place) = (spell(&end), spell_short(place));
            warn(&format!("{label} {end} is no place to stand, so it moves to {place}"));
        }
    }
}

fn to_json<const D: usize>(query: &Query<D>, route: &Route<D>) -> serde_json::Value {
    // A plain conversion would turn 0.1 into 0.10000000149011612.
    let widen = |number: f32| number.to_string().parse::<f64>().unwrap_or(number.into());
    let list = |point: [f32; D]| Vec::from(point.map(widen));
    serde_json::json!({
        "from": list(query.ends[0]),
        "to": list(query.ends[1]),
        "length": route.reaches_goal().then(|| widen(route.length())),
        "points": route.points().map(list).collect::<Vec<_>>(),
    })
}

fn describe<const D: usize>(query: &Query<D>, route: &Route<D>) -> String {
    let title = query.title();
    match route.points().last().filter(|_| !route.reaches_goal()) {
        Some(end) => format!("{title}: no way; the nearest is {}", spell_short(end)),
        None => {
            let legs = counted(route.points().count() as u64 - 1, "leg");
            format!("{title}: length {:.3} in {legs}", route.length())
        }
    }
}

/// To three decimals. Adding zero turns -0 into 0.
fn spell_short<const D: usize>(point: [f32; D]) -> String {
    spell(&point.map(|at| (f64::from(at) * 1e3).round() / 1e3 + 0.0))
}
