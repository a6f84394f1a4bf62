//! Snapshots and saved states.

use std::mem::MaybeUninit;

use std::any::Any;

use crate::boundary::{List, answer, given, slice_at, with_world};
use crate::result::{DunlinResult, Failure};
use crate::world::{DunlinWorld, each};

/// A world as it was at one moment.
pub struct DunlinSnapshot(Box<dyn Any + Send + Sync>);

/// Takes a snapshot, which costs less than a step.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_snapshot_take(
    world: Option<&DunlinWorld>,
    snapshot: Option<&mut MaybeUninit<*mut DunlinSnapshot>>,
) -> DunlinResult {
    answer(world, ("snapshot", snapshot), |world| {
        let taken = each!(&world.0, |scene| DunlinSnapshot(Box::new(scene.world().snapshot())));
        Ok(Box::into_raw(Box::new(taken)))
    })
}

/// Makes the world what it was. From there the same calls give the same bits and the same handles.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_snapshot_restore(
    world: Option<&mut DunlinWorld>,
    snapshot: Option<&DunlinSnapshot>,
) -> DunlinResult {
    with_world(world, |world| {
        let DunlinSnapshot(state) = given("snapshot", snapshot)?;
        let foreign = || Failure::invalid("the snapshot is of another sort of world");
        each!(&mut world.0, |scene| scene
            .world_mut()
            .restore(state.downcast_ref().ok_or_else(foreign)?));
        Ok(())
    })
}

/// Frees a snapshot. Null is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_snapshot_destroy(snapshot: Option<Box<DunlinSnapshot>>) {
    drop(snapshot);
}

/// The world's whole state as bytes, which are the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_world_save(
    world: Option<&DunlinWorld>,
    items: *mut u8,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives room for `capacity` items.
        let list = unsafe { List::new(items, capacity, count) }?;
        list.fill(each!(&world.0, |scene| scene.world().save()))
    })
}

/// Loads a saved state into a world that was made in the same way as the one that saved it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_world_load(
    world: Option<&mut DunlinWorld>,
    bytes: *const u8,
    byte_count: u32,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives `byte_count` items.
        let bytes = unsafe { slice_at("bytes", bytes, byte_count) }?;
        Ok(each!(&mut world.0, |scene| scene.world_mut().load(bytes))?)
    })
}
