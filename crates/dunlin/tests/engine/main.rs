//! The engine's contracts, through its public API.

mod arriving;
mod avoiding;
mod blending;
mod bodies;
mod chasing;
mod crowding;
mod custom;
mod edits;
mod flocking;
mod following;
mod hosting;
mod noticing;
mod obstacles;
mod paths;
mod queries;
mod queueing;
mod reference;
mod refusals;
mod roaming;
mod same_bits;
mod seeing;
mod seeking;
mod support;
mod zoo;
