//! Turn-based worlds on a grid of squares or hexagons, and their algorithms over any grid.
//!
//! ```
//! use dunlin::tiles::{self, Behavior, Event, Kind, Moves, Spawn, Style, TileMap, TileWorld};
//!
//! let map = TileMap::new(&tiles::grid([30, 20], Moves::Eight, |[x, y]| u8::from(x != 15 || y == 3)))?;
//! let mut world = TileWorld::new(map);
//! let human = world.add_kind(Kind::new())?;
//! let player = world.spawn(Spawn::at(human, [25, 15]))?;
//! let orc = world.add_kind(Kind::new().with_behavior(Behavior::chase(Style::Path).with_target(player)))?;
//! world.spawn_many(Spawn::within(orc, [0, 0], [9, 19]), 5)?;
//!
//! while !world.events().any(|event| matches!(event, Event::Caught { .. })) {
//!     world.step();
//! }
//! # Ok::<(), dunlin::Error>(())
//! ```
//!
//! A game that keeps its own entities describes its map with [`grid`], and uses [`line()`],
//! [`Course`], [`find_route`], [`DistanceMap`], [`reachable`], [`path_evade`] and [`field_of_view`].

// The layers, each using only those before it: topology, search, map, agents, turn, world, save.
mod agents;
mod map;
mod save;
mod search;
mod topology;
mod turn;
mod world;

pub use agents::agent::Agent;
pub use agents::behavior::{Behavior, Style, Target, waypoints};
pub use agents::event::Event;
pub use agents::kind::Kind;
pub use map::tile_map::TileMap;
pub use search::course::Course;
pub use search::distance_map::DistanceMap;
pub use search::flee_map::path_evade;
pub use search::reach::{Reach, reachable};
pub use search::route::{Route, find_route};
pub use topology::grid::{Grid, grid};
pub use topology::line::line;
pub use topology::moves::Moves;
pub use topology::square::Tile;
pub use topology::visibility::{field_of_view, line_of_sight};
pub use world::probe::{Hit, Probe};
pub use world::query::Query;
pub use world::snapshot::Snapshot;
pub use world::spawn::Spawn;
pub use world::state::TileWorld;
