//! The layers of a frame, and the sizes that depend on the camera.

use glam::Vec3;

use crate::draw::aabb::Aabb;
use crate::draw::camera::Camera;
use crate::draw::geometry::{circle, circle_sides, sides};
use crate::draw::level::LevelGeometry;
use crate::draw::list::{Batch, Depth, DrawList};
use crate::draw::style::{KindStyle, TeamColors};

/// In points: the range of the radius that even the smallest agent is drawn with, and its most on
/// tiles, which agents should keep to.
const MIN_RADIUS_RANGE: [f32; 2] = [0.5, 5.0];
const MIN_RADIUS_ON_TILES: f32 = 2.5;

/// On tiles, trails must stand out from the grid: their width in tiles, and its most in points.
const TILE_TRAIL_WIDTH: f32 = 0.1;
const MAX_TRAIL_WIDTH: f32 = 4.0;

/// The length of an arrow's barbs in points, and their angle to the shaft in radians.
const BARB_LENGTH: f32 = 6.5;
const BARB_ANGLE: f32 = 0.45;

pub struct Frame<'a> {
    pub(super) geometry: &'a LevelGeometry,
    pub(super) camera: Camera,
    pub(super) styles: &'a [KindStyle],
    /// In points.
    pub(super) min_radius: f32,
    pub(super) trail_width: f32,
    /// Whether agents in the air mark the floor below them.
    pub has_shadows: bool,
    /// For each link of the level, whether it is shut. By default none is.
    pub shut_links: &'a [bool],
    /// They take the place of the colors of kinds.
    pub teams: TeamColors,
    /// What the level hides wholly: shadows and flow fields.
    pub(super) decals: Batch,
    /// Views, paths, navmeshes, links and trails.
    pub(super) under: Batch,
    pub(super) agents: Batch,
    /// Forces, feelers, aims and routes.
    pub(super) over: Batch,
    /// Signs, flashes and rings, which are not clipped.
    pub(super) markers: Batch,
}

impl<'a> Frame<'a> {
    /// For drawing `population` agents, whose kinds have these `styles`.
    pub fn new(
        geometry: &'a LevelGeometry,
        camera: Camera,
        styles: &'a [KindStyle],
        population: usize,
    ) -> Self {
        // Crowds shrink to fit the room that each agent has.
        let room = (camera.viewport.element_product() / population as f32).sqrt();
        let mut min_radius = (room / 10.0).clamp(MIN_RADIUS_RANGE[0], MIN_RADIUS_RANGE[1]);
        let mut trail_width = (min_radius / 2.5).min(1.1);
        if geometry.level.tiles.is_some() {
            min_radius = min_radius.min(MIN_RADIUS_ON_TILES);
            trail_width = trail_width.max(camera.scale * TILE_TRAIL_WIDTH).min(MAX_TRAIL_WIDTH);
        }
        Self {
            geometry,
            camera,
            styles,
            min_radius,
            trail_width,
            has_shadows: geometry.level.is_airspace(),
            shut_links: &[],
            teams: TeamColors::default(),
            decals: Batch::default(),
            under: Batch::default(),
            agents: Batch { sprites: Vec::with_capacity(population), ..Batch::default() },
            over: Batch::default(),
            markers: Batch::default(),
        }
    }

    /// What is to be drawn after the level.
    pub fn finish(mut self) -> DrawList {
        self.links();
        // Views of one color are drawn together, so that the rasterizer can fill them as one shape.
        self.under.triangles.sort_by_key(|corners| corners[0].color);
        let (mut list, clip) = (DrawList::default(), self.geometry.space.clip);
        list.push(self.decals, Depth::Test, clip);
        list.push(self.under, Depth::XRay, clip);
        list.push(self.agents, Depth::XRay, Aabb::EVERYWHERE);
        list.push(self.over, Depth::XRay, clip);
        list.push(self.markers, Depth::XRay, Aabb::EVERYWHERE);
        list
    }

    /// The length in the world that a point of the screen has at a position.
    pub fn point_size(&self, position: Vec3) -> f32 {
        self.camera.project(position).map_or(0.0, |seen| seen.scale.recip())
    }

    /// The lines of a circle that faces the camera.
    pub(super) fn circle(&self, center: Vec3, radius: f32) -> Vec<[Vec3; 2]> {
        let [right, down, _] = self.camera.axes;
        let count = circle_sides(self.camera.project(center).map_or(0.0, |at| radius * at.scale));
        sides(&circle(center, radius, [right, down], count)).collect()
    }

    /// The lines of an arrow's head, which faces the camera.
    pub(super) fn barbs(&self, [tail, tip]: [Vec3; 2]) -> [[Vec3; 2]; 2] {
        let [right, down, _] = self.camera.axes;
        let back = self.camera.to_view(tail - tip).truncate() / 2.0;
        let back = back.clamp_length_max(BARB_LENGTH * self.point_size(tip));
        [-BARB_ANGLE, BARB_ANGLE].map(|angle| {
            let barb = glam::Vec2::from_angle(angle).rotate(back);
            [tip, tip + right * barb.x + down * barb.y]
        })
    }
}
