//! FLOCK as one who has profiled it would write it: boids kept in the order of their cells by a counting sort, and a neighbor loop
//! without branches. It has no intrinsics.

use glam::{IVec2, Vec2};

use super::workload::{self, Boid, Tally, VIEW};

pub fn stepper(agents: usize) -> impl FnMut() {
    let side = workload::side(agents, 2);
    let across = (side / VIEW) as i32;
    let cell_of = move |position: Vec2| {
        (position * (across as f32 / side)).as_ivec2().min(IVec2::splat(across - 1))
    };
    let number = move |cell: IVec2| (cell.y * across + cell.x) as usize;
    let mut boids: Vec<Boid> = workload::start(agents).map(Boid::from).collect();
    let (mut sorted, mut starts) = (boids.clone(), vec![0_u32; (across * across) as usize + 2]);
    move || {
        // Counts are kept two places on, so that filling each cell leaves its start in its own place.
        starts.fill(0);
        boids.iter().for_each(|boid| starts[number(cell_of(boid.position)) + 2] += 1);
        starts.iter_mut().fold(0, |sum, own| {
            *own += sum;
            *own
        });
        for &boid in &boids {
            let next = &mut starts[number(cell_of(boid.position)) + 1];
            sorted[*next as usize] = boid;
            *next += 1;
        }
        for (moved, &boid) in boids.iter_mut().zip(&sorted) {
            let (home, mut tally) = (cell_of(boid.position), Tally::default());
            // Away from the seam, three cells of a row are one run.
            let width = if (1..across - 1).contains(&home.x) { 3 } else { 1 };
            for row in -1..=1 {
                let mut column = -1;
                while column <= 1 {
                    let near = home + IVec2::new(column, row);
                    let lap = near.map(|cell| i32::from(cell >= across) - i32::from(cell < 0));
                    let (first, from) =
                        (number(near - lap * across), boid.position - lap.as_vec2() * side);
                    for other in
                        &sorted[starts[first] as usize..starts[first + width as usize] as usize]
                    {
                        tally.weigh(other.position - from, other.velocity);
                    }
                    column += width;
                }
            }
            *moved = tally.advance(boid, side);
        }
    }
}
