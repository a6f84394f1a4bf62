//! The plugin in headless apps. `shared` runs once on each release of Bevy.

#![allow(clippy::duplicate_mod, reason = "`shared` is compiled once for each release of Bevy")]

#[cfg(feature = "v0_19")]
mod v0_19;
#[cfg(feature = "v0_20")]
mod v0_20;
