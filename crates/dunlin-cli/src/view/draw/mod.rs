//! What frames are made of.

mod batch;
mod effects;
mod level;
mod overlays;
mod pen;
mod solids;
mod trails;

use std::sync::Arc;

use dunlin_scene::Scene;

use super::playable::Playable;
use crate::picture::cast;
use crate::picture::colors::Rgb;
use crate::picture::region::Region;
use crate::picture::subject::Build;
use crate::simulation::Vector;
pub use batch::{Batch, Sprite, tint};

pub use effects::Effects;
pub use level::Level;
pub use overlays::{Overlays, color_of_behavior};
pub use pen::Pen;
pub use trails::Trails;

pub const PASSES: usize = 7;

/// How a pass meets what is in front of it, in 3D.
#[derive(Clone, Copy)]
pub enum Depth {
    Solid,
    /// It hides nothing.
    Sheer,
    /// It shows faintly through what hides it.
    Glowing,
}

pub struct Pass {
    pub batch: Arc<Batch>,
    pub depth: Depth,
    /// Nothing but agents is drawn outside it.
    pub window: Region,
}

pub struct Look {
    pub background: Rgb,
    pub least_radius: f32,
}

/// Words over an agent.
pub struct Label {
    pub place: Vector,
    pub radius: f32,
    pub text: String,
    pub color: Rgb,
}

pub struct Frame {
    pub passes: [Pass; PASSES],
    pub look: Look,
    pub labels: Vec<Label>,
}

pub struct KindLook {
    pub color: Rgb,
    pub build: Build,
    pub shows_watch: bool,
}

/// By kind.
pub fn looks<W: Playable>(scene: &Scene<W>) -> Vec<KindLook> {
    let look = |(kind, _)| {
        let build = scene.world().build(kind).ok()?;
        Some(KindLook {
            color: cast::color_of(scene, kind),
            build,
            shows_watch: scene.shows_watch(kind),
        })
    };
    scene.kinds().filter_map(look).collect()
}
