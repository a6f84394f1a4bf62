//! All of a picture that never moves, and the lens through which it is seen.

use tiny_skia::Pixmap;

use super::camera::Seen;
use super::colors::{self, Rgb};
use super::depth::Depths;
use super::lens::Lens;
use super::region::Region;
use super::setting::Setting;
use super::vector::{Vector, add_scaled};
use super::{relief, scenery, stage, zones};

/// What lies behind a 3D level shows through it: agents as if this near, and lines this strongly.
const HIDDEN_NEARNESS: f32 = 0.25;
const HIDDEN_OPACITY: f32 = 0.4;

/// In pixels. A line is tested for being hidden in pieces of this length.
const PIECE_LENGTH: f32 = 4.0;

pub struct Backdrop {
    pub lens: Lens,
    pub pixmap: Pixmap,
    /// Of the ground, if there is any.
    depths: Option<Depths>,
}

impl Backdrop {
    /// For pictures of `region` whose longer side is `side` pixels.
    pub fn new(setting: &Setting, region: Region, side: u32) -> Self {
        let lens = Lens::new(setting.is_3d, setting.edges, setting.ground.as_ref(), region, side);
        let mut pixmap = stage::draw(setting, &lens);
        if let Some(terrain) = &setting.terrain {
            terrain.draw(&mut pixmap, &lens);
        }
        let depths = setting.ground.as_ref().map(|ground| relief::draw(&mut pixmap, &lens, ground));
        zones::draw_zones(&mut pixmap, &lens, &setting.zones);
        scenery::draw(&mut pixmap, &lens, setting.props.iter().filter(|prop| !prop.moves()), 0.0);
        zones::draw_passages(&mut pixmap, &lens, &setting.passages);
        Self { lens, pixmap, depths }
    }

    /// As the camera sees it, except that on ground only what the level hides counts as far.
    pub fn see(&self, position: Vector) -> Option<Seen> {
        let seen = self.lens.camera.see(position)?;
        Some(self.depths.as_ref().map_or(seen, |depths| Seen {
            nearness: if depths.hide(seen) { HIDDEN_NEARNESS } else { 1.0 },
            ..seen
        }))
    }

    /// Draws lines that are `pens` wide, faintly where the level hides them.
    pub fn stroke(
        &self,
        pixmap: &mut Pixmap,
        lines: impl Iterator<Item = [Vector; 2]>,
        color: Rgb,
        pens: f32,
    ) {
        let Self { lens, depths: Some(depths), .. } = self else {
            return self.lens.stroke(pixmap, lines, &colors::paint(color, 1.0), pens);
        };
        let pieces = lines.filter_map(|line| lens.window.cut_line(line)).flat_map(|[from, to]| {
            let count = match [from, to].map(|end| lens.camera.see(end)) {
                [Some(from), Some(to)] => (from.pixel.distance(to.pixel) / PIECE_LENGTH).ceil(),
                _ => 1.0,
            };
            let along = move |nth| add_scaled(from, add_scaled(to, from, -1.0), nth as f32 / count);
            (0..count as u32).map(move |nth| [along(nth), along(nth + 1)])
        });
        let (hidden, open): (Vec<_>, Vec<_>) = pieces
            .partition(|piece| lens.camera.see(piece[0]).is_some_and(|seen| depths.hide(seen)));
        lens.stroke(pixmap, hidden, &colors::paint(color, HIDDEN_OPACITY), pens);
        lens.stroke(pixmap, open, &colors::paint(color, 1.0), pens);
    }
}
