//! Random worlds of every sort, with teams and obstacles, and random edits of them.

use std::array;

use dunlin::{
    AgentId, Avoid, Blocks, Bounds, GroundOptions, Kind, KindId, Obstacle, Separation, Shape,
    Spawn, Wander, Watch, World, World3,
};
use fastrand::Rng;
use glam::vec3;

use crate::landscapes::Soup;

pub const SIDE: f32 = 24.0;
/// The height of the ground's own body.
pub const HEIGHT: f32 = 2.0;

pub struct Battlefield<const D: usize> {
    pub world: World<D>,
    pub random: Rng,
    pub kinds: Vec<KindId>,
    /// The `near` of each kind's watch.
    pub nears: Vec<f32>,
    /// All lengths are multiples of this.
    pub unit: f32,
}

/// The height of the ground: a plain, and then a slope.
pub fn floor_at(x: f32) -> f32 {
    (x - SIDE * 0.5).max(0.0) * 0.25
}

/// That ground, with a wall of triangles at `x`.
pub fn hillside(x: f32) -> Soup {
    let corner = |x: f32, z: f32| vec3(x, floor_at(x), z);
    let slope = [corner(12.0, 0.0), corner(12.0, SIDE), corner(SIDE, SIDE), corner(SIDE, 0.0)];
    let floor = Soup::default().floor([0.0, 0.0], [12.0, SIDE], 0.0).quad(slope);
    floor.solid([x, -1.0, 6.1], [x + 0.1, 6.0, 15.3])
}

impl Battlefield<3> {
    pub fn on_ground(seed: u64) -> Self {
        let world: World3 = hillside(8.3).world(GroundOptions::new(0.4).with_height(HEIGHT));
        Self::of(world, seed, 1.0)
    }
}

impl<const D: usize> Battlefield<D> {
    /// It is open, walled or wrapping by its seed.
    pub fn new(seed: u64) -> Self {
        let unit = [1.0, 32.0][seed as usize % 2];
        let size = array::from_fn::<_, D, _>(|axis| (SIDE - axis as f32 * 1.3) * unit);
        let bounds = [Bounds::wrap(size), Bounds::open(), Bounds::walls(size)][seed as usize % 3];
        Self::of(World::new(bounds).unwrap(), seed, unit)
    }

    fn of(mut world: World<D>, seed: u64, unit: f32) -> Self {
        let (mut random, mut nears) = (Rng::with_seed(seed), Vec::new());
        let has_ground = has_floor(&world);
        let kind = |radius: f32| {
            let angle = [360.0, 40.0 + random.f32() * 300.0][random.usize(..2)];
            let near = [0.0, 2.2 * unit][random.usize(..2)];
            nears.push(near);
            let mut kind = Kind::new()
                .with_radius(radius * unit)
                .with_max_speed(6.0 * unit)
                .with_view_range((2.0 + random.f32() * 7.0) * unit)
                .with_view_angle(angle)
                .with_watch(Watch::new().with_near(near))
                .with_behavior(Wander::new());
            if has_ground && radius > 1.0 {
                kind = kind.with_height(4.0);
            }
            // Those that heed each other share a layer of the index.
            kind = match seed / 3 % 3 {
                0 => kind,
                1 => kind.with_avoid(Avoid::new()),
                _ => kind.with_behavior(Separation::new().with_radius(2.0 * unit)),
            };
            world.add_kind(kind).unwrap()
        };
        let kinds = [0.3, 0.4, 0.5, 1.6].map(kind).to_vec();
        let mut field = Self { world, random, kinds, nears, unit };
        (0..8).for_each(|_| field.add_obstacle());
        field
    }

    pub fn point(&mut self) -> [f32; D] {
        let size = self.world.bounds().size().unwrap_or([SIDE * self.unit; D]);
        let mut point = size.map(|side| self.random.f32() * side);
        if has_floor(&self.world) {
            point[1] = floor_at(point[0]) + 0.2 + self.random.f32() * 3.0;
        }
        point
    }

