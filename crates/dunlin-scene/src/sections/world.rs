//! `[world]`: the space and its edges.

use dunlin::{Bounds, Edges, World};

use crate::error::Result;
use crate::syntax::Table;

const KEYS: &[&str] = &["space", "size", "edges"];
const SPACES: &[(&str, Space)] = &[("2d", Space::TwoD), ("3d", Space::ThreeD)];
const EDGES: &[(&str, Edges)] =
    &[("open", Edges::Open), ("wrap", Edges::Wrap), ("walls", Edges::Walls)];

#[derive(Clone, Copy)]
pub(super) enum Space {
    TwoD,
    ThreeD,
}

pub(super) fn read_space(root: &Table) -> Result<Space> {
    let space = root.table("world", KEYS)?.and_then(|table| table.get("space"));
    space.map_or(Ok(Space::TwoD), |value| value.choose("space", SPACES).copied())
}

/// The empty world, and the size that the file gives it.
pub(super) fn read<const D: usize>(root: &Table) -> Result<(World<D>, Option<[f32; D]>)> {
    let create = |table: &Table, bounds| World::new(bounds).map_err(|error| table.blame(error));
    let Some(table) = root.table("world", KEYS)? else {
        return Ok((create(root, Bounds::open())?, None));
    };
    let size = table.read::<[f32; D]>("size")?;
    let edges = table.get("edges").map_or(Ok(&Edges::Open), |v| v.choose("edges", EDGES))?;
    let bounds = match (edges, size) {
        (Edges::Wrap, Some(size)) => Bounds::wrap(size),
        (Edges::Walls, Some(size)) => Bounds::walls(size),
        (Edges::Open, Some(size)) => {
            // An open world keeps no size, but this one must be as sound as any other.
            create(&table, Bounds::walls(size))?;
            Bounds::open()
        }
        (Edges::Open, None) => Bounds::open(),
        _ => {
            let example = format!("add `size = {:?}` to [world]", [100; D]);
            return Err(table
                .require("edges")?
                .mistake("these `edges` need a `size`")
                .with_help(example));
        }
    };
    Ok((create(&table, bounds)?, size))
}
