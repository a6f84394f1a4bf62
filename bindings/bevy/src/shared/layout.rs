//! Between the world's coordinates and Bevy's.

use super::bevy::bevy_math::{Quat, Vec3};
use super::bevy::bevy_transform::components::Transform;
use crate::plane::Plane;
use crate::space::{State, Vector};

#[derive(Clone, Copy)]
pub struct Layout {
    /// `None` in 3D.
    pub plane: Option<Plane>,
    /// Bevy's units in one of the world's lengths.
    pub scale: f32,
}

/// Where an agent is in Bevy's space.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Layout {
    pub fn to_bevy(self, vector: Vector) -> Vec3 {
        self.axes_to_bevy(vector) * self.scale
    }

    pub fn to_world(self, vector: Vec3) -> Vector {
        self.axes_to_world(vector / self.scale)
    }

    fn axes_to_bevy(self, [x, y, z]: Vector) -> Vec3 {
        match self.plane {
            Some(Plane::Xy) => Vec3::new(x, y, 0.0),
            Some(Plane::XyDown) => Vec3::new(x, -y, 0.0),
            Some(Plane::Xz) => Vec3::new(x, 0.0, y),
            None => Vec3::new(x, y, z),
        }
    }

    fn axes_to_world(self, Vec3 { x, y, z }: Vec3) -> Vector {
        match self.plane {
            Some(Plane::Xy) => [x, y, 0.0],
            Some(Plane::XyDown) => [x, -y, 0.0],
            Some(Plane::Xz) => [x, z, 0.0],
            None => [x, y, z],
        }
    }

    /// `position`, but with the height or layer of `translation`, which is the game's.
    pub fn overlay(self, position: Vec3, translation: Vec3) -> Vec3 {
        match self.plane {
            Some(Plane::Xy | Plane::XyDown) => position.with_z(translation.z),
            Some(Plane::Xz) => position.with_y(translation.y),
            None => position,
        }
    }

    /// Compares bits, so that a NaN that was reported is not taken for a new change.
    pub fn coincide(self, one: Vec3, other: Vec3) -> bool {
        self.axes_to_world(one).map(f32::to_bits) == self.axes_to_world(other).map(f32::to_bits)
    }

    pub fn pose(self, state: &State) -> Pose {
        let heading = self.axes_to_bevy(state.heading);
        let rotation = match self.plane {
            Some(Plane::Xy | Plane::XyDown) => Quat::from_rotation_z(heading.truncate().to_angle()),
            Some(Plane::Xz) | None => {
                let up = state.up.map_or(Vec3::Y, Vec3::from);
                Transform::IDENTITY.looking_to(heading, up).rotation
            }
        };
        Pose { position: self.to_bevy(state.position), rotation }
    }

    /// `None` if it faces straight out of the plane.
    pub fn heading(self, rotation: Quat) -> Option<Vector> {
        let forward = match self.plane {
            Some(Plane::Xy | Plane::XyDown) => Vec3::X,
            Some(Plane::Xz) | None => Vec3::NEG_Z,
        };
        let heading = self.axes_to_world(rotation * forward);
        (!Vec3::from(heading).abs_diff_eq(Vec3::ZERO, 1e-4)).then_some(heading)
    }
}
