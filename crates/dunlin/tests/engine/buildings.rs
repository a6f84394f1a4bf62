//! Random buildings for flyers, and the shortest ways through them by brute force.

use dunlin::{
    AgentId, Avoid, Bounds, Ground, GroundOptions, Kind, Navigate, Obstacle, Shape, World3,
};
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};

/// That of a flyer, in meters.
pub const RADIUS: f32 = 0.5;
pub const HALL: Vec3 = vec3(40.0, 14.0, 28.0);

#[derive(Clone, Copy)]
pub struct Block {
    pub min: Vec3,
    pub max: Vec3,
}

impl Block {
    fn gap(&self, point: Vec3) -> f32 {
        point.distance(point.clamp(self.min, self.max))
    }

    /// Whether a line comes nearer than `reach`. The gap is convex along it, so a ternary search finds the least.
    fn stops(&self, from: Vec3, to: Vec3, reach: f32) -> bool {
        let [low, high] =
            [self.min - reach, self.max + reach].map(|own| (own - from) / (to - from + 1e-9));
        let (mut first, mut last) =
            (low.min(high).max_element().max(0.0), low.max(high).min_element().min(1.0));
        let gap = |share: f32| self.gap(from.lerp(to, share));
        first <= last
            && (0..20).any(|_| {
                let [one, other] = [1.0, 2.0].map(|thirds| first + (last - first) * thirds / 3.0);
                if gap(one) < gap(other) {
                    last = other
                } else {
                    first = one
                }
                gap(one) < reach
            })
    }
}

/// A closed hall, with walls and a floor that have windows and a hatch in them, beams, and a vault with no way in. It is turned
/// about y, and made of triangles or of obstacles. Its calls take and give meters along its own axes.
pub struct Building {
    pub world: World3,
    pub blocks: Vec<Block>,
    pub random: Rng,
    pub unit: f32,
    pub rate: f32,
    turn: Quat,
}

pub const IN_THE_VAULT: Vec3 = vec3(2.0, 2.0, 2.0);

/// Four blocks round a hole in a slab, which is thin along `axis`.
fn pierced(slab: Block, axis: usize, random: &mut Rng) -> [Block; 4] {
    let (mut left, mut parts) = (slab, [slab; 4]);
    for (nth, across) in [(axis + 1) % 3, (axis + 2) % 3].into_iter().enumerate() {
        let width = 1.6 + random.f32() * 2.5;
        let start = slab.min[across] + random.f32() * (slab.max[across] - slab.min[across] - width);
        (parts[nth * 2], parts[nth * 2 + 1]) = (left, left);
        (parts[nth * 2].max[across], parts[nth * 2 + 1].min[across]) = (start, start + width);
        (left.min[across], left.max[across]) = (start, start + width);
    }
    parts
}

fn slab(axis: usize, from: f32, to: f32) -> Block {
    let mut block = Block { min: Vec3::splat(-1.0), max: HALL + 1.0 };
    (block.min[axis], block.max[axis]) = (from, to);
    block
}

