//! Maps the world to pixels: from above with y down in 2D, in perspective with y up in 3D.

use std::array::from_fn;

use dunlin::Ground;
use tiny_skia::Point;

use super::region::Region;
use super::vector::{Vector, add_scaled, dot};

/// Where the 3D camera stands: degrees around and above, and radii of the region away.
pub const YAW: f32 = 26.0;
pub const PITCH: f32 = 21.0;
const DISTANCE: f32 = 2.8;
/// Walls would hide the floor from lower down.
pub const PITCH_OVER_GROUND: f32 = 38.0;

/// Free space on each side, as a share of the picture's longer side.
const MARGIN: f32 = 0.015;

/// No picture is more than this many times as wide as high, or the reverse.
const MAX_ASPECT: f32 = 3.0;

/// A point of the world as the camera sees it.
#[derive(Clone, Copy)]
pub struct Seen {
    pub pixel: Point,
    /// Pixels for a unit of length at this depth.
    pub scale: f32,
    /// From 0 at the back of the region to 1 at its front. Always 1 in 2D.
    pub nearness: f32,
}

pub struct Camera {
    pub width: u32,
    pub height: u32,
    center: Vector,
    /// Half the region's diagonal: the unit of length inside the camera.
    radius: f32,
    /// The directions of the picture's right and down, and toward the viewer.
    axes: [Vector; 3],
    has_depth: bool,
    zoom: f32,
    offset: Point,
}

impl Camera {
    /// A camera whose picture has the shape of the region, with its longer side `side` pixels.
    pub fn fit(region: &Region, is_3d: bool, ground: Option<&Ground>, side: u32) -> Self {
        let pitch = if ground.is_some() { PITCH_OVER_GROUND } else { PITCH };
        let mut camera = Self {
            width: side,
            height: side,
            center: region.point([0.5; 3]),
            radius: (region.diagonal() / 2.0).max(f32::MIN_POSITIVE),
            axes: if is_3d {
                tilted_axes(pitch)
            } else {
                [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0; 3]]
            },
            has_depth: is_3d,
            zoom: 1.0,
            offset: Point::zero(),
        };
        let (mut min, mut max) = (Point::zero(), Point::zero());
        // A level seldom fills the corners of its box.
        let level = ground.iter().flat_map(|ground| ground.triangles().flatten());
        let corners = (0..8).map(|corner| region.corner(corner)).filter(|_| ground.is_none());
        for Seen { pixel, .. } in corners.chain(level).filter_map(|corner| camera.see(corner)) {
            min = Point::from_xy(min.x.min(pixel.x), min.y.min(pixel.y));
            max = Point::from_xy(max.x.max(pixel.x), max.y.max(pixel.y));
        }
        let (extent, side) = (max - min, side as f32);
        let margins = 2.0 * MARGIN * side;
        // A region spans more than its radius, unless it has shrunk to a point.
        camera.zoom = (side - margins) / extent.x.max(extent.y).max(1.0);
        let pixels = |length: f32| (length * camera.zoom + margins).max(side / MAX_ASPECT).round();
        let (width, height) = (pixels(extent.x), pixels(extent.y));
        camera.offset = Point::from_xy(
            (width - (min.x + max.x) * camera.zoom) / 2.0,
            (height - (min.y + max.y) * camera.zoom) / 2.0,
        );
        Self { width: width as u32, height: height as u32, ..camera }
    }

    /// `None` for a point that is behind the camera or well outside the picture.
    pub fn see(&self, position: Vector) -> Option<Seen> {
        let is_near = |at: f32, side: u32| (-(side as f32)..2.0 * side as f32).contains(&at);
        self.project(position).filter(|Seen { pixel, .. }| {
            is_near(pixel.x, self.width) && is_near(pixel.y, self.height)
        })
    }

    /// `None` for a point that is behind the camera.
    pub fn project(&self, position: Vector) -> Option<Seen> {
        let [right, down, toward] =
            self.turn(from_fn(|axis| (position[axis] - self.center[axis]) / self.radius));
        let zoom = self.zoom * DISTANCE / (DISTANCE - toward);
        (toward < 0.9 * DISTANCE).then(|| Seen {
            pixel: Point::from_xy(right * zoom, down * zoom) + self.offset,
            scale: zoom / self.radius,
            nearness: if self.has_depth { (0.5 + 0.75 * toward).clamp(0.0, 1.0) } else { 1.0 },
        })
    }

    /// The point that is seen at this pixel and scale.
    pub fn locate(&self, pixel: Point, scale: f32) -> Vector {
        let (pixel, zoom) = (pixel - self.offset, scale * self.radius);
        let parts = [pixel.x / zoom, pixel.y / zoom, DISTANCE * (1.0 - self.zoom / zoom)];
        (0..3)
            .fold(self.center, |sum, nth| add_scaled(sum, self.axes[nth], parts[nth] * self.radius))
    }

    /// The directions of the picture's right and down.
    pub fn face_on(&self) -> [Vector; 2] {
        [self.axes[0], self.axes[1]]
    }

    /// A direction's parts to the right, down and toward the viewer.
    pub fn turn(&self, direction: Vector) -> Vector {
        self.axes.map(|axis| dot(axis, direction))
    }
}

fn tilted_axes(pitch: f32) -> [Vector; 3] {
    let (yaw_sin, yaw_cos) = YAW.to_radians().sin_cos();
    let (pitch_sin, pitch_cos) = pitch.to_radians().sin_cos();
    [
        [yaw_cos, 0.0, -yaw_sin],
        [yaw_sin * pitch_sin, -pitch_cos, yaw_cos * pitch_sin],
        [yaw_sin * pitch_cos, pitch_sin, yaw_cos * pitch_cos],
    ]
}
