//! Shapes for any renderer: why an agent moves, and the level.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::boundary::{List, fixed_name, with_world};
use crate::outline::figures;
use crate::senses::{DunlinAwareness, awareness};
use dunlin::tiles::{Grid, TileWorld};
use dunlin::{AgentId, Blocks, DebugRole, DebugShape, Figure, Shape, World};

use crate::result::DunlinResult;
use crate::types::{DunlinAgentId, DunlinKindId, DunlinVec3, Place, kind_id};
use crate::world::{DunlinWorld, continuous, each};

/// The form of a shape. Pass over those that you do not know.
pub type DunlinFigure = u32;
/// From the first point to the second.
pub const DUNLIN_FIGURE_LINE: DunlinFigure = 0;
/// A line with its head at the second point.
pub const DUNLIN_FIGURE_ARROW: DunlinFigure = 1;
/// A circle or sphere round the first point.
pub const DUNLIN_FIGURE_BALL: DunlinFigure = 2;
/// From its least corner to its greatest.
pub const DUNLIN_FIGURE_BOX: DunlinFigure = 3;
/// Of all three points.
pub const DUNLIN_FIGURE_TRIANGLE: DunlinFigure = 4;

/// What a shape stands for, to choose a color by.
pub type DunlinRole = u32;
/// None of these.
pub const DUNLIN_ROLE_OTHER: DunlinRole = 0;
/// A behavior's force. The greatest is 6 radii long.
pub const DUNLIN_ROLE_FORCE: DunlinRole = 1;
/// A feeler that found nothing.
pub const DUNLIN_ROLE_FEELER: DunlinRole = 2;
/// A feeler, as far as what it found.
pub const DUNLIN_ROLE_BLOCKED_FEELER: DunlinRole = 3;
/// A path or a route.
pub const DUNLIN_ROLE_PATH: DunlinRole = 4;
/// The place that a behavior makes for, or runs from.
pub const DUNLIN_ROLE_AIM: DunlinRole = 5;
/// A region to stay in.
pub const DUNLIN_ROLE_REGION: DunlinRole = 6;
/// A part of what an agent sees, to be filled.
pub const DUNLIN_ROLE_VIEW: DunlinRole = 7;
/// The place that an agent has in mind.
pub const DUNLIN_ROLE_LAST_KNOWN: DunlinRole = 8;
/// A side of a cell of a navigation mesh.
pub const DUNLIN_ROLE_MESH: DunlinRole = 9;
/// An obstacle or a wall tile.
pub const DUNLIN_ROLE_SOLID: DunlinRole = 10;
/// One that blocks only movement.
pub const DUNLIN_ROLE_GLASS: DunlinRole = 11;
/// One that blocks only sight.
pub const DUNLIN_ROLE_SMOKE: DunlinRole = 12;
/// A triangle of a 3D level.
pub const DUNLIN_ROLE_GROUND: DunlinRole = 13;
/// An area, or a costly tile.
pub const DUNLIN_ROLE_AREA: DunlinRole = 14;
/// A link.
pub const DUNLIN_ROLE_LINK: DunlinRole = 15;
/// A border between tiles of a navigation mesh.
pub const DUNLIN_ROLE_MESH_TILE: DunlinRole = 16;
/// The far part of a route, which is not straightened yet.
pub const DUNLIN_ROLE_COARSE_PATH: DunlinRole = 17;

/// One thing to draw. In these, tile (x, y) is the square from (x, y) to (x + 1, y + 1). It is 76 bytes in
/// every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinDebugShape {
    /// Its form.
    pub figure: DunlinFigure,
    /// What it stands for.
    pub role: DunlinRole,
    /// For a view or a last known place, the agent's state.
    pub awareness: DunlinAwareness,
    /// As many as its form takes.
    pub points: [DunlinVec3; 3],
    /// That of a ball.
    pub radius: f32,
    /// The name of the behavior that drew it, if any did.
    pub behavior: [c_char; 24],
}

/// What one behavior did in the last step. It is 52 bytes in every release.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinContribution {
    /// Its name in scene files.
    pub behavior: [c_char; 24],
    /// 0 if it asked for nothing.
    pub has_opinion: u32,
    /// The change of velocity that it asked for.
    pub change: DunlinVec3,
    /// Its part of the steering force.
    pub force: DunlinVec3,
}

fn of_figure<const D: usize>(figure: Figure<D>, role: DunlinRole) -> Option<DunlinDebugShape> {
    let (figure, points, radius) = match figure {
        Figure::Line(from, to) => (DUNLIN_FIGURE_LINE, [from, to, [0.0; D]], 0.0),
        Figure::Arrow(from, to) => (DUNLIN_FIGURE_ARROW, [from, to, [0.0; D]], 0.0),
        Figure::Ball(center, radius) => (DUNLIN_FIGURE_BALL, [center, [0.0; D], [0.0; D]], radius),
        Figure::Box(min, max) => (DUNLIN_FIGURE_BOX, [min, max, [0.0; D]], 0.0),
        Figure::Triangle(first, second, third) => {
            (DUNLIN_FIGURE_TRIANGLE, [first, second, third], 0.0)
        }
        _ => return None,
    };
    Some(DunlinDebugShape {
        figure,
        role,
        radius,
        points: points.map(Place::to_c),
        ..DunlinDebugShape::default()
    })
}

