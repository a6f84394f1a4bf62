//! The land: hills, and a river in a gorge that runs from north to south. A place on the map is x and z.

use dunlin::{Error, GroundPiece};
use fastrand::Rng;
use glam::{Vec2, Vec3, vec2, vec3};

/// The side of a cell in meters, and how many heights there are along x and z.
pub const CELL: f32 = 2.0;
pub const COLUMNS: usize = 106;
pub const ROWS: usize = 66;
pub const SIZE: Vec2 = vec2((COLUMNS - 1) as f32 * CELL, (ROWS - 1) as f32 * CELL);
/// The banks are level at height 0, and fall sheer to the bed.
pub const RIVER_BED: f32 = -5.0;
/// The material of a road's cells.
pub const ROAD: u16 = 1;

pub struct Terrain {
    /// The top of the town's hill, where the roads cross.
    pub summit: Vec2,
    /// Where along the river its bends begin, in radians.
    bend: f32,
    heights: Vec<f32>,
}

pub fn between(rng: &mut Rng, least: f32, most: f32) -> f32 {
    least + rng.f32() * (most - least)
}

pub fn anywhere(rng: &mut Rng) -> Vec2 {
    vec2(between(rng, 3.0, SIZE.x - 3.0), between(rng, 3.0, SIZE.y - 3.0))
}

/// The unit vector so many turns from east toward south. `libm` gives the same bits on every machine.
pub fn compass(turns: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(turns * std::f32::consts::TAU);
    vec2(cosine, sine)
}

fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The least corners of a grid of cells, row by row.
pub fn corners(columns: usize, rows: usize) -> impl Iterator<Item = Vec2> {
    (0..columns * rows).map(move |nth| vec2((nth % columns) as f32, (nth / columns) as f32) * CELL)
}

impl Terrain {
    pub fn new(rng: &mut Rng) -> Self {
        let summit = vec2(between(rng, 116.0, 124.0), between(rng, 60.0, 68.0));
        let mut terrain = Self { summit, bend: between(rng, 0.0, 6.0), heights: Vec::new() };
        // Each is its top, its radius and its height.
        let mut hills = vec![(summit, 62.0, between(rng, 9.0, 13.0))];
        while hills.len() < 12 {
            let (top, radius) = (anywhere(rng), between(rng, 18.0, 32.0));
            let is_apart =
                |&(other, reach, _): &(Vec2, f32, f32)| top.distance(other) > reach * 0.8;
            if hills.iter().all(is_apart) {
                hills.push((top, radius, radius * between(rng, 0.15, 0.3)));
            }
        }
        let height = |at: Vec2| {
            let rise = |&(top, radius, height): &(Vec2, f32, f32)| {
                height * smoothstep(1.0 - at.distance(top) / radius)
            };
            match terrain.east_of_river(at).abs() {
                ..3.0 => RIVER_BED,
                away => hills.iter().map(rise).sum::<f32>() * smoothstep((away - 10.0) / 40.0),
            }
        };
        terrain.heights = corners(COLUMNS, ROWS).map(height).collect();
        terrain
    }

    /// How far east of the middle of the river a place is.
    pub fn east_of_river(&self, at: Vec2) -> f32 {
        at.x - 50.0 - 5.0 * libm::sinf(self.bend + at.y / 22.0)
    }

    /// How far a place is from the middle of the nearer road. One runs from west to east, and one south from the summit.
    pub fn off_road(&self, at: Vec2) -> f32 {
        let offset = at - self.summit;
        if offset.y > offset.x.abs() { offset.x.abs() } else { offset.y.abs() }
    }

    /// The point of the land at a place, on the two triangles that a heightmap makes of each cell.
    pub fn point(&self, at: Vec2) -> Vec3 {
        let cell = (at / CELL).floor().clamp(Vec2::ZERO, SIZE / CELL - 1.0);
        let (share, first) = (at / CELL - cell, cell.y as usize * COLUMNS + cell.x as usize);
        let middle = if share.x > share.y { 1 } else { COLUMNS };
        let [a, b, c] = [0, middle, COLUMNS + 1].map(|step| self.heights[first + step]);
        vec3(at.x, a + (b - a) * share.max_element() + (c - b) * share.min_element(), at.y)
    }

    pub fn material(&self, corner: Vec2) -> u16 {
        if self.off_road(corner + CELL / 2.0) < 2.0 { ROAD } else { 0 }
    }

    pub fn piece(&self) -> Result<GroundPiece, Error> {
        GroundPiece::heightmap([CELL; 2], COLUMNS, self.heights.iter().copied())?
            .with_materials(corners(COLUMNS - 1, ROWS - 1).map(|corner| self.material(corner)))
    }
}
