//! Giving a world behaviors of the game's own, and stepping one that has them.

use std::ffi::{c_char, c_void};

use dunlin_scene::AnyScene;

use crate::boundary::with_world;
use crate::custom::definition::{Definition, DunlinBehaviorDef, DunlinSteer};
use crate::result::{DunlinResult, Result};
use crate::world::{DunlinWorld, continuous};

impl DunlinWorld {
    /// Handing a batch from thread to thread costs more than steering it, so that waits until it is asked for.
    pub(crate) fn settle_threads(&mut self) -> Result<()> {
        if self.2.need_the_calling_thread() && !self.2.has_thread_count {
            continuous!(&mut self.0, |scene| scene.world_mut().set_threads(1)?, ());
        }
        Ok(())
    }

    /// Runs a step, so that each behavior is called on a thread that it allows.
    pub(crate) fn steering(
        &mut self,
        step: impl FnOnce(&mut AnyScene) -> Result<()> + Send,
    ) -> Result<()> {
        let Self(any, _, customs) = self;
        let relay = customs.relay.as_ref().filter(|_| {
            !cfg!(target_arch = "wasm32")
                && customs.need_the_calling_thread()
                && continuous!(&*any, |scene| scene.world().threads() > 1, false)
        });
        match relay {
            Some(relay) => relay.serve(|| step(any)),
            None => step(any),
        }
    }
}

/// Lets the kinds of a 2D or 3D world have a behavior of the game's own, as `{ type = "name" }` with the keys
/// `of`, `weight`, `priority`, `speed` and `when`. The name goes before a built-in one. `steer` is given `user`,
/// which may be null, for as long as the world lasts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_behavior_define(
    world: Option<&mut DunlinWorld>,
    name: *const c_char,
    def: *const DunlinBehaviorDef,
    steer: DunlinSteer,
    user: *mut c_void,
) -> DunlinResult {
    with_world(world, |world| {
        continuous!(&world.0, |_scene| ());
        // SAFETY: the caller vouches for all of them.
        let new = unsafe { Definition::read(name, def, steer, user, &world.2.definitions) }?;
        world.2.add(new);
        world.settle_threads()
    })
}
