//! The `range` of an entry of `[[agents]]`.

use crate::error::Result;
use crate::syntax::{Table, Value};

/// The least distance and the most.
pub(super) fn read_range(entry: &Table) -> Result<Option<[f32; 2]>> {
    match (entry.get("min_range"), entry.read("range")?) {
        (Some(least), None) => Err(least
            .key_mistake("an agent's `min_range` needs its own `range`")
            .with_help("add `range` here, or give `min_range` to its kind's behavior")),
        (_, None) => Ok(None),
        (least, Some(most)) => Ok(Some([least.map_or(Ok(0.0), Value::read)?, most])),
    }
}
