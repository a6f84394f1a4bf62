//! Draws an agent that banks as a paper dart, whose wings and fin show how it leans.

use tiny_skia::{FillRule, PathBuilder, Pixmap, Point, Transform};

use super::camera::Camera;
use super::colors::{self, BACKGROUND, Rgb};
use super::film::Pose;
use super::vector::{Vector, add_scaled, cross};

/// Corners in radii: ahead, up and to the side.
const NOSE: Vector = [1.6, 0.0, 0.0];
const TAIL: Vector = [-0.7, 0.0, 0.0];

/// The tip of each wing and of the fin, with its brightness.
const TIPS: [(Vector, f32); 3] =
    [([-1.0, 0.0, 1.3], 1.0), ([-1.0, 0.0, -1.3], 0.8), ([-1.0, 0.6, 0.0], 0.55)];

/// `radius` is in pixels.
pub fn draw(
    pixmap: &mut Pixmap,
    camera: &Camera,
    center: Point,
    pose: &Pose,
    radius: f32,
    color: Rgb,
) {
    let axes =
        [pose.heading, pose.up(), cross(pose.heading, pose.up())].map(|axis| camera.turn(axis));
    let place = |corner: Vector| {
        (0..3).fold([0.0; 3], |sum, axis| add_scaled(sum, axes[axis], corner[axis] * radius))
    };
    let (nose, tail) = (place(NOSE), place(TAIL));
    let mut tips = TIPS.map(|(tip, brightness)| (place(tip), brightness));
    tips.sort_by(|(one, _), (other, _)| one[2].total_cmp(&other[2]));
    for (tip, brightness) in tips {
        let mut path = PathBuilder::new();
        path.move_to(nose[0], nose[1]);
        path.line_to(tip[0], tip[1]);
        path.line_to(tail[0], tail[1]);
        if let Some(path) = path.finish() {
            let paint = colors::paint(colors::mix(BACKGROUND, color, brightness), 1.0);
            let placement = Transform::from_translate(center.x, center.y);
            pixmap.fill_path(&path, &paint, FillRule::Winding, placement, None);
        }
    }
}
