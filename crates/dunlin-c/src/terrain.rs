//! What agents walk on: tiles, and the ground of a 3D level.

use std::mem::{MaybeUninit, offset_of};

use dunlin::tiles::{self, Grid, Tile};
use dunlin::{AgentId, Ground, GroundOptions};

use crate::boundary::{Grown, List, answer, read_grown, slice_at, with_world};
use crate::result::{DunlinResult, Failure, Result};
use crate::teams::DunlinWhom;
use crate::types::{DunlinAgentId, DunlinVec3, Place, flagged};
use crate::world::{DunlinWorld, continuous, three_d, tiles};

/// For whom a 3D level is made. What is zero takes its default, but for `radius`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinGround {
    /// `sizeof` this struct.
    pub size: u32,
    /// The narrowest body that walks there.
    pub radius: f32,
    /// The headroom that it needs. The default is 4 radii.
    pub height: f32,
    /// 1 if a `climb` of 0 is meant.
    pub has_climb: u32,
    /// The highest step that it takes. The default is its radius.
    pub climb: f32,
    /// 1 if a `slope` of 0 is meant.
    pub has_slope: u32,
    /// The steepest ground that it walks on, in degrees. The default is 45.
    pub slope: f32,
    /// How finely the level is sampled. The default is a third of the radius.
    pub cell_size: f32,
    /// 1 takes the triangles as a navigation mesh, as they are.
    pub is_ready: u32,
    /// Links are found for falls of up to this height, which lead one way.
    pub drop: f32,
    /// Links are found over gaps of up to this width.
    pub jump: f32,
    /// Lengths a second squared, for those who fall. The default is 20 radii.
    pub gravity: f32,
}

impl Grown for DunlinGround {
    const EARLIER: &[usize] = &[offset_of!(Self, drop)];
}

impl DunlinGround {
    pub(crate) fn options(self) -> GroundOptions {
        let mut options = GroundOptions::new(self.radius).with_drop(self.drop).with_jump(self.jump);
        options = flagged(0, self.gravity).into_iter().fold(options, GroundOptions::with_gravity);
        options = flagged(0, self.height).into_iter().fold(options, GroundOptions::with_height);
        options = flagged(self.has_climb, self.climb)
            .into_iter()
            .fold(options, GroundOptions::with_climb);
        options = flagged(self.has_slope, self.slope)
            .into_iter()
            .fold(options, GroundOptions::with_slope);
        flagged(0, self.cell_size).into_iter().fold(options, GroundOptions::with_cell_size)
    }
}

pub(crate) fn triangles(indices: &[u32]) -> Result<&[[u32; 3]]> {
    match indices.as_chunks() {
        (triangles, []) => Ok(triangles),
        _ => Err(Failure::invalid("index_count is no multiple of 3")),
    }
}

pub(crate) fn no_ground() -> Failure {
    Failure::invalid("the world has no ground")
}

/// One tile. It is 16 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinTile {
    /// Who stands on it, or 0.
    pub agent: DunlinAgentId,
    /// The turns that it takes to enter, or 0 for wall.
    pub cost: u32,
    /// 1 if it blocks sight.
    pub is_opaque: u32,
}

/// Makes all agents of an open 3D world walk on these triangles, of three indices each. With none they fly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_ground_set(
    world: Option<&mut DunlinWorld>,
    def: *const DunlinGround,
    vertices: *const DunlinVec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives `index_count` items.
        let indices = unsafe { slice_at("indices", indices, index_count) }?;
        // SAFETY: the caller gives `vertex_count` items.
        let vertices = unsafe { slice_at("vertices", vertices, vertex_count) }?;
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_grown("def", def) }?;
        let (scene, triangles) = (three_d!(&mut world.0), triangles(indices)?);
        let options = def.options();
        let vertices = vertices.iter().map(|vertex| vertex.axes::<3>());
        let ground = match def.is_ready {
            _ if triangles.is_empty() => None,
            0 => Some(Ground::bake(vertices, triangles.iter().copied(), &options)?),
            _ => Some(Ground::from_polygons(vertices, triangles, &options)?),
        };
        Ok(scene.world_mut().set_ground(ground)?)
    })
}

