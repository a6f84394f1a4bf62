//! Finding the walkable part of a level with `rerecast`.
//!
//! Only those of its stages are used that give the same bits everywhere: clipping, which works on
//! one component at a time, and the rest, which works on whole numbers. Its test of slopes and its
//! detail mesh use vector dot products, so [`Scenery`] stands in for both.

use rerecast::{Aabb3d, AreaType, BuildContoursFlags, HeightfieldBuilder, TriMesh};

use super::Stride;
use super::scenery::Scenery;
use crate::error::{Error, Result};
use crate::math::{Extent, Point, Vector};

/// The most columns of cells, and the most cells along one axis.
const MOST_COLUMNS: f32 = 8e6;
const LONGEST: f32 = 30_000.0;

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Bake(cause.to_string())
}

pub(super) fn walkable_polygons(scenery: &Scenery, stride: &Stride) -> Result<Vec<Vec<Point<3>>>> {
    let corners = || scenery.triangles.iter().flatten().copied();
    let Some(extent) = corners().map(|corner| Extent::around(corner, 0.0)).reduce(Extent::union)
    else {
        return Ok(Vec::new());
    };
    let size = extent.max - extent.min;
    let finest = (size[0] * size[2] / MOST_COLUMNS)
        .sqrt()
        .max(size[0].max(size[2]) / LONGEST)
        .max(size[1] * 2.0 / LONGEST);
    let width = stride.cell_size.unwrap_or((stride.radius / 3.0).max(finest).min(stride.radius));
    if width < finest {
        let setting = if stride.cell_size.is_some() { "cell_size" } else { "radius" };
        return Err(Error::Invalid {
            setting,
            problem: "is too small for a level of this size: it would take over 8 million cells",
        });
    }
    let (rise, margin) = (width * 0.5, extent.grown(width * 2.0));
    let cells = |length: f32, cell: f32| (length / cell - 1e-3).ceil().clamp(0.0, 250.0) as u16;
    // A slope must not look like a ledge, or like a step that is too high.
    let slope = libm::tanf(stride.slope.min(80.0).to_radians());
    let climb = ((stride.climb() / rise + 1e-3).min(250.0) as u16)
        .max(cells(2.0 * width * slope, rise) + 1);
    let headroom = cells(stride.height(), rise).max(3);

    let area = |&walkable: &bool| {
        if walkable { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE }
    };
    let level = TriMesh {
        vertices: corners().map(|corner| corner.0.into()).collect(),
        indices: (0..scenery.triangles.len() as u32)
            .map(|nth| [0, 1, 2].map(|corner| nth * 3 + corner).into())
            .collect(),
        area_types: scenery.walkable.iter().map(area).collect(),
    };
    let aabb = Aabb3d { min: margin.min.0.into(), max: margin.max.0.into() };
    let mut solid =
        HeightfieldBuilder { aabb, cell_size: width, cell_height: rise }.build().map_err(failed)?;
    solid.populate_from_trimesh(level, headroom, climb).map_err(failed)?;
    let mut open = solid.into_compact(headroom, climb).map_err(failed)?;
    // A cell is lost to each wall already, because one that the wall only touches is solid.
    open.erode_walkable_area(cells(stride.radius, width).min(126));
    open.build_distance_field();
    open.build_regions(0, 16, 400).map_err(failed)?;
    let contours = open.build_contours(1.3, 48, BuildContoursFlags::default());
    let mesh = contours.into_polygon_mesh(6).map_err(failed)?;

    let place = |index: u16| {
        let [x, y, z] = mesh.vertices[usize::from(index)].to_array().map(f32::from);
        margin.min + Vector([x * width, (y - 0.5) * rise, z * width])
    };
    Ok(mesh.polygons().map(|polygon| polygon.map(place).collect()).collect())
}
