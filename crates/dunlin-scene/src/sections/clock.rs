//! `tick_rate` and `duration`.

use dunlin::limits::MAX_DT;

use super::Space;
use crate::error::Result;
use crate::syntax::{Table, Value};

/// Ticks a second. Turns are shown at a pace that the eye can follow.
const DEFAULT_TICK_RATE: f64 = 60.0;
const DEFAULT_TURN_RATE: f64 = 8.0;
const MAX_TICK_RATE: f64 = 1e6;

const DEFAULT_SECONDS: f64 = 10.0;
const DEFAULT_TURNS: f64 = 100.0;
/// Seconds or turns.
const MAX_DURATION: f64 = 1e9;

/// The ticks of the longest scene. A scene's times are exact in `f64` up to here.
pub const MAX_TICKS: u64 = (MAX_DURATION * MAX_TICK_RATE) as u64;

/// The ticks in a second, and in the whole run.
pub(super) fn read<W: Space>(root: &Table) -> Result<(f64, u64)> {
    let default_rate = if W::ON_TILES { DEFAULT_TURN_RATE } else { DEFAULT_TICK_RATE };
    let rates = f64::from(MAX_DT).recip()..=MAX_TICK_RATE;
    let rate = root.get("tick_rate").map_or(Ok(default_rate), |rate| rate.read_within(rates))?;
    let default_ticks = if W::ON_TILES { DEFAULT_TURNS } else { DEFAULT_SECONDS * rate };
    let ticks = root.get("duration").map_or(Ok(default_ticks), |time| ticks_in::<W>(time, rate))?;
    Ok((rate, ticks.round() as u64))
}

/// The ticks in a time that is given in seconds, or on tiles in whole turns.
pub(super) fn ticks_in<W: Space>(time: Value, tick_rate: f64) -> Result<f64> {
    if W::ON_TILES {
        time.read_within(0..=MAX_DURATION as u64).map(|turns| turns as f64)
    } else {
        time.read_within(0.0..=MAX_DURATION).map(|seconds| seconds * tick_rate)
    }
}