/// The place to stand on the ground that is nearest to a point.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_ground_nearest(
    world: Option<&DunlinWorld>,
    point: DunlinVec3,
    nearest: Option<&mut MaybeUninit<DunlinVec3>>,
) -> DunlinResult {
    answer(world, ("nearest", nearest), |world| {
        let ground = continuous!(&world.0, |scene| scene.world().ground());
        Ok(ground.ok_or_else(no_ground)?.nearest(point.axes::<3>())?.to_c())
    })
}

/// Describes a tile.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_tile_get(
    world: Option<&DunlinWorld>,
    tile: DunlinVec3,
    state: Option<&mut MaybeUninit<DunlinTile>>,
) -> DunlinResult {
    answer(world, ("state", state), |world| {
        let (world, tile): (_, Tile) = (tiles!(&world.0).world(), tile.get()?);
        if !tile.into_iter().zip(world.map().size()).all(|(at, side)| (0..side).contains(&at)) {
            return Err(Failure::invalid(format!("the tile {tile:?} is not on the map")));
        }
        Ok(DunlinTile {
            agent: world.agent_at(tile).map_or(0, |agent| agent.id().to_bits()),
            cost: world.map().cost(tile).into(),
            is_opaque: world.map().is_opaque(tile).into(),
        })
    })
}

/// Makes a tile wall with a cost of 0, or floor that takes up to 255 turns to enter, and says whether it
/// blocks sight.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_tile_set(
    world: Option<&mut DunlinWorld>,
    tile: DunlinVec3,
    cost: u32,
    is_opaque: u32,
) -> DunlinResult {
    with_world(world, |world| {
        let (world, tile) = (tiles!(&mut world.0).world_mut(), tile.get::<Tile>()?);
        world.set_cost(
            tile,
            cost.try_into().map_err(|_| {
                Failure::invalid(format!("cost is {cost}, but must be at most 255"))
            })?,
        )?;
        Ok(world.set_opaque(tile, is_opaque != 0)?)
    })
}

/// Makes a tile a gate: floor to these teams or kinds, and wall to the rest. A `DunlinWhom` of anybody takes the
/// gate away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_tile_set_open_to(
    world: Option<&mut DunlinWorld>,
    tile: DunlinVec3,
    whom: *const DunlinWhom,
    whom_count: u32,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives `whom_count` items.
        let whom = unsafe { slice_at("whom", whom, whom_count) }?;
        let open_to: Vec<_> = whom.iter().map(DunlinWhom::get).collect::<Result<_>>()?;
        Ok(tiles!(&mut world.0).world_mut().set_open_to(tile.get::<Tile>()?, open_to)?)
    })
}

/// The tiles that are gates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_tile_gates(
    world: Option<&DunlinWorld>,
    items: *mut DunlinVec3,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        list.fill(tiles!(&world.0).world().gates().map(Place::to_c))
    })
}

/// The tiles that can be seen from one, all round, as for fog of war.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_field_of_view(
    world: Option<&DunlinWorld>,
    from: DunlinVec3,
    range: f32,
    items: *mut DunlinVec3,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        list.fill(
            tiles::field_of_view(tiles!(&world.0).world().map(), from.get::<Tile>()?, range)?
                .into_iter()
                .map(Place::to_c),
        )
    })
}

/// The tile that an agent will stand on after the next turn, if nothing is edited before it.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_next_tile(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    tile: Option<&mut MaybeUninit<DunlinVec3>>,
) -> DunlinResult {
    answer(world, ("tile", tile), |world| {
        Ok(tiles!(&mut world.0).world_mut().next_tile(AgentId::from_bits(agent))?.to_c())
    })
}
