//! Projects (`.ldtk`) and separate levels (`.ldtkl`) of the LDtk editor.

mod model;
mod walls;

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::conventions::listing;
use super::model::Landmarks;
use super::{Fill, Level, LevelOptions, files, json};
use crate::spelling::are_alike;
use model::{Layer, LevelData, Project};

/// The keys that tell LDtk's JSON from Tiled's.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Signs {
    defs: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
}

pub(super) fn is_ldtk(text: &str) -> bool {
    parse::<Signs>(text).is_ok_and(|signs| signs.defs.or(signs.layer_instances).is_some())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    json::parse("LDtk", text)
}

pub(super) fn read(file: &Path, text: &str, options: &LevelOptions) -> Result<Level, String> {
    options.allow("an LDtk project", &["level", "layer"])?;
    let mut project: Project = parse(text)?;
    if parse::<Signs>(text)?.layer_instances.is_some() {
        project.levels.push(parse(text)?);
    }
    let (mut warnings, mut linked) = (Vec::new(), Vec::new());
    let mut data = take_level(&mut project, options, &mut warnings)?;
    if let (None, Some(relative)) = (&data.layer_instances, &data.external_rel_path) {
        let path = options.referrer(file).find(relative)?;
        data = files::read_linked("level", &path, parse)?;
        linked.push(path);
    }
    let layers = data.layer_instances.unwrap_or_default();
    let layer = walls::choose_layer(&layers, &project.defs, options, &mut warnings)?;
    let mut level =
        blank_level(layer).map_err(|cause| format!("layer `{}`: {cause}", layer.name))?;

    let used: BTreeSet<u32> = cells(layer, &level).map(|(_, value)| value).collect();
    let walls = walls::choose_values(layer, &used, &project.defs, options, &mut warnings)?;
    let mut fills = std::mem::take(&mut level.fills);
    for (index, _) in cells(layer, &level).filter(|(_, value)| walls.contains(value)) {
        fills[index] = Fill::Wall;
    }
    level.fills = fills;
    if !level.has_walls() {
        warnings.push(format!(
            "no walls were found in layer `{}` of `{}`; choose a `layer` ({}) or `walls` ({})",
            layer.name,
            data.identifier,
            listing(layers.iter().map(|layer| &layer.name)),
            listing(used.iter().map(u32::to_string)),
        ));
    }
    layers.iter().for_each(|entities| add_entities(entities, layer, &mut level.landmarks));
    (level.warnings, level.files) = (warnings, linked);
    Ok(level)
}

fn take_level(
    project: &mut Project,
    options: &LevelOptions,
    warnings: &mut Vec<String>,
) -> Result<LevelData, String> {
    let mut levels: Vec<_> = project.levels.drain(..).map(|l| (l.identifier.clone(), l)).collect();
    for world in project.worlds.drain(..) {
        let path = |level: &LevelData| format!("{:.200}/{}", world.identifier, level.identifier);
        levels.extend(world.levels.into_iter().map(|level| (path(&level), level)));
    }
    let choices = listing(levels.iter().map(|(path, _)| path));
    if let Some(name) = &options.level {
        levels.retain(|(path, level)| are_alike(path, name) || are_alike(&level.identifier, name));
        if levels.len() != 1 {
            let count = if levels.is_empty() { "no" } else { "more than one" };
            return Err(format!("there is {count} level `{name}`; choose from: {choices}"));
        }
    } else if let [(first, _), _, ..] = &levels[..] {
        warnings.push(format!("this is the first level, `{first}`; `level` may be: {choices}"));
    }
    let first = levels.into_iter().next().ok_or("the project holds no levels")?;
    Ok(first.1)
}

fn blank_level(layer: &Layer) -> Result<Level, String> {
    let [width, height] = super::limits::map_size(layer.width, layer.height)?;
    let count = layer.int_grid_csv.len();
    if layer.kind == "IntGrid" && count != width * height {
        return Err(format!("{width} by {height} cells are declared, but it holds {count}"));
    }
    if layer.grid_size < 1.0 {
        return Err(format!("the grid size cannot be {}", layer.grid_size));
    }
    Level::floor(layer.width, layer.height)
}

/// The index and value of each cell that is not empty. In a tile layer, the value is the tile's.
fn cells<'a>(layer: &'a Layer, level: &'a Level) -> Box<dyn Iterator<Item = (usize, u32)> + 'a> {
    if layer.kind == "IntGrid" {
        let values = layer.int_grid_csv.iter().copied().enumerate();
        return Box::new(values.filter(|&(_, value)| value != 0));
    }
    Box::new(layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).filter_map(|tile| {
        let [x, y] = tile.px.map(|at| (at / layer.grid_size).round() as i32);
        Some((level.index([x, y])?, tile.id))
    }))
}

/// Names each entity's middle, and the points in its fields, in the tiles of the `grid` layer.
fn add_entities(layer: &Layer, grid: &Layer, landmarks: &mut Landmarks) {
    let offset = [layer.offset_x - grid.offset_x, layer.offset_y - grid.offset_y];
    let to_tiles = |pixel: [f32; 2]| [0, 1].map(|i| (pixel[i] + offset[i]) / grid.grid_size);
    let cell_center = |cell: &Value| {
        let cell = [cell["cx"].as_f64()?, cell["cy"].as_f64()?];
        Some(to_tiles(cell.map(|at| (at as f32 + 0.5) * layer.grid_size)))
    };
    for entity in &layer.entity_instances {
        let fields = &entity.field_instances;
        let own_name = fields.iter().find(|field| field.name.eq_ignore_ascii_case("name"));
        let own_name = own_name.and_then(|field| field.value.as_str()).filter(|n| !n.is_empty());
        let name = own_name.unwrap_or(&entity.name);
        let size = [entity.width, entity.height];
        let center = to_tiles([0, 1].map(|i| entity.px[i] + (0.5 - entity.pivot[i]) * size[i]));
        landmarks.points.push((name.into(), center));
        for field in fields {
            let path = format!("{name:.200}.{}", field.name);
            let cells = field.value.as_array().into_iter().flatten();
            // The editor draws a route from its entity.
            let route: Vec<_> = [center].into_iter().chain(cells.filter_map(cell_center)).collect();
            if route.len() > 1 {
                landmarks.polylines.push((path, route));
            } else if let Some(point) = cell_center(&field.value) {
                landmarks.points.push((path, point));
            }
        }
    }
}
