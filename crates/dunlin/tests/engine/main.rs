//! The engine's contracts, through its public API.

mod blending;
mod crowding;
mod edits;
mod flocking;
mod queries;
mod reference;
mod refusals;
mod same_bits;
mod seeking;
mod support;
