//! How much a scene may hold. All is counted before its level is read or anything is built.

use dunlin::limits::{MAX_AGENTS, MAX_AREAS, MAX_KINDS, MAX_LINKS, MAX_NOISES, MAX_OBSTACLES};

use crate::error::Result;
use crate::syntax::Table;

/// Each holds a list of its members, so this bounds the memory that a short file can ask for.
const MAX_ORDERS: usize = 10_000;

const MAX_ENTRIES: &[(&str, usize)] = &[
    ("kinds", MAX_KINDS),
    ("obstacles", MAX_OBSTACLES),
    ("areas", MAX_AREAS),
    ("links", MAX_LINKS),
    ("noises", MAX_NOISES),
    ("orders", MAX_ORDERS),
];

pub(super) fn check(root: &Table) -> Result<()> {
    MAX_ENTRIES.iter().try_for_each(|&(key, limit)| root.limit(key, limit))?;
    let mut agents = 0;
    root.each("agents", |entry| {
        agents += count_of(entry)?;
        if agents <= MAX_AGENTS {
            return Ok(());
        }
        let message =
            format!("with this `count` the agents come to {agents}, but the limit is {MAX_AGENTS}");
        Err(match entry.get("count") {
            Some(count) => count.mistake(message),
            None => entry.mistake(message),
        })
    })
}

/// How many agents an entry of `[[agents]]` spawns.
pub(super) fn count_of(entry: &Table) -> Result<usize> {
    entry.get("count").map_or(Ok(1), |count| count.read_within(0..=MAX_AGENTS))
}
