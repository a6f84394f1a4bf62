//! Bodies that turn only by driving.

mod bodies;
mod levels;
mod orders;
mod state;
mod support;
mod traffic;
