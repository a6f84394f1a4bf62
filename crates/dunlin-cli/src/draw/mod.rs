//! How worlds look, written once for pictures and the window.
//!
//! [`Drawable`] copies a world into plain data: a [`Level`], [`KindStyle`]s and [`DebugShape`]s.
//! [`LevelGeometry`] turns the level into a [`DrawList`] once, and a [`Frame`] does so for all
//! that moves. The rasterizer in `picture` and OpenGL in `view` draw such lists through a
//! [`Camera`], and know nothing else of worlds. 2D is drawn as 3D with a z of 0.

mod aabb;
mod camera;
mod debug_shape;
mod drawable;
mod frame;
mod geometry;
pub mod glyph;
mod level;
pub mod list;
pub mod palette;
mod style;

pub use aabb::Aabb;
pub use camera::Camera;
#[cfg(feature = "view")]
pub use debug_shape::DebugShape;
pub use debug_shape::Mark;
pub use drawable::{Drawable, contacts, kind_styles};
pub use frame::{FLASH_SECONDS, Frame, Pose};
pub use geometry::{sides, to_vec3};
pub use level::{Detail, Fixtures, Level, LevelGeometry};
pub use list::DrawList;
pub use style::{KindStyle, TeamColors, color_of};
