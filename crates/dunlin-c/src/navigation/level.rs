//! Areas and links.

use std::mem::{MaybeUninit, offset_of};

use dunlin::{AgentId, Area, AreaId, Crossing, Error, Link, LinkId};

use crate::boundary::{Grown, answer, given, grown_place, read_grown, slice_at, with_world};
use crate::result::DunlinResult;
use crate::shapes::{DunlinShape, Form};
use crate::types::{DunlinAgentId, DunlinKindId, DunlinVec3, Place, choose, kind_id};
use crate::world::{DunlinWorld, continuous};

/// An area. 0 is none.
pub type DunlinAreaId = u64;

/// A link. 0 is none.
pub type DunlinLinkId = u64;
/// Stands for every drop and jump that was found in the ground.
pub const DUNLIN_LINK_FOUND: DunlinLinkId = 0xffff_ffff;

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
    /// Any but a wall or a plane.
    pub shape: DunlinShape,
    /// That of a ball or a capsule.
    pub radius: f32,
    /// Routes count each length of it as this many. 0 stands for 1.
    pub cost: f32,
    /// That of a turned box: in 2D from +x toward +y, and in 3D about y from +z toward +x.
    pub angle: f32,
    /// The least y of a prism.
    pub bottom: f32,
    /// Its greatest y.
    pub top: f32,
    /// The number that pieces of ground give their triangles or cells.
    pub material: u32,
}

impl Grown for DunlinArea {
    const EARLIER: &[usize] = &[offset_of!(Self, angle)];
}

/// How agents get across a link.
pub type DunlinCrossing = u32;
/// At top speed, through anything.
pub const DUNLIN_CROSSING_STRAIGHT: DunlinCrossing = 0;
/// In no time.
pub const DUNLIN_CROSSING_TELEPORT: DunlinCrossing = 1;
/// They wait until the game has each of them finish the link.
pub const DUNLIN_CROSSING_MANUAL: DunlinCrossing = 2;
/// On the arc of a jump, or of a drop over a ledge. In 2D that is straight.
pub const DUNLIN_CROSSING_ARC: DunlinCrossing = 3;

const CROSSINGS: [Crossing; 4] =
    [Crossing::Straight, Crossing::Teleport, Crossing::Manual, Crossing::Arc];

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
    /// Agents cross anywhere in a band this wide, side by side.
    pub width: f32,
    /// 1 if no route takes it until it is opened.
    pub is_closed: u32,
}

impl Grown for DunlinLink {
    const EARLIER: &[usize] = &[offset_of!(Self, width)];
}

impl DunlinLink {
    fn of<const D: usize>(link: &Link<D>) -> Self {
        let [from, to] = link.ends().map(Place::to_c);
        Self {
            size: size_of::<Self>() as u32,
            from,
            to,
            is_one_way: link.is_one_way().into(),
            crossing: CROSSINGS.iter().take_while(|&&own| own != link.crossing()).count() as u32,
            cost: link.cost(None),
            width: link.width(),
            is_closed: (!link.is_open()).into(),
        }
    }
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
        let def = unsafe { read_grown("def", def) }?;
        let DunlinArea { shape, radius, angle, bottom, top, material, .. } = def;
        let id = continuous!(&mut world.0, |scene| {
            let new = Area::new(Form { shape, radius, angle, bottom, top, material }.with(points)?);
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
        let def = unsafe { read_grown("def", def) }?;
        let crossing = choose("crossing", def.crossing, CROSSINGS)?;
        let id = continuous!(&mut world.0, |scene| {
            let [from, to] = [def.from, def.to].map(|end| end.within(scene.world()));
            let new =
                if def.is_one_way == 0 { Link::between(from, to) } else { Link::one_way(from, to) };
            let new = new.with_width(def.width).with_open(def.is_closed == 0);
            scene.world_mut().add_link(priced!(new.with_crossing(crossing), def.cost, costs))
        })?;
        Ok(id.to_bits())
    })
}

/// Copies a link's settings, but for the costs of single kinds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_link_get(
    world: Option<&DunlinWorld>,
    link: DunlinLinkId,
    def: *mut DunlinLink,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a struct as large as it says.
        let fill = unsafe { grown_place("def", def) }?;
        let id = LinkId::from_bits(link);
        fill(continuous!(&world.0, |scene| {
            let found = scene.world().links().find(|own| own.0 == id);
            DunlinLink::of(found.ok_or(Error::StaleLink(id))?.1)
        }));
        Ok(())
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

/// With 1, routes may take a link, and with 0 not. Agents that are on it go on across.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_link_set_open(
    world: Option<&mut DunlinWorld>,
    link: DunlinLinkId,
    is_open: u32,
) -> DunlinResult {
    with_world(world, |world| {
        let link = LinkId::from_bits(link);
        Ok(continuous!(&mut world.0, |scene| scene.world_mut().set_link_open(link, is_open != 0))?)
    })
}

/// Writes the link that an agent is on, and where that lets out. Both are zero if it is on none.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_agent_link(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    link: Option<&mut MaybeUninit<DunlinLinkId>>,
    far_end: Option<&mut MaybeUninit<DunlinVec3>>,
) -> DunlinResult {
    answer(world, ("link", link), |world| {
        let (far_end, agent) = (given("far_end", far_end)?, AgentId::from_bits(agent));
        let on = continuous!(&world.0, |scene| {
            scene.world().link_of(agent)?.map(|(link, exit)| (link.to_bits(), exit.to_c()))
        });
        let (link, exit) = on.unwrap_or_default();
        far_end.write(exit);
        Ok(link)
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
