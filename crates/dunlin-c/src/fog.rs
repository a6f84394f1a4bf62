//! Fog of war.

use std::mem::MaybeUninit;

use dunlin::Fog;
use dunlin::tiles::{Grid as _, Tile};
use dunlin_scene::AnyScene;
use dunlin_scene::web_build::{HAS_2D, HAS_3D, HAS_TILES};

use crate::boundary::{List, answer, given, with_world};
use crate::result::{DunlinResult, Failure, guard};
use crate::teams::team_number;
use crate::types::{DunlinVec3, Place};
use crate::world::DunlinWorld;

/// A grid of what a team sees. It belongs to no world. One thread at a time may use it.
pub struct DunlinFog {
    grid: Grid,
    /// A byte for each cell, as of the last reveal.
    cells: Vec<u8>,
}

enum Grid {
    Flat(Fog<2>),
    Solid(Fog<3>),
    /// The size of the map.
    Tiles(Tile),
}

impl Grid {
    fn size(&self) -> [usize; 2] {
        match self {
            Self::Flat(fog) => fog.size(),
            Self::Solid(fog) => fog.size(),
            Self::Tiles(size) => size.map(|tiles| tiles as usize),
        }
    }
}

/// Makes fog for this sort of world, with square cells from `min` as far as `max`. Nothing is seen yet.
/// On tiles it is the map: from 0 to its size, in cells of 1.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_fog_create(
    world: Option<&DunlinWorld>,
    min: DunlinVec3,
    max: DunlinVec3,
    cell_size: f32,
    created: Option<&mut MaybeUninit<*mut DunlinFog>>,
) -> DunlinResult {
    answer(world, ("created", created), |world| {
        let grid = match &world.0 {
            AnyScene::Tiles(scene) if HAS_TILES => {
                let size = scene.world().map().size();
                if (min.get()?, max.get()?, cell_size) != ([0, 0], size, 1.0) {
                    return Err(Failure::invalid(format!(
                        "on tiles, fog must reach from [0, 0] to {size:?} in cells of 1"
                    )));
                }
                Grid::Tiles(size)
            }
            AnyScene::ThreeD(_) => Grid::Solid(Fog::new(min.axes(), max.axes(), cell_size)?),
            _ => Grid::Flat(Fog::new(min.axes(), max.axes(), cell_size)?),
        };
        let cells = vec![0; grid.size().iter().product()];
        Ok(Box::into_raw(Box::new(DunlinFog { grid, cells })))
    })
}

/// Frees fog. Null is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_fog_destroy(fog: Option<Box<DunlinFog>>) {
    drop(fog);
}

/// Makes fog show what the members of a team see now.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_fog_reveal(
    world: Option<&DunlinWorld>,
    team: u32,
    fog: Option<&mut DunlinFog>,
) -> DunlinResult {
    with_world(world, |world| {
        let (DunlinFog { grid, cells }, team) = (given("fog", fog)?, team_number(team)?);
        Ok(match (&world.0, grid) {
            (AnyScene::TwoD(scene), Grid::Flat(fog)) if HAS_2D => {
                scene.world().reveal(team, fog).and_then(|()| fog.read(cells))
            }
            (AnyScene::ThreeD(scene), Grid::Solid(fog)) if HAS_3D => {
                scene.world().reveal(team, fog).and_then(|()| fog.read(cells))
            }
            (AnyScene::Tiles(scene), Grid::Tiles(size))
                if HAS_TILES && scene.world().map().size() == *size =>
            {
                scene.world().reveal(team, cells)
            }
            _ => {
                return Err(Failure::invalid(
                    "the fog is of another sort of world, or another map",
                ));
            }
        }?)
    })
}

/// Writes how many cells fog has along x, and along y or in 3D z.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_fog_size(
    fog: Option<&DunlinFog>,
    columns: Option<&mut MaybeUninit<u32>>,
    rows: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    guard(|| {
        let (size, places) =
            (given("fog", fog)?.grid.size(), [given("columns", columns)?, given("rows", rows)?]);
        for (place, cells) in places.into_iter().zip(size) {
            place.write(cells as u32);
        }
        Ok(())
    })
}

/// Writes 1 if the cell that holds a point is seen, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_fog_is_visible(
    fog: Option<&DunlinFog>,
    point: DunlinVec3,
    is_visible: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    guard(|| {
        let DunlinFog { grid, cells } = given("fog", fog)?;
        let is_seen = match grid {
            Grid::Flat(fog) => fog.is_visible(point.axes()),
            Grid::Solid(fog) => fog.is_visible(point.axes()),
            &Grid::Tiles([columns, rows]) => {
                let [x, y] = Tile::from_c(point)?;
                (0..columns).contains(&x)
                    && (0..rows).contains(&y)
                    && cells[(y * columns + x) as usize] != 0
            }
        };
        given("is_visible", is_visible)?.write(is_seen.into());
        Ok(())
    })
}

/// A byte for each cell, row by row from `min`: 1 where it is seen, and else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_fog_read(
    fog: Option<&DunlinFog>,
    items: *mut u8,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    guard(|| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        list.fill(given("fog", fog)?.cells.iter().copied())
    })
}
