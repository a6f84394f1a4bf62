//! Agents on tiles: their settings, their state, and who stands where.

pub(super) mod access;
pub(super) mod agent;
pub(super) mod behavior;
pub(super) mod event;
pub(super) mod kind;
pub(super) mod population;
pub(super) mod range;
pub(super) mod targeting;
pub(super) mod waypoints;
