//! Brings a map's tree of layers into one list, in which all tiles are in chunks.

use super::frame::Frame;
use super::model::{Chunk, Data, Layer};
use super::roles::Placed;
use crate::level::limits::{self, MAX_UNPACKED_TILES};

/// `frame` is that of the `parent`, or of the map.
pub(super) fn flatten(
    layers: Vec<Layer>,
    parent: Option<usize>,
    frame: Frame,
    all: &mut Vec<Placed>,
) {
    let prefix = parent.map_or(String::new(), |group| format!("{}/", all[group].path));
    for mut layer in layers {
        let path = format!("{prefix:.200}{}", layer.name);
        let frame = frame.shifted([layer.offsetx, layer.offsety]);
        let children = std::mem::take(&mut layer.layers);
        all.push(Placed { layer, path, parent, frame });
        flatten(children, Some(all.len() - 1), frame, all);
    }
}

/// Gives every layer its tiles as chunks, and refuses sizes beyond the limits before unpacking.
pub(super) fn check_chunks(layers: &mut [Placed], is_infinite: bool) -> Result<(), String> {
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
            let [x, y] = [layer.x, layer.y].map(|at| at as i32);
            layer.chunks.push(Chunk { x, y, width: layer.width, height: layer.height, data });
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
