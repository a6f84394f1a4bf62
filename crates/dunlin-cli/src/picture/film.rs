//! A recording of the last seconds of a run.

use dunlin::{Edges, World};
use dunlin_scene::Scene;

use super::cast::{self, Actor};
use super::{Vector, widen};

/// Frames a second. The true rate is the nearest that makes a frame a whole number of ticks.
const FRAME_RATE: f64 = 24.0;

#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vector,
    pub heading: Vector,
}

/// A pose for each actor, in the order of the cast.
pub type Frame = Vec<Pose>;

pub struct Film {
    pub is_3d: bool,
    pub edges: Edges,
    pub size: Option<Vector>,
    /// How many agents the world has, drawn or not.
    pub agents: usize,
    pub cast: Vec<Actor>,
    pub frame_seconds: f64,
    pub run_seconds: f64,
    ticks_per_frame: u64,
    last_tick: u64,
    /// How many frames are kept before the last.
    intervals: usize,
    frames: Vec<Frame>,
}

impl Film {
    /// A film for the last `seconds` of a run of `ticks`.
    pub fn new<const D: usize>(scene: &Scene<D>, ticks: u64, seconds: f64) -> Self {
        let ticks_per_frame = (scene.tick_rate() / FRAME_RATE).round().max(1.0);
        let mut film = Self {
            is_3d: D == 3,
            edges: scene.world().bounds().edges(),
            size: scene.size().map(widen),
            agents: scene.world().len(),
            cast: cast::choose(scene),
            frame_seconds: ticks_per_frame / scene.tick_rate(),
            run_seconds: ticks as f64 / scene.tick_rate(),
            ticks_per_frame: ticks_per_frame as u64,
            last_tick: ticks,
            intervals: 0,
            frames: Vec::new(),
        };
        film.intervals = film.intervals_in(seconds);
        film
    }

    /// Keeps this tick if a frame falls on it. Frames count back from the last tick.
    pub fn record<const D: usize>(
        &mut self,
        world: &World<D>,
        tick: u64,
    ) -> Result<(), dunlin::Error> {
        let ticks_left = self.last_tick - tick;
        if ticks_left.is_multiple_of(self.ticks_per_frame)
            && ticks_left / self.ticks_per_frame <= self.intervals as u64
        {
            let mut frame = Vec::with_capacity(self.cast.len());
            for actor in &self.cast {
                let agent = world.agent(actor.id)?;
                frame.push(Pose {
                    position: widen(agent.position()),
                    heading: widen(agent.heading()),
                });
            }
            self.frames.push(frame);
        }
        Ok(())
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
        self.edges == Edges::Wrap && self.size.is_some_and(crosses)
    }
}
