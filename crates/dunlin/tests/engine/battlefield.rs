//! One scene in any unit of length and at any tick rate, on a plane or on hills.

use dunlin::{
    Agent, AgentId, Avoid, Bounds, Ground, GroundOptions, Kind, KindId, Navigate, Obstacle,
    ObstacleId, Shape, Spawn, World, World2, World3,
};
use fastrand::Rng;

/// Its calls take and give meters, as seen from above.
pub struct Battlefield<const D: usize> {
    pub world: World<D>,
    pub random: Rng,
    pub unit: f32,
    pub rate: f32,
    pub seed: u64,
}

pub const SIZE: [f32; 2] = [100.0, 60.0];

fn hill(x: f32, z: f32) -> f32 {
    (x * 0.15).sin() * 0.9 + (z * 0.11 + x * 0.05).sin() * 0.8
}

impl Battlefield<2> {
    pub fn plane(seed: u64) -> Self {
        let unit = [1.0, 32.0, 0.1][seed as usize % 3];
        Self::of(World2::new(Bounds::walls(SIZE.map(|side| side * unit))).unwrap(), unit, seed)
    }
}

impl Battlefield<3> {
    pub fn hills(seed: u64) -> Self {
        let (columns, rows) = (26, 16);
        let vertices = (0..columns * rows).map(|nth| {
            let (x, z) = ((nth % columns) as f32 * 4.0, (nth / columns) as f32 * 4.0);
            [x, hill(x, z), z]
        });
        let corners = (0..columns * (rows - 1)).filter(|nth| nth % columns != columns - 1);
        let triangles = corners
            .flat_map(|at| [[at, at + columns, at + columns + 1], [at, at + columns + 1, at + 1]]);
        let ground = Ground::bake(vertices, triangles, &GroundOptions::new(0.5)).unwrap();
        let mut world = World3::new(Bounds::open()).unwrap();
        world.set_ground(Some(ground)).unwrap();
        Self::of(world, 1.0, seed)
    }
}

/// Runs a trial on so many seeds, of which one in four is on hills, and lists those that fail.
macro_rules! on_battlefields {
    ($count:expr, $trial:ident) => {
        let trial = |seed: u64| match seed % 4 {
            3 => $trial(crate::battlefield::Battlefield::hills(seed)),
            _ => $trial(crate::battlefield::Battlefield::plane(seed)),
        };
        let fails = |&seed: &u64| std::panic::catch_unwind(|| trial(seed)).is_err();
        let failed: Vec<_> = crate::towns::seeds($count).filter(fails).collect();
        assert!(failed.is_empty(), "{} failed: {failed:?}", failed.len());
    };
}
pub(crate) use on_battlefields;

impl<const D: usize> Battlefield<D> {
    fn of(mut world: World<D>, unit: f32, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        world.set_seed(seed);
        world.set_threads(1).unwrap();
        Self { world, unit, rate: [30.0, 20.0, 60.0][random.usize(..3)], random, seed }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + self.random.f32() * (high - low)
    }

    pub fn at(&self, [x, y]: [f32; 2]) -> [f32; D] {
        let mut point = [hill(x, y); D];
        (point[0], point[D - 1]) = (x * self.unit, y * self.unit);
        point
    }

    /// A level vector.
    pub fn along(&self, way: [f32; 2]) -> [f32; D] {
        let mut vector = self.at(way);
        if D == 3 {
            vector[1] = 0.0;
        }
        vector
    }

    pub fn flat(&self, point: [f32; D]) -> [f32; 2] {
        [point[0] / self.unit, point[D - 1] / self.unit]
    }

    pub fn agent(&self, agent: AgentId) -> Agent<D> {
        self.world.agent(agent).unwrap()
    }

    pub fn place(&self, agent: AgentId) -> [f32; 2] {
        self.flat(self.agent(agent).position())
    }

    /// A solid kind with no behaviors.
    pub fn body(&self, radius: f32, speed: f32) -> Kind<D> {
        Kind::new()
            .with_radius(radius * self.unit)
            .with_max_speed(speed * self.unit)
            .with_avoid(Avoid::new())
    }

    pub fn kind(&mut self, kind: Kind<D>) -> KindId {
        self.world.add_kind(kind).unwrap()
    }

    pub fn soldiers(&mut self, navigate: Navigate<D>) -> KindId {
        self.kind(self.body(0.5, 3.0).with_behavior(navigate))
    }

    pub fn spawn(
        &mut self,
        kind: KindId,
        at: [f32; 2],
        edit: impl Fn(Spawn<D>) -> Spawn<D>,
    ) -> AgentId {
        self.world.spawn(edit(Spawn::at(kind, self.at(at)))).unwrap()
    }

    /// So many agents in a block that begins at a `corner`.
    pub fn ranks(
        &mut self,
        kind: KindId,
        corner: [f32; 2],
        count: usize,
        edit: impl Fn(Spawn<D>) -> Spawn<D>,
    ) -> Vec<AgentId> {
        let columns = count.isqrt();
        let place = |nth: usize| {
            [corner[0] + (nth % columns) as f32 * 1.3, corner[1] + (nth / columns) as f32 * 1.3]
        };
        (0..count).map(|nth| self.spawn(kind, place(nth), &edit)).collect()
    }

    pub fn block(&self, min: [f32; 2], max: [f32; 2]) -> Obstacle<D> {
        let (mut min, mut max) = (self.at(min), self.at(max));
        if D == 3 {
            (min[1], max[1]) = (-5.0, 8.0);
        }
        Shape::box_between(min, max).into()
    }

    pub fn build(&mut self, min: [f32; 2], max: [f32; 2]) -> ObstacleId {
        self.world.add_obstacle(self.block(min, max)).unwrap()
    }

    /// A wall across the middle, which is open between each pair of `gaps`.
    pub fn cliff(&mut self, gaps: &[[f32; 2]]) {
        let edges: Vec<_> = [-1.0]
            .into_iter()
            .chain(gaps.iter().flatten().copied())
            .chain([SIZE[1] + 1.0])
            .collect();
        for ends in edges.chunks(2) {
            self.build([48.0, ends[0]], [52.0, ends[1]]);
        }
    }

    /// Calls `watch` after each tick.
    pub fn watch(&mut self, seconds: f32, mut watch: impl FnMut(&Self)) {
        for _ in 0..(seconds * self.rate).ceil() as usize {
            self.world.step(1.0 / self.rate).unwrap();
            watch(self);
        }
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    pub fn count(&self, agents: &[AgentId], counts: impl Fn(Agent<D>, [f32; 2]) -> bool) -> usize {
        agents.iter().filter(|&&agent| counts(self.agent(agent), self.place(agent))).count()
    }
}
