//! Maps of the Tiled editor, in XML and JSON.
//!
//! The `tiled` crate reads no JSON maps, so both forms fill one small model here.

mod extent;
mod frame;
mod geometry;
mod hex_stamp;
mod keyed;
mod layers;
mod linked_files;
mod model;
mod painter;
mod parse;
mod properties;
mod roles;
mod rules;
mod stagger;
mod unpack;
mod xml;

use std::collections::BTreeSet;
use std::path::Path;

use serde::de::IgnoredAny;

use super::conventions::{extra_walls, listing};
use super::{Level, LevelOptions, limits};
use extent::{extent, turned_extent, wall_in};
use frame::Frame;
use layers::{check_chunks, flatten};
use linked_files::Links;
use model::Map;
use parse::parse;
use properties::{Leaf, Properties};
use roles::{Placed, Role};
use rules::Rules;

/// Each is compared with every property of the map.
const MAX_NEAR_FLAGS: usize = 40;

/// Whether text has a sign of a Tiled map, or is JSON that is too broken to tell.
pub(super) fn may_be_map(text: &str) -> bool {
    text.contains("orientation") && text.contains("tilewidth")
        || text.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(text).is_err()
}

pub(super) fn read(file: &Path, text: &str, options: &LevelOptions) -> Result<Level, String> {
    let mut map: Map = parse(text)?;
    let (frame, rules) = (Frame::of(&map)?, Rules(options));
    options.allow("a Tiled map", &["layer", "property", "extra_walls"])?;
    let mut layers = Vec::new();
    flatten(std::mem::take(&mut map.layers), None, frame, &mut layers);
    let layer_names = listing(layers.iter().map(|placed| &placed.path));
    if let Some(name) = &options.layer
        && !layers.iter().any(|placed| placed.is_called(name))
    {
        return Err(format!("there is no layer `{name}`; choose from: {layer_names}"));
    }
    check_chunks(&mut layers, map.infinite)?;

    let mut warnings = Vec::new();
    let mut links = Links::new(options.referrer(file));
    for tileset in std::mem::take(&mut map.tilesets) {
        match links.add_tileset(tileset) {
            // A layer that blocks as a whole can do without.
            Err(problem) if options.layer.is_some() && !rules.names_marks() => {
                warnings.push(format!("{problem}; its tiles have no shapes or costs"));
            }
            outcome => outcome?,
        }
    }
    for object in layers.iter_mut().flat_map(|placed| &mut placed.layer.objects) {
        links.apply_template(object)?;
    }
    let truths = || {
        let leaves = all_properties(&layers, &links).flat_map(Properties::leaves);
        leaves.filter(|leaf| leaf.truth().is_some())
    };
    let property_names = listing(truths().map(|leaf| leaf.name));
    for name in &options.extra_walls {
        let is_property = truths().any(|leaf: Leaf| leaf.is_called(name));
        if !is_property && !layers.iter().any(|placed| placed.is_called(name)) {
            return Err(format!(
                "`extra_walls` names `{name}`, which is no layer ({layer_names}) and no \
                 true-or-false property ({property_names})"
            ));
        }
    }

    let is_turned = frame.is_isometric && frame.stagger.is_some();
    let [mut first, end] = match map.infinite {
        true => extent(&layers)?,
        false if is_turned => turned_extent(frame, map.width, map.height)?,
        false => [[0; 2], [map.width, map.height]],
    };
    if frame.hexagons().is_some() {
        // Odd rows must stay odd.
        first = first.map(|at| at & !1);
    }
    let size = [0, 1].map(|axis| end[axis].saturating_sub(first[axis]));
    let [width, height] = limits::map_size(size[0], size[1])?;
    if first != [0; 2] && map.infinite && !is_turned {
        warnings.push(format!(
            "tile (0, 0) is {:?} in Tiled, where this infinite map starts",
            (first[0], first[1])
        ));
    }
    layers.iter_mut().for_each(|placed| placed.frame = placed.frame.starting_at(first));
    let cells = if map.infinite { width * height } else { (map.width * map.height) as usize };
    let paint = |options: &LevelOptions, warnings: &mut Vec<String>| {
        let roles = roles::assign(&layers, Rules(options), cells, warnings)?;
        let blank = Level { hexagons: frame.hexagons(), ..Level::floor(size[0], size[1])? };
        let level = painter::paint(blank, &layers, &roles, &links, Rules(options))?;
        Ok::<_, String>((level, roles))
    };
    let (mut level, roles) = paint(options, &mut warnings)?;

    let near_flags = all_properties(&layers, &links).flat_map(|all| rules.near_flags(all));
    let near_flags =
        Vec::from_iter(BTreeSet::from_iter(near_flags).into_iter().take(MAX_NEAR_FLAGS));
    if !near_flags.is_empty() {
        // They are worth a warning only if they would change the walls.
        let extra =
            options.extra_walls.iter().map(String::as_str).chain(near_flags.iter().copied());
        let other = paint(&options.clone().with_extra_walls(extra), &mut Vec::new());
        if !other.is_ok_and(|(other, _)| other.fills == level.fills && other.shapes == level.shapes)
        {
            warnings.push(format!(
                "properties that only mention walls are not read as flags: {}; {} reads them so",
                listing(&near_flags),
                extra_walls(&near_flags)
            ));
        }
    }
    if !level.has_walls() {
        warnings.push(format!(
            "no walls were found; choose a `layer` ({layer_names}), a true-or-false `property` \
             ({property_names}), or tile numbers as `walls`",
        ));
    }
    if is_turned && !map.infinite {
        wall_in(&mut level, frame.starting_at(first), [map.width, map.height]);
    }
    level.warnings.append(&mut warnings);
    level.files.extend(links.files());
    let whole =
        layers.iter().zip(roles).filter(|(_, role)| matches!(role, Role::Walls | Role::Extra));
    let whole = listing(whole.map(|(placed, _)| &placed.path));
    Ok(level.doubted_if_all_wall(&format!(
        "; the layers read as wall are: {whole}; choose a `layer` ({layer_names}), a `property` or `walls`"
    )))
}

fn all_properties<'a>(
    layers: &'a [Placed],
    links: &'a Links,
) -> impl Iterator<Item = &'a Properties> {
    let objects = layers.iter().flat_map(|placed| &placed.layer.objects);
    (links.tiles().map(|tile| &tile.properties))
        .chain(objects.map(|object| &object.properties))
        .chain(layers.iter().map(|placed| &placed.layer.properties))
}
