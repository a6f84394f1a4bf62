//! Draws what stands still: the ground and the world's edges.

use dunlin::Edges;
use tiny_skia::{Color, FillRule, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::camera::Camera;
use super::colors::{self, BACKGROUND, GROUND, OUTLINE, Rgb};
use super::lens::Lens;
use super::region::Region;
use super::setting::Setting;
use super::vector::Vector;

/// Cells along the longer side of a 3D floor.
const GRID_CELLS: f32 = 10.0;

pub fn background(setting: &Setting) -> Rgb {
    if setting.is_endless() { GROUND } else { BACKGROUND }
}

pub fn draw(setting: &Setting, lens: &Lens) -> Pixmap {
    let Lens { ref region, ref camera, pen, .. } = *lens;
    let mut pixmap = Pixmap::new(camera.width, camera.height).expect("a picture has pixels");
    let [red, green, blue] = background(setting);
    pixmap.fill(Color::from_rgba8(red, green, blue, 255));
    // A 3D level is its own floor.
    if setting.is_endless() || setting.ground.is_some() {
        return pixmap;
    }

    let ground = if setting.is_3d { [0, 1, 5, 4] } else { [0, 1, 3, 2] };
    if let Some(path) = polyline(camera, &ground.map(|corner| region.corner(corner))) {
        let paint = colors::paint(GROUND, 1.0);
        pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }
    let mut draw_lines = |lines: Vec<[Vector; 2]>, opacity, dash| {
        let (paint, stroke) =
            (colors::paint(OUTLINE, opacity), Stroke { width: pen, dash, ..Stroke::default() });
        for path in lines.iter().filter_map(|line| polyline(camera, line)) {
            pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    };
    if setting.is_3d {
        draw_lines(floor_grid(region), 0.3, None);
    }
    // Only walls are solid, so only they get a solid line.
    let dash = StrokeDash::new(vec![4.0 * pen; 2], 0.0).filter(|_| setting.edges != Edges::Walls);
    draw_lines(region.edges(if setting.is_3d { 3 } else { 2 }).collect(), 1.0, dash);
    pixmap
}

pub fn floor_grid(region: &Region) -> Vec<[Vector; 2]> {
    let [width, depth] = [0, 2].map(|axis| region.max[axis] - region.min[axis]);
    let shares = |side: f32| {
        let cells = (GRID_CELLS * side / width.max(depth)).round();
        (1..cells as u32).map(move |line| line as f32 / cells)
    };
    let across = shares(width).map(|x| [[x, 0.0, 0.0], [x, 0.0, 1.0]]);
    let along = shares(depth).map(|z| [[0.0, 0.0, z], [1.0, 0.0, z]]);
    across.chain(along).map(|line| line.map(|end| region.point(end))).collect()
}

fn polyline(camera: &Camera, points: &[Vector]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &point in points {
        let pixel = camera.see(point)?.pixel;
        if path.is_empty() {
            path.move_to(pixel.x, pixel.y)
        } else {
            path.line_to(pixel.x, pixel.y)
        }
    }
    path.finish()
}
