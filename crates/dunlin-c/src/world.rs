//! Making, stepping and destroying worlds.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use dunlin::Edges;
use dunlin::tiles::Grid;
use dunlin_scene::{AnyScene, Loader};

use crate::boundary::{
    List, answer, given, read_sized, sized_place, slice_at, text_at, with_world,
};
use crate::buffers::Buffers;
use crate::custom::customs::Customs;
use crate::result::{DUNLIN_OK, DunlinResult, Failure, Result, guard};
use crate::types::{DunlinVec3, Place, choose};

/// A 2D, 3D or tile world. One thread at a time may use it.
pub struct DunlinWorld(pub(crate) AnyScene, pub(crate) Buffers, pub(crate) Customs);

// The bodies of these are written as closures so that rustfmt formats them, but `?` leaves the caller.

/// Runs `$body` with the scene of a 2D or 3D world, and `$other` for any other.
macro_rules! continuous {
    ($any:expr, |$scene:ident| $body:expr) => {
        continuous!($any, |$scene| $body, return Err(crate::result::Failure::only_in("2D and 3D")))
    };
    ($any:expr, |$scene:ident| $body:expr, $other:expr) => {
        match $any {
            dunlin_scene::AnyScene::TwoD($scene) if dunlin_scene::web_build::HAS_2D => $body,
            dunlin_scene::AnyScene::ThreeD($scene) if dunlin_scene::web_build::HAS_3D => $body,
            _ => $other,
        }
    };
}

/// Runs `$body` with the scene of any world, or on tiles `$on_tiles` if that is given.
macro_rules! each {
    ($any:expr, |$scene:ident| $body:expr) => {
        each!($any, |$scene| $body, $body)
    };
    ($any:expr, |$scene:ident| $body:expr, $on_tiles:expr) => {
        match $any {
            dunlin_scene::AnyScene::TwoD($scene) if dunlin_scene::web_build::HAS_2D => $body,
            dunlin_scene::AnyScene::ThreeD($scene) if dunlin_scene::web_build::HAS_3D => $body,
            dunlin_scene::AnyScene::Tiles($scene) if dunlin_scene::web_build::HAS_TILES => {
                $on_tiles
            }
            _ => return Err(crate::result::Failure::only_in("2D, 3D and tile")),
        }
    };
}

/// Gives the scene of a tile world.
macro_rules! tiles {
    ($any:expr) => {
        match $any {
            dunlin_scene::AnyScene::Tiles(scene) if dunlin_scene::web_build::HAS_TILES => scene,
            _ => return Err(crate::result::Failure::only_in("tile")),
        }
    };
}

/// Gives the scene of a 3D world.
macro_rules! three_d {
    ($any:expr) => {
        match $any {
            dunlin_scene::AnyScene::ThreeD(scene) if dunlin_scene::web_build::HAS_3D => scene,
            _ => return Err(crate::result::Failure::only_in("3D")),
        }
    };
}
pub(crate) use {continuous, each, three_d, tiles};

/// The sort of a world.
pub type DunlinSpace = u32;
/// A plane.
pub const DUNLIN_SPACE_2D: DunlinSpace = 0;
/// Space, with y up.
pub const DUNLIN_SPACE_3D: DunlinSpace = 1;
/// A grid on which agents move in turns.
pub const DUNLIN_SPACE_TILES: DunlinSpace = 2;

/// What happens at the sides of a world.
pub type DunlinEdges = u32;
/// It has none.
pub const DUNLIN_EDGES_OPEN: DunlinEdges = 0;
/// Opposite sides are joined.
pub const DUNLIN_EDGES_WRAP: DunlinEdges = 1;
/// They are solid.
pub const DUNLIN_EDGES_WALLS: DunlinEdges = 2;

/// The moves on tiles.
pub type DunlinMoves = u32;
/// A diagonal move needs both tiles beside it free of wall.
pub const DUNLIN_MOVES_EIGHT: DunlinMoves = 0;
/// A diagonal move may pass any wall.
pub const DUNLIN_MOVES_EIGHT_CUTTING_CORNERS: DunlinMoves = 1;
/// No diagonal moves.
pub const DUNLIN_MOVES_FOUR: DunlinMoves = 2;
/// Hexagons with a point on top, whose odd lines are shifted right.
pub const DUNLIN_MOVES_HEX: DunlinMoves = 3;
/// The same, with even lines shifted.
pub const DUNLIN_MOVES_HEX_EVEN: DunlinMoves = 4;
/// Hexagons with a flat top, whose odd columns are shifted down.
pub const DUNLIN_MOVES_HEX_FLAT: DunlinMoves = 5;
/// The same, with even columns shifted.
pub const DUNLIN_MOVES_HEX_FLAT_EVEN: DunlinMoves = 6;

/// An empty world. With all else zero it is an open plane.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinWorldDef {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its sort.
    pub space: DunlinSpace,
    /// Tiles are always walled, and cannot wrap.
    pub edges: DunlinEdges,
    /// Only for tiles.
    pub moves: DunlinMoves,
    /// Decides every random choice.
    pub seed: u64,
    /// The world is the box from the origin to here. An open one has none.
    pub extent: DunlinVec3,
    /// Must be 0.
    pub reserved: u32,
}

