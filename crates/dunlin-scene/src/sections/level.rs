//! The keys of `[world]` that bring in a level.

use std::path::PathBuf;

use crate::error::{Mistake, Result};
use crate::level::{Level, LevelOptions};
use crate::referrer::Referrer;
use crate::syntax::{Table, Value};
use crate::web_build::READS_FILES;

/// The keys that mean nothing without a level.
pub(super) const OPTION_KEYS: &[&str] =
    &["level", "layer", "property", "walls", "extra_walls", "tile_size"];

/// The level that the `[world]` table asks for. `map` is relative to `scene_file`.
pub(crate) fn read(world: &Table, scene_file: Referrer) -> Result<Option<Level>> {
    world.exclude("map", "layout")?;
    let options = read_options(world)?.with_storage(scene_file.storage);
    let (source, level) = if let Some(map) = world.get("map") {
        if !READS_FILES {
            return Err(no_readers(map));
        }
        (map, Level::open(find_map(map, scene_file)?, &options))
    } else if let Some(layout) = world.get("layout") {
        (layout, Level::from_text("layout", &read_layout(layout)?, &options))
    } else {
        let Some(stray) = OPTION_KEYS.iter().find_map(|key| world.get(key)) else {
            return Ok(None);
        };
        return Err(stray.key_mistake(format_args!("`{}` needs a `map` or `layout`", stray.key())));
    };
    if let Some(size) = world.get("size") {
        let mistake = size.key_mistake("a world with a level takes its `size` from it");
        return Err(mistake.with_help("remove `size`"));
    }
    level.map(Some).map_err(|error| source.mistake(error))
}

pub(super) fn no_readers(map: Value) -> Mistake {
    let mistake = map.key_mistake("a build for one space reads no level files");
    mistake.with_help("use the whole build, or give the level as a `layout`")
}

pub(super) fn find_map(map: Value, scene_file: Referrer) -> Result<PathBuf> {
    scene_file.find(map.text()?).map_err(|problem| map.mistake(problem))
}

/// Text, or a list of its lines.
pub(super) fn read_layout(layout: Value) -> Result<String> {
    let lines = layout.one_or_more()?.into_iter().map(Value::text);
    Ok(lines.collect::<Result<Vec<_>>>()?.join("\n"))
}

fn read_options(world: &Table) -> Result<LevelOptions> {
    let mut options = LevelOptions::new();
    if let Some(level) = world.get("level") {
        options = options.with_level(level.text()?);
    }
    if let Some(layer) = world.get("layer") {
        options = options.with_layer(layer.text()?);
    }
    if let Some(property) = world.get("property") {
        options = options.with_property(property.text()?);
    }
    if let Some(walls) = world.get("walls") {
        let values = walls.one_or_more()?.into_iter().map(read_wall_value);
        options = options.with_walls(values.collect::<Result<Vec<_>>>()?);
    }
    if let Some(extra) = world.get("extra_walls") {
        let names = extra.one_or_more()?.into_iter().map(Value::text);
        options = options.with_extra_walls(names.collect::<Result<Vec<_>>>()?);
    }
    Ok(options)
}

fn read_wall_value(value: Value) -> Result<String> {
    let number = |_| value.read::<u64>().map(|number| number.to_string());
    value.text().map(String::from).or_else(number).map_err(|_| value.must_be("numbers or names"))
}
