//! FLOCK's numbers, and its rules as the peers compute them.

use std::f32::consts::PI;

use glam::Vec2;

pub const VIEW: f32 = 5.0;
pub const SEPARATION: f32 = 2.0;
pub const MAX_SPEED: f32 = 4.0;
pub const MAX_FORCE: f32 = 8.0;
pub const RESPONSE: f32 = 0.25;
pub const DT: f32 = 1.0 / 60.0;
const NEIGHBORS: f32 = 20.0;

/// The side of the square or cube in which `agents` have 20 neighbors each.
pub fn side(agents: usize, dimensions: usize) -> f32 {
    let view = if dimensions == 2 { PI * VIEW.powi(2) } else { 4.0 / 3.0 * PI * VIEW.powi(3) };
    (agents as f32 * view / NEIGHBORS).powf(1.0 / dimensions as f32)
}

/// The positions and velocities that every entrant starts from.
pub fn start<const D: usize>(agents: usize) -> impl Iterator<Item = ([f32; D], [f32; D])> {
    let (mut random, side) = (fastrand::Rng::with_seed(1), side(agents, D));
    (0..agents).map(move |_| {
        ([(); D].map(|()| random.f32() * side), [(); D].map(|()| random.f32() * 4.0 - 2.0))
    })
}

#[derive(Clone, Copy)]
pub struct Boid {
    pub position: Vec2,
    pub velocity: Vec2,
}

impl From<([f32; 2], [f32; 2])> for Boid {
    fn from((position, velocity): ([f32; 2], [f32; 2])) -> Self {
        Self { position: position.into(), velocity: velocity.into() }
    }
}

/// The three rules, fused into one pass over the neighbors.
#[derive(Default)]
pub struct Tally {
    count: f32,
    offsets: Vec2,
    velocities: Vec2,
    push: Vec2,
}

impl Tally {
    #[inline]
    pub fn consider(&mut self, offset: Vec2, velocity: Vec2) {
        let squared = offset.length_squared();
        if squared < VIEW * VIEW && squared > 0.0 {
            self.count += 1.0;
            self.offsets += offset;
            self.velocities += velocity;
            if squared < SEPARATION * SEPARATION {
                self.push += offset * (1.0 / SEPARATION - SEPARATION / squared);
            }
        }
    }

    /// As [`consider`](Self::consider), with no branch to mispredict.
    #[inline]
    pub fn weigh(&mut self, offset: Vec2, velocity: Vec2) {
        let squared = offset.length_squared();
        let weight = f32::from((squared < VIEW * VIEW) & (squared > 0.0));
        self.count += weight;
        self.offsets += offset * weight;
        self.velocities += velocity * weight;
        self.push -= offset * (SEPARATION / (squared + 1e-12) - 1.0 / SEPARATION).max(0.0);
    }

    /// `boid` one tick later, in a wrapping square.
    #[inline]
    pub fn advance(&self, boid: Boid, side: f32) -> Boid {
        let mut velocity = boid.velocity;
        if self.count > 0.0 {
            let cohesion = self.offsets / (self.count * VIEW);
            let wish =
                cohesion + self.velocities.normalize_or_zero() + self.push.clamp_length_max(1.0);
            velocity += ((wish * MAX_SPEED - velocity) / RESPONSE).clamp_length_max(MAX_FORCE) * DT;
        }
        let velocity = velocity.clamp_length_max(MAX_SPEED);
        let wrap = |x: f32| {
            if x < 0.0 {
                x + side
            } else if x >= side {
                x - side
            } else {
                x
            }
        };
        Boid { position: (boid.position + velocity * DT).map(wrap), velocity }
    }
}