/// A world as a whole.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinWorldInfo {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its sort.
    pub space: DunlinSpace,
    /// Its sides.
    pub edges: DunlinEdges,
    /// How many it holds.
    pub agents: u32,
    /// How many it has.
    pub kinds: u32,
    /// Its box, or zero if it has none.
    pub extent: DunlinVec3,
    /// Its steps so far.
    pub ticks: u64,
    /// That of its random choices.
    pub seed: u64,
    /// How long its scene runs.
    pub scene_ticks: u64,
    /// Its scene's ticks in a second.
    pub tick_rate: f64,
}

pub(crate) fn hand_out(
    scene: AnyScene,
    customs: Customs,
    created: &mut MaybeUninit<*mut DunlinWorld>,
) -> Result<()> {
    let mut world = DunlinWorld(scene, Buffers::default(), customs);
    world.settle_threads()?;
    created.write(Box::into_raw(Box::new(world)));
    Ok(())
}

/// Makes an empty world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_world_create(
    def: *const DunlinWorldDef,
    created: Option<&mut MaybeUninit<*mut DunlinWorld>>,
) -> DunlinResult {
    guard(|| {
        let created = given("created", created)?;
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_sized("def", def) }?;
        let DunlinVec3 { x, y, z } = def.extent;
        let (space, size) = choose(
            "space",
            def.space,
            [("2d", vec![x, y]), ("3d", vec![x, y, z]), ("tiles", vec![x, y])],
        )?;
        let has_size = size.iter().any(|&side| side != 0.0);
        let size = format!("size = {size:?}").to_lowercase();
        let moves = choose(
            "moves",
            def.moves,
            [
                "eight",
                "eight_cutting_corners",
                "four",
                "hex",
                "hex_even",
                "hex_flat",
                "hex_flat_even",
            ],
        )?;
        let refuse = |problem| Err(Failure::invalid(problem));
        let shape = match (def.space, choose("edges", def.edges, ["open", "wrap", "walls"])?) {
            _ if def.reserved != 0 => return refuse("reserved must be 0"),
            (DUNLIN_SPACE_TILES, "wrap") => return refuse("edges cannot wrap on tiles"),
            (DUNLIN_SPACE_TILES, _) => format!("{size}\nmoves = '{moves}'"),
            _ if def.moves != DUNLIN_MOVES_EIGHT => return refuse("moves are only for tiles"),
            (_, "open") if has_size => {
                return refuse("an open world has no box: set its edges to walls or wrap");
            }
            (_, "open") => String::new(),
            (_, edges) => format!("{size}\nedges = '{edges}'"),
        };
        let scene = Loader::new()
            .with_seed(def.seed)
            .load("", format!("[world]\nspace = '{space}'\n{shape}"));
        hand_out(
            scene.map_err(|error| Failure::invalid(error.message()))?,
            Customs::default(),
            created,
        )
    })
}

/// Makes the world of a scene's text, with its level, kinds and agents. Messages call it `name`, and
/// its `map` is looked for beside a file of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_world_from_text(
    name: *const c_char,
    text: *const c_char,
    created: Option<&mut MaybeUninit<*mut DunlinWorld>>,
) -> DunlinResult {
    guard(|| {
        let created = given("created", created)?;
        // SAFETY: the caller gives a C string.
        let text = unsafe { text_at("text", text) }?;
        // SAFETY: the caller gives a C string.
        let name = unsafe { text_at("name", name) }?;
        hand_out(Loader::new().load(name, text)?, Customs::default(), created)
    })
}

/// Makes the world of a scene file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_world_from_file(
    path: *const c_char,
    created: Option<&mut MaybeUninit<*mut DunlinWorld>>,
) -> DunlinResult {
    guard(|| {
        let created = given("created", created)?;
        // SAFETY: the caller gives a C string.
        let path = unsafe { text_at("path", path) }?;
        hand_out(Loader::new().load_file(path)?, Customs::default(), created)
    })
}

/// Frees a world. Null is passed over, and so is a call from a behavior's callback.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_destroy(world: Option<Box<DunlinWorld>>) {
    match guard(|| Ok(())) {
        DUNLIN_OK => drop(world),
        // It may be the world that is stepping.
        _ => std::mem::forget(world),
    }
}

/// What was guessed or left out in reading the level, a line for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_world_warnings(
    world: Option<&DunlinWorld>,
    items: *mut c_char,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        list.fill_text(&world.0.warnings().collect::<Vec<_>>().join("\n"))
    })
}

