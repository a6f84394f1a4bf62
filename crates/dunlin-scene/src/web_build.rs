//! What this build holds. A build of the npm package for one space leaves the rest out: where one of these
//! is false, nothing calls that code, so the linker drops it.
//!
//! This is not part of the API, and may change in any release.

/// `.ci/npm` sets it to `2d`, `3d` or `tiles`. A Cargo feature may only add.
const ONLY: Option<&str> =
    if cfg!(target_arch = "wasm32") { option_env!("DUNLIN_WEB_SPACE") } else { None };

const fn has(space: &str) -> bool {
    match ONLY {
        Some(only) => only.eq_ignore_ascii_case(space),
        None => true,
    }
}

/// Whether it has 2D worlds.
pub const HAS_2D: bool = has("2d");
/// Whether it has 3D worlds, and ground.
pub const HAS_3D: bool = has("3d");
/// Whether it has tile worlds.
pub const HAS_TILES: bool = has("tiles");
/// Whether it has the readers of level files.
pub(crate) const READS_FILES: bool = ONLY.is_none();
