//! Finds the nearest triangle at each pixel. Sorting whole triangles by depth fails for a ramp
//! that stands on a large floor.

use tiny_skia::Point;

use super::camera::{Camera, Seen};

/// Samples along a pixel's side, which smooth edges.
const FINEST: f32 = 2.0;
/// The most samples that all triangles together may cover: about a second of work.
const MOST_COVERED: f32 = 4e8;
/// The share of its distance by which a point may lie behind a surface and still count as on it.
const LEEWAY: f32 = 0.008;

#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// [`Seen::scale`], which grows with nearness and is linear across the picture. 0 is nothing.
    pub scale: f32,
    pub triangle: u32,
}

pub struct Depths {
    /// Samples along a pixel's side.
    pub density: f32,
    size: [usize; 2],
    samples: Vec<Sample>,
}

impl Depths {
    /// The triangles are numbered in order. `None` is one that is not in view.
    pub fn of(camera: &Camera, triangles: impl Iterator<Item = Option<[Seen; 3]>> + Clone) -> Self {
        let covered: f32 = triangles.clone().flatten().map(|seen| doubled_area(seen).abs()).sum();
        let density = (2.0 * MOST_COVERED / covered).sqrt().min(FINEST);
        let size =
            [camera.width, camera.height].map(|side| (side as f32 * density).ceil() as usize);
        let mut depths =
            Self { density, size, samples: vec![Sample::default(); size[0] * size[1]] };
        for (number, corners) in (0..).zip(triangles) {
            corners.into_iter().for_each(|corners| depths.add(number, corners));
        }
        depths
    }

    /// What is nearest at a place in the picture, if anything is there.
    pub fn at(&self, pixel: Point) -> Option<Sample> {
        let [x, y] = [pixel.x, pixel.y].map(|at| (at * self.density) as usize);
        let inside = x < self.size[0] && y < self.size[1];
        inside.then(|| self.samples[y * self.size[0] + x]).filter(|sample| sample.scale > 0.0)
    }

    pub fn hide(&self, seen: Seen) -> bool {
        self.at(seen.pixel).is_some_and(|sample| sample.scale > seen.scale * (1.0 + LEEWAY))
    }

    fn add(&mut self, triangle: u32, corners: [Seen; 3]) {
        let mut corners = corners
            .map(|seen| [seen.pixel.x * self.density, seen.pixel.y * self.density, seen.scale]);
        corners.sort_by(|one, other| one[1].total_cmp(&other[1]));
        let [top, middle, bottom] = corners;
        // The samples whose middles lie in a stretch, so that neighbors leave no gap between them.
        let between = |from: f32, to: f32, limit: usize| {
            (from - 0.5).ceil() as usize..((to - 0.5).ceil() as usize).min(limit)
        };
        for row in between(top[1], bottom[1], self.size[1]) {
            let y = row as f32 + 0.5;
            let crossing = |from: [f32; 3], to: [f32; 3]| {
                let share = (y - from[1]) / (to[1] - from[1]);
                [0, 2].map(|part| from[part] + (to[part] - from[part]) * share)
            };
            let bent = if y < middle[1] { crossing(top, middle) } else { crossing(middle, bottom) };
            let straight = crossing(top, bottom);
            let [left, right] =
                if bent[0] < straight[0] { [bent, straight] } else { [straight, bent] };
            let slope = (right[1] - left[1]) / (right[0] - left[0]);
            for column in between(left[0], right[0], self.size[0]) {
                let scale = left[1] + slope * (column as f32 + 0.5 - left[0]);
                let sample = &mut self.samples[row * self.size[0] + column];
                if scale > sample.scale {
                    *sample = Sample { scale, triangle };
                }
            }
        }
    }
}

fn doubled_area([a, b, c]: [Seen; 3]) -> f32 {
    (b.pixel - a.pixel).cross(c.pixel - a.pixel)
}
