//! Calling the game, from a worker or from the thread that steps.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::batch::DunlinBatch;
use crate::result::{DUNLIN_ERROR_FAILED, Failure, Result, in_callback};

/// The game's callback and its `user`.
#[derive(Clone, Copy)]
pub(crate) struct Callback(
    pub unsafe extern "C" fn(*mut c_void, *const DunlinBatch) -> u32,
    pub *mut c_void,
);

// SAFETY: `user` is only handed back to the game, on a thread that the game has allowed.
unsafe impl Send for Callback {}
// SAFETY: as for `Send`.
unsafe impl Sync for Callback {}

impl Callback {
    /// Whether it succeeded.
    pub fn call(self, batch: &DunlinBatch) -> bool {
        // SAFETY: the game vouches for the function and its `user` while the world lasts.
        in_callback(|| unsafe { self.0(self.1, batch) }) == 0
    }
}

struct Request {
    callback: Callback,
    batch: *const DunlinBatch<'static>,
    reply: SyncSender<bool>,
}

// SAFETY: the worker who owns the batch does nothing until it has the reply.
unsafe impl Send for Request {}

/// Takes batches from the workers of a step to the thread that asked for the step.
#[derive(Default)]
pub(crate) struct Relay(Mutex<Option<Sender<Request>>>);

impl Relay {
    /// Runs `step` on another thread, and answers its workers on this one until it ends.
    pub fn serve(&self, step: impl FnOnce() -> Result<()> + Send) -> Result<()> {
        let (sender, requests) = mpsc::channel();
        let run = || {
            *self.line() = Some(sender);
            let outcome = catch_unwind(AssertUnwindSafe(step));
            // With no sender left, the loop below ends.
            *self.line() = None;
            outcome
        };
        thread::scope(|scope| {
            let stepping = thread::Builder::new().spawn_scoped(scope, run).map_err(|cause| {
                Failure::new(DUNLIN_ERROR_FAILED, format!("cannot start a thread: {cause}"))
            })?;
            for Request { callback, batch, reply } in requests {
                // SAFETY: its worker keeps the batch until the reply.
                _ = reply.send(callback.call(unsafe { &*batch }));
            }
            stepping.join().flatten().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }

    /// [`Callback::call`] on the thread that is serving. If none is, this is the thread that the game called on.
    pub fn call(&self, callback: Callback, batch: &DunlinBatch) -> bool {
        let Some(line) = self.line().clone() else { return callback.call(batch) };
        let (reply, answer) = mpsc::sync_channel(1);
        let batch = std::ptr::from_ref(batch).cast();
        line.send(Request { callback, batch, reply }).is_ok() && answer.recv() == Ok(true)
    }

    fn line(&self) -> MutexGuard<'_, Option<Sender<Request>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
