//! Obstacles as triangles and lines.

use std::f32::consts::PI;

use dunlin::Edges;
use glam::Vec3;

use super::batch::{Batch, tint};
use crate::picture::colors::{self, Material};
use crate::picture::props::{Form, Prop};
use crate::picture::region::Region;
use crate::picture::scenery::SIDE_LIGHT;
use crate::picture::setting::Setting;
use crate::picture::vector::{Vector, X, Y, add_scaled, circle};

/// Corners round a circle, and bands from pole to pole of a sphere.
const ROUND: usize = 64;
const BANDS: usize = 16;
const LIGHT: Vec3 = Vec3::new(-0.3, 0.8, 0.5);

pub struct Solids {
    /// In 2D all edges go below all insides, so that shapes that touch show as one.
    pub below: Batch,
    pub above: Batch,
    region: Region,
    is_3d: bool,
    wraps: bool,
}

fn round(center: Vector, radius: f32) -> Vec<Vector> {
    circle(center, radius, [X, Y], ROUND)
}

/// The corners of a flat form that has an inside.
pub fn outline(form: &Form, offset: Vector) -> Vec<Vector> {
    form.outline(offset, round).unwrap_or_default()
}

impl Solids {
    pub fn new(setting: &Setting, region: Region) -> Self {
        let (below, above) = Default::default();
        Self { below, above, region, is_3d: setting.is_3d, wraps: setting.edges == Edges::Wrap }
    }

    /// As [`Prop::offset`] places them.
    pub fn add_all<'a>(&mut self, props: impl Iterator<Item = &'a Prop>, seconds_left: f32) {
        for prop in props {
            let extent = prop.extent(seconds_left, self.region.point([0.5; 3]));
            if let Form::Plane { normal, .. } = prop.form {
                self.add_plane(extent.min.into(), normal.into(), prop.material);
                continue;
            }
            for lap in if self.wraps { self.region.laps(extent) } else { vec![[0.0; 3]] } {
                self.add(
                    &prop.form,
                    add_scaled(prop.offset(seconds_left), lap, 1.0),
                    prop.material,
                );
            }
        }
    }

    /// For an open door.
    pub fn add_outline(&mut self, door: &Prop) {
        let color = tint(door.material.edge, 0.4);
        self.above.stroke(door.form.edges(self.is_3d, round), color, 1.0);
    }

    fn add(&mut self, form: &Form, offset: Vector, material: Material) {
        let (edge, shift) =
            (tint(material.edge, 1.0), |&point: &Vector| add_scaled(point, offset, 1.0));
        match form {
            Form::Wall(points) => {
                self.above.polyline(&points.iter().map(shift).collect::<Vec<_>>(), edge, 2.5)
            }
            Form::Ball { center, radius } if self.is_3d => {
                self.add_sphere(shift(center).into(), *radius, material)
            }
            Form::Box(region) if self.is_3d => {
                let block = region.shifted(offset);
                let mirrored = Region { min: block.max, max: block.min };
                for (axis, light) in SIDE_LIGHT.into_iter().enumerate() {
                    let color = tint(colors::mix(material.inside, material.edge, light), 1.0);
                    [block, mirrored]
                        .iter()
                        .for_each(|block| self.below.convex(&block.far_side(axis), color));
                }
                self.below.stroke(block.edges(3), edge, 1.0);
            }
            form => {
                let corners = outline(form, offset);
                self.below.outline(&corners, edge, 2.6);
                self.above.polygon(&corners, tint(material.inside, 1.0));
            }
        }
    }

    fn add_sphere(&mut self, center: Vec3, radius: f32, material: Material) {
        let normal = |band: usize, slice: usize| {
            let [(ring, height), (sine, cosine)] =
                [band, slice].map(|nth| (nth as f32 / BANDS as f32 * PI).sin_cos());
            Vec3::new(ring * cosine, height, ring * sine)
        };
        for (band, slice) in
            (0..BANDS).flat_map(|band| (0..BANDS * 2).map(move |slice| (band, slice)))
        {
            for [down, round] in [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]] {
                let normal = normal(band + down, slice + round);
                let light = 0.6 * (0.5 + 0.5 * normal.dot(LIGHT)).powi(2);
                let color = colors::mix(material.inside, material.edge, light);
                self.below.corner((center + normal * radius).into(), tint(color, 1.0));
            }
        }
    }

    /// `point` is the one on the plane that is nearest the middle of the scene.
    fn add_plane(&mut self, point: Vec3, normal: Vec3, material: Material) {
        let (reach, edge) = (self.region.diagonal(), tint(material.edge, 0.8));
        if self.is_3d {
            let (one, other) = normal.any_orthonormal_pair();
            let square = circle(point.into(), reach, [one.into(), other.into()], 4);
            let sheet = self.region.grown(reach * 1e-4).cut_polygon(square);
            self.above.convex(&sheet, tint(material.inside, 0.45));
            return self.above.outline(&sheet, edge, 1.0);
        }
        let (along, behind) = (normal.cross(Vec3::Z) * reach * 30.0, normal * reach * -30.0);
        let corners =
            [-along, along, along + behind, behind - along].map(|offset| (point + offset).into());
        self.above.convex(&corners, tint(material.inside, 1.0));
        self.above.polyline(&corners[..2], edge, 1.5);
    }
}
