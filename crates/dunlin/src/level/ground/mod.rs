//! What agents walk on in a 3D level.
//!
//! A level is [`piece`]s of triangles, which together are its [`geometry`]. For each stature in use, that is
//! [baked](bake) on a [`lattice`], tile by tile, into a [`poly_mesh`]. A body has one of those [`underfoot`].

mod bake;
mod changes;
mod gait;
mod geometry;
mod lattice;
mod model;
mod optional;
mod options;
mod piece;
mod poly_mesh;
mod polygons;
mod ready;
mod saving;
mod sites;
mod source;
mod tile_map;
mod tiling;
mod underfoot;

pub(crate) use gait::{Abilities, Gait};
pub(crate) use geometry::Geometry;
pub use model::Ground;
pub(crate) use optional::OptionalGround;
pub use options::GroundOptions;
pub use piece::GroundPiece;
pub(crate) use poly_mesh::PolyMesh;
pub(crate) use polygons::{NO_POLYGON, Polygon, PolygonId};
pub(crate) use sites::Sites;
pub(crate) use underfoot::Underfoot;
