//! FLOCK as a good game programmer would write it: structs, and a spatial hash that is reused.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::workload::{self, Boid, Tally, VIEW};

pub fn stepper(agents: usize) -> impl FnMut() {
    let side = workload::side(agents, 2);
    let across = (side / VIEW) as i32;
    let cell_of = move |position: Vec2| {
        (position * (across as f32 / side)).as_ivec2().min(IVec2::splat(across - 1))
    };
    let mut boids: Vec<Boid> = workload::start(agents).map(Boid::from).collect();
    let mut cells: FxHashMap<IVec2, Vec<Boid>> = FxHashMap::default();
    move || {
        cells.values_mut().for_each(Vec::clear);
        for &boid in &boids {
            cells.entry(cell_of(boid.position)).or_default().push(boid);
        }
        for boid in &mut boids {
            let (home, mut tally) = (cell_of(boid.position), Tally::default());
            for step in 0..9 {
                let near = home + IVec2::new(step % 3 - 1, step / 3 - 1);
                let lap = near.map(|cell| i32::from(cell >= across) - i32::from(cell < 0));
                let from = boid.position - lap.as_vec2() * side;
                for other in cells.get(&(near - lap * across)).into_iter().flatten() {
                    tally.consider(other.position - from, other.velocity);
                }
            }
            *boid = tally.advance(*boid, side);
        }
    }
}
