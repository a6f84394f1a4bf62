//! What stands still: the floor, the edges, tiles, the ground, areas and links. Also doors and moving
//! obstacles, which are listed anew for each frame.

use std::sync::Arc;

use dunlin::{Blocks, Edges, Ground};
use glam::Vec3;

use super::batch::{Batch, tint};
use super::solids::{self, Solids};
use crate::picture::colors::{self, GROUND, LINK, Material, OBSTACLE_EDGE, OUTLINE, Rgb};
use crate::picture::props::Prop;
use crate::picture::region::Region;
use crate::picture::setting::Setting;
use crate::picture::stage::{background, floor_grid};
use crate::picture::terrain::Terrain;
use crate::picture::{relief, vector};

/// A map with more tiles along a side gets no grid.
const MOST_GRIDDED: usize = 160;
/// A ground with more triangles gets no creases, which would be a haze.
const MOST_OUTLINED: usize = 200_000;

pub struct Level {
    pub setting: Setting,
    /// Where the scene takes place.
    pub region: Region,
    /// What is drawn under obstacles with their edges, and their insides.
    pub batches: [Arc<Batch>; 2],
    /// That of the setting.
    tick: u64,
}

impl Level {
    pub fn new(setting: Setting, region: Region, tick: u64) -> Self {
        let mut solids = Solids::new(&setting, region);
        draw_stage(&mut solids.below, &setting, &region);
        setting.terrain.iter().for_each(|terrain| draw_terrain(&mut solids.below, terrain));
        setting.ground.iter().for_each(|ground| draw_ground(&mut solids.below, ground, &region));
        for zone in &setting.zones {
            let (corners, below) = (solids::outline(&zone.form, [0.0; 3]), &mut solids.below);
            match setting.is_3d {
                true => solids.above.convex(&corners, tint(zone.color, 0.7)),
                false => below.polygon(&corners, tint(zone.color, 1.0)),
            }
        }
        solids.add_all(setting.props.iter().filter(|prop| !prop.moves()), 0.0);
        for passage in &setting.passages {
            let arc = passage.arc(setting.is_3d);
            let dashes = arc.chunks_exact(2).map(|ends| [ends[0], ends[1]]);
            solids.above.stroke(dashes, tint(LINK, 0.9), 1.5);
            let barb = (region.diagonal() / 120.0, if setting.is_3d { Vec3::Y } else { Vec3::Z });
            let heads = [[arc[arc.len() - 6], passage.ends[1]], [arc[5], passage.ends[0]]];
            for head in heads.into_iter().take(if passage.one_way { 1 } else { 2 }) {
                solids.above.arrow(head, barb, tint(LINK, 0.9), 1.5);
            }
        }
        let batches = [solids.below, solids.above].map(Arc::new);
        Self { setting, region, batches, tick }
    }

    pub fn background(&self) -> Rgb {
        background(&self.setting)
    }

    /// Doors and moving obstacles at a `tick` that need not be whole, in ticks of `dt`.
    pub fn moving(&self, shut: &[bool], tick: f64, dt: f32) -> [Arc<Batch>; 2] {
        let mut solids = Solids::new(&self.setting, self.region);
        let doors = || self.setting.doors.iter().zip(shut);
        doors().filter(|door| !door.1).for_each(|(door, _)| solids.add_outline(door));
        let moving = self.setting.props.iter().filter(|prop| Prop::moves(prop));
        let seconds_left = (self.tick as f64 - tick) as f32 * dt;
        solids
            .add_all(moving.chain(doors().filter(|door| *door.1).map(|door| door.0)), seconds_left);
        [solids.below, solids.above].map(Arc::new)
    }
}

fn draw_stage(batch: &mut Batch, setting: &Setting, region: &Region) {
    if setting.ground.is_some() || setting.is_endless() {
        return;
    }
    if setting.is_3d {
        batch.stroke(floor_grid(region), tint(OUTLINE, 0.45), 1.0);
    } else {
        // Only the floor of a 2D world is filled, so that a 3D one can be seen from below.
        batch.convex(&region.far_side(2), tint(GROUND, 1.0));
    }
    let (opacity, width) = if setting.edges == Edges::Walls { (1.0, 2.0) } else { (0.6, 1.0) };
    batch.stroke(region.edges(if setting.is_3d { 3 } else { 2 }), tint(OUTLINE, opacity), width);
}

fn draw_terrain(batch: &mut Batch, terrain: &Terrain) {
    let [width, height] = terrain.size;
    let corner = |x: usize, y: usize| [x as f32 - 0.5, y as f32 - 0.5, 0.0];
    let fill = |x, y| match terrain.blocks(x, y) {
        Some(blocks) => Material::of(blocks).inside,
        None => colors::of_cost(terrain.cost(x, y).into()),
    };
    if width.max(height) <= MOST_GRIDDED {
        let columns = (1..width).map(|x| [corner(x, 0), corner(x, height)]);
        let rows = (1..height).map(|y| [corner(0, y), corner(width, y)]);
        batch.stroke(columns.chain(rows), tint(OUTLINE, 0.2), 1.0);
    }
    for y in 0..height {
        let (row, mut left): (Vec<_>, _) = ((0..width).map(|x| fill(x, y)).collect(), 0);
        for run in row.chunk_by(|one, other| one == other) {
            let strip = Region { min: corner(left, y), max: corner(left + run.len(), y + 1) };
            if run[0] != GROUND {
                batch.convex(&strip.far_side(2), tint(run[0], 1.0));
            }
            left += run.len();
        }
        for x in 0..width {
            let here = terrain.blocks(x, y);
            let neighbors = [
                (x.checked_sub(1).map(|x| (x, y)), corner(x, y + 1)),
                (y.checked_sub(1).map(|y| (x, y)), corner(x + 1, y)),
            ];
            for (other, end) in neighbors {
                let there = other.map_or(here, |(x, y)| terrain.blocks(x, y));
                let lighter =
                    if here == Some(Blocks::All) { there.or(here) } else { here.or(there) };
                if let Some(blocks) = lighter.filter(|_| here != there) {
                    batch.stroke([[corner(x, y), end]], tint(Material::of(blocks).edge, 1.0), 1.2);
                }
            }
        }
    }
}

fn normal_of(corners: [vector::Vector; 3]) -> Vec3 {
    let [first, second, third] = corners.map(Vec3::from);
    (second - first).cross(third - first).normalize_or_zero()
}

fn draw_ground(batch: &mut Batch, ground: &Ground, region: &Region) {
    for corners in ground.triangles() {
        let normal = normal_of(corners);
        for corner in corners {
            let light = relief::light(normal.into(), corner[1], region);
            batch.corner(corner, tint(colors::mix(GROUND, OBSTACLE_EDGE, light), 1.0));
        }
    }
    if batch.corners.len() / 3 <= MOST_OUTLINED {
        batch.stroke(creases(ground), tint(OBSTACLE_EDGE, 0.7), 1.0);
    }
}

/// The sides that no triangle of the same slope shares.
fn creases(ground: &Ground) -> Vec<[vector::Vector; 2]> {
    let mut lonely = std::collections::BTreeSet::new();
    for corners in ground.triangles() {
        let slope = (normal_of(corners).abs() * 4.0).round().as_ivec3();
        for side in vector::sides(&corners) {
            let mut ends = side.map(|end| end.map(f32::to_bits));
            ends.sort_unstable();
            if !lonely.remove(&(ends, slope.to_array())) {
                lonely.insert((ends, slope.to_array()));
            }
        }
    }
    lonely.into_iter().map(|(ends, _)| ends.map(|end| end.map(f32::from_bits))).collect()
}
