//! The order in which a path's points are visited.

use dunlin::Path;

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

/// Joins `points` as `mode` and `roads` say.
pub(in crate::sections) fn read_path<const D: usize>(
    table: &Table,
    points: Vec<[f32; D]>,
) -> Result<Path<D>> {
    let roads = table.get("roads");
    let implied = if roads.is_some() { &Mode::Network } else { &Mode::Once };
    let mode = *table.get("mode").map_or(Ok(implied), |mode| mode.choose("mode", MODES))?;
    if let Some(roads) = roads.filter(|_| mode != Mode::Network) {
        let mistake = roads.key_mistake("`roads` are only for a network");
        return Err(mistake.with_help(r#"remove `mode`, or make it "network""#));
    }
    let path = match mode {
        Mode::Once => Path::once(points),
        Mode::Loop => Path::looped(points),
        Mode::PingPong => Path::ping_pong(points),
        Mode::Network => {
            let roads = table.require("roads")?.list()?.map(|road| read_road(road, points.len()));
            let roads = roads.collect::<Result<Vec<_>>>()?;
            Path::network(points, roads)
        }
    };
    path.map_err(|error| table.blame(error))
}

/// The engine checks this too, but cannot say which of many roads is at fault.
fn read_road(road: Value, points: usize) -> Result<[usize; 2]> {
    let [one, other] = road.array::<usize, 2>("a list of pairs such as [0, 1]")?;
    if one == other || one.max(other) >= points {
        return Err(road.mistake(format_args!(
            "each of `roads` must join two different points of the {points}, counted from 0"
        )));
    }
    Ok([one, other])
}
