//! `tick_rate` and `duration`.

use dunlin::limits::MAX_DT;

use super::Space;
use crate::error::Result;
use crate::schema::root::{DEFAULT_SECONDS, DEFAULT_TICK_RATE, DEFAULT_TURN_RATE, DEFAULT_TURNS};
use crate::syntax::{Table, Value};

const MAX_TICK_RATE: f64 = 1e6;

/// Seconds or turns.
const MAX_DURATION: f64 = 1e9;

/// The ticks of the longest scene. A scene's times are exact in `f64` up to here.
pub const MAX_TICKS: u64 = (MAX_DURATION * MAX_TICK_RATE) as u64;

/// The ticks in a second, and in the whole run.
pub(super) fn read<W: Space>(root: &Table) -> Result<(f64, u64)> {
    let default_rate = f64::from(if W::ON_TILES { DEFAULT_TURN_RATE } else { DEFAULT_TICK_RATE });
    let rates = f64::from(MAX_DT).recip()..=MAX_TICK_RATE;
    let rate = root.get("tick_rate").map_or(Ok(default_rate), |rate| rate.read_within(rates))?;
    let default_ticks =
        if W::ON_TILES { f64::from(DEFAULT_TURNS) } else { f64::from(DEFAULT_SECONDS) * rate };
    let ticks = root.get("duration").map_or(Ok(default_ticks), |time| ticks_in::<W>(time, rate))?;
    Ok((rate, ticks.round() as u64))
}

/// The tick that is nearest to an entry's `time`.
pub(super) fn tick_of<W: Space>(entry: &Table, tick_rate: f64) -> Result<u64> {
    Ok(entry.get("time").map_or(Ok(0.0), |time| ticks_in::<W>(time, tick_rate))?.round() as u64)
}

/// The ticks in a time that is given in seconds, or on tiles in whole turns.
pub(super) fn ticks_in<W: Space>(time: Value, tick_rate: f64) -> Result<f64> {
    if W::ON_TILES {
        time.read_within(0..=MAX_DURATION as u64).map(|turns| turns as f64)
    } else {
        time.read_within(0.0..=MAX_DURATION).map(|seconds| seconds * tick_rate)
    }
}
