//! Decides which layer of an LDtk level holds the walls, and which of its values block.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Definitions, Layer};
use crate::level::LevelOptions;
use crate::level::conventions::{listing, means_floor, means_wall};
use crate::spelling::are_alike;

/// The values that a layer may hold, with their names, which may be empty.
fn value_names<'a>(layer: &Layer, definitions: &'a Definitions) -> BTreeMap<u32, &'a str> {
    let definition = definitions.layers.iter().find(|one| one.identifier == layer.name);
    let values = definition.into_iter().flat_map(|one| &one.int_grid_values);
    values.map(|one| (one.value, one.identifier.as_deref().unwrap_or_default())).collect()
}

pub(super) fn choose_layer<'a>(
    layers: &'a [Layer],
    definitions: &Definitions,
    options: &LevelOptions,
    warnings: &mut Vec<String>,
) -> Result<&'a Layer, String> {
    let grids = || layers.iter().filter(|layer| layer.kind != "Entities");
    let choices = listing(grids().map(|layer| &layer.name));
    if let Some(name) = &options.layer {
        return grids().find(|layer| are_alike(&layer.name, name)).ok_or_else(|| {
            format!("there is no IntGrid or tile layer `{name}`; choose from: {choices}")
        });
    }
    let is_wall = |name| means_wall(name) || options.walls.iter().any(|wall| are_alike(wall, name));
    let with_wall_value = definitions.layers.iter().filter(|definition| {
        definition.int_grid_values.iter().filter_map(|one| one.identifier.as_deref()).any(is_wall)
    });
    let with_wall_value: BTreeSet<_> = with_wall_value.map(|one| &one.identifier).collect();
    let int_grids = || grids().filter(|layer| layer.kind == "IntGrid");
    // From the surest sign to the weakest.
    let signs: [Vec<&Layer>; 4] = [
        int_grids().filter(|layer| means_wall(&layer.name)).collect(),
        int_grids().filter(|layer| with_wall_value.contains(&layer.name)).collect(),
        grids().filter(|layer| means_wall(&layer.name)).collect(),
        int_grids().collect(),
    ];
    match signs.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
        Some([only]) => {
            if int_grids().count() > 1 && !means_wall(&only.name) {
                let name = &only.name;
                warnings.push(format!("the walls are from `{name}`; `layer` may be: {choices}"));
            }
            Ok(only)
        }
        _ => Err(format!("it is unclear which layer holds the walls; choose a `layer`: {choices}")),
    }
}

/// Those of the values in `used` that block.
pub(super) fn choose_values(
    layer: &Layer,
    used: &BTreeSet<u32>,
    definitions: &Definitions,
    options: &LevelOptions,
    warnings: &mut Vec<String>,
) -> Result<BTreeSet<u32>, String> {
    let names = match layer.kind.as_str() {
        "IntGrid" => value_names(layer, definitions),
        _ => BTreeMap::new(),
    };
    let name = |value: &u32| names.get(value).copied().unwrap_or_default();
    let describe = |values: &BTreeSet<u32>| {
        listing(values.iter().map(|value| format!("{value} {}", name(value)).trim().to_owned()))
    };
    if options.names_walls() {
        let find = |typed: &String| {
            let named = names.keys().copied().find(|value| are_alike(name(value), typed));
            typed.parse().ok().or(named).ok_or_else(|| {
                let known = describe(&names.keys().chain(used).copied().collect());
                format!("layer `{}` has no value `{typed}`; choose from: {known}", layer.name)
            })
        };
        return options.walls.iter().map(find).collect();
    }
    let is_wall_layer = means_wall(&layer.name);
    let by_name = !is_wall_layer && names.values().any(|name| means_wall(name));
    let (walls, floors): (BTreeSet<_>, BTreeSet<_>) =
        used.iter().partition(|value| match by_name {
            true => means_wall(name(value)),
            false => !means_floor(name(value)),
        });
    let is_sure = |value| {
        let is_only_choice = used.len() == 1 && (is_wall_layer || name(value).is_empty());
        is_only_choice || means_wall(name(value))
    };
    let is_guess = !floors.is_empty() || !walls.iter().all(is_sure);
    if is_guess && layer.kind == "IntGrid" {
        warnings.push(format!(
            "in layer `{}`, these values are read as wall: {}; as floor: {}; set `walls` to choose",
            layer.name,
            describe(&walls),
            describe(&floors)
        ));
    }
    Ok(walls)
}
