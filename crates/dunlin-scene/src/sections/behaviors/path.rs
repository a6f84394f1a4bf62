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

/// Joins `points` as `mode` and `links` say.
pub(in crate::sections) fn read_path<const D: usize>(
    table: &Table,
    points: Vec<[f32; D]>,
) -> Result<Path<D>> {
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
