//! Runs a scene ahead, to see where it will take place.

use dunlin::Error;
use dunlin_scene::Scene;
use tiny_skia::Pixmap;

use super::film::Film;
use super::painter::Painter;
use super::region::Region;
use super::sketch::Sketcher;
use super::subject::Subject;
use super::{PNG_TRAIL, framing, trail_seconds};

/// Agents times ticks. It keeps a rehearsal to a fraction of a second.
const MOST_WORK: u64 = 600_000;

fn film<W: Subject>(scene: &mut Scene<W>, ticks: u64, seconds: f64) -> Result<Film, Error> {
    let ticks = ticks.min(MOST_WORK / (scene.world().population() as u64).max(50));
    let mut film = Film::new(scene, ticks, seconds, Sketcher::new(scene, false), 0.0)?;
    film.record(scene, 0)?;
    for tick in 1..=ticks {
        W::advance(scene)?;
        film.record(scene, tick)?;
    }
    Ok(film)
}

/// The part of the world that a picture of the whole run would show.
pub fn region<W: Subject>(scene: &mut Scene<W>) -> Result<Region, Error> {
    let seconds = scene.duration_ticks().min(MOST_WORK) as f64 / scene.tick_rate().min(1.0);
    let film = film(scene, scene.duration_ticks(), seconds)?;
    Ok(framing::region(&film, film.last(seconds)))
}

/// A picture from the middle of the run, whose longer side is `side` pixels.
pub fn thumbnail<W: Subject>(scene: &mut Scene<W>, side: u32) -> Result<Pixmap, Error> {
    let seconds = trail_seconds(PNG_TRAIL, scene.world().population());
    let film = film(scene, scene.duration_ticks() * 2 / 3, seconds)?;
    let frames = film.last(seconds);
    Ok(Painter::new(&film, frames, side).paint(frames))
}
