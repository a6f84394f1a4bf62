//! Draws a 3D level: its triangles shaded by slope and height, with their creases, and the outline
//! of the floor that they hide.

use std::collections::BTreeSet;

use dunlin::Ground;
use tiny_skia::{Pixmap, Point};

use super::colors::{self, GROUND, OBSTACLE_EDGE, Rgb};
use super::depth::{Depths, Sample};
use super::lens::Lens;
use super::region::Region;
use super::vector::{Vector, add_scaled, cross, dot, sides, unit};

/// From 0 to 1: the light on sides that face along x, y and z, what the top of the level gets more
/// than its bottom, and that on creases. Floors are dark, so that agents stand out.
const SIDE_LIGHT: Vector = [0.3, 0.07, 0.17];
const HEIGHT_LIGHT: f32 = 0.2;
const CREASE_LIGHT: f32 = 0.75;

/// Neighbors have a crease between them if the cosine of their angle is less than this, or if one
/// is nearer by this share.
const CREASE_COSINE: f32 = 0.97;
const CREASE_STEP: f32 = 0.004;

const OUTLINE_OPACITY: f32 = 0.22;

/// Draws the level, and tells what it hides.
pub fn draw(pixmap: &mut Pixmap, lens: &Lens, ground: &Ground) -> Depths {
    let triangles: Vec<_> = ground.triangles().collect();
    let seen = triangles.iter().map(|corners| {
        let [a, b, c] = corners.map(|corner| lens.camera.project(corner));
        Some([a?, b?, c?])
    });
    let depths = Depths::of(&lens.camera, seen);
    let normals = triangles.iter().map(|&[a, b, c]| {
        let side = |end| unit(add_scaled(end, a, -1.0));
        unit(cross(side(b), side(c)))
    });
    Shader { lens, depths: &depths, normals: normals.collect() }.shade(pixmap);
    lens.stroke(pixmap, outline(ground), &colors::paint(OBSTACLE_EDGE, OUTLINE_OPACITY), 0.8);
    depths
}

struct Shader<'a> {
    lens: &'a Lens,
    depths: &'a Depths,
    normals: Vec<Vector>,
}

impl Shader<'_> {
    /// Gives each pixel the mean of four places in it.
    fn shade(&self, pixmap: &mut Pixmap) {
        let width = pixmap.width() as usize;
        for (nth, pixel) in pixmap.pixels_mut().iter_mut().enumerate() {
            let (x, y) = ((nth % width) as f32, (nth / width) as f32);
            let behind = [pixel.red(), pixel.green(), pixel.blue()];
            let [a, b, c, d] =
                [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]].map(|[right, down]| {
                    self.color(Point::from_xy(x + right, y + down)).unwrap_or(behind)
                });
            if [a, b, c, d] != [behind; 4] {
                let mean = colors::mix(colors::mix(a, b, 0.5), colors::mix(c, d, 0.5), 0.5);
                *pixel = colors::opaque(mean);
            }
        }
    }

    fn color(&self, pixel: Point) -> Option<Rgb> {
        let sample = self.depths.at(pixel)?;
        let step = self.depths.density.recip();
        let mut neighbors = [[step, 0.0], [-step, 0.0], [0.0, step], [0.0, -step]]
            .into_iter()
            .map(|[right, down]| self.depths.at(pixel + Point::from_xy(right, down)));
        let is_crease = neighbors.any(|other| other.is_none_or(|other| self.part(sample, other)));
        let (normal, place) =
            (self.normals[sample.triangle as usize], self.lens.camera.locate(pixel, sample.scale));
        let light =
            if is_crease { CREASE_LIGHT } else { light(normal, place[1], &self.lens.region) };
        Some(colors::mix(GROUND, OBSTACLE_EDGE, light))
    }

    fn part(&self, one: Sample, other: Sample) -> bool {
        let normal = |sample: Sample| self.normals[sample.triangle as usize];
        one.triangle != other.triangle
            && (dot(normal(one), normal(other)).abs() < CREASE_COSINE
                || (one.scale - other.scale).abs() > one.scale * CREASE_STEP)
    }
}

/// From 0 to 1, on a face at a `height` in the level's `region`. Both sides of a face get the same, because
/// levels do not agree on winding.
pub fn light(normal: Vector, height: f32, region: &Region) -> f32 {
    let (low, high) = (region.min[1], region.max[1]);
    let share = if high > low { ((height - low) / (high - low)).clamp(0.0, 1.0) } else { 0.0 };
    dot(normal.map(|part| part * part), SIDE_LIGHT) + HEIGHT_LIGHT * share
}

/// The sides of the navigation mesh that no two polygons share, on the floor itself.
fn outline(ground: &Ground) -> impl Iterator<Item = [Vector; 2]> {
    let mut lonely = BTreeSet::new();
    for polygon in ground.polygons() {
        for side in sides(&polygon.collect::<Vec<_>>()) {
            let [from, to] = side.map(|end| end.map(f32::to_bits));
            if !lonely.remove(&[to, from]) {
                lonely.insert([from, to]);
            }
        }
    }
    let on_floor = |end: [u32; 3]| {
        let end = end.map(f32::from_bits);
        ground.nearest(end).unwrap_or(end)
    };
    lonely.into_iter().map(move |side| side.map(on_floor))
}