    /// Each part is up to `most` units either way.
    pub fn offset(&mut self, most: f32) -> [f32; D] {
        array::from_fn(|_| (self.random.f32() * 2.0 - 1.0) * most * self.unit)
    }

    pub fn somebody(&mut self) -> AgentId {
        self.world.agents().nth(self.random.usize(..self.world.len())).unwrap().id()
    }

    pub fn spawn(&mut self) {
        let kind = self.kinds[[0, 0, 1, 1, 2, 2, 2, 3][self.random.usize(..8)]];
        let spawn = Spawn::at(kind, self.point()).with_velocity(self.offset(3.0));
        self.world.spawn(spawn.with_team(self.random.u8(..3))).unwrap();
    }

    fn add_obstacle(&mut self) {
        let (at, size) = (self.point(), self.offset(4.0).map(|side| side.abs() + 0.1 * self.unit));
        let far = array::from_fn::<_, D, _>(|axis| at[axis] + size[axis]);
        let shape = match self.random.u8(..4) {
            0 => Shape::Ball { center: at, radius: size[0] * 0.5 },
            1 => Shape::box_between(at, far),
            2 => Shape::turned_box(at, size, self.random.f32() * 90.0),
            _ if D == 2 => Shape::Wall(vec![at, far]),
            _ => Shape::capsule(at, far, size[0] * 0.3),
        };
        let blocks = self.blocks_at_random();
        self.world.add_obstacle(Obstacle::from(shape).with_blocks(blocks)).unwrap();
    }

    fn blocks_at_random(&mut self) -> Blocks {
        let all = [Blocks::All, Blocks::All, Blocks::Sight, Blocks::Movement, Blocks::Nothing];
        all[self.random.usize(..5)]
    }

    /// Takes a step or makes an edit.
    pub fn play(&mut self) {
        let (agent, point, offset) = (self.somebody(), self.point(), self.offset(1.0));
        let obstacles: Vec<_> = self.world.obstacles().iter().map(|own| own.0).collect();
        let obstacle = obstacles[self.random.usize(..obstacles.len())];
        let (kind, blocks) = (self.kinds[self.random.usize(..4)], self.blocks_at_random());
        match self.random.u8(..12) {
            0 => self.spawn(),
            1 if self.world.len() > 5 => self.world.remove(agent).unwrap(),
            2 => self.world.teleport(agent, point).unwrap(),
            3 => {
                let here = self.world.agent(agent).unwrap().position();
                let near =
                    array::from_fn::<_, D, _>(|axis| here[axis] + (point[axis] - here[axis]) * 0.1);
                self.world.teleport(agent, near).unwrap();
            }
            4 => self.world.set_kind(agent, kind).unwrap(),
            5 => self.world.move_obstacle(obstacle, offset).unwrap(),
            6 => self.world.set_blocks(obstacle, blocks).unwrap(),
            7 => {
                self.world.remove_obstacle(obstacle).unwrap();
                self.add_obstacle();
            }
            _ => self.world.step([0.01, 0.2][self.random.usize(..2)]).unwrap(),
        }
    }

    /// The shortest way from one point to another.
    pub fn between(&self, from: [f32; D], to: [f32; D]) -> [f32; D] {
        let size = self.wrapping_size();
        array::from_fn(|axis| {
            let way = to[axis] - from[axis];
            size.map_or(way, |size| way - (way / size[axis]).round() * size[axis])
        })
    }

    pub fn wrapping_size(&self) -> Option<[f32; D]> {
        let bounds = self.world.bounds();
        bounds.size().filter(|_| bounds.edges() == dunlin::Edges::Wrap)
    }
}

pub fn has_floor<const D: usize>(world: &World<D>) -> bool {
    let world: &dyn std::any::Any = world;
    world.downcast_ref::<World3>().is_some_and(|world| world.ground().is_some())
}
