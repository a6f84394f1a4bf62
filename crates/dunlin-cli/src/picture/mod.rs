//! PNG and GIF output. The end of a run is recorded on a [`Film`] and drawn afterward, so that
//! the camera can be set knowing where everyone went. The public modules describe a world's looks,
//! and serve the window too.

mod backdrop;
pub mod camera;
pub mod cast;
pub mod colors;
mod dart;
mod depth;
mod film;
mod framing;
mod gif_file;
pub mod glyph;
pub mod lens;
mod overlay;
mod painter;
mod plan;
mod png_file;
pub mod props;
pub mod reasons;
pub mod region;
pub mod rehearsal;
pub mod relief;
pub mod scenery;
pub mod setting;
pub mod sketch;
pub mod stage;
pub mod subject;
pub mod terrain;
pub mod vector;
mod views;
mod zones;

use std::io::{self, Write};

use dunlin_scene::Scene;

use crate::failure::Result;
use crate::output::Output;
use crate::progress;
use film::Film;
use painter::Painter;
pub use plan::Plan;
use sketch::Sketcher;
pub use subject::Subject;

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
    film: Film,
    /// Whether the legend tells the colors of views.
    explains_views: bool,
}

impl Pictures {
    /// Prepares for a run of `ticks`; `None` if no picture is wanted. `debug` adds forces, feelers,
    /// aims and views.
    pub fn new<W: Subject>(
        png: Option<Output>,
        gif: Option<Output>,
        scene: &Scene<W>,
        ticks: u64,
        debug: bool,
    ) -> Result<Option<Self>> {
        let agents = scene.world().population();
        let png_seconds = png.as_ref().map(|_| trail_seconds(PNG_TRAIL, agents));
        let gif_seconds = gif.as_ref().map(|_| gif_seconds(agents));
        let Some(seconds) = png_seconds.into_iter().chain(gif_seconds).reduce(f64::max) else {
            return Ok(None);
        };
        let sketcher = Sketcher::new(scene, debug);
        let film = Film::new(scene, ticks, seconds, sketcher, gif_seconds.unwrap_or(0.0))?;
        let explains_views = debug && film.cast.iter().any(|actor| actor.build.watches);
        if debug && W::ON_TILES && !explains_views {
            note("--debug adds nothing on tiles unless a kind has a `watch`".into());
        }
        Ok(Some(Self { png, gif, film, explains_views }))
    }

    /// To be called for every tick of the run, counted from 0.
    pub fn record<W: Subject>(&mut self, scene: &Scene<W>, tick: u64) -> Result<()> {
        Ok(self.film.record(scene, tick)?)
    }

    /// Draws and writes the pictures, and gives their outputs to be committed.
    pub fn draw(mut self) -> Result<Vec<Output>> {
        if let Some(output) = &mut self.png {
            output.write_with(|out| draw_png(&self.film, out))?;
        }
        if let Some(output) = &mut self.gif {
            output.write_with(|out| draw_gif(&self.film, out))?;
        }
        let legend = self.film.sketcher.legend();
        let legend: Vec<_> =
            legend.map(|(behavior, (color, _))| format!("{behavior} is {color}")).collect();
        if !legend.is_empty() {
            note(legend.join(", "));
        }
        if self.explains_views {
            note(colors::STATES_LEGEND.into());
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

fn draw_png(film: &Film, out: impl Write) -> io::Result<()> {
    let frames = film.last(trail_seconds(PNG_TRAIL, film.agents));
    png_file::write(out, &Painter::new(film, frames, PNG_SIDE).paint(frames))
}

fn draw_gif(film: &Film, out: impl Write) -> io::Result<()> {
    let frames = film.last(gif_seconds(film.agents));
    let trail = film.intervals_in(trail_seconds(GIF_TRAIL, film.agents));
    let painter = Painter::new(film, frames, GIF_SIDE);
    let progress = progress::bar("drawing", frames.len() as u64);
    let pictures =
        (0..frames.len()).map(|now| painter.paint(&frames[now.saturating_sub(trail)..=now]));
    let behaviors = film.sketcher.legend().map(|(_, (_, color))| color);
    let colors = film.cast.iter().map(|actor| actor.color).chain(behaviors);
    gif_file::write(out, progress.wrap_iter(pictures), colors, film.frame_seconds)?;

    let shown = (frames.len() - 1) as f64 * film.frame_seconds;
    if film.run_seconds - shown > film.frame_seconds {
        let total = film.run_seconds;
        note(format!("the GIF shows the last {shown:.0} of {total:.0} seconds"));
    }
    Ok(())
}

fn note(text: String) {
    // A note that cannot be shown is no reason to lose the picture.
    let _ = writeln!(io::stderr(), "note: {text}");
}
