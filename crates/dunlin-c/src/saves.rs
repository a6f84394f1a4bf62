//! Snapshots and saved states.

use std::mem::MaybeUninit;

use std::any::Any;

use crate::boundary::{List, answer, given, slice_at, with_world};
use crate::custom::customs::Owner;
use crate::result::{DunlinResult, Failure};
use crate::world::{DunlinWorld, each};

/// A world as it was at one moment.
pub struct DunlinSnapshot(Box<dyn Any + Send + Sync>, Option<Owner>);

/// Takes a snapshot, which copies the agents and shares the level.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_snapshot_take(
    world: Option<&DunlinWorld>,
    snapshot: Option<&mut MaybeUninit<*mut DunlinSnapshot>>,
) -> DunlinResult {
    answer(world, ("snapshot", snapshot), |world| {
        let taken = each!(&world.0, |scene| DunlinSnapshot(
            Box::new(scene.world().snapshot()),
            world.2.owner()
        ));
        Ok(Box::into_raw(Box::new(taken)))
    })
}

/// Makes the world what it was. From there the same calls give the same bits and the same handles.
/// A snapshot of another world that has behaviors of the game's own is taken as `dunlin_world_load` takes a save.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_snapshot_restore(
    world: Option<&mut DunlinWorld>,
    snapshot: Option<&DunlinSnapshot>,
) -> DunlinResult {
    with_world(world, |world| {
        let DunlinSnapshot(state, owner) = given("snapshot", snapshot)?;
        let foreign = || Failure::invalid("the snapshot is of another sort of world");
        let has_foreign_code = owner.as_ref().is_some_and(|owner| !world.2.belong_to(owner));
        each!(&mut world.0, |scene| {
            let (world, state) = (scene.world_mut(), state.downcast_ref().ok_or_else(foreign)?);
            let own = has_foreign_code.then(|| world.snapshot());
            world.restore(state);
            // The other world's callbacks may be gone with it. Loading puts ours in their place.
            if let Some(own) = own {
                let saved = world.save();
                world.restore(&own);
                world.load(&saved)?;
            }
        });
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
