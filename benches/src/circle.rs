//! The circle: agents on a ring cross to the opposite side, and all meet in the middle.

use std::f32::consts::TAU;

use dunlin::{Arrive, Avoid, Bounds, Error, Kind, Spawn, World2};
use glam::Vec2;

const AGENTS: usize = 250;
const RING: f32 = 200.0;
const RADIUS: f32 = 1.5;
const DT: f32 = 0.25;
const MOST_TICKS: usize = 8_000;

/// The seconds until all are within a radius of their goals, and the deepest overlap.
fn cross() -> Result<(f32, f32), Error> {
    let mut world = World2::new(Bounds::open())?;
    let body = Kind::new().with_radius(RADIUS).with_max_speed(1.0).with_max_force(8.0);
    let kind = world.add_kind(body.with_avoid(Avoid::new()).with_behavior(Arrive::new()))?;
    let goals: Vec<_> =
        (0..AGENTS).map(|nth| Vec2::from_angle(TAU * nth as f32 / AGENTS as f32) * RING).collect();
    for &goal in &goals {
        world.spawn(Spawn::at(kind, -goal).with_goal(goal))?;
    }
    let mut overlap = 0.0_f32;
    for tick in 1..=MOST_TICKS {
        world.step(DT)?;
        let places: Vec<Vec2> = world.agents().map(|agent| agent.position().into()).collect();
        for (nth, place) in places.iter().enumerate() {
            let depths = places[..nth].iter().map(|other| RADIUS * 2.0 - other.distance(*place));
            overlap = depths.fold(overlap, f32::max);
        }
        if places.iter().zip(&goals).all(|(place, goal)| place.distance(*goal) <= RADIUS) {
            return Ok((tick as f32 * DT, overlap));
        }
    }
    Ok((f32::INFINITY, overlap))
}

pub fn table() {
    let (seconds, overlap) = cross().expect("the workload is valid");
    println!("\n| The circle | Seconds to cross | Deepest overlap |\n|---|--:|--:|");
    println!("| Dunlin | {seconds:.0} | {overlap:.3} |");
}
