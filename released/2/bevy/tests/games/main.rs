//! The manual's programs, on the `bevy` crate itself and with no window.

#![cfg(all(feature = "gizmos_0_19", feature = "mesh_0_19"))]

mod physics;
mod quick_start;