fn convert<const D: usize>(shape: DebugShape<D>) -> Option<DunlinDebugShape> {
    let (role, state) = match shape.role {
        DebugRole::Force => (DUNLIN_ROLE_FORCE, None),
        DebugRole::Feeler => (DUNLIN_ROLE_FEELER, None),
        DebugRole::BlockedFeeler => (DUNLIN_ROLE_BLOCKED_FEELER, None),
        DebugRole::Path => (DUNLIN_ROLE_PATH, None),
        DebugRole::Aim => (DUNLIN_ROLE_AIM, None),
        DebugRole::Region => (DUNLIN_ROLE_REGION, None),
        DebugRole::Mesh => (DUNLIN_ROLE_MESH, None),
        DebugRole::MeshTile => (DUNLIN_ROLE_MESH_TILE, None),
        DebugRole::CoarsePath => (DUNLIN_ROLE_COARSE_PATH, None),
        DebugRole::View(state) => (DUNLIN_ROLE_VIEW, Some(state)),
        DebugRole::LastKnown(state) => (DUNLIN_ROLE_LAST_KNOWN, Some(state)),
        _ => (DUNLIN_ROLE_OTHER, None),
    };
    let (awareness, behavior) = (awareness(state.unwrap_or_default()), fixed_name(shape.behavior));
    of_figure(shape.figure, role).map(|shape| DunlinDebugShape { awareness, behavior, ..shape })
}

fn outline<const D: usize>(
    shape: &Shape<D>,
    role: DunlinRole,
) -> impl Iterator<Item = DunlinDebugShape> {
    figures(shape).into_iter().filter_map(move |figure| of_figure(figure, role))
}

fn level<const D: usize>(world: &World<D>) -> impl Iterator<Item = DunlinDebugShape> {
    let triangles = world.ground().into_iter().flat_map(|ground| ground.triangles());
    let ground = triangles.filter_map(|[first, second, third]| {
        of_figure(Figure::Triangle(first, second, third), DUNLIN_ROLE_GROUND)
    });
    let areas = world.areas().flat_map(|(_, area)| outline(area.shape(), DUNLIN_ROLE_AREA));
    let obstacles = world.obstacles().iter().filter_map(|(_, obstacle)| {
        let role = match obstacle.blocks() {
            Blocks::All => DUNLIN_ROLE_SOLID,
            Blocks::Movement => DUNLIN_ROLE_GLASS,
            Blocks::Sight => DUNLIN_ROLE_SMOKE,
            _ => return None,
        };
        Some(outline(obstacle.shape(), role))
    });
    let links = world.links().filter_map(|(_, link)| {
        let [from, to] = link.ends();
        of_figure(
            if link.is_one_way() { Figure::Arrow(from, to) } else { Figure::Line(from, to) },
            DUNLIN_ROLE_LINK,
        )
    });
    ground.chain(areas).chain(obstacles.flatten()).chain(links)
}

fn tile_level(world: &TileWorld) -> impl Iterator<Item = DunlinDebugShape> {
    let [width, height] = world.map().size();
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y])).filter_map(|tile| {
        let role = match (world.map().cost(tile), world.map().is_opaque(tile)) {
            (0, true) => DUNLIN_ROLE_SOLID,
            (0, false) => DUNLIN_ROLE_GLASS,
            (_, true) => DUNLIN_ROLE_SMOKE,
            (1, false) => return None,
            _ => DUNLIN_ROLE_AREA,
        };
        of_figure(
            Figure::Box(tile.map(|part| part as f32), tile.map(|part| part as f32 + 1.0)),
            role,
        )
    })
}

/// An agent's forces, feelers, aims, route and view in the last step. Ask before editing the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_shapes(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    items: *mut DunlinDebugShape,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let agent = AgentId::from_bits(agent);
        each!(&world.0, |scene| list
            .fill(scene.world().explain(agent)?.shapes.into_iter().filter_map(convert)))
    })
}

/// What each of an agent's behaviors did in the last step. On tiles the list is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agent_explain(
    world: Option<&DunlinWorld>,
    agent: DunlinAgentId,
    items: *mut DunlinContribution,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        let agent = AgentId::from_bits(agent);
        each!(&world.0, |scene| list.fill(
            scene.world().explain(agent)?.contributions.into_iter().map(|part| {
                DunlinContribution {
                    behavior: fixed_name(part.behavior),
                    has_opinion: part.change.is_some().into(),
                    change: part.change.map(Place::to_c).unwrap_or_default(),
                    force: part.force.to_c(),
                }
            })
        ))
    })
}

/// The cells in which a kind found its routes in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_mesh_shapes(
    world: Option<&DunlinWorld>,
    kind: DunlinKindId,
    items: *mut DunlinDebugShape,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        continuous!(&world.0, |scene| list
            .fill(scene.world().mesh_shapes(kind_id(kind)?)?.into_iter().filter_map(convert)))
    })
}

/// The borders between the tiles of a kind's navigation mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_mesh_tile_shapes(
    world: Option<&DunlinWorld>,
    kind: DunlinKindId,
    items: *mut DunlinDebugShape,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        continuous!(&world.0, |scene| list
            .fill(scene.world().mesh_tile_shapes(kind_id(kind)?)?.into_iter().filter_map(convert)))
    })
}

/// The ground, areas, obstacles and links, or the tiles that are not plain floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_level_shapes(
    world: Option<&DunlinWorld>,
    items: *mut DunlinDebugShape,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        each!(
            &world.0,
            |scene| list.fill(level(scene.world())),
            list.fill(tile_level(scene.world()))
        )
    })
}
