//! Tile worlds and grid algorithms, through the public API.

mod chasing;
mod evading;
mod fighting;
mod noticing;
mod patterns;
mod queries;
mod searching;
mod support;
mod turns;
