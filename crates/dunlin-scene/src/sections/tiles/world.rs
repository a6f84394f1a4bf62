//! `[world]` and `[[terrain]]` on tiles: the map and its moves.

use std::path::Path;

use dunlin::tiles::{Moves, TileWorld};

use super::places;
use crate::Level;
use crate::error::Result;
use crate::names::Names;
use crate::sections::{Stage, level};
use crate::syntax::{Table, Value};

const MOVES: &[(&str, Moves)] = &[
    ("eight", Moves::Eight),
    ("eight_cutting_corners", Moves::EightCuttingCorners),
    ("four", Moves::Four),
];

/// `table` is `[world]`.
pub(super) fn read(root: &Table, table: &Table, scene_file: &Path) -> Result<Stage<TileWorld>> {
    if let Some(edges) = table.get("edges")
        && !edges.text()?.eq_ignore_ascii_case("walls")
    {
        return Err(edges.must_be(r#""walls" on tiles"#));
    }
    let moves = table.get("moves").map_or(Ok(Moves::default()), read_moves)?;
    let mut level = level::read(table, scene_file)?.map_or_else(|| read_field(table), Ok)?;
    if let Some(list) = root.get("terrain") {
        list.tables()?.try_for_each(|entry| add_terrain(entry?, &mut level))?;
    }
    Ok(Stage {
        world: TileWorld::new(level.tile_map(moves)),
        size: None,
        names: Names::of_level(&level, 1.0),
        warnings: level.warnings().map(String::from).collect(),
    })
}

fn read_moves(value: Value) -> Result<Moves> {
    match value.read() {
        Ok(8) => Ok(Moves::Eight),
        Ok(4) => Ok(Moves::Four),
        _ if value.text().is_ok() => value.choose("moves", MOVES).copied(),
        _ => Err(value.must_be(r#""eight", "eight_cutting_corners" or "four""#)),
    }
}

/// The empty field of a world that has no level.
fn read_field(table: &Table) -> Result<Level> {
    let Some(size) = table.get("size") else {
        let mistake = table.require("space")?.mistake("tiles need a `map`, a `layout` or a `size`");
        return Err(mistake.with_help("add `size = [40, 30]` to [world] for an empty field"));
    };
    let [width, height] = places::pair(size)?;
    Level::floor(width.into(), height.into()).map_err(|message| size.mistake(message))
}

fn add_terrain(entry: Table, level: &mut Level) -> Result<()> {
    let entry = entry.allow(&["min", "max", "cost", "wall"])?;
    entry.exclude("cost", "wall")?;
    let cost = match (entry.get("cost"), entry.read::<bool>("wall")?) {
        (Some(cost), _) => {
            let read = cost.read_within(1..=i32::from(u8::MAX));
            read.map_err(|mistake| mistake.with_help("for a wall, write `wall = true` instead"))?
                as u8
        }
        (None, Some(is_wall)) => u8::from(!is_wall),
        (None, None) => return Err(entry.mistake("terrain needs a `cost`, or `wall = true`")),
    };
    level.cover(places::rectangle(&entry, level.size())?, cost);
    Ok(())
}
