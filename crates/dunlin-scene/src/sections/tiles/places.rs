//! Values that stand for tiles, rectangles of them, and directions.

use dunlin::tiles::{Grid, Tile, TileWorld};

use crate::Scene;
use crate::error::Result;
use crate::syntax::{Table, Value};

pub(super) fn pair(value: Value) -> Result<[i32; 2]> {
    value.array("a list of 2 whole numbers on tiles")
}

/// A column and a row of the map, or the name of a point of the level.
pub(super) fn tile(value: Value, scene: &Scene<TileWorld>) -> Result<Tile> {
    let is_named = scene.names.has_places() && value.text().is_ok();
    let tile = if is_named { tile_under(scene.names.point_in_tiles(value)?) } else { pair(value)? };
    on_map(tile, value, scene)
}

/// A list of what [`tile`] takes, or the name of a polyline of the level.
pub(super) fn tiles(value: Value, scene: &Scene<TileWorld>) -> Result<Vec<Tile>> {
    if value.is_list() || !scene.names.has_places() {
        return value.list()?.map(|item| tile(item, scene)).collect();
    }
    let points = scene.names.polyline_in_tiles(value)?.iter();
    points.map(|&point| on_map(tile_under(point), value, scene)).collect()
}

/// The tiles `min` and `max`, cut to a map of this `size`.
pub(super) fn rectangle(table: &Table, size: [i32; 2]) -> Result<[Tile; 2]> {
    let (min, max) = (pair(table.require("min")?)?, pair(table.require("max")?)?);
    if (0..2).any(|axis| min[axis] > max[axis]) {
        let message = format!("`max` is {max:?}, but must not be less than `min`, {min:?}");
        return Err(table.require("max")?.mistake(message));
    }
    if (0..2).any(|axis| max[axis] < 0 || min[axis] >= size[axis]) {
        return Err(table
            .require("min")?
            .mistake(outside(format!("all of {min:?} to {max:?}"), size)));
    }
    Ok([min, max].map(|corner| [0, 1].map(|axis| corner[axis].clamp(0, size[axis] - 1))))
}

/// A vector of any length along one of the eight directions, so that a trace's heading serves too.
pub(super) fn direction(value: Value) -> Result<[i32; 2]> {
    let [x, y] = value.array::<f32, 2>("a list of 2 numbers")?;
    if (x == 0.0) == (y == 0.0) && (x == 0.0 || x.abs() != y.abs()) {
        let message = format!("`{}` must point in one of the eight directions", value.key());
        return Err(value.mistake(message).with_help("such as [1, 0] or [-1, 1]"));
    }
    Ok([x, y].map(|part| i32::from(part > 0.0) - i32::from(part < 0.0)))
}

fn tile_under(point: [f32; 2]) -> Tile {
    point.map(|at| at.floor() as i32)
}

fn on_map(tile: Tile, value: Value, scene: &Scene<TileWorld>) -> Result<Tile> {
    let size = scene.world.map().size();
    if (0..2).all(|axis| (0..size[axis]).contains(&tile[axis])) {
        return Ok(tile);
    }
    Err(value.mistake(outside(format!("{tile:?} in `{}`", value.key()), size)))
}

fn outside(what: String, size: [i32; 2]) -> String {
    format!(
        "{what} is outside the map, whose tiles go from [0, 0] to {:?}",
        size.map(|side| side - 1)
    )
}
