//! Draws what is not a body: paths, regions, forces, feelers, aims, last known places and flashes.

use std::f32::consts::TAU;

use dunlin::{DebugRole, Figure};
use tiny_skia::{Paint, PathBuilder, Pixmap};

use super::colors::{self, FLASH};
use super::lens::Lens;
use super::reasons::Mark;
use super::region::Region;
use super::vector::{Vector, X, Z, add_scaled, circle, sides};

/// The length of an arrow's barbs in pens, and their angle to the shaft in radians.
const BARB_LENGTH: f32 = 6.0;
const BARB_ANGLE: f32 = 0.45;

/// A flash shrinks from one radius to the other, in pens, and then stays as long as trails do.
const FLASH_RADII: [f32; 2] = [16.0, 8.0];
pub const FLASH_SECONDS: f32 = 0.4;
const FLASH_RAYS: usize = 8;

pub fn draw_marks(pixmap: &mut Pixmap, lens: &Lens, marks: &[Mark]) {
    for mark in marks {
        let (opacity, pens) = match mark.role {
            DebugRole::Force => (1.0, 1.5),
            DebugRole::Aim => (0.9, 1.0),
            DebugRole::LastKnown(_) => (0.75, 1.0),
            DebugRole::Path | DebugRole::Region => (0.16, 2.0),
            _ => (0.55, 0.7),
        };
        let paint = colors::paint(mark.color, opacity);
        // A region does not wrap round the world, as all else does.
        let wrapping = mark.extent().filter(|_| mark.role != DebugRole::Region);
        for offset in wrapping.map_or(vec![[0.0; 3]], |extent| lens.copies(extent)) {
            let shift = |point| add_scaled(point, offset, 1.0);
            lens.stroke(
                pixmap,
                lines_of(lens, mark).into_iter().map(|line| line.map(shift)),
                &paint,
                pens,
            );
            if let Figure::Arrow(from, to) = mark.figure {
                draw_barbs(pixmap, lens, [from, to].map(shift), &paint, pens);
            }
        }
    }
}

fn lines_of(lens: &Lens, mark: &Mark) -> Vec<[Vector; 2]> {
    match mark.figure {
        Figure::Line(from, to) | Figure::Arrow(from, to) => vec![[from, to]],
        Figure::Box(min, max) => {
            Region { min, max }.edges(if lens.is_3d { 3 } else { 2 }).collect()
        }
        Figure::Ball(center, radius) => {
            let mut lines: Vec<_> = sides(&lens.outline(center, radius)).collect();
            if lens.is_3d && mark.role == DebugRole::Region {
                lines.extend(sides(&circle(center, radius, [X, Z], 64)));
            }
            lines
        }
        _ => Vec::new(),
    }
}

/// A circle of `radius` pens round a place, in a line that is `pens` wide.
pub fn draw_ring(
    pixmap: &mut Pixmap,
    lens: &Lens,
    place: Vector,
    radius: f32,
    paint: &Paint,
    pens: f32,
) {
    let Some(seen) = lens.camera.see(place) else { return };
    let mut path = PathBuilder::new();
    path.push_circle(seen.pixel.x, seen.pixel.y, radius * lens.pen);
    lens.stroke_pixels(pixmap, path, paint, pens);
}

/// The head of an arrow, at its second point.
pub fn draw_barbs(pixmap: &mut Pixmap, lens: &Lens, arrow: [Vector; 2], paint: &Paint, pens: f32) {
    let is_cut = Region::at(arrow[1]).overlap(lens.window).is_none();
    let ([Some(tail), Some(tip)], false) = (arrow.map(|end| lens.camera.project(end)), is_cut)
    else {
        return;
    };
    let (tip, back) = (tip.pixel, tail.pixel - tip.pixel);
    let length = (BARB_LENGTH * lens.pen).min(back.length() * 0.5);
    let mut path = PathBuilder::new();
    for turn in [-BARB_ANGLE, BARB_ANGLE] {
        let (sine, cosine) = (back.y.atan2(back.x) + turn).sin_cos();
        path.move_to(tip.x, tip.y);
        path.line_to(tip.x + cosine * length, tip.y + sine * length);
    }
    lens.stroke_pixels(pixmap, path, paint, pens);
}

/// A star for a hit that is `age` seconds old.
pub fn draw_flash(pixmap: &mut Pixmap, lens: &Lens, place: Vector, age: f32) {
    let Some(seen) = lens.camera.see(place) else { return };
    let spent = (age / FLASH_SECONDS).min(1.0);
    let radius = (FLASH_RADII[0] + (FLASH_RADII[1] - FLASH_RADII[0]) * spent) * lens.pen;
    let mut path = PathBuilder::new();
    for ray in 0..FLASH_RAYS {
        let (sine, cosine) = (ray as f32 / FLASH_RAYS as f32 * TAU).sin_cos();
        path.move_to(seen.pixel.x + cosine * radius * 0.4, seen.pixel.y + sine * radius * 0.4);
        path.line_to(seen.pixel.x + cosine * radius, seen.pixel.y + sine * radius);
    }
    lens.stroke_pixels(pixmap, path, &colors::paint(FLASH, 1.0 - 0.3 * spent), 1.3);
}
