//! A kind's `avoid`: how it keeps out of other agents' way.

use dunlin::Avoid;

use crate::error::Result;
use crate::names::Names;
use crate::syntax::Value;

const KEYS: &[&str] = &["range", "neighbors", "horizon", "headway", "priority", "of"];

/// The engine checks its numbers when the kind is given it.
pub(super) fn read(value: Value, names: &Names) -> Result<Option<Avoid>> {
    if let Ok(wanted) = value.read::<bool>() {
        return Ok(wanted.then(Avoid::new));
    }
    let table = value.table().map_err(|_| {
        let help = r#"write `avoid = true`, or `avoid = { of = "..." }` for some kinds alone"#;
        value.must_be("true, false or a table").with_help(help)
    })?;
    let table = table.allow(KEYS)?;
    let mut avoid = Avoid::new();
    avoid = table.apply("range", avoid, Avoid::with_range)?;
    avoid = table.apply("neighbors", avoid, Avoid::with_neighbors)?;
    avoid = table.apply("horizon", avoid, Avoid::with_horizon)?;
    avoid = table.apply("headway", avoid, Avoid::with_headway)?;
    avoid = table.apply("priority", avoid, Avoid::with_priority)?;
    if let Some(kinds) = table.get("of") {
        avoid = avoid.of(names.kind_list(kinds)?);
    }
    Ok(Some(avoid))
}
