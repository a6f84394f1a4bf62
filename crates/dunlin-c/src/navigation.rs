//! Routes, areas, links and group orders.

use std::mem::MaybeUninit;

use crate::obstacles::{DunlinShape, shape};
use dunlin::tiles::{self, Grid, Tile, TileMap};
use dunlin::{AgentId, Area, AreaId, Crossing, Formation, Link, LinkId, Order, Route};

use crate::boundary::{List, answer, read_sized, sized_place, slice_at, with_world};
use crate::result::{DunlinResult, Result};
use crate::types::{DunlinAgentId, DunlinKindId, DunlinVec3, Place, choose, kind_id};
use crate::world::{DunlinWorld, continuous, each};

/// An area. 0 is none.
pub type DunlinAreaId = u64;
/// A link. 0 is none.
pub type DunlinLinkId = u64;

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
}

/// What one kind pays for an area or a link. It is 8 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinCost {
    /// The kind.
    pub kind: DunlinKindId,
    /// `INFINITY` closes it to that kind.
    pub cost: f32,
}

/// A place that routes prefer or shun, but for its points.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinArea {
    /// `sizeof` this struct.
    pub size: u32,
    /// A ball, a box or a polygon.
    pub shape: DunlinShape,
    /// That of a ball.
    pub radius: f32,
    /// Routes count each length of it as this many. 0 stands for 1.
    pub cost: f32,
}

/// How agents get across a link.
pub type DunlinCrossing = u32;
/// At top speed, through anything.
pub const DUNLIN_CROSSING_STRAIGHT: DunlinCrossing = 0;
/// In no time.
pub const DUNLIN_CROSSING_TELEPORT: DunlinCrossing = 1;
/// They wait for `dunlin_agent_finish_link`.
pub const DUNLIN_CROSSING_MANUAL: DunlinCrossing = 2;

/// A jump, a ladder or a teleporter.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinLink {
    /// `sizeof` this struct.
    pub size: u32,
    /// One end.
    pub from: DunlinVec3,
    /// The other.
    pub to: DunlinVec3,
    /// 1 if it does not lead back.
    pub is_one_way: u32,
    /// How it is crossed.
    pub crossing: DunlinCrossing,
    /// Routes count each length of it as this many. 0 stands for 1.
    pub cost: f32,
}

/// How a group stands.
pub type DunlinFormation = u32;
/// In ranks.
pub const DUNLIN_FORMATION_BOX: DunlinFormation = 0;
/// Side by side.
pub const DUNLIN_FORMATION_LINE: DunlinFormation = 1;
/// One behind the other.
pub const DUNLIN_FORMATION_COLUMN: DunlinFormation = 2;
/// With a point in front.
pub const DUNLIN_FORMATION_WEDGE: DunlinFormation = 3;
/// In a ring.
pub const DUNLIN_FORMATION_CIRCLE: DunlinFormation = 4;

/// Where a group is to go. What is zero takes its default.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinOrder {
    /// `sizeof` this struct.
    pub size: u32,
    /// Where its middle is to be.
    pub goal: DunlinVec3,
    /// The way that its front points there.
    pub facing: DunlinVec3,
    /// How it stands, unless slots are given.
    pub formation: DunlinFormation,
    /// The distance between slots.
    pub spacing: f32,
}

/// Its points, its length, and whether it reaches its goal.
type Way = (Vec<DunlinVec3>, f32, bool);

fn of_route<const D: usize>(route: Route<D>) -> Way {
    (route.points().map(Place::to_c).collect(), route.length(), route.reaches_goal())
}

fn of_tiles(route: tiles::Route, map: &TileMap) -> Way {
    let tiles: Vec<_> = route.tiles().collect();
    let step = |pair: &[Tile]| {
        if (0..2).all(|axis| pair[0][axis] != pair[1][axis]) {
            std::f32::consts::SQRT_2
        } else {
            1.0
        }
    };
    let is_open = tiles.iter().all(|&tile| map.cost(tile) > 0);
    (tiles.iter().map(|tile| tile.to_c()).collect(), tiles.windows(2).map(step).sum(), is_open)
}

fn report(
    way: Option<Way>,
    route: &mut MaybeUninit<DunlinRoute>,
    list: List<DunlinVec3>,
) -> Result<()> {
    let (points, length, reaches_goal) = way.unwrap_or_default();
    route.write(DunlinRoute {
        size: size_of::<DunlinRoute>() as u32,
        length,
        reaches_goal: reaches_goal.into(),
    });
    list.fill(points)
}

