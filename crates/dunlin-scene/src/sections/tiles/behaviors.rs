//! The behaviors of tiles, and their keys. To add one, add a row to [`READERS`].

use dunlin::tiles::{Behavior, Style, TileWorld};

use super::places;
use crate::error::Result;
use crate::sections::behaviors::read_path;
use crate::sections::space::{Reader, Settings};

const STYLES: &[(&str, Style)] =
    &[("basic", Style::Basic), ("line", Style::Line), ("path", Style::Path)];

const AIMING_KEYS: &[&str] = &["style", "target", "radius"];

pub(super) const READERS: &[Reader<TileWorld>] = &[
    Reader::row("chase", AIMING_KEYS, |given| aiming(given, Behavior::chase)),
    Reader::row("evade", AIMING_KEYS, |given| aiming(given, Behavior::evade)),
    Reader::row("follow_path", &["points", "mode", "roads"], |given| {
        let tiles = places::tiles(given.table.require("points")?, given.scene)?;
        let points = tiles.into_iter().map(|tile| tile.map(|part| part as f32));
        read_path(&given.table, points.collect()).map(Behavior::follow_path)
    }),
    Reader::row("wander", &[], |_| Ok(Behavior::wander())),
    Reader::row("separation", &["of", "radius"], |given| {
        given
            .start(Behavior::separation())
            .of(Behavior::of)?
            .value("radius", Behavior::with_radius)?
            .finish()
    }),
    Reader::row("alignment", &["of"], |given| {
        given.start(Behavior::alignment()).of(Behavior::of)?.finish()
    }),
    Reader::row("cohesion", &["of"], |given| {
        given.start(Behavior::cohesion()).of(Behavior::of)?.finish()
    }),
];

fn aiming(given: &Settings<TileWorld>, in_style: fn(Style) -> Behavior) -> Result<Behavior> {
    let style = given.table.get("style").map_or(Ok(&Style::Path), |v| v.choose("style", STYLES))?;
    given
        .start(in_style(*style))
        .target(Behavior::with_target)?
        .value("radius", Behavior::with_radius)?
        .finish()
}
