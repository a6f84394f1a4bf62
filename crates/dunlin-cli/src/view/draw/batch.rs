//! Lists of triangles, lines and agents, as the graphics card takes them.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::picture::colors::Rgb;
use crate::picture::vector::sides;
use crate::simulation::Vector;

/// With its opacity, not multiplied in.
pub type Rgba = [u8; 4];

pub fn tint([red, green, blue]: Rgb, opacity: f32) -> Rgba {
    [red, green, blue, (opacity * 255.0) as u8]
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    position: Vector,
    color: Rgba,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    pub ends: [Vector; 2],
    /// In points.
    pub width: f32,
    pub color: Rgba,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    pub position: Vector,
    pub heading: Vector,
    /// The direction of its side, or zero to face the viewer.
    pub wing: Vector,
    pub radius: f32,
    pub glyph: f32,
    pub color: Rgba,
}

/// Its triangles are drawn first, and its sprites last.
#[derive(Default)]
pub struct Batch {
    pub corners: Vec<Corner>,
    pub lines: Vec<Line>,
    pub sprites: Vec<Sprite>,
}

impl Batch {
    /// Every three make a triangle.
    pub fn corner(&mut self, position: Vector, color: Rgba) {
        self.corners.push(Corner { position, color });
    }

    pub fn convex(&mut self, corners: &[Vector], color: Rgba) {
        let fan = corners.windows(2).skip(1).flat_map(|pair| [corners[0], pair[0], pair[1]]);
        self.corners.extend(fan.map(|position| Corner { position, color }));
    }

    /// Any polygon that lies flat in a 2D world.
    pub fn polygon(&mut self, corners: &[Vector], color: Rgba) {
        let mut triangles: Vec<u32> = Vec::new();
        earcut::Earcut::new().earcut(corners.iter().map(|&[x, y, _]| [x, y]), &[], &mut triangles);
        self.corners.extend(
            triangles.into_iter().map(|nth| Corner { position: corners[nth as usize], color }),
        );
    }

    pub fn stroke(
        &mut self,
        lines: impl IntoIterator<Item = [Vector; 2]>,
        color: Rgba,
        width: f32,
    ) {
        self.lines.extend(lines.into_iter().map(|ends| Line { ends, width, color }));
    }

    pub fn polyline(&mut self, points: &[Vector], color: Rgba, width: f32) {
        self.stroke(points.windows(2).map(|ends| [ends[0], ends[1]]), color, width);
    }

    pub fn outline(&mut self, corners: &[Vector], color: Rgba, width: f32) {
        self.stroke(sides(corners), color, width);
    }

    /// Its barbs are at most `barb` long, and lie across `facing`.
    pub fn arrow(
        &mut self,
        [from, to]: [Vector; 2],
        (barb, facing): (f32, Vec3),
        color: Rgba,
        width: f32,
    ) {
        let (tip, shaft) = (Vec3::from(to), Vec3::from(from) - Vec3::from(to));
        let back = (shaft * 0.4).clamp_length_max(barb);
        let aside = back.cross(facing).normalize_or_zero() * back.length() * 0.5;
        let barbs = [tip + back + aside, tip + back - aside].map(|end| [to, end.into()]);
        self.stroke([[from, to]].into_iter().chain(barbs), color, width);
    }
}
