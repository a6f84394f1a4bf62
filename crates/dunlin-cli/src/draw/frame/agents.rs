//! Agents, with their shadows, their signs and their trails.

use dunlin::Awareness;
use glam::{Vec2, Vec3};

use super::builder::Frame;
use crate::draw::glyph::{self, WING};
use crate::draw::list::Sprite;
use crate::draw::palette::{self, BACKGROUND, GROUND, Rgb, mix, opaque, with_opacity};
use crate::simulation::State;

/// An agent that faces the viewer looks shorter, but no shorter than this.
const MIN_FORESHORTENING: f32 = 0.5;
/// In radii. A sprite moves toward the eye, so that the floor that it stands on does not cut it.
const SPRITE_BIAS: f32 = 1.5;
/// The share of an agent's color in its shadow.
const SHADOW_TINT: f32 = 0.14;

/// In points. One that banks shows it from this radius on.
const MIN_DART_RADIUS: f32 = 1.0;
/// A dart's fin, beside a wing.
const FIN_HEIGHT: f32 = 0.46;

/// In points. Signs over smaller agents would hide the crowd.
const MIN_SIGNED_RADIUS: f32 = 2.4;
const SIGN_HEIGHTS: [f32; 2] = [7.0, 13.0];
/// The strokes of `!` and `?`, and their dot: right and up, in heights of the sign.
const EXCLAMATION: &[[f32; 2]] = &[[0.0, 1.0], [0.0, 0.35]];
#[rustfmt::skip]
const QUESTION: &[[f32; 2]] =
    &[[-0.24, 0.8], [-0.12, 0.98], [0.12, 0.98], [0.24, 0.8], [0.18, 0.62], [0.0, 0.48], [0.0, 0.33]];
const DOT: &[[f32; 2]] = &[[0.0, -0.05], [0.0, 0.07]];

const TRAIL_OPACITY: f32 = 0.55;
/// The share of its opacity that the oldest stretch of a trail keeps on tiles.
const TILE_TRAIL_FLOOR: f32 = 0.25;

/// An agent as it is drawn.
#[derive(Clone, Copy)]
pub struct Pose {
    /// The index of its kind.
    pub kind: usize,
    pub team: u8,
    pub position: Vec3,
    pub heading: Vec3,
    /// Zero in 2D.
    pub up: Vec3,
    pub awareness: Awareness,
}

impl From<&State> for Pose {
    fn from(agent: &State) -> Self {
        Self {
            kind: agent.kind.index(),
            team: agent.team,
            position: agent.position.into(),
            heading: agent.heading.into(),
            up: agent.up.unwrap_or_default().into(),
            awareness: agent.awareness,
        }
    }
}

impl Frame<'_> {
    /// In 2D, later agents cover earlier ones.
    pub fn agent(&mut self, pose: &Pose) {
        let (style, own) = (self.styles[pose.kind], self.color(pose.kind, pose.team));
        let center = self.geometry.level.body_center(pose.position, style.radius);
        if self.has_shadows {
            let floor = center.with_y(self.geometry.space.bounds.min.y);
            let color = mix(GROUND, own, SHADOW_TINT);
            let flat = Pose { heading: pose.heading.with_y(0.0), ..*pose };
            self.decals.sprites.extend(self.sprite(floor, &flat, color));
        }
        let color = mix(BACKGROUND, own, self.fog(center));
        let Some(sprite) = self.sprite(center, pose, color) else { return };
        let radius = Vec2::from(sprite.axes[1]).length();
        if style.banks && radius >= MIN_DART_RADIUS {
            self.dart(sprite, pose, radius);
        } else {
            self.agents.sprites.push(sprite);
        }
        if radius >= MIN_SIGNED_RADIUS && pose.awareness != Awareness::Idle {
            self.sign(sprite.position.into(), radius, pose.awareness);
        }
    }

    /// A stretch of the trail of an agent of this kind and team, with an `age` from 0 to 1.
    pub fn trail(&mut self, kind: usize, team: u8, ends: [Vec3; 2], age: f32) {
        let floor = if self.geometry.level.tiles.is_some() { TILE_TRAIL_FLOOR } else { 0.0 };
        let opacity = TRAIL_OPACITY * (1.0 - (1.0 - floor) * age) * self.fog(ends[0]);
        self.under.stroke([ends], with_opacity(self.color(kind, team), opacity), self.trail_width);
    }

    fn color(&self, kind: usize, team: u8) -> Rgb {
        self.teams.get(team).unwrap_or(self.styles[kind].color)
    }

    /// How much of its color a thing keeps there. In the air, far things are dimmer.
    fn fog(&self, position: Vec3) -> f32 {
        if !self.geometry.level.is_airspace() {
            return 1.0;
        }
        let nearer = self.camera.axes[2].dot(position - self.camera.center);
        (0.75 + nearer / self.camera.bounds.diagonal()).clamp(0.35, 1.0)
    }

    fn sprite(&self, center: Vec3, pose: &Pose, color: Rgb) -> Option<Sprite> {
        let (camera, scale) = (&self.camera, self.camera.project(center)?.scale);
        let least = self.min_radius * (scale / camera.scale).min(1.0);
        let radius = (self.styles[pose.kind].radius * scale).max(least);
        let radius = radius.min(camera.viewport.max_element());
        let heading = camera.to_view(pose.heading).truncate();
        let along = heading.normalize_or(Vec2::X) * radius;
        // Along the line of sight, it stays where it is on the screen.
        let to_eye =
            if camera.is_3d { camera.to_eye() + camera.center - center } else { Vec3::ZERO };
        let bias = (to_eye / 2.0).clamp_length_max(SPRITE_BIAS * radius / scale);
        Some(Sprite {
            position: (center + bias).into(),
            axes: [(along * heading.length().max(MIN_FORESHORTENING)).into(), along.perp().into()],
            glyph: glyph::of_kind(pose.kind) as f32,
            color: opaque(color),
        })
    }

    /// A paper dart, whose wings and fin show how the agent leans.
    fn dart(&mut self, body: Sprite, pose: &Pose, radius: f32) {
        let (side, [red, green, blue, _]) = (pose.heading.cross(pose.up), body.color);
        let mut parts = [(side, 1.0), (-side, 0.8), (pose.up * FIN_HEIGHT, 0.55)]
            .map(|(tip, light)| (self.camera.to_view(tip) * radius, light));
        parts.sort_by(|(one, _), (other, _)| one.z.total_cmp(&other.z));
        self.agents.sprites.extend(parts.map(|(tip, light)| Sprite {
            axes: [body.axes[0], tip.truncate().into()],
            glyph: WING as f32,
            color: opaque(mix(BACKGROUND, [red, green, blue], light)),
            ..body
        }));
    }

    /// `!` over an agent that is alert, and `?` over one that searches. `radius` is in points.
    fn sign(&mut self, center: Vec3, radius: f32, awareness: Awareness) {
        if !self.camera.sees(center, 2.0 * radius) {
            return;
        }
        let height = (radius * 1.6).clamp(SIGN_HEIGHTS[0], SIGN_HEIGHTS[1]);
        let ([right, down, _], size) = (self.camera.axes, self.point_size(center));
        let place = |[x, y]: [f32; 2]| {
            center + (right * x * height - down * (y * height + radius * 1.4 + 2.0)) * size
        };
        for stroke in [if awareness == Awareness::Alert { EXCLAMATION } else { QUESTION }, DOT] {
            let lines = stroke.windows(2).map(|ends| [place(ends[0]), place(ends[1])]);
            self.markers.stroke(lines, opaque(palette::of_state(awareness)), height / 6.0);
        }
    }
}
