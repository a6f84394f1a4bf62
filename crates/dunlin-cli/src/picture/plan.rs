//! A picture of a level with ways across it, for `dunlin path`.

use std::io::{self, Write};

use dunlin::World;
use dunlin::tiles::Grid;
use tiny_skia::Pixmap;

use super::backdrop::Backdrop;
use super::colors::{self, BLOCKED_FEELER, Rgb};
use super::lens::Lens;
use super::region::Region;
use super::setting::Setting;
use super::vector::{Vector, widen};
use super::{PNG_SIDE, overlay, png_file};

/// In pens, for a lone way. Those of many are thinner.
const WAY_WIDTH: f32 = 2.5;
const END_RADIUS: f32 = 5.0;

struct Way {
    ends: [Vector; 2],
    points: Vec<Vector>,
    reaches_goal: bool,
}

pub struct Plan {
    setting: Setting,
    ways: Vec<Way>,
}

impl Plan {
    pub fn of_grid(map: &impl Grid) -> Self {
        Self { setting: Setting::of_grid(map), ways: Vec::new() }
    }

    pub fn of_world<const D: usize>(world: &World<D>) -> Self {
        Self { setting: Setting::of_world(world), ways: Vec::new() }
    }

    /// Adds the way that was found between `ends`.
    pub fn add<const D: usize>(
        &mut self,
        ends: [[f32; D]; 2],
        points: impl Iterator<Item = [f32; D]>,
        reaches_goal: bool,
    ) {
        let points = points.map(widen).collect();
        self.ways.push(Way { ends: ends.map(widen), points, reaches_goal });
    }

    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let region = self.setting.region().unwrap_or(Region::at([0.0; 3]));
        let backdrop = Backdrop::new(&self.setting, region, PNG_SIDE);
        let mut pixmap = backdrop.pixmap.clone();
        let size = (self.ways.len() as f32).powf(-0.25).max(0.3);
        for (nth, way) in self.ways.iter().enumerate() {
            let color = if way.reaches_goal { colors::of_way(nth) } else { BLOCKED_FEELER };
            let legs = way.points.windows(2).map(|ends| [ends[0], ends[1]]);
            backdrop.stroke(&mut pixmap, legs, color, WAY_WIDTH * size);
            draw_ends(&mut pixmap, &backdrop.lens, way.ends, color, END_RADIUS * size);
        }
        png_file::write(out, &pixmap)
    }
}

/// A dot on the start, and a ring round the goal.
fn draw_ends(pixmap: &mut Pixmap, lens: &Lens, [from, to]: [Vector; 2], color: Rgb, radius: f32) {
    let paint = colors::paint(color, 1.0);
    overlay::draw_ring(pixmap, lens, from, radius / 2.0, &paint, radius);
    overlay::draw_ring(pixmap, lens, to, radius * 1.3, &paint, radius / 3.0);
}
