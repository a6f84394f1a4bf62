//! Tactics grids: where hexagons lie, tolls, and movement points.

use std::mem::MaybeUninit;

use dunlin::AgentId;
use dunlin::tiles::{Grid, Route, Tile};

use crate::boundary::{List, answer, given, with_world};
use crate::result::{DunlinResult, Failure};
use crate::types::{DunlinAgentId, DunlinVec3, Place};
use crate::world::{DunlinWorld, tiles};

/// A tile on which an agent can end. It is 16 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinReachedTile {
    /// Its column and line.
    pub tile: DunlinVec3,
    /// The movement points that it takes to get there.
    pub points: u32,
}

/// Where to draw a tile: its middle, in a plane where tile (0, 0) is at the origin and tiles that share a side are 1
/// apart.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_tile_center(
    world: Option<&DunlinWorld>,
    tile: DunlinVec3,
    center: Option<&mut MaybeUninit<DunlinVec3>>,
) -> DunlinResult {
    answer(world, ("center", center), |world| {
        Ok(tiles!(&world.0).world().map().moves().center(tile.get::<Tile>()?).to_c())
    })
}

/// The tile under a point of that plane, as for a click. It may be off the map.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_tile_at(
    world: Option<&DunlinWorld>,
    point: DunlinVec3,
    tile: Option<&mut MaybeUninit<DunlinVec3>>,
) -> DunlinResult {
    answer(world, ("tile", tile), |world| {
        if !(point.x.is_finite() && point.y.is_finite()) {
            return Err(Failure::invalid("point is not finite"));
        }
        Ok(tiles!(&world.0).world().map().moves().tile_at(point.axes::<2>()).to_c())
    })
}

/// Makes the move from a tile to its neighbor take up to 255 turns more, or forbids it. The move back has its own toll.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_tile_set_toll(
    world: Option<&mut DunlinWorld>,
    from: DunlinVec3,
    to: DunlinVec3,
    toll: u32,
    is_forbidden: u32,
) -> DunlinResult {
    with_world(world, |world| {
        let toll = u8::try_from(toll)
            .map_err(|_| Failure::invalid(format!("toll is {toll}, but must be at most 255")))?;
        let (from, to) = (from.get::<Tile>()?, to.get::<Tile>()?);
        Ok(tiles!(&mut world.0).world_mut().set_toll(
            from,
            to,
            (is_forbidden == 0).then_some(toll),
        )?)
    })
}

/// Writes the toll of the move from a tile to its neighbor, and to `is_forbidden` 1 if it cannot be made.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_tile_toll(
    world: Option<&DunlinWorld>,
    from: DunlinVec3,
    to: DunlinVec3,
    is_forbidden: Option<&mut MaybeUninit<u32>>,
    toll: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    answer(world, ("toll", toll), |world| {
        let is_forbidden = given("is_forbidden", is_forbidden)?;
        let toll = tiles!(&world.0).world().map().toll(from.get()?, to.get()?);
        is_forbidden.write(toll.is_none().into());
        Ok(toll.map_or(0, u32::from))
    })
}

/// Studies the map, so that paths are found faster until a cost or a toll changes. Writes 1, or 0 if it cannot be
/// prepared: its floor differs in cost, a move has a toll, or it has very many small walls.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_tile_prepare_routes(
    world: Option<&mut DunlinWorld>,
    is_prepared: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    answer(world, ("is_prepared", is_prepared), |world| {
        Ok(tiles!(&mut world.0).world_mut().prepare_routes().into())
    })
}

/// The tiles that an agent's body covers, its position first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_footprint(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    items: *mut DunlinVec3,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let world = tiles!(&world.0).world();
        let agent = world.agent(AgentId::from_bits(agent))?;
        let size = world.kind(agent.kind())?.size();
        list.fill(world.map().moves().footprint(agent.position(), size).map(Place::to_c))
    })
}

/// The tiles on which an agent can end with so many movement points, cheapest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_reachable(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    points: u32,
    items: *mut DunlinReachedTile,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let reach = tiles!(&world.0).world().reachable(AgentId::from_bits(agent), points)?;
        list.fill(
            reach.tiles().map(|(tile, points)| DunlinReachedTile { tile: tile.to_c(), points }),
        )
    })
}

/// Every tile of an agent's cheapest way to one, with both ends. There are none if its movement points do not suffice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_route_within(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    to: DunlinVec3,
    points: u32,
    items: *mut DunlinVec3,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let reach = tiles!(&world.0).world().reachable(AgentId::from_bits(agent), points)?;
        list.fill(reach.route(to.get::<Tile>()?).iter().flat_map(Route::tiles).map(Place::to_c))
    })
}
