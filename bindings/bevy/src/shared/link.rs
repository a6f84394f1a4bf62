//! What the plugin remembers on an agent's entity.

use dunlin::AgentId;

use super::bevy::bevy_ecs::{self, prelude::*};
use super::bevy::bevy_math::Vec3;
use super::bevy::bevy_transform::components::Transform;
use super::layout::{Layout, Pose};

#[derive(Component, Default)]
pub struct Link {
    /// It holds only while the roster agrees, since the agent or the whole simulation may be gone.
    pub agent: Option<AgentId>,
    /// Before the last step.
    pub previous: Pose,
    pub current: Pose,
    /// The `Transform` as the plugin left it. Any difference is the game's doing, which change
    /// detection could not tell from interpolation.
    shown: Pose,
    /// The same for `AgentVelocity`.
    pub velocity: Vec3,
}

impl Link {
    pub fn new(agent: AgentId, pose: Pose, transform: &Transform, velocity: Vec3) -> Self {
        let shown = Pose { position: transform.translation, rotation: transform.rotation };
        Self { agent: Some(agent), previous: pose, current: pose, shown, velocity }
    }

    pub fn was_moved(&self, layout: Layout, transform: &Transform) -> bool {
        !layout.coincide(self.shown.position, transform.translation)
    }

    pub fn was_turned(&self, transform: &Transform) -> bool {
        let [shown, now] = [self.shown.rotation, transform.rotation];
        shown.to_array().map(f32::to_bits) != now.to_array().map(f32::to_bits)
    }

    /// Notes that the game's changes have reached the engine.
    pub fn acknowledge(&mut self, transform: &Transform) {
        self.shown = Pose { position: transform.translation, rotation: transform.rotation };
    }

    /// Takes on a change that was no step, which must not be interpolated.
    pub fn jump_to(&mut self, pose: Pose) {
        if pose.position != self.current.position {
            self.previous.position = pose.position;
        }
        if pose.rotation != self.current.rotation {
            self.previous.rotation = pose.rotation;
        }
        self.current = pose;
    }

    pub fn between(&self, fraction: f32) -> Pose {
        if fraction >= 1.0 || self.previous == self.current {
            return self.current;
        }
        Pose {
            position: self.previous.position.lerp(self.current.position, fraction),
            rotation: self.previous.rotation.lerp(self.current.rotation, fraction),
        }
    }

    /// Writes `pose`, but not over a change of the game's that has yet to reach the engine.
    pub fn show(&mut self, layout: Layout, pose: Pose, mut transform: Mut<Transform>, turns: bool) {
        let mut next = *transform;
        if !self.was_moved(layout, &next) {
            next.translation = layout.overlay(pose.position, next.translation);
            self.shown.position = next.translation;
        }
        if turns && !self.was_turned(&next) {
            next.rotation = pose.rotation;
            self.shown.rotation = pose.rotation;
        }
        transform.set_if_neq(next);
    }
}
