//! Reads a scene file (TOML) into a [`dunlin::World`] or [`dunlin::tiles::TileWorld`] that is ready
//! to step.
//!
//! ```
//! use dunlin_scene::{AnyScene, Loader};
//!
//! let text = r#"
//!     [kinds.hound]
//!     behaviors = [{ type = "seek", target = [10, 0] }]
//!
//!     [[agents]]
//!     kind = "hound"
//!     name = "rex"
//!     position = [0, 0]
//! "#;
//! let AnyScene::TwoD(mut scene) = Loader::new().load("hunt.toml", text)? else {
//!     unreachable!("a scene is 2D unless it says otherwise")
//! };
//! scene.step()?;
//!
//! let rex = scene.agent_named("rex").unwrap();
//! assert!(scene.world().agent(rex)?.position()[0] > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A mistake in the file is a [`SceneError`] that gives its line and often a suggestion.
//!
//! [`Level`] reads the walls of text layouts and of Moving AI, Tiled and LDtk maps, and
//! [`GroundFile`] 3D levels: OBJ, glTF, heightmaps and baked ground.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod aim;
mod customs;
mod door;
mod encoding;
mod error;
mod file;
mod focus;
mod hours;
mod impulse;
mod level;
mod loader;
mod names;
mod noise;
mod order;
mod piece;
mod referrer;
mod retune;
mod scene;
// For `dunlin-cli` and the generators. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod schema;
mod sections;
mod shuttle;
mod spelling;
mod storage;
mod syntax;
mod throw;
mod timed_link;
#[doc(hidden)]
pub mod web_build;
mod whom;

#[doc(hidden)]
pub use encoding::TextFormat;
pub use error::{Place, SceneError};
pub use level::{GroundFile, Level, LevelOptions, Mesh, PathQuery, material};
pub use loader::Loader;
pub use scene::{AnyScene, Scene};
pub use sections::{MAX_TICKS, SCENE_VERSION};
