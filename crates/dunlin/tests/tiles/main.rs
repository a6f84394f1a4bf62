//! Tile worlds and grid algorithms, through the public API.

mod chasing;
mod evading;
mod patterns;
mod searching;
mod support;
mod turns;
