//! A recording of the last seconds of a run.

use std::collections::BTreeSet;
use std::sync::Arc;

use dunlin::{AgentId, Awareness, Edges, Error};
use dunlin_scene::Scene;
use glam::Vec3;

use super::explainer::Explainer;
use super::sample::{self, Member};
use crate::draw::{
    Drawable, Fixtures, KindStyle, Level, Mark, Pose, TeamColors, contacts, kind_styles,
};
use crate::simulation::{Happening, State};

/// Frames a second. The true rate is the nearest that makes a frame a whole number of ticks.
const FRAME_RATE: f64 = 24.0;

/// More flashes than this in one frame would only hide the agents.
const MAX_HITS: usize = 256;

/// A recording holds millions of these.
pub struct PackedPose {
    pub position: Vec3,
    heading: Vec3,
    /// In 127ths.
    up: [i8; 3],
    awareness: Awareness,
    /// Whether it took a link since the frame before. A trail would go through walls there.
    pub has_jumped: bool,
}

impl PackedPose {
    fn new(agent: &State, has_jumped: bool) -> Self {
        let Pose { position, heading, up, awareness, .. } = agent.into();
        let up = up.to_array().map(|part| (part * f32::from(i8::MAX)).round() as i8);
        Self { position, heading, up, awareness, has_jumped }
    }

    pub fn unpack(&self, &Member { kind, team, .. }: &Member) -> Pose {
        let up = Vec3::from(self.up.map(f32::from)) / f32::from(i8::MAX);
        Pose {
            kind,
            team,
            position: self.position,
            heading: self.heading,
            up,
            awareness: self.awareness,
        }
    }
}

pub struct RecordedFrame {
    /// One for each of the recording's agents.
    pub poses: Vec<PackedPose>,
    /// Until the end of the run.
    pub seconds_left: f32,
    /// The places of the hits and catches since the frame before.
    pub hits: Vec<Vec3>,
    pub fixtures: Fixtures,
    pub marks: Vec<Mark>,
}

pub struct Recording {
    /// As it is at the end of the run.
    pub level: Arc<Level>,
    pub styles: Vec<KindStyle>,
    pub teams: TeamColors,
    /// How many agents the world has, and those that are drawn.
    pub population: usize,
    pub agents: Vec<Member>,
    pub explainer: Explainer,
    pub frame_seconds: f64,
    pub run_seconds: f64,
    ticks_per_frame: u64,
    last_tick: u64,
    /// How many frames are kept before the last.
    intervals: usize,
    /// How many of those get debug shapes.
    explained_intervals: usize,
    frames: Vec<RecordedFrame>,
    /// The hits for the coming frame.
    hits: Vec<Vec3>,
    /// Who has taken a link since the last frame.
    jumpers: BTreeSet<AgentId>,
}

impl Recording {
    /// For the last `seconds` of a run of `ticks`. `explainer` is asked about the last frame, and
    /// the `explained_seconds` before it.
    pub fn new<W: Drawable>(
        scene: &Scene<W>,
        ticks: u64,
        seconds: f64,
        explainer: Explainer,
        explained_seconds: f64,
    ) -> Self {
        // Every turn gets a frame, or trails would cut through walls.
        let rate = if W::ON_TILES { scene.tick_rate().min(FRAME_RATE) } else { scene.tick_rate() };
        let ticks_per_frame = (rate / FRAME_RATE).round().max(1.0);
        let (styles, frame_seconds) = (kind_styles(scene), ticks_per_frame / rate);
        let everyone = scene.world().states().map(|at| Member {
            id: at.id,
            kind: at.kind.index(),
            team: at.team,
        });
        Self {
            level: W::level(scene).into(),
            population: scene.world().population(),
            agents: sample::choose(everyone.collect(), styles.len()),
            styles,
            teams: TeamColors::of(scene),
            explainer,
            frame_seconds,
            run_seconds: ticks as f64 / rate,
            ticks_per_frame: ticks_per_frame as u64,
            last_tick: ticks,
            intervals: (seconds / frame_seconds).round() as usize,
            explained_intervals: (explained_seconds / frame_seconds).round() as usize,
            frames: Vec::new(),
            hits: Vec::new(),
            jumpers: BTreeSet::new(),
        }
    }

    /// Keeps this tick if a frame falls on it. Frames count back from the last tick.
    pub fn record<W: Drawable>(&mut self, scene: &Scene<W>, tick: u64) -> Result<(), Error> {
        let (world, ticks_left) = (scene.world(), self.last_tick - tick);
        if tick == 1 {
            self.explainer.survey(scene)?;
        }
        if ticks_left == 0 {
            let mut level = W::level(scene);
            self.frames
                .iter()
                .flat_map(|frame| &frame.fixtures.ground)
                .for_each(|ground| level.sweep(ground));
            self.level = level.into();
        }
        let frames_left = ticks_left / self.ticks_per_frame;
        if frames_left > self.intervals as u64 {
            return Ok(());
        }
        self.hits.extend(contacts(world).take(MAX_HITS - self.hits.len()));
        self.jumpers.extend(world.happenings().filter(Happening::is_link).map(|event| event.agent));
        if ticks_left.is_multiple_of(self.ticks_per_frame) {
            let mut poses = Vec::with_capacity(self.agents.len());
            for Member { id, .. } in &self.agents {
                poses.push(PackedPose::new(&world.state(*id)?, self.jumpers.contains(id)));
            }
            let is_explained = frames_left <= self.explained_intervals as u64;
            self.frames.push(RecordedFrame {
                poses,
                seconds_left: (frames_left as f64 * self.frame_seconds) as f32,
                hits: std::mem::take(&mut self.hits),
                fixtures: W::fixtures(scene),
                marks: if is_explained { self.explainer.marks(world)? } else { Vec::new() },
            });
            self.jumpers.clear();
        }
        Ok(())
    }

    /// How many steps from frame to frame take about this long.
    pub fn intervals_in(&self, seconds: f64) -> usize {
        (seconds / self.frame_seconds).round() as usize
    }

    /// The frames of the last `seconds`: at least one, once the run is over.
    pub fn last(&self, seconds: f64) -> &[RecordedFrame] {
        &self.frames[self.frames.len().saturating_sub(self.intervals_in(seconds) + 1)..]
    }

    /// Whether an agent got from one position to the next by crossing a wrapping edge.
    pub fn wraps_between(&self, from: Vec3, to: Vec3) -> bool {
        let crosses = |size: Vec3| (to - from).abs().cmpgt(size / 2.0).any();
        self.level.edges == Edges::Wrap && self.level.size.is_some_and(crosses)
    }

    /// The styles of the agents that are drawn.
    pub fn agent_styles(&self) -> impl Iterator<Item = &KindStyle> {
        self.agents.iter().map(|agent| &self.styles[agent.kind])
    }
}
