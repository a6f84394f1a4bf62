//! A recording of the last seconds of a run.

use std::collections::BTreeSet;

use dunlin::{AgentId, Awareness, Edges, Error};
use dunlin_scene::Scene;

use super::cast::{self, Actor};
use super::setting::Setting;
use super::sketch::{Sketch, Sketcher};
use super::subject::Subject;
use super::vector::Vector;
use crate::simulation::Happening;

/// Frames a second. The true rate is the nearest that makes a frame a whole number of ticks.
const FRAME_RATE: f64 = 24.0;

/// More flashes than this in one frame would only hide the agents.
const MAX_HITS: usize = 256;

#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vector,
    pub heading: Vector,
    pub awareness: Awareness,
    /// Whether it took a link since the frame before. A trail would go through walls there.
    pub has_jumped: bool,
    /// In 127ths, because a film holds millions of poses.
    up: [i8; 3],
}

impl Pose {
    /// Zero in 2D.
    pub fn up(&self) -> Vector {
        self.up.map(|part| f32::from(part) / f32::from(i8::MAX))
    }
}

pub struct Frame {
    /// One for each actor, in the order of the cast.
    pub poses: Vec<Pose>,
    /// Until the end of the run.
    pub seconds_left: f32,
    /// The places of the hits and catches since the frame before.
    pub hits: Vec<Vector>,
    /// For each door of the setting, whether it is shut.
    pub shut: Vec<bool>,
    pub sketch: Sketch,
}

pub struct Film {
    /// As it is at the end of the run.
    pub setting: Setting,
    /// How many agents the world has, drawn or not.
    pub agents: usize,
    pub cast: Vec<Actor>,
    pub sketcher: Sketcher,
    pub frame_seconds: f64,
    pub run_seconds: f64,
    ticks_per_frame: u64,
    last_tick: u64,
    /// How many frames are kept before the last.
    intervals: usize,
    /// How many of those get a sketch.
    sketched_intervals: usize,
    frames: Vec<Frame>,
    /// The hits for the coming frame.
    hits: Vec<Vector>,
    /// Who has taken a link since the last frame.
    jumpers: BTreeSet<AgentId>,
}

impl Film {
    /// A film for the last `seconds` of a run of `ticks`. `sketcher` is asked about the last frame,
    /// and the `sketched_seconds` before it.
    pub fn new<W: Subject>(
        scene: &Scene<W>,
        ticks: u64,
        seconds: f64,
        sketcher: Sketcher,
        sketched_seconds: f64,
    ) -> Result<Self, Error> {
        // Every turn gets a frame, or trails would cut through walls.
        let rate = if W::ON_TILES { scene.tick_rate().min(FRAME_RATE) } else { scene.tick_rate() };
        let ticks_per_frame = (rate / FRAME_RATE).round().max(1.0);
        let mut film = Self {
            setting: W::setting(scene),
            agents: scene.world().population(),
            cast: cast::choose(scene)?,
            frame_seconds: ticks_per_frame / rate,
            run_seconds: ticks as f64 / rate,
            ticks_per_frame: ticks_per_frame as u64,
            last_tick: ticks,
            intervals: 0,
            sketcher,
            sketched_intervals: 0,
            frames: Vec::new(),
            hits: Vec::new(),
            jumpers: BTreeSet::new(),
        };
        film.intervals = film.intervals_in(seconds);
        film.sketched_intervals = film.intervals_in(sketched_seconds);
        Ok(film)
    }

    /// Keeps this tick if a frame falls on it. Frames count back from the last tick.
    pub fn record<W: Subject>(&mut self, scene: &Scene<W>, tick: u64) -> Result<(), Error> {
        let (world, ticks_left) = (scene.world(), self.last_tick - tick);
        if tick == 1 {
            self.sketcher.survey(scene)?;
        }
        if ticks_left == 0 {
            self.setting = W::setting(scene);
        }
        let frames_left = ticks_left / self.ticks_per_frame;
        if frames_left > self.intervals as u64 {
            return Ok(());
        }
        let hits = world.happenings().filter(Happening::is_contact).filter_map(|event| {
            let (at, prey) = (event.position?, event.other.filter(|_| W::ON_TILES));
            // A catch shows between the two, where it hides neither.
            let other =
                prey.and_then(|prey| world.state(prey).ok()).map_or(at, |prey| prey.position);
            Some(std::array::from_fn(|axis| at[axis].midpoint(other[axis])))
        });
        self.hits.extend(hits.take(MAX_HITS - self.hits.len()));
        let jumps = world.happenings().filter(Happening::is_link);
        self.jumpers.extend(jumps.map(|event| event.agent));
        if ticks_left.is_multiple_of(self.ticks_per_frame) {
            let is_sketched = frames_left <= self.sketched_intervals as u64;
            let frame = Frame {
                poses: self.poses(world)?,
                seconds_left: (frames_left as f64 * self.frame_seconds) as f32,
                hits: std::mem::take(&mut self.hits),
                shut: W::shut_doors(scene),
                sketch: if is_sketched { self.sketcher.sketch(world)? } else { Sketch::default() },
            };
            self.frames.push(frame);
            self.jumpers.clear();
        }
        Ok(())
    }

    fn poses<W: Subject>(&self, world: &W) -> Result<Vec<Pose>, Error> {
        let mut poses = Vec::with_capacity(self.cast.len());
        for actor in &self.cast {
            let agent = world.state(actor.id)?;
            let up = agent.up.unwrap_or_default();
            poses.push(Pose {
                position: agent.position,
                heading: agent.heading,
                awareness: agent.awareness,
                has_jumped: self.jumpers.contains(&actor.id),
                up: up.map(|part| (part * f32::from(i8::MAX)).round() as i8),
            });
        }
        Ok(poses)
    }

    pub fn is_on_tiles(&self) -> bool {
        self.setting.terrain.is_some()
    }

    /// How many steps from frame to frame take about this long.
    pub fn intervals_in(&self, seconds: f64) -> usize {
        (seconds / self.frame_seconds).round() as usize
    }

    /// The frames of the last `seconds`: at least one, once the run is over.
    pub fn last(&self, seconds: f64) -> &[Frame] {
        &self.frames[self.frames.len().saturating_sub(self.intervals_in(seconds) + 1)..]
    }

    /// Whether an agent got from one position to the next by crossing a wrapping edge.
    pub fn wraps_between(&self, from: Vector, to: Vector) -> bool {
        let crosses =
            |size: Vector| (0..3).any(|axis| (to[axis] - from[axis]).abs() > size[axis] / 2.0);
        self.setting.edges == Edges::Wrap && self.setting.size.is_some_and(crosses)
    }
}
