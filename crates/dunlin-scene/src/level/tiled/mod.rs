//! Maps of the Tiled editor, in XML and JSON.
//!
//! The `tiled` crate reads no JSON maps, so both forms fill one small model here.

mod frame;
mod geometry;
mod hex_stamp;
mod linked_files;
mod model;
mod painter;
mod parse;
mod rules;
mod stagger;
mod unpack;
mod xml;

use std::path::Path;

use super::conventions::listing;
use super::limits::{self, MAX_UNPACKED_TILES};
use super::stamp;
use super::{Fill, Level, LevelOptions};
use frame::Frame;
use linked_files::Links;
use model::{Chunk, Data, Layer, Map};
use painter::Painter;
use parse::parse;
use rules::{Role, Rules};

/// A layer with what it inherits from its groups.
struct Placed {
    layer: Layer,
    /// Such as `house/upstairs/walls`.
    path: String,
    role: Role,
    frame: Frame,
}

pub(super) fn read(file: &Path, text: &str, options: &LevelOptions) -> Result<Level, String> {
    let mut map: Map = parse(text)?;
    let (frame, rules) = (Frame::of(&map)?, Rules(options));
    options.allow("a Tiled map", &["layer", "property"])?;
    let mut layers = Vec::new();
    flatten(std::mem::take(&mut map.layers), ("", rules.root(), frame), rules, &mut layers);
    let layer_names = |layers: &[Placed]| listing(layers.iter().map(|placed| &placed.path));
    if let Some(name) = &options.layer
        && !layers.iter().any(|placed| rules.is_chosen(&placed.layer.name, &placed.path))
    {
        return Err(format!("there is no layer `{name}`; choose from: {}", layer_names(&layers)));
    }
    check_chunks(&mut layers, map.infinite)?;

    let mut warnings = Vec::new();
    let mut links = Links::new(options.referrer(file));
    for tileset in map.tilesets {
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
    let mut level = Level::floor(end[0].saturating_sub(first[0]), end[1].saturating_sub(first[1]))?;
    level.hexagons = frame.hexagons();
    if first != [0; 2] && map.infinite && !is_turned {
        warnings.push(format!(
            "tile (0, 0) is {:?} in Tiled, where this infinite map starts",
            (first[0], first[1])
        ));
    }
    let mut painter = Painter::new(level, &links, rules);
    for Placed { layer, role, frame, .. } in &mut layers {
        *frame = frame.starting_at(first);
        painter.paint(layer, *role, *frame)?;
    }

    let mut level = painter.finish();
    if !level.has_walls() {
        let of_objects = layers.iter().flat_map(|placed| &placed.layer.objects);
        let properties = links.tiles().flat_map(|tile| &tile.properties);
        let properties = properties.chain(of_objects.flat_map(|object| &object.properties));
        warnings.push(format!(
            "no walls were found; choose a `layer` ({}), a true-or-false `property` ({}), \
             or tile numbers as `walls`",
            layer_names(&layers),
            listing(properties.filter(|one| one.flag().is_some()).map(|one| &one.name)),
        ));
    }
    if is_turned && !map.infinite {
        wall_in(&mut level, frame.starting_at(first), [map.width, map.height]);
    }
    level.warnings.append(&mut warnings);
    level.files.extend(links.files());
    Ok(level)
}

/// As [`extent`], for the square grid that holds a finite map of diamonds.
fn turned_extent(frame: Frame, width: i64, height: i64) -> Result<[[i64; 2]; 2], String> {
    limits::map_size(width, height)?;
    // The outermost tiles are within two cells of the map's corners.
    let ends = |side: i64| [0, 1.min(side - 1), 0.max(side - 2), side - 1];
    let cells = ends(width).into_iter().flat_map(|x| ends(height).map(|y| [x, y]));
    Ok(cells.map(|cell| frame.tile_of_cell(cell).map(|at| at as i64)).fold(
        [[0; 2], [1; 2]],
        |[first, end], tile| {
            [
                [0, 1].map(|axis| first[axis].min(tile[axis])),
                [0, 1].map(|axis| end[axis].max(tile[axis] + 1)),
            ]
        },
    ))
}

/// Makes wall of the corners of the square grid, which a map of diamonds of this size does not reach.
fn wall_in(level: &mut Level, frame: Frame, [width, height]: [i64; 2]) {
    let drawn = std::mem::replace(&mut level.fills, vec![Fill::Wall; level.costs.len()]);
    for cell in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        if let Some(index) = level.index(frame.tile_of_cell(cell).map(|at| at as i32)) {
            level.fills[index] = drawn[index];
        }
    }
}

