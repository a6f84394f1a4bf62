//! `version`: which scene format a file is written in.

use crate::error::Result;
use crate::syntax::Table;

/// The newest `version` of the scene format that this release reads. It reads all older ones too.
pub const SCENE_VERSION: u64 = 1;

/// To be called before any other key is looked at: a newer format may have keys unknown here.
pub(super) fn check(root: &Table) -> Result<()> {
    let Some(value) = root.get("version") else { return Ok(()) };
    match value.read::<u64>() {
        Ok(1..=SCENE_VERSION) => Ok(()),
        Ok(newer @ 1..) => Err(value
            .mistake(format_args!(
                "this scene is of version {newer}, but this Dunlin reads up to version {SCENE_VERSION}"
            ))
            .with_help("upgrade Dunlin to open it")),
        _ => Err(value
            .must_be("a whole number from 1")
            .with_help(format!("it is that of the scene format: write `version = {SCENE_VERSION}`"))),
    }
}
