//! How a call ends.

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use dunlin::Error;
use dunlin_scene::SceneError;

/// How a call ends. One that fails has changed nothing.
pub type DunlinResult = u32;
/// It is done.
pub const DUNLIN_OK: DunlinResult = 0;
/// A null pointer, a bad number or an unknown name.
pub const DUNLIN_ERROR_INVALID: DunlinResult = 1;
/// The handle is of something that was removed, or never was in this world.
pub const DUNLIN_ERROR_STALE: DunlinResult = 2;
/// The call has no meaning in this sort of world.
pub const DUNLIN_ERROR_UNSUPPORTED: DunlinResult = 3;
/// A mistake in scene text or in a level. The message gives its line.
pub const DUNLIN_ERROR_BAD_SCENE: DunlinResult = 4;
/// The saved state or baked ground is damaged, newer, or of another world.
pub const DUNLIN_ERROR_BAD_SAVE: DunlinResult = 5;
/// A fault of the system or of Dunlin. The world is fit only to be freed.
pub const DUNLIN_ERROR_FAILED: DunlinResult = 6;

/// A code and a message. It is boxed because each `?` copies it.
pub(crate) struct Failure(Box<(DunlinResult, String)>);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(result: DunlinResult, message: String) -> Self {
        Self(Box::new((result, message)))
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(DUNLIN_ERROR_INVALID, message.into())
    }

    pub fn only_in(worlds: &str) -> Self {
        Self::new(DUNLIN_ERROR_UNSUPPORTED, format!("this is only for {worlds} worlds"))
    }
}

impl From<Error> for Failure {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        use Error::*;
        let result = match error {
            StaleAgent(_) | StaleObstacle(_) | StaleArea(_) | StaleLink(_) | UnknownKind(_) => {
                DUNLIN_ERROR_STALE
            }
            DamagedSave { .. } | NewerSave { .. } | ForeignSave { .. } | DamagedGround { .. } => {
                DUNLIN_ERROR_BAD_SAVE
            }
            Threads { .. } => DUNLIN_ERROR_FAILED,
            _ => DUNLIN_ERROR_INVALID,
        };
        Self::new(result, error.to_string())
    }
}

impl From<SceneError> for Failure {
    #[cold]
    #[inline(never)]
    fn from(error: SceneError) -> Self {
        Self::new(DUNLIN_ERROR_BAD_SCENE, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
    static IS_IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Runs the game's code in the middle of a call, whose world it must not reach.
pub(crate) fn in_callback(callback: impl FnOnce() -> u32) -> u32 {
    IS_IN_CALLBACK.set(true);
    let outcome = callback();
    IS_IN_CALLBACK.set(false);
    outcome
}

/// A whole call, which a callback may not make.
pub(crate) fn guard(call: impl FnOnce() -> Result<()>) -> DunlinResult {
    report(|| match IS_IN_CALLBACK.get() {
        true => Err(Failure::invalid("a behavior may use only its batch while it steers")),
        false => call(),
    })
}

/// Turns a failure into its code and message. No panic gets past it.
pub(crate) fn report(call: impl FnOnce() -> Result<()>) -> DunlinResult {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let cause =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure::new(
            DUNLIN_ERROR_FAILED,
            format!("a bug in Dunlin: {}", cause.unwrap_or("it panicked")),
        ))
    });
    outcome.map_or_else(record, |()| DUNLIN_OK)
}

#[cold]
#[inline(never)]
fn record(failure: Failure) -> DunlinResult {
    let (result, message) = *failure.0;
    MESSAGE.set(CString::new(message.replace('\0', " ")).unwrap_or_default());
    result
}

/// Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_last_error() -> *const c_char {
    MESSAGE.with_borrow(|message| message.as_ptr())
}

/// Builds with the same number give the same bits for the same calls, on every machine.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_simulation_version() -> u32 {
    dunlin::SIMULATION_VERSION
}
