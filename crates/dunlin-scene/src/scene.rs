//! A loaded scene.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use dunlin::tiles::TileWorld;
use dunlin::{AgentId, Error, KindId, Obstacle, ObstacleId, World};

use crate::door::Door;
use crate::error::SceneError;
use crate::focus::Focus;
use crate::impulse::Impulse;
use crate::names::Names;
use crate::noise::Noise;
use crate::order::Command;
use crate::piece::{self, Piece};
use crate::throw::Throw;
use crate::timed_link::TimedLink;

/// A scene in whichever space its file chose.
#[non_exhaustive]
pub enum AnyScene {
    /// `space = "2d"`, the default.
    TwoD(Box<Scene<World<2>>>),
    /// `space = "3d"`.
    ThreeD(Box<Scene<World<3>>>),
    /// `space = "tiles"`.
    Tiles(Box<Scene<TileWorld>>),
}

/// A world with its agents spawned, and what the file says about running and drawing it.
pub struct Scene<W> {
    pub(crate) world: W,
    /// Of a continuous world, along each axis.
    pub(crate) size: Option<Vec<f32>>,
    pub(crate) names: Names,
    pub(crate) colors: BTreeMap<KindId, [u8; 3]>,
    pub(crate) shown_watches: BTreeSet<KindId>,
    pub(crate) noises: Vec<Noise>,
    pub(crate) doors: Vec<Door>,
    pub(crate) gates: Vec<ObstacleId>,
    pub(crate) timed_links: Vec<TimedLink>,
    /// Only those that come, go or move.
    pub(crate) pieces: Vec<Piece>,
    /// The triangles of each material that an area names, but for those of such pieces.
    pub(crate) surfaces: BTreeMap<u16, Vec<[[f32; 3]; 3]>>,
    pub(crate) throws: Vec<Throw>,
    pub(crate) impulses: Vec<Impulse>,
    pub(crate) commands: Vec<Command>,
    /// Only one that follows agents.
    pub(crate) focus: Option<Focus>,
    pub(crate) level_files: Vec<PathBuf>,
    pub(crate) tick_rate: f64,
    pub(crate) ticks: u64,
    pub(crate) warnings: Vec<String>,
}

impl AnyScene {
    /// What was guessed or left out in reading the level, lies too far from the origin, or leads nowhere,
    /// to be shown to the user.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        let warnings = match self {
            Self::TwoD(scene) => &scene.warnings,
            Self::ThreeD(scene) => &scene.warnings,
            Self::Tiles(scene) => &scene.warnings,
        };
        warnings.iter().map(String::as_str)
    }
}

impl<const D: usize> Scene<World<D>> {
    /// The `size` of `[world]`, or of its level. Unlike the engine's bounds, an open world may have one.
    pub fn size(&self) -> Option<[f32; D]> {
        self.size.as_deref()?.try_into().ok()
    }

    /// The obstacles that block only at times: each handle in the world, and what is there when shut.
    pub fn doors(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle<D>)> {
        self.doors.iter().map(|door| (door.id, door.obstacle()))
    }

    /// The obstacle of this `name`.
    pub fn obstacle_named(&self, name: &str) -> Option<ObstacleId> {
        self.names.obstacles.id(name)
    }

    /// The obstacles that have `open_to`.
    #[doc(hidden)]
    pub fn gates(&self) -> &[ObstacleId] {
        &self.gates
    }

    /// The numbers of the ground's pieces that come, go or move. They are higher than all its others.
    #[doc(hidden)]
    pub fn changing_pieces(&self) -> impl Iterator<Item = u32> {
        self.pieces.iter().map(|piece| piece.number)
    }

    /// The triangles of a material that an area names, as far as they never change.
    #[doc(hidden)]
    pub fn surface(&self, material: u16) -> &[[[f32; 3]; 3]] {
        self.surfaces.get(&material).map_or(&[], Vec::as_slice)
    }