fn flatten(layers: Vec<Layer>, parent: (&str, Role, Frame), rules: Rules, all: &mut Vec<Placed>) {
    for mut layer in layers {
        let path = format!("{:.200}{}", parent.0, layer.name);
        let role = rules.layer(&layer, &path, parent.1);
        let frame = parent.2.shifted([layer.offsetx, layer.offsety]);
        let (children, prefix) = (std::mem::take(&mut layer.layers), format!("{path}/"));
        all.push(Placed { layer, path, role, frame });
        flatten(children, (&prefix, role, frame), rules, all);
    }
}

/// Gives every layer its tiles as chunks, and refuses sizes beyond the limits before unpacking.
fn check_chunks(layers: &mut [Placed], is_infinite: bool) -> Result<(), String> {
    let mut total = 0;
    for Placed { layer, frame, .. } in layers {
        if !frame.origin.iter().all(|at| at.is_finite()) {
            return Err(format!("layer `{}`: the offset is not a finite number", layer.name));
        }
        let is_blank = |data: &Data| match data {
            Data::Numbers(numbers) => numbers.is_empty(),
            Data::Base64(text) => text.trim().is_empty(),
        };
        if let Some(data) = layer.data.take().filter(|data| !(is_infinite && is_blank(data))) {
            layer.chunks.push(Chunk { x: 0, y: 0, width: layer.width, height: layer.height, data });
        }
        for chunk in &layer.chunks {
            let [width, height] = limits::map_size(chunk.width, chunk.height)
                .map_err(|problem| format!("layer `{}`: {problem}", layer.name))?;
            total += width * height;
            if total > MAX_UNPACKED_TILES {
                return Err(format!("the layers may hold {MAX_UNPACKED_TILES} tiles at most"));
            }
        }
    }
    Ok(())
}

/// The first tile of an infinite map and the one past its last: all that is drawn, and the origin.
fn extent(layers: &[Placed]) -> Result<[[i64; 2]; 2], String> {
    let (mut first, mut end) = ([0; 2], [i64::MIN; 2]);
    let mut include = |min: [f64; 2], max: [f64; 2]| {
        first = [0, 1].map(|axis| first[axis].min(min[axis].floor() as i64));
        end = [0, 1].map(|axis| end[axis].max(max[axis].ceil() as i64));
    };
    for Placed { layer, frame, .. } in layers {
        unpack::each_tile(layer, |cell, _| {
            let corner = frame.tile_of_cell(cell);
            include(corner, corner.map(|at| at + 1.0));
            Ok(())
        })?;
        for object in &layer.objects {
            let to_tiles = frame.object(object);
            let shape = geometry::shape(object, to_tiles).filter(|_| object.gid.is_none());
            let corners = shape.map_or([to_tiles.point([0.0; 2]); 2], |one| stamp::extent(&one));
            let [min, max] = corners.map(|corner| corner.map(f64::from));
            match frame.hexagons() {
                Some(_) => {
                    for corner in [min, max, [min[0], max[1]], [max[0], min[1]]] {
                        let tile = frame.tile_under(corner);
                        include(tile, tile.map(|at| at + 1.0));
                    }
                }
                None => include(min, max),
            }
        }
    }
    if end == [i64::MIN; 2] {
        return Err("nothing is drawn on this infinite map".into());
    }
    Ok([first, end])
}
