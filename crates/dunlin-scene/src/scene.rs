//! A loaded scene.

use std::collections::BTreeMap;

use dunlin::{AgentId, KindId, World};

use crate::names::Names;

/// A scene in whichever space its file chose.
#[non_exhaustive]
pub enum AnyScene {
    /// `space = "2d"`, the default.
    TwoD(Box<Scene<2>>),
    /// `space = "3d"`.
    ThreeD(Box<Scene<3>>),
}

/// A world with its agents spawned, and what the file says about running and drawing it.
pub struct Scene<const D: usize> {
    pub(crate) world: World<D>,
    pub(crate) size: Option<[f32; D]>,
    pub(crate) names: Names,
    pub(crate) colors: BTreeMap<KindId, [u8; 3]>,
    pub(crate) tick_rate: f64,
    pub(crate) duration: f64,
    pub(crate) warnings: Vec<String>,
}

impl AnyScene {
    /// What was guessed or left out in reading the level, to be shown to the user.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        let warnings = match self {
            Self::TwoD(scene) => &scene.warnings,
            Self::ThreeD(scene) => &scene.warnings,
        };
        warnings.iter().map(String::as_str)
    }
}

impl<const D: usize> Scene<D> {
    /// The world.
    pub fn world(&self) -> &World<D> {
        &self.world
    }

    /// The world, to step or edit.
    pub fn world_mut(&mut self) -> &mut World<D> {
        &mut self.world
    }

    /// The `size` of `[world]`, or of its level. Unlike the engine's bounds, an open world may have one.
    pub fn size(&self) -> Option<[f32; D]> {
        self.size
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.tick_rate
    }

    /// The length of a tick in seconds, for [`World::step`].
    pub fn dt(&self) -> f32 {
        self.tick_rate.recip() as f32
    }

    /// How long the scene runs, in ticks: its duration at its tick rate.
    pub fn ticks(&self) -> u64 {
        (self.duration * self.tick_rate).round() as u64
    }

    /// The scene's kinds with their names, in the order of the file.
    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &str)> {
        self.names.kinds.iter()
    }

    /// The kind of this name.
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.names.kinds.id(name)
    }

    /// A kind's `color` as red, green and blue (sRGB), if the file gives one.
    pub fn kind_color(&self, kind: KindId) -> Option<[u8; 3]> {
        self.colors.get(&kind).copied()
    }

    /// The agent of this name.
    pub fn agent_named(&self, name: &str) -> Option<AgentId> {
        self.names.agents.id(name)
    }

    /// An agent's `name`, if the file gives one.
    pub fn agent_name(&self, agent: AgentId) -> Option<&str> {
        self.names.agents.name(agent)
    }
}
