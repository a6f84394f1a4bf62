//! Ground apart from any world.

use std::mem::MaybeUninit;

use dunlin::Ground;
use dunlin_scene::web_build::HAS_3D;

use crate::boundary::{List, answer, given, read_grown, slice_at, with_world};
use crate::result::{DunlinResult, Failure, Result, guard};
use crate::terrain::{DunlinGround, no_ground};
use crate::world::{DunlinWorld, three_d};

/// A 3D level that is ready to walk on. One thread at a time may use it, while others use any world.
pub struct DunlinBakedGround(pub(crate) Ground);

fn hand_out(ground: Ground) -> *mut DunlinBakedGround {
    Box::into_raw(Box::new(DunlinBakedGround(ground)))
}

/// Inlined, so that a build without 3D worlds links nothing that follows it.
#[inline(always)]
pub(crate) fn needs_3d() -> Result<()> {
    if HAS_3D { Ok(()) } else { Err(Failure::only_in("3D")) }
}

fn create(
    created: Option<&mut MaybeUninit<*mut DunlinBakedGround>>,
    make: impl FnOnce() -> Result<Ground>,
) -> DunlinResult {
    guard(|| {
        needs_3d()?;
        given("created", created)?.write(hand_out(make()?));
        Ok(())
    })
}

/// Makes ground with nothing in it, for `dunlin_baked_ground_set_pieces`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_baked_ground_create(
    def: *const DunlinGround,
    created: Option<&mut MaybeUninit<*mut DunlinBakedGround>>,
) -> DunlinResult {
    create(created, || {
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_grown("def", def) }?;
        match def.is_ready {
            0 => Ok(Ground::new(&def.options())?),
            _ => Err(Failure::invalid("ground that takes pieces cannot be a ready mesh")),
        }
    })
}

/// Copies a world's ground, which costs next to nothing. The copy is baked for each of the world's kinds.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_baked_ground_from_world(
    world: Option<&DunlinWorld>,
    created: Option<&mut MaybeUninit<*mut DunlinBakedGround>>,
) -> DunlinResult {
    answer(world, ("created", created), |world| {
        Ok(hand_out(three_d!(&world.0).world().ground().ok_or_else(no_ground)?.clone()))
    })
}

/// Reads what `dunlin_baked_ground_save` or `dunlin bake` wrote, and bakes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_baked_ground_load(
    bytes: *const u8,
    byte_count: u32,
    created: Option<&mut MaybeUninit<*mut DunlinBakedGround>>,
) -> DunlinResult {
    // SAFETY: the caller gives `byte_count` items.
    create(created, || Ok(Ground::load(unsafe { slice_at("bytes", bytes, byte_count) }?)?))
}

/// All of it as bytes, which every later release loads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_baked_ground_save(
    ground: Option<&DunlinBakedGround>,
    items: *mut u8,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    guard(|| {
        needs_3d()?;
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        list.fill(given("ground", ground)?.0.save())
    })
}

/// Fails, and says why, if its pieces leave no place to stand. Editing them never does, since a level may be empty
/// for a while.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_baked_ground_check_room(
    ground: Option<&DunlinBakedGround>,
) -> DunlinResult {
    guard(|| Ok(given("ground", ground)?.0.check_room()?))
}

/// Bakes on this many threads. The default is one for each core, and the result is the same on any number.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_baked_ground_set_threads(
    ground: Option<&mut DunlinBakedGround>,
    count: u32,
) -> DunlinResult {
    guard(|| Ok(given("ground", ground)?.0.set_threads(count as usize)?))
}

/// Frees it. A world that was given it keeps its own. Null is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_baked_ground_destroy(ground: Option<Box<DunlinBakedGround>>) {
    drop(ground);
}

/// Gives a copy of `ground` to an open 3D world. If its options are those of the last ground, agents ride along
/// with pieces that have moved, and those whose floor is gone fall. Any other ground is another level.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_ground_set_baked(
    world: Option<&mut DunlinWorld>,
    ground: Option<&DunlinBakedGround>,
) -> DunlinResult {
    with_world(world, |world| {
        let ground = given("ground", ground)?.0.clone();
        Ok(three_d!(&mut world.0).world_mut().set_ground(Some(ground))?)
    })
}