/// Describes a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_world_info(
    world: Option<&DunlinWorld>,
    info: *mut DunlinWorldInfo,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a struct as large as it says.
        let info = unsafe { sized_place("info", info) }?;
        let (space, edges, extent) = each!(
            &world.0,
            |scene| {
                let bounds = scene.world().bounds();
                let space = if matches!(world.0, AnyScene::TwoD(_)) {
                    DUNLIN_SPACE_2D
                } else {
                    DUNLIN_SPACE_3D
                };
                (
                    space,
                    bounds.edges(),
                    bounds.size().or(scene.size()).map(Place::to_c).unwrap_or_default(),
                )
            },
            (DUNLIN_SPACE_TILES, Edges::Walls, scene.world().map().size().to_c())
        );
        let edges = match edges {
            Edges::Wrap => DUNLIN_EDGES_WRAP,
            Edges::Walls => DUNLIN_EDGES_WALLS,
            _ => DUNLIN_EDGES_OPEN,
        };
        each!(&world.0, |scene| {
            let is_there = |kind| scene.world().kind(kind).is_ok();
            info.write(DunlinWorldInfo {
                size: size_of::<DunlinWorldInfo>() as u32,
                space,
                edges,
                extent,
                agents: scene.world().len() as u32,
                kinds: (0..)
                    .map_while(dunlin::KindId::from_index)
                    .take_while(|&kind| is_there(kind))
                    .count() as u32,
                ticks: scene.world().ticks(),
                seed: scene.world().seed(),
                scene_ticks: scene.duration_ticks(),
                tick_rate: scene.tick_rate(),
            })
        });
        Ok(())
    })
}

/// A hash of the world's state, which is the same on every machine and in every language.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_checksum(
    world: Option<&DunlinWorld>,
    checksum: Option<&mut MaybeUninit<u64>>,
) -> DunlinResult {
    answer(world, ("checksum", checksum), |world| {
        Ok(each!(&world.0, |scene| scene.world().checksum()))
    })
}

/// Sets the seed of all random choices from now on.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_set_seed(
    world: Option<&mut DunlinWorld>,
    seed: u64,
) -> DunlinResult {
    with_world(world, |world| {
        each!(&mut world.0, |scene| scene.world_mut().set_seed(seed));
        Ok(())
    })
}

/// Steps on this many threads. The default is one for each core, and tiles always use one.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_set_threads(
    world: Option<&mut DunlinWorld>,
    count: u32,
) -> DunlinResult {
    with_world(world, |world| {
        continuous!(&mut world.0, |scene| scene.world_mut().set_threads(count as usize)?, ());
        world.2.has_thread_count = true;
        Ok(())
    })
}

/// Turns on level of detail: agents who are not within `distance` of any of `points` think only once in
/// `interval` seconds, which is at most 0.5. No points turn it off. It changes the simulation. Not on tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_world_set_focus(
    world: Option<&mut DunlinWorld>,
    points: *const DunlinVec3,
    point_count: u32,
    distance: f32,
    interval: f32,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives so many points.
        let points = unsafe { slice_at("points", points, point_count) }?;
        Ok(continuous!(&mut world.0, |scene| focus(scene.world_mut(), points, distance, interval))?)
    })
}

fn focus<const D: usize>(
    world: &mut dunlin::World<D>,
    points: &[DunlinVec3],
    distance: f32,
    interval: f32,
) -> std::result::Result<(), dunlin::Error> {
    world.set_focus(points.iter().map(|point| point.axes::<D>()), distance, interval)
}

/// How many agents are asleep, and so cost next to nothing. It is no part of the state, and 0 on tiles.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_sleepers(
    world: Option<&DunlinWorld>,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    answer(world, ("count", count), |world| {
        Ok(continuous!(&world.0, |scene| scene.world().sleepers() as u32, 0))
    })
}

/// Moves the world on by `dt` seconds, or on tiles by one turn whatever `dt` is.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_step(world: Option<&mut DunlinWorld>, dt: f32) -> DunlinResult {
    with_world(world, |world| {
        world.steering(|any| {
            each!(any, |scene| scene.world_mut().step(dt)?, scene.world_mut().step());
            Ok(())
        })
    })
}

/// Makes one tick of the scene, at its tick rate and with its doors, noises and orders.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_step_scene(world: Option<&mut DunlinWorld>) -> DunlinResult {
    with_world(world, |world| world.steering(|any| Ok(each!(any, |scene| scene.step())?)))
}

/// The first half of a step: sets every velocity and moves nobody. Follow it with
/// `dunlin_world_advance`, or let a physics engine move the bodies and call `dunlin_agents_write`.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_plan(world: Option<&mut DunlinWorld>, dt: f32) -> DunlinResult {
    with_world(world, |world| {
        world.steering(|any| Ok(continuous!(any, |scene| scene.world_mut().plan(dt))?))
    })
}

/// The second half of a step: moves every agent at its velocity.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_advance(world: Option<&mut DunlinWorld>, dt: f32) -> DunlinResult {
    with_world(world, |world| Ok(continuous!(&mut world.0, |scene| scene.world_mut().advance(dt))?))
}

/// Moves the origin of a world with open edges to `offset`, which is subtracted from every position.
/// Handles stay. The grids of `follow_field`, and a scene's coming noises and orders, do not move.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_world_shift_origin(
    world: Option<&mut DunlinWorld>,
    offset: DunlinVec3,
) -> DunlinResult {
    with_world(world, |world| {
        Ok(continuous!(&mut world.0, |scene| {
            let world = scene.world_mut();
            world.shift_origin(offset.within(world))
        })?)
    })
}
