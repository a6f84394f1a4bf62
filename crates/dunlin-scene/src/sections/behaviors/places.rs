//! The paths, regions and fields of behaviors, which each take several keys to describe.

use dunlin::{Contain, Edges, FollowField, Path};

use super::settings::Settings;
use crate::error::Result;
use crate::syntax::{Table, Value};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Once,
    Loop,
    PingPong,
    Network,
}

const MODES: &[(&str, Mode)] = &[
    ("once", Mode::Once),
    ("loop", Mode::Loop),
    ("ping_pong", Mode::PingPong),
    ("network", Mode::Network),
];

pub(super) fn path<const D: usize>(given: &Settings<D>) -> Result<Path<D>> {
    let Settings { table, scene } = given;
    let points = scene.names.points::<D>(table.require("points")?)?;
    let links = table.get("links");
    let implied = if links.is_some() { &Mode::Network } else { &Mode::Once };
    let mode = *table.get("mode").map_or(Ok(implied), |mode| mode.choose("mode", MODES))?;
    if let Some(links) = links.filter(|_| mode != Mode::Network) {
        let mistake = links.key_mistake("`links` are only for a network");
        return Err(mistake.with_help(r#"remove `mode`, or make it "network""#));
    }
    let path = match mode {
        Mode::Once => Path::once(points),
        Mode::Loop => Path::looped(points),
        Mode::PingPong => Path::ping_pong(points),
        Mode::Network => {
            let links = table.require("links")?.list()?.map(|link| read_link(link, points.len()));
            let links = links.collect::<Result<Vec<_>>>()?;
            Path::network(points, links)
        }
    };
    path.map_err(|error| table.blame(error))
}

/// The engine checks this too, but cannot say which of many links is at fault.
fn read_link(link: Value, points: usize) -> Result<[usize; 2]> {
    let [one, other] = link.array::<usize, 2>("a list of pairs such as [0, 1]")?;
    if one == other || one.max(other) >= points {
        return Err(link.mistake(format_args!(
            "each of `links` must join two different points of the {points}, counted from 0"
        )));
    }
    Ok([one, other])
}

pub(super) fn region<const D: usize>(given: &Settings<D>) -> Result<Contain<D>> {
    let Settings { table, scene } = given;
    for corner in ["min", "max"] {
        table.exclude(corner, "center")?;
        table.exclude(corner, "radius")?;
    }
    if table.get("min").or(table.get("max")).is_some() {
        return Ok(Contain::box_between(table.point::<D>("min")?, table.point::<D>("max")?));
    }
    if table.get("center").or(table.get("radius")).is_some() {
        return Ok(Contain::ball(table.point::<D>("center")?, table.require("radius")?.read()?));
    }
    match (scene.size, scene.world.bounds().edges()) {
        // The engine does not know an open world's size.
        (Some(size), Edges::Open) => Ok(Contain::box_between([0.0; D], size)),
        (Some(_), _) => Ok(Contain::new()),
        (None, _) => Err(table
            .mistake("`contain` needs a region to stay in")
            .with_help("give `min` and `max` or `center` and `radius`, or a `size` in [world]")),
    }
}

pub(super) fn field<const D: usize>(table: &Table) -> Result<FollowField<D>> {
    let (min, max) = (table.point::<D>("min")?, table.point::<D>("max")?);
    let counts = table.require("counts")?.array(format_args!("a list of {D} counts in {D}D"))?;
    let vectors = table.require("vectors")?.read()?;
    FollowField::grid(min, max, counts, vectors).map_err(|error| table.blame(error))
}
