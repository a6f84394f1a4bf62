//! PNG and GIF output. The end of a run goes into a [`Recording`] and is drawn afterward, so that
//! the camera can be set knowing where everyone went.

mod explainer;
mod framing;
mod gif_file;
mod playback;
mod png_file;
pub mod preview;
mod rasterizer;
mod recording;
mod renderer;
mod routes;
mod sample;

use std::io::{self, Write};

use dunlin_scene::Scene;

use crate::draw::{Drawable, palette};
use crate::failure::Result;
use crate::output::Output;
use crate::progress;
use explainer::Explainer;
use recording::Recording;
pub use routes::RoutePicture;

/// The longer side of each picture, in pixels.
const PNG_SIDE: u32 = 1600;
const GIF_SIDE: u32 = 800;

/// Seconds of trail for a lone agent. Crowds get shorter trails, or they would be a smear.
const PNG_TRAIL: f64 = 36.0;
const GIF_TRAIL: f64 = 9.0;

/// The most and least seconds that a GIF shows of a longer run.
const MAX_GIF_SECONDS: f64 = 30.0;
const MIN_GIF_SECONDS: f64 = 3.0;

/// Agents times seconds in a GIF, which its size and drawing time grow with.
const GIF_AGENT_SECONDS: f64 = 50_000.0;

/// The pictures that a run was asked for.
pub struct Pictures {
    png: Option<Output>,
    gif: Option<Output>,
    recording: Recording,
    /// Whether the legend tells the colors of views.
    explains_views: bool,
}

impl Pictures {
    /// Prepares for a run of `ticks`; `None` if no picture is wanted. `debug` adds forces, feelers,
    /// aims and views.
    pub fn new<W: Drawable>(
        png: Option<Output>,
        gif: Option<Output>,
        scene: &Scene<W>,
        ticks: u64,
        debug: bool,
    ) -> Option<Self> {
        let agents = scene.world().population();
        let png_seconds = png.as_ref().map(|_| trail_seconds(PNG_TRAIL, agents));
        let gif_seconds = gif.as_ref().map(|_| gif_seconds(agents));
        let seconds = png_seconds.into_iter().chain(gif_seconds).reduce(f64::max)?;
        let explainer = Explainer::new(scene, debug);
        let recording =
            Recording::new(scene, ticks, seconds, explainer, gif_seconds.unwrap_or(0.0));
        let explains_views = debug && recording.agent_styles().any(|style| style.watches);
        if debug && W::ON_TILES && !explains_views {
            note("--debug adds nothing on tiles unless a kind has a `watch`".into());
        }
        Some(Self { png, gif, recording, explains_views })
    }

    /// To be called for every tick of the run, counted from 0.
    pub fn record<W: Drawable>(&mut self, scene: &Scene<W>, tick: u64) -> Result<()> {
        Ok(self.recording.record(scene, tick)?)
    }

    /// Draws and writes the pictures, and gives their outputs to be committed.
    pub fn draw(mut self) -> Result<Vec<Output>> {
        if let Some(output) = &mut self.png {
            output.write_with(|out| draw_png(&self.recording, out))?;
        }
        if let Some(output) = &mut self.gif {
            output.write_with(|out| draw_gif(&self.recording, out))?;
        }
        let legend = self.recording.explainer.legend();
        let legend: Vec<_> =
            legend.map(|(behavior, (color, _))| format!("{behavior} is {color}")).collect();
        if !legend.is_empty() {
            note(legend.join(", "));
        }
        if self.explains_views {
            note(palette::STATES_LEGEND.into());
        }
        Ok(self.png.into_iter().chain(self.gif).collect())
    }
}

fn trail_seconds(alone: f64, agents: usize) -> f64 {
    alone / (agents.max(1) as f64).sqrt()
}

fn gif_seconds(agents: usize) -> f64 {
    (GIF_AGENT_SECONDS / agents as f64).clamp(MIN_GIF_SECONDS, MAX_GIF_SECONDS)
}

fn draw_png(recording: &Recording, out: impl Write) -> io::Result<()> {
    let frames = recording.last(trail_seconds(PNG_TRAIL, recording.population));
    let mut renderer = playback::renderer(recording, frames, PNG_SIDE);
    png_file::write(out, &playback::render(&mut renderer, recording, frames))
}

fn draw_gif(recording: &Recording, out: impl Write) -> io::Result<()> {
    let frames = recording.last(gif_seconds(recording.population));
    let trail = recording.intervals_in(trail_seconds(GIF_TRAIL, recording.population));
    let mut renderer = playback::renderer(recording, frames, GIF_SIDE);
    let progress = progress::bar("drawing", frames.len() as u64);
    let pictures = (0..frames.len()).map(|now| {
        playback::render(&mut renderer, recording, &frames[now.saturating_sub(trail)..=now])
    });
    let behaviors = recording.explainer.legend().map(|(_, (_, color))| color);
    let teams = recording.agents.iter().filter_map(|agent| recording.teams.get(agent.team));
    let colors = recording.agent_styles().map(|style| style.color).chain(teams).chain(behaviors);
    gif_file::write(out, progress.wrap_iter(pictures), colors, recording.frame_seconds)?;

    let shown = (frames.len() - 1) as f64 * recording.frame_seconds;
    if recording.run_seconds - shown > recording.frame_seconds {
        let total = recording.run_seconds;
        note(format!("the GIF shows the last {shown:.0} of {total:.0} seconds"));
    }
    Ok(())
}

fn note(text: String) {
    // A note that cannot be shown is no reason to lose the picture.
    let _ = writeln!(io::stderr(), "note: {text}");
}
