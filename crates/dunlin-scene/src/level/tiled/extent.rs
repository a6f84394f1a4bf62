//! Which tiles a map covers, where its width and height do not say.

use super::frame::Frame;
use super::roles::Placed;
use super::{geometry, unpack};
use crate::level::{Fill, Level, limits, stamp};

/// The first tile of an infinite map and the one past its last: all that is drawn, and the origin.
pub(super) fn extent(layers: &[Placed]) -> Result<[[i64; 2]; 2], String> {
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

/// As [`extent`], for the square grid that holds a finite map of diamonds.
pub(super) fn turned_extent(
    frame: Frame,
    width: i64,
    height: i64,
) -> Result<[[i64; 2]; 2], String> {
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
pub(super) fn wall_in(level: &mut Level, frame: Frame, [width, height]: [i64; 2]) {
    let drawn = std::mem::replace(&mut level.fills, vec![Fill::Wall; level.costs.len()]);
    for cell in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        if let Some(index) = level.index(frame.tile_of_cell(cell).map(|at| at as i32)) {
            level.fills[index] = drawn[index];
        }
    }
}
