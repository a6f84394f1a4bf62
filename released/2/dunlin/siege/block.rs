//! All that is built is an upright box.

use dunlin::{Error, GroundPiece, Obstacle, Shape};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Wall,
    Tower,
    House,
    Tree,
    Gate,
    /// The stretch of wall that catapults can bring down.
    WeakWall,
    Rubble,
    Bridge,
}

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub part: Part,
    pub center: Vec2,
    /// The unit vector of its length.
    pub along: Vec2,
    /// Half of its length and of its width.
    pub half: Vec2,
    pub bottom: f32,
    pub top: f32,
}

impl Block {
    /// How far a place on the map is from its outline, or 0 inside that.
    pub fn distance(&self, at: Vec2) -> f32 {
        let offset = at - self.center;
        let local = vec2(offset.dot(self.along), offset.dot(self.along.perp()));
        (local.abs() - self.half).max(Vec2::ZERO).length()
    }

    pub fn roof(&self) -> Vec3 {
        self.center.extend(self.top).xzy()
    }

    /// The corners of its outline, in order.
    fn outline(&self) -> [Vec2; 4] {
        [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)]
            .map(|signs| self.center + self.along.rotate(signs * self.half))
    }

    /// For what is baked into the ground, so that its top can be stood on.
    pub fn piece(&self) -> Result<GroundPiece, Error> {
        let ring = |height| self.outline().map(|at| vec3(at.x, height, at.y));
        let faces = [[0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7], [4, 5, 6, 7]];
        let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        GroundPiece::triangles([self.bottom, self.top].into_iter().flat_map(ring), triangles)
    }

    /// For what opens, or can be attacked.
    pub fn obstacle(&self) -> Obstacle<3> {
        Shape::prism(self.outline(), self.bottom, self.top).into()
    }
}