    /// Places the scene's pieces of ground, opens and shuts its doors and links, makes the throws, impulses,
    /// noises and orders that are due, moves a focus that follows agents, and steps the world by [`dt`](Self::dt).
    pub fn step(&mut self) -> Result<(), Error> {
        // With the first test, a 2D game links no code of ground.
        if D == 3
            && let Some(world) = (&mut self.world as &mut dyn Any).downcast_mut()
        {
            piece::place_all(&self.pieces, world)?;
            self.throws.iter().try_for_each(|throw| throw.make(world))?;
        }
        self.timed_links.iter().try_for_each(|link| link.keep_hours(&mut self.world))?;
        self.doors.iter().try_for_each(|door| door.keep_hours(&mut self.world))?;
        self.impulses.iter().try_for_each(|impulse| impulse.strike(&mut self.world))?;
        let tick = self.world.ticks();
        for noise in self.noises.iter().filter(|noise| noise.sounds_at(tick)) {
            let position: [f32; D] = std::array::from_fn(|axis| noise.position[axis]);
            self.world.make_noise(position, noise.range)?;
        }
        for command in self.commands.iter().filter(|command| command.tick == tick) {
            command.give(&mut self.world)?;
        }
        self.focus.iter().try_for_each(|focus| focus.set(&mut self.world))?;
        self.world.step(self.dt())
    }
}

impl Scene<TileWorld> {
    /// Makes the scene's noises that are due, and plays a turn.
    pub fn step(&mut self) -> Result<(), Error> {
        let turn = self.world.ticks();
        for noise in self.noises.iter().filter(|noise| noise.sounds_at(turn)) {
            self.world.make_noise([0, 1].map(|axis| noise.position[axis] as i32), noise.range)?;
        }
        self.world.step();
        Ok(())
    }
}

impl<W> Scene<W> {
    /// The world.
    pub fn world(&self) -> &W {
        &self.world
    }

    /// The world, to edit, restore or load. Stepping it directly leaves out all that the scene does at
    /// times, which goes by its count of ticks. A [shift of the origin](World::shift_origin) does not move the
    /// noises and orders that are still to come, the pieces that come, go or move, the points of a focus that
    /// follows agents too, or the level's named places.
    pub fn world_mut(&mut self) -> &mut W {
        &mut self.world
    }

    /// Ticks a second. On tiles it is only the pace at which turns are shown.
    pub fn tick_rate(&self) -> f64 {
        self.tick_rate
    }

    /// The length of a tick in seconds, for [`World::step`].
    pub fn dt(&self) -> f32 {
        self.tick_rate.recip() as f32
    }

    /// How long the scene runs, in ticks: its duration at its tick rate, or on tiles its turns.
    pub fn duration_ticks(&self) -> u64 {
        self.ticks
    }

    /// The scene's kinds with their names, in the order of the file.
    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &str)> {
        self.names.kinds.iter()
    }

    /// The kind of this name.
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.names.kinds.id(name)
    }

    /// The scene's teams with their names. They are numbered from 1, in the order of the file.
    pub fn teams(&self) -> impl Iterator<Item = (u8, &str)> {
        self.names.teams.iter()
    }

    /// The number of the team of this name.
    pub fn team_named(&self, name: &str) -> Option<u8> {
        self.names.teams.id(name)
    }

    /// A kind's `color` as red, green and blue (sRGB), if the file gives one.
    pub fn kind_color(&self, kind: KindId) -> Option<[u8; 3]> {
        self.colors.get(&kind).copied()
    }

    /// Whether the file asks for a kind's views to be drawn, with `watch.show`.
    pub fn shows_watch(&self, kind: KindId) -> bool {
        self.shown_watches.contains(&kind)
    }

    /// The files that its level was read from: the `map`, and those that it refers to.
    pub fn level_files(&self) -> impl Iterator<Item = &Path> {
        self.level_files.iter().map(PathBuf::as_path)
    }

    /// The agent of this name.
    pub fn agent_named(&self, name: &str) -> Option<AgentId> {
        self.names.agents.id(name)
    }

    /// Names an agent, so that kinds can aim at it when they are [retuned](Self::retune), or with `None`
    /// forgets its name. Whoever had the name loses it. Names are not part of snapshots or saved states.
    pub fn set_agent_name(&mut self, agent: AgentId, name: Option<&str>) -> Result<(), SceneError> {
        let Some(name) = name else {
            self.names.agents.remove(agent);
            return Ok(());
        };
        let problem = self.names.why_unfit_for_an_agent(name);
        problem.map_or(Ok(()), |problem| Err(SceneError::of_file(name, problem)))?;
        self.names.agents.insert(name, agent);
        Ok(())
    }

    /// An agent's `name`, if the file gives one.
    pub fn agent_name(&self, agent: AgentId) -> Option<&str> {
        self.names.agents.name(agent)
    }
}
