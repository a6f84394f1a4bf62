//! `tick_rate` and `duration`.

use dunlin::limits::MAX_DT;

use super::Space;
use crate::error::Result;
use crate::syntax::Table;

/// Ticks a second. Turns are shown at a pace that the eye can follow.
const DEFAULT_TICK_RATE: f64 = 60.0;
const DEFAULT_TURN_RATE: f64 = 8.0;
const MAX_TICK_RATE: f64 = 1e6;

const DEFAULT_SECONDS: f64 = 10.0;
const DEFAULT_TURNS: u64 = 100;
/// Seconds or turns.
const MAX_DURATION: f64 = 1e9;

/// The ticks in a second, and in the whole run.
pub(super) fn read<W: Space>(root: &Table) -> Result<(f64, u64)> {
    let number = |key, range, default| root.get(key).map_or(Ok(default), |v| v.read_within(range));
    let default_rate = if W::ON_TILES { DEFAULT_TURN_RATE } else { DEFAULT_TICK_RATE };
    let rate = number("tick_rate", f64::from(MAX_DT).recip()..=MAX_TICK_RATE, default_rate)?;
    let ticks = if W::ON_TILES {
        let turns = root.get("duration").map(|turns| turns.read_within(0..=MAX_DURATION as u64));
        turns.unwrap_or(Ok(DEFAULT_TURNS))?
    } else {
        (number("duration", 0.0..=MAX_DURATION, DEFAULT_SECONDS)? * rate).round() as u64
    };
    Ok((rate, ticks))
}
