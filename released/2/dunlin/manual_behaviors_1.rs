fn main() {
let _ = || {
use dunlin::steer::{self, Memory};
use dunlin::{AvoidObstacles, Kind, Obstacle, Obstacles};

let mut level = Obstacles::new();
level.add(Obstacle::circle([5.0, 0.0], 1.5))?;
let mut dog = Kind::new().body(0, [0.0, 0.0])?;
let (feelers, mut memory, dt) = (AvoidObstacles::new(), Memory::new(), 1.0 / 60.0);
for _ in 0..600 {
    let wanted = steer::arrive(&dog, [10.0, 0.0], 0.0, dt)?;
    let safe = steer::avoid_obstacles(&dog, wanted, &level, &feelers, &mut memory, dt)?;
    steer::advance_among(&mut dog, &[safe], &level, dt)?;
}
assert!(dog.position()[0] > 9.99);
Ok::<(), dunlin::Error>(())
};
}