/// An area or a link with its costs.
macro_rules! priced {
    ($thing:expr, $cost:expr, $costs:expr) => {{
        let mut thing = $thing.with_cost(if $cost == 0.0 { 1.0 } else { $cost });
        for own in $costs {
            thing = thing.with_cost_for(kind_id(own.kind)?, own.cost);
        }
        thing
    }};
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
        let route = unsafe { sized_place("route", route) }?;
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
        let route = unsafe { sized_place("route", route) }?;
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

/// Sets the most nodes that searches take in one step. The default of 16,000 is about a millisecond.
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

/// Adds an area, with the kinds that pay another cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_area_add(
    world: Option<&mut DunlinWorld>,
    def: *const DunlinArea,
    points: *const DunlinVec3,
    point_count: u32,
    costs: *const DunlinCost,
    cost_count: u32,
    area: Option<&mut MaybeUninit<DunlinAreaId>>,
) -> DunlinResult {
    answer(world, ("area", area), |world| {
        // SAFETY: the caller gives `cost_count` items.
        let costs = unsafe { slice_at("costs", costs, cost_count) }?;
        // SAFETY: the caller gives `point_count` items.
        let points = unsafe { slice_at("points", points, point_count) }?;
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_sized("def", def) }?;
        let id = continuous!(&mut world.0, |scene| {
            let new = Area::new(shape(def.shape, def.radius, points)?);
            scene.world_mut().add_area(priced!(new, def.cost, costs))
        })?;
        Ok(id.to_bits())
    })
}

/// Removes an area.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_area_remove(
    world: Option<&mut DunlinWorld>,
    area: DunlinAreaId,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(continuous!(&mut world.0, |scene| scene
            .world_mut()
            .remove_area(AreaId::from_bits(area)))?)
    })
}

/// Adds a link, with the kinds that pay another cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_link_add(
    world: Option<&mut DunlinWorld>,
    def: *const DunlinLink,
    costs: *const DunlinCost,
    cost_count: u32,
    link: Option<&mut MaybeUninit<DunlinLinkId>>,
) -> DunlinResult {
    answer(world, ("link", link), |world| {
        // SAFETY: the caller gives `cost_count` items.
        let costs = unsafe { slice_at("costs", costs, cost_count) }?;
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_sized("def", def) }?;
        let crossing = choose(
            "crossing",
            def.crossing,
            [Crossing::Straight, Crossing::Teleport, Crossing::Manual],
        )?;
        let id = continuous!(&mut world.0, |scene| {
            let [from, to] = [def.from, def.to].map(|end| end.within(scene.world()));
            let new =
                if def.is_one_way == 0 { Link::between(from, to) } else { Link::one_way(from, to) };
            scene.world_mut().add_link(priced!(new.with_crossing(crossing), def.cost, costs))
        })?;
        Ok(id.to_bits())
    })
}

/// Removes a link. Agents that are on it go on across.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_link_remove(
    world: Option<&mut DunlinWorld>,
    link: DunlinLinkId,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(continuous!(&mut world.0, |scene| scene
            .world_mut()
            .remove_link(LinkId::from_bits(link)))?)
    })
}

/// Puts an agent that is on a link at its far end.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_finish_link(
    world: Option<&mut DunlinWorld>,
    agent: DunlinAgentId,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(continuous!(&mut world.0, |scene| scene
            .world_mut()
            .finish_link(AgentId::from_bits(agent)))?)
    })
}

/// Sends agents somewhere as a group. Their kinds need `navigate` with no target. Slots, if there are
/// any, have x ahead and y aside, in spacings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_order(
    world: Option<&mut DunlinWorld>,
    def: *const DunlinOrder,
    members: *const DunlinAgentId,
    member_count: u32,
    slots: *const DunlinVec3,
    slot_count: u32,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives `slot_count` items.
        let slots = unsafe { slice_at("slots", slots, slot_count) }?;
        // SAFETY: the caller gives `member_count` items.
        let members = unsafe { slice_at("members", members, member_count) }?;
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_sized("def", def) }?;
        let formation = match slots {
            [] => choose(
                "formation",
                def.formation,
                [
                    Formation::Box,
                    Formation::Line,
                    Formation::Column,
                    Formation::Wedge,
                    Formation::Circle,
                ],
            )?,
            _ => Formation::Custom(slots.iter().map(|slot| slot.axes()).collect()),
        };
        Ok(continuous!(&mut world.0, |scene| {
            let mut order = Order::to(def.goal.within(scene.world())).with_formation(formation);
            if def.spacing != 0.0 {
                order = order.with_spacing(def.spacing);
            }
            if !def.facing.is_zero() {
                order = order.with_facing(def.facing.within(scene.world()));
            }
            scene.world_mut().order(members.iter().copied().map(AgentId::from_bits), order)
        })?)
    })
}
