//! Debug shapes: paths, regions, forces, feelers, aims, views, navmeshes and flow fields.

use dunlin::{DebugRole, Figure};
use glam::Vec3;

use super::agents::Pose;
use super::builder::Frame;
use crate::draw::aabb::Aabb;
use crate::draw::debug_shape::Mark;
use crate::draw::geometry::{circle, segments, sides};
use crate::draw::palette::{self, BLOCKED_FEELER, FEELER, Rgba, with_opacity};

/// One of the shades that a GIF has of every color.
const VIEW_OPACITY: f32 = 0.2;
const CONE_SIDES: usize = 48;

impl Frame<'_> {
    pub fn mark(&mut self, mark: &Mark) {
        match mark.extent() {
            // A region does not wrap round the world, as all else does.
            Some(extent) if mark.role != DebugRole::Region => {
                self.geometry.space.copies(extent).for_each(|offset| self.copy_of(mark, offset));
            }
            _ => self.copy_of(mark, Vec3::ZERO),
        }
    }

    /// A line over the agents, `width` points wide.
    pub fn polyline(&mut self, points: &[Vec3], color: Rgba, width: f32) {
        self.over.stroke(segments(points), color, width);
    }

    /// The outline of a view that opens by so many `degrees`. In 3D it is the level cut through it.
    pub fn view_cone(&mut self, pose: &Pose, range: f32, degrees: f32, color: Rgba) {
        let up = if self.camera.is_3d { Vec3::Y } else { Vec3::Z };
        let aside = pose.heading.cross(up).normalize_or(Vec3::X);
        let arc = (0..=CONE_SIDES).map(|nth| {
            let angle = (nth as f32 / CONE_SIDES as f32 - 0.5) * degrees.to_radians();
            pose.position + (pose.heading * angle.cos() + aside * angle.sin()) * range
        });
        let corners: Vec<_> = arc.chain((degrees < 360.0).then_some(pose.position)).collect();
        self.over.stroke(sides(&corners), color, 1.0);
    }

    fn copy_of(&mut self, mark: &Mark, offset: Vec3) {
        let (color, opacity, width) = match mark.role {
            DebugRole::Force => (mark.color, 1.0, 1.8),
            DebugRole::Aim => (mark.color, 0.9, 1.1),
            DebugRole::Path | DebugRole::Region => (mark.color, 0.2, 2.0),
            DebugRole::Flow => (mark.color, 0.5, 1.0),
            DebugRole::Mesh => (mark.color, 0.22, 1.0),
            DebugRole::MeshTile => (mark.color, 0.6, 1.6),
            DebugRole::CoarsePath => (mark.color, 0.4, 1.1),
            DebugRole::View(state) => (palette::of_state(state), VIEW_OPACITY, 0.0),
            DebugRole::LastKnown(state) => (palette::of_state(state), 0.75, 1.1),
            DebugRole::BlockedFeeler => (BLOCKED_FEELER, 0.8, 1.0),
            _ => (FEELER, 0.55, 0.8),
        };
        let (color, is_3d) = (with_opacity(color, opacity), self.camera.is_3d);
        let at = |point: [f32; 3]| Vec3::from(point) + offset;
        let lines = match mark.figure {
            Figure::Line(from, to) => vec![[at(from), at(to)]],
            Figure::Arrow(from, to) => {
                let shaft = [at(from), at(to)];
                [shaft].into_iter().chain(self.barbs(shaft)).collect()
            }
            Figure::Ball(center, radius) => {
                let mut lines = self.circle(at(center), radius);
                if is_3d && mark.role == DebugRole::Region {
                    lines.extend(sides(&circle(at(center), radius, [Vec3::X, Vec3::Z], 64)));
                }
                lines
            }
            Figure::Box(min, max) if matches!(mark.role, DebugRole::View(_)) => {
                return self.under.convex(&Aabb { min: at(min), max: at(max) }.rectangle(), color);
            }
            Figure::Box(min, max) => Aabb { min: at(min), max: at(max) }.edges(is_3d).collect(),
            Figure::Triangle(a, b, c) => return self.under.convex(&[a, b, c].map(at), color),
            _ => return,
        };
        let batch = match mark.role {
            DebugRole::Flow => &mut self.decals,
            // The sides of cells are straight, so hills would hide them.
            DebugRole::Mesh | DebugRole::MeshTile | DebugRole::Path | DebugRole::Region => {
                &mut self.under
            }
            _ => &mut self.over,
        };
        batch.stroke(lines, color, width);
    }
}
