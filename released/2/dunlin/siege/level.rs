//! The plan of the town and of the country round it, from a seed.

use fastrand::Rng;
use glam::{Vec2, Vec3, vec2};

use crate::block::{Block, Part};
use crate::terrain::{SIZE, Terrain, anywhere, between, compass};

/// Radii about the summit, in meters. Nothing is built on the market or on the ring road outside the walls.
const MARKET: f32 = 13.0;
const WALLS: f32 = 34.0;
pub const RING_ROAD: f32 = 46.0;
const GATE_WIDTH: f32 = 5.0;
const BREACH_WIDTH: f32 = 9.0;

pub struct Level {
    pub terrain: Terrain,
    /// All that stands at some time, the bridge and the rubble too.
    pub blocks: Vec<Block>,
    /// A place before each house, in the town and on the farms.
    pub doors: Vec<Vec3>,
}

impl Level {
    pub fn new(rng: &mut Rng) -> Self {
        let mut level = Self { terrain: Terrain::new(rng), blocks: Vec::new(), doors: Vec::new() };
        level.fortify(rng);
        let summit = level.terrain.summit;
        let center = summit - Vec2::X * level.terrain.east_of_river(summit);
        let half = vec2(8.0, 2.5);
        let deck =
            Block { part: Part::Bridge, center, along: Vec2::X, half, bottom: -0.5, top: 0.2 };
        level.blocks.push(deck);
        level.build_houses(rng, 22, MARKET + 3.0, WALLS - 8.0);
        level.build_houses(rng, 8, RING_ROAD + 10.0, RING_ROAD + 30.0);
        for _ in 0..160 {
            let at = anywhere(rng);
            if at.distance(summit) > RING_ROAD + 6.0 && level.has_room(at, 0.4) {
                level.build(Part::Tree, at, Vec2::X, Vec2::splat(0.4), between(rng, 4.5, 7.0));
            }
        }
        level
    }

    /// The point of the land at this offset from the summit.
    pub fn point(&self, offset: Vec2) -> Vec3 {
        self.terrain.point(self.terrain.summit + offset)
    }

    /// Where the west camp and the east camp are.
    pub fn camps(&self) -> [Vec2; 2] {
        [14.0, SIZE.x - 14.0].map(|x| self.terrain.summit.with_x(x))
    }

    pub fn all(&self, part: Part) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.part == part)
    }

    fn build(&mut self, part: Part, center: Vec2, along: Vec2, half: Vec2, height: f32) {
        let land = self.terrain.point(center).y;
        self.blocks.push(Block {
            part,
            center,
            along,
            half,
            bottom: land - 4.0,
            top: land + height,
        });
    }

    /// Eight towers, and walls between them: with gates to the south and the west, and a weak stretch to the east.
    fn fortify(&mut self, rng: &mut Rng) {
        let summit = self.terrain.summit;
        let towers = [0, 1, 2, 3, 4, 5, 6, 7].map(|nth| {
            summit + compass((nth as f32 - 0.5) / 8.0) * (WALLS + between(rng, -2.0, 2.0))
        });
        for (side, &from) in towers.iter().enumerate() {
            let to = towers[(side + 1) % 8];
            let (along, length) = (to - from).normalize_and_length();
            self.build(Part::Tower, from, (from - summit).normalize(), Vec2::splat(2.2), 8.0);
            let mut stretch = |part, start: f32, end: f32, height| {
                let (center, half) = (from + along * (start + end) / 2.0, (end - start) / 2.0);
                self.build(part, center, along, vec2(half, 0.8), height);
            };
            let (part, width, height) = match side {
                0 => (Part::WeakWall, BREACH_WIDTH, 4.6),
                2 | 4 => (Part::Gate, GATE_WIDTH, 3.8),
                _ => (Part::Wall, BREACH_WIDTH, 5.0),
            };
            let (start, end) = ((length - width) / 2.0, (length + width) / 2.0);
            stretch(Part::Wall, 0.0, start, 5.0);
            stretch(part, start, end, height);
            stretch(Part::Wall, end, length, 5.0);
            if part == Part::WeakWall {
                for (on, out) in [(start, 3.0), (start, -2.5), (end, 2.5), (end, -3.0)] {
                    let at = from + along.rotate(vec2(on + between(rng, -1.0, 1.0), out));
                    self.build(Part::Rubble, at, compass(rng.f32()), vec2(1.0, 0.7), 1.1);
                }
            }
        }
    }

    /// Up to `count`, between two distances from the summit. Each has its door toward that.
    fn build_houses(&mut self, rng: &mut Rng, count: usize, nearest: f32, furthest: f32) {
        let count = self.doors.len() + count;
        for _ in 0..300 {
            let (out, half) =
                (compass(rng.f32()), vec2(between(rng, 2.0, 3.0), between(rng, 1.6, 2.0)));
            let at = self.terrain.summit + out * between(rng, nearest, furthest);
            let is_on_map = at.cmpgt(Vec2::splat(6.0)).all() && at.cmplt(SIZE - 6.0).all();
            if self.doors.len() < count && is_on_map && self.has_room(at, half.length()) {
                self.build(Part::House, at, out.perp(), half, between(rng, 2.8, 4.0));
                self.doors.push(self.terrain.point(at - out * (half.y + 1.0)));
            }
        }
    }

    /// Whether something of this radius would leave the roads, the banks and the camps free, and an alley round itself.
    fn has_room(&self, at: Vec2, radius: f32) -> bool {
        self.terrain.off_road(at) > radius + 3.0
            && self.terrain.east_of_river(at).abs() > radius + 8.0
            && self.camps().iter().all(|camp| camp.distance(at) > radius + 16.0)
            && self.blocks.iter().all(|block| block.distance(at) > radius + 1.5)
    }
}
