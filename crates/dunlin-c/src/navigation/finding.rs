//! Finding routes.

use std::mem::{MaybeUninit, offset_of};

use dunlin::tiles::{self, Grid, Tile, TileMap};
use dunlin::{AgentId, Route};

use crate::boundary::{Grown, List, answer, grown_place, slice_at, with_world};
use crate::result::{DunlinResult, Result};
use crate::types::{DunlinAgentId, DunlinKindId, DunlinVec3, Place, kind_id};
use crate::world::{DunlinWorld, continuous, each};

/// A route, but for its points. It has none if there is no route.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinRoute {
    /// `sizeof` this struct.
    pub size: u32,
    /// From its first point to its last.
    pub length: f32,
    /// 0 if it only leads as near as it can, or on tiles through a wall.
    pub reaches_goal: u32,
    /// How far its end is from the goal that was asked for. On tiles it is 0.
    pub goal_offset: f32,
    /// Which goal it leads to, if there were several.
    pub goal_index: u32,
}

impl Grown for DunlinRoute {
    const EARLIER: &[usize] = &[offset_of!(Self, goal_offset)];
}

type Way = (Vec<DunlinVec3>, DunlinRoute);

fn of_route<const D: usize>(route: Route<D>) -> Way {
    let summary = DunlinRoute {
        length: route.length(),
        reaches_goal: route.reaches_goal().into(),
        goal_offset: route.goal_offset(),
        ..DunlinRoute::default()
    };
    (route.points().map(Place::to_c).collect(), summary)
}

fn of_tiles(route: tiles::Route, map: &TileMap) -> Way {
    let tiles: Vec<_> = route.tiles().collect();
    let step = |pair: &[Tile]| {
        if !map.moves().is_hex() && (0..2).all(|axis| pair[0][axis] != pair[1][axis]) {
            std::f32::consts::SQRT_2
        } else {
            1.0
        }
    };
    let summary = DunlinRoute {
        length: tiles.windows(2).map(step).sum(),
        reaches_goal: tiles.iter().all(|&tile| map.cost(tile) > 0).into(),
        ..DunlinRoute::default()
    };
    (tiles.iter().map(|tile| tile.to_c()).collect(), summary)
}

fn report(way: Option<Way>, fill: impl FnOnce(DunlinRoute), list: List<DunlinVec3>) -> Result<()> {
    let (points, route) = way.unwrap_or_default();
    fill(route);
    list.fill(points)
}

/// Finds the shortest route for a kind at once, with its radius and costs. On tiles, all kinds go alike.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_route_find(
    world: Option<&mut DunlinWorld>,
    kind: DunlinKindId,
    from: DunlinVec3,
    to: DunlinVec3,
    route: *mut DunlinRoute,
    items: *mut DunlinVec3,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a struct as large as it says.
        let route = unsafe { grown_place("route", route) }?;
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let way = each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                Some(of_route(world.find_route_for(
                    kind_id(kind)?,
                    from.within(world),
                    to.within(world),
                )?))
            },
            {
                let world = scene.world_mut();
                world.kind(kind_id(kind)?)?;
                let route = world.find_route(from.get::<Tile>()?, to.get::<Tile>()?)?;
                route.map(|route| of_tiles(route, world.map()))
            }
        );
        report(way, route, list)
    })
}

/// Finds the cheapest route for a kind to any of `goals`. There is none if none can be reached. Not on tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_navmesh_route_to_any(
    world: Option<&mut DunlinWorld>,
    kind: DunlinKindId,
    from: DunlinVec3,
    goals: *const DunlinVec3,
    goal_count: u32,
    route: *mut DunlinRoute,
    items: *mut DunlinVec3,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives `goal_count` items.
        let goals = unsafe { slice_at("goals", goals, goal_count) }?;
        // SAFETY: the caller gives a struct as large as it says.
        let route = unsafe { grown_place("route", route) }?;
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let found = continuous!(&mut world.0, |scene| {
            let world = scene.world_mut();
            let navmesh = world.navmesh(kind_id(kind)?)?;
            let goals = goals.iter().map(|goal| goal.within(world));
            navmesh.route_to_any(from.within(world), goals)?.map(|(nth, way)| (nth, of_route(way)))
        });
        let way = found
            .map(|(nth, (points, way))| (points, DunlinRoute { goal_index: nth as u32, ..way }));
        report(way, route, list)
    })
}

/// The way that is before an agent, from where it is. Its length is the remaining distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_route(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    route: *mut DunlinRoute,
    items: *mut DunlinVec3,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a struct as large as it says.
        let route = unsafe { grown_place("route", route) }?;
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let agent = AgentId::from_bits(agent);
        report(
            each!(
                &world.0,
                |scene| scene.world().route(agent)?.map(of_route),
                scene.world().route(agent)?.map(|route| of_tiles(route, scene.world().map()))
            ),
            route,
            list,
        )
    })
}

/// Sets how many nodes searches take in a step, on average. The default of 16,000 is about a millisecond.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_set_planning_budget(
    world: Option<&mut DunlinWorld>,
    nodes: u32,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(continuous!(&mut world.0, |scene| scene
            .world_mut()
            .set_planning_budget(nodes as usize))?)
    })
}

/// Writes how many requests for routes wait for the planner.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_waiting_routes(
    world: Option<&DunlinWorld>,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    answer(world, ("count", count), |world| {
        Ok(continuous!(&world.0, |scene| scene.world().waiting_routes() as u32))
    })
}

/// With 1, an agent's requests for routes are served before those of others. With 0 they take their turn.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_set_urgent(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
    is_urgent: u32,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(continuous!(&mut world.0, |scene| scene
            .world_mut()
            .set_urgent(AgentId::from_bits(agent), is_urgent != 0))?)
    })
}