impl Building {
    pub fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut blocks: Vec<_> = (0..3)
            .flat_map(|axis| [slab(axis, -1.0, 0.0), slab(axis, HALL[axis], HALL[axis] + 1.0)])
            .collect();
        let walls = [10.0, 24.0].map(|least| least + random.f32() * 6.0);
        for x in walls {
            let wall = Block { min: vec3(x, 0.0, 0.0), max: HALL.with_x(x + 0.2 + random.f32()) };
            blocks.extend(pierced(wall, 0, &mut random));
        }
        let floor = Block { min: vec3(walls[1], 6.0, 0.0), max: HALL.with_y(6.4) };
        blocks.extend(pierced(floor, 1, &mut random));
        for _ in 0..8 {
            let min = vec3(random.f32(), random.f32(), random.f32()) * HALL;
            let mut size = vec3(random.f32(), random.f32(), random.f32()) * 3.0 + 0.3;
            size[random.usize(..3)] *= 4.0;
            blocks.push(Block { min, max: (min + size).min(HALL) });
        }
        blocks.extend(
            (0..3).map(|axis| Block { min: Vec3::AXES[axis] * 4.0, max: Vec3::splat(4.3) }),
        );
        Self::of(blocks, seed)
    }

    /// Of every three seeds, one has obstacles and no ground.
    pub fn of(blocks: Vec<Block>, seed: u64) -> Self {
        let mut random = Rng::with_seed(!seed);
        let (unit, rate) =
            ([1.0, 100.0, 0.1][random.usize(..3)], [30.0, 20.0, 60.0][random.usize(..3)]);
        let turn = Quat::from_rotation_y(random.f32() * (seed % 2) as f32 * 6.0);
        let mut own =
            Self { world: World3::new(Bounds::open()).unwrap(), blocks, random, unit, rate, turn };
        own.world.set_threads(1).unwrap();
        if seed % 3 == 2 {
            for block in own.blocks.clone() {
                own.world.add_obstacle(own.obstacle(block)).unwrap();
            }
            return own;
        }
        let corner = |block: Block, nth: u32| {
            Vec3::select(
                glam::BVec3::new(nth & 1 > 0, nth & 2 > 0, nth & 4 > 0),
                block.max,
                block.min,
            )
        };
        let vertices: Vec<_> = own
            .blocks
            .iter()
            .flat_map(|&block| (0..8).map(move |nth| corner(block, nth)))
            .map(|point| own.at(point))
            .collect();
        let faces =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let triangles = (0..own.blocks.len() as u32).flat_map(|nth| {
            faces
                .into_iter()
                .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
                .map(move |own| own.map(|corner| corner + nth * 8))
        });
        let ground = Ground::bake(vertices, triangles, &GroundOptions::new(RADIUS * unit)).unwrap();
        own.world.set_ground(Some(ground)).unwrap();
        own
    }

    pub fn obstacle(&self, Block { min, max }: Block) -> Obstacle<3> {
        let angle = self.turn.to_euler(glam::EulerRot::YXZ).0.to_degrees();
        Shape::turned_box(self.at((min + max) / 2.0), (max - min) * self.unit, angle).into()
    }

    pub fn at(&self, point: Vec3) -> [f32; 3] {
        (self.turn * point * self.unit).into()
    }

    pub fn local(&self, point: [f32; 3]) -> Vec3 {
        self.turn.inverse() * Vec3::from(point) / self.unit
    }

    pub fn place(&self, agent: AgentId) -> Vec3 {
        self.local(self.world.agent(agent).unwrap().position())
    }

    pub fn drone(&self) -> Kind<3> {
        Kind::new()
            .with_flies(true)
            .with_radius(RADIUS * self.unit)
            .with_max_speed(5.0 * self.unit)
            .with_max_force(20.0 * self.unit)
            .with_avoid(Avoid::new())
            .with_behavior(Navigate::new())
    }

    /// Calls `watch` after each tick, and checks that no flyer is in a wall.
    pub fn fly(&mut self, seconds: f32, mut watch: impl FnMut(&Self)) {
        for _ in 0..(seconds * self.rate) as usize {
            self.world.step(1.0 / self.rate).unwrap();
            for agent in
                self.world.agents().filter(|own| self.world.kind(own.kind()).unwrap().flies())
            {
                let at = self.local(agent.position());
                assert!(self.gap(at) > agent.radius() / self.unit * 0.97, "{at} is in a wall");
            }
            watch(self);
        }
    }

    pub fn gap(&self, point: Vec3) -> f32 {
        self.blocks.iter().map(|block| block.gap(point)).fold(f32::MAX, f32::min)
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3, reach: f32) -> bool {
        !self.blocks.iter().any(|block| block.stops(from, to, reach))
    }

    /// A point of the hall that is well away from any block, and from the vault.
    pub fn open_point(&mut self) -> Vec3 {
        loop {
            let point = vec3(self.random.f32(), self.random.f32(), self.random.f32()) * HALL;
            let is_deep =
                |block: &Block| point.cmpgt(block.min).all() && point.cmplt(block.max).all();
            if self.gap(point) > RADIUS * 2.0
                && point.max_element() > 5.0
                && !self.blocks.iter().any(is_deep)
            {
                return point;
            }
        }
    }

    /// The length of the shortest way for a ball, by A* over the visibility graph of points along all edges of all blocks.
    pub fn shortest(&self, from: Vec3, to: Vec3, radius: f32) -> Option<f32> {
        let mut points = vec![from, to];
        for (block, axis, corner) in
            self.blocks.iter().flat_map(|own| (0..12).map(move |nth| (own, nth / 4, nth % 4)))
        {
            let (mut start, mut out) = (block.min, [Vec3::ZERO; 2]);
            for (nth, across) in [(axis + 1) % 3, (axis + 2) % 3].into_iter().enumerate() {
                let is_high = corner >> nth & 1 == 1;
                (start[across], out[nth][across]) =
                    if is_high { (block.max[across], 1.01) } else { (block.min[across], -1.01) };
            }
            let length = block.max[axis] - block.min[axis] + radius * 2.0;
            let steps = (length / 0.5).ceil();
            for step in 0..=steps as usize {
                let on = start + Vec3::AXES[axis] * (length * step as f32 / steps - radius);
                // The corners of an octagon round the edge.
                points.extend(
                    [out[0] + out[1] * 0.42, out[0] * 0.42 + out[1]].map(|own| on + own * radius),
                );
            }
        }
        points.retain(|&point| point.clamp(Vec3::ZERO, HALL) == point && self.gap(point) >= radius);
        let mut open: Vec<_> = points
            .into_iter()
            .map(|point| (point, if point == from { 0.0 } else { f32::INFINITY }))
            .collect();
        loop {
            let estimate = |nth: &usize| open[*nth].1 + open[*nth].0.distance(to);
            let (point, cost) = open
                .swap_remove((0..open.len()).min_by(|a, b| estimate(a).total_cmp(&estimate(b)))?);
            if point == to || cost.is_infinite() {
                return cost.is_finite().then_some(cost);
            }
            for (next, known) in &mut open {
                let through = cost + point.distance(*next);
                if through < *known && self.is_clear(point, *next, radius) {
                    *known = through;
                }
            }
        }
    }
}
