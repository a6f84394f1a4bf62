//! The `map` or `layout` of a 3D world or of a piece.

use dunlin::World3;
use dunlin::limits::{MAX_LENGTH, MIN_LENGTH};

use crate::error::Result;
use crate::referrer::Referrer;
use crate::sections::level;
use crate::syntax::{Table, Value};
use crate::{GroundFile, LevelOptions, Mesh, Scene};

/// The table's `map` or `layout`, if it has either.
pub(super) fn source<'a>(table: &Table<'a>) -> Result<Option<Value<'a>>> {
    table.exclude("map", "layout")?;
    if table.get("map").is_none() {
        refuse_scale(table)?;
    }
    Ok(table.get("map").or(table.get("layout")))
}

pub(super) fn refuse_scale(table: &Table) -> Result<()> {
    table.get("spacing").or(table.get("elevation")).map_or(Ok(()), |stray| {
        let key = stray.key();
        Err(stray.key_mistake(format_args!("`{key}` needs a 3D `map` that is a heightmap")))
    })
}

/// Reads the [`source`] of `table`, and notes its files and warnings in the scene.
pub(super) fn read(
    table: &Table,
    source: Value,
    scene: &mut Scene<World3>,
    scene_file: Referrer,
) -> Result<GroundFile> {
    let level = if source.key() == "map" {
        if !crate::web_build::READS_FILES {
            return Err(level::no_readers(source));
        }
        let file = level::find_map(source, scene_file)?;
        scene.level_files.push(file.clone());
        GroundFile::open(file, &read_options(table, scene_file)?)
    } else {
        Mesh::from_obj(&level::read_layout(source)?).map(GroundFile::Mesh)
    };
    let level = level.map_err(|error| source.mistake(error))?;
    if let GroundFile::Mesh(mesh) = &level {
        // Many pieces may have one file.
        for warning in mesh.warnings() {
            if !scene.warnings.iter().any(|known| known == warning) {
                scene.warnings.push(warning.into());
            }
        }
        scene.level_files.extend(mesh.linked_files().map(Into::into));
    }
    Ok(level)
}

fn read_options(table: &Table, scene_file: Referrer) -> Result<LevelOptions> {
    let mut options = LevelOptions::new().with_storage(scene_file.storage);
    if let Some(spacing) = table.get("spacing") {
        options = options.with_spacing(spacing.read_within(MIN_LENGTH..=MAX_LENGTH)?);
    }
    if let Some(elevation) = table.get("elevation") {
        options = options.with_elevation(elevation.read_within(0.0..=MAX_LENGTH)?);
    }
    Ok(options)
}
