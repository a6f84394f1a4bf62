//! Draws lines and polygons that are given in world coordinates, cut to what a picture shows.

use dunlin::{Edges, Ground};
use tiny_skia::{FillRule, LineCap, Paint, PathBuilder, Pixmap, Point, Stroke, Transform};

use super::camera::Camera;
use super::region::Region;
use super::vector::{Vector, X, Y, circle};

/// How far beyond the frame an open world is drawn, in diagonals of the frame. In 3D it must stay
/// in front of the camera.
const OVERHANG_2D: f32 = 0.5;
const OVERHANG_3D: f32 = 0.1;

pub struct Lens {
    pub camera: Camera,
    /// The part of the world that is framed.
    pub region: Region,
    /// Nothing is drawn outside this.
    pub window: Region,
    pub is_3d: bool,
    /// The width of a line in pixels.
    pub pen: f32,
    wraps: bool,
}

impl Lens {
    /// For pictures of `region` whose longer side is `side` pixels.
    pub fn new(
        is_3d: bool,
        edges: Edges,
        ground: Option<&Ground>,
        region: Region,
        side: u32,
    ) -> Self {
        let overhang = match (edges, is_3d) {
            (Edges::Open, false) => OVERHANG_2D,
            (Edges::Open, true) => OVERHANG_3D,
            _ => 0.0,
        };
        Self {
            camera: Camera::fit(&region, is_3d, ground, side),
            region,
            window: region.grown(region.diagonal() * overhang),
            is_3d,
            pen: side as f32 / 900.0,
            wraps: edges == Edges::Wrap,
        }
    }

    /// The offsets at which something with this extent shows: several if it lies across a seam.
    pub fn copies(&self, extent: Region) -> Vec<Vector> {
        let mut offsets = if self.wraps { self.region.laps(extent) } else { vec![[0.0; 3]] };
        offsets.retain(|&offset| extent.shifted(offset).overlap(self.window).is_some());
        offsets
    }

    /// The outline of a circle or sphere as the camera sees it, with corners too small to show.
    pub fn outline(&self, center: Vector, radius: f32) -> Vec<Vector> {
        let pixels = self.camera.project(center).map_or(0.0, |seen| seen.scale * radius);
        let corners = (6.0 * pixels.sqrt()).clamp(8.0, 1024.0) as usize;
        circle(center, radius, if self.is_3d { self.camera.face_on() } else { [X, Y] }, corners)
    }

    pub fn fill(&self, pixmap: &mut Pixmap, polygon: Vec<Vector>, paint: &Paint) {
        let mut path = PathBuilder::new();
        add_line(&mut path, self.pixels_of(polygon));
        if let Some(path) = path.finish() {
            pixmap.fill_path(&path, paint, FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    /// Fills convex polygons as one shape, so that no seam shows between them.
    pub fn fill_as_one(
        &self,
        pixmap: &mut Pixmap,
        polygons: impl Iterator<Item = Vec<Vector>>,
        paint: &Paint,
    ) {
        let mut path = PathBuilder::new();
        for polygon in polygons {
            let mut corners: Vec<_> = self.pixels_of(polygon).collect();
            // Two that wind opposite ways would cancel where they overlap, as they may in 3D.
            let fan =
                corners.windows(2).map(|ends| (ends[0] - corners[0]).cross(ends[1] - corners[0]));
            if fan.sum::<f32>() < 0.0 {
                corners.reverse();
            }
            add_line(&mut path, corners);
        }
        if let Some(path) = path.finish() {
            pixmap.fill_path(&path, paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    /// The corners of the part of a polygon that is drawn.
    fn pixels_of(&self, polygon: Vec<Vector>) -> impl Iterator<Item = Point> {
        let corners = self.window.cut_polygon(polygon).into_iter();
        corners.filter_map(|corner| Some(self.camera.project(corner)?.pixel))
    }

    /// Draws lines that are `pens` wide.
    pub fn stroke(
        &self,
        pixmap: &mut Pixmap,
        lines: impl IntoIterator<Item = [Vector; 2]>,
        paint: &Paint,
        pens: f32,
    ) {
        let mut path = PathBuilder::new();
        for line in lines.into_iter().filter_map(|line| self.window.cut_line(line)) {
            if let [Some(from), Some(to)] = line.map(|end| self.camera.project(end)) {
                if path.last_point() != Some(from.pixel) {
                    path.move_to(from.pixel.x, from.pixel.y);
                }
                path.line_to(to.pixel.x, to.pixel.y);
            }
        }
        self.stroke_pixels(pixmap, path, paint, pens);
    }

    /// Draws a path that is already in pixels.
    pub fn stroke_pixels(&self, pixmap: &mut Pixmap, path: PathBuilder, paint: &Paint, pens: f32) {
        let stroke =
            Stroke { width: self.pen * pens, line_cap: LineCap::Round, ..Stroke::default() };
        if let Some(path) = path.finish() {
            pixmap.stroke_path(&path, paint, &stroke, Transform::identity(), None);
        }
    }
}

/// Adds a line through `pixels` that is not joined to what the path holds.
pub fn add_line(path: &mut PathBuilder, pixels: impl IntoIterator<Item = Point>) {
    for (nth, pixel) in pixels.into_iter().enumerate() {
        let add = if nth == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
        add(path, pixel.x, pixel.y);
    }
}
