//! The user's eye: from above with y down in 2D, and in orbit with y up in 3D.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use glam::{Mat4, Vec3};

use crate::picture::camera::{PITCH, PITCH_OVER_GROUND, YAW};
use crate::picture::region::Region;
use crate::picture::setting::Setting;

/// The distance of the 3D eye, in half heights of what it sees.
const DISTANCE: f32 = 4.5;
/// The share of the canvas that a region fills once it is fitted.
const FILL: f32 = 0.94;
const RADIANS_A_POINT: f32 = 0.006;
const STEEPEST: f32 = 1.55;
/// How far one may zoom in and out, in diagonals of the scene.
const REACHES: [f32; 2] = [1e-4, 30.0];

#[derive(Clone, Copy)]
pub struct Camera {
    pub is_3d: bool,
    pub center: Vec3,
    /// Where it is drawn, in points.
    pub canvas: Rect,
    /// It keeps the whole scene in view, until the user moves it.
    pub is_fitted: bool,
    pub follows: bool,
    region: Region,
    /// Half the height of what it sees at its center.
    reach: f32,
    yaw: f32,
    pitch: f32,
}

impl Camera {
    pub fn new(region: Region, setting: &Setting) -> Self {
        Self {
            is_3d: setting.is_3d,
            center: Vec3::ZERO,
            canvas: Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)),
            is_fitted: true,
            follows: false,
            region: if region.diagonal() > 0.0 { region } else { region.grown(10.0) },
            reach: 1.0,
            yaw: YAW.to_radians(),
            pitch: if setting.ground.is_some() { PITCH_OVER_GROUND } else { PITCH }.to_radians(),
        }
    }

    /// Stands where `old` did, if that looked at much the same place.
    pub fn take_over(&mut self, old: &Self) {
        if self.is_3d == old.is_3d && self.region.overlap(old.region).is_some() {
            *self = Self { region: self.region, ..*old };
        }
    }

    pub fn set_canvas(&mut self, canvas: Rect) {
        self.canvas = Rect::from_min_size(canvas.min, canvas.size().max(Vec2::splat(1.0)));
        if !self.is_fitted {
            return;
        }
        (self.center, self.reach) = (self.region.point([0.5; 3]).into(), 0.0);
        let [right, up, back] = self.axes();
        for corner in (0..8).map(|nth| Vec3::from(self.region.corner(nth)) - self.center) {
            let across =
                (corner.dot(right).abs() / self.canvas.aspect_ratio()).max(corner.dot(up).abs());
            self.reach = self.reach.max(across / FILL + corner.dot(back) / DISTANCE);
        }
    }

    /// The directions of the picture's right and up, and toward the viewer.
    pub fn axes(&self) -> [Vec3; 3] {
        if !self.is_3d {
            return [Vec3::X, Vec3::NEG_Y, Vec3::ZERO];
        }
        let ((sine, cosine), (rise, run)) = (self.yaw.sin_cos(), self.pitch.sin_cos());
        let (right, back) =
            (Vec3::new(cosine, 0.0, -sine), Vec3::new(sine * run, rise, cosine * run));
        [right, back.cross(right), back]
    }

    /// From the center. Zero in 2D.
    pub fn eye(&self) -> Vec3 {
        self.axes()[2] * self.reach * DISTANCE
    }

    /// From offsets from the center to clip space, in which w is 1 at the center.
    pub fn matrix(&self) -> Mat4 {
        let [right, up, back] = self.axes();
        let distance = self.reach * DISTANCE;
        let w = (-back / distance).extend(1.0);
        let (near, far) = (0.02, 20.0 + 4.0 * self.region.diagonal() / distance);
        let z = (w * (far + near) - glam::Vec4::W * 2.0 * far * near) / (far - near);
        let x = right / (self.reach * self.canvas.aspect_ratio());
        Mat4::from_cols(x.extend(0.0), (up / self.reach).extend(0.0), z, w).transpose()
    }

    /// The points that a unit of length takes at the center.
    pub fn scale(&self) -> f32 {
        self.canvas.height() / (2.0 * self.reach)
    }

    /// A function to a place's point on the screen and the scale there, unless it is behind the eye.
    pub fn projector(&self) -> impl Fn([f32; 3]) -> Option<(Pos2, f32)> + use<> {
        let (matrix, scale, Self { center, canvas, .. }) = (self.matrix(), self.scale(), *self);
        move |place| {
            let clip = matrix * (Vec3::from(place) - center).extend(1.0);
            let offset = vec2(clip.x, -clip.y) / clip.w * canvas.size() / 2.0;
            (clip.w > 0.02).then(|| (canvas.center() + offset, scale / clip.w))
        }
    }

    /// What is under a point of the screen, in the plane through the center that faces the viewer.
    pub fn under(&self, point: Pos2) -> Vec3 {
        let ([right, up, _], offset) = (self.axes(), (point - self.canvas.center()) / self.scale());
        self.center + right * offset.x - up * offset.y
    }

    /// In 3D: the eye, and the direction from it through a point of the screen.
    pub fn ray(&self, point: Pos2) -> (Vec3, Vec3) {
        let eye = self.center + self.eye();
        (eye, (self.under(point) - eye).normalize_or_zero())
    }

    pub fn pan(&mut self, drag: Vec2) {
        self.center = self.under(self.canvas.center() - drag);
        (self.is_fitted, self.follows) = (false, false);
    }

    pub fn orbit(&mut self, drag: Vec2) {
        self.yaw -= drag.x * RADIANS_A_POINT;
        self.pitch = (self.pitch + drag.y * RADIANS_A_POINT).clamp(-STEEPEST, STEEPEST);
        self.is_fitted = false;
    }

    /// What is under `point` stays there.
    pub fn zoom(&mut self, factor: f32, point: Pos2) {
        let (before, [least, most]) =
            (self.under(point), REACHES.map(|reach| reach * self.region.diagonal()));
        self.reach = (self.reach / factor).clamp(least, most);
        self.center += before - self.under(point);
        self.is_fitted = false;
    }
}
