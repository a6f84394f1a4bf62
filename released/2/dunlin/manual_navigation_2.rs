fn main() {
let _ = || {
use dunlin::{Blocks, Bounds, Obstacle, World2};

let mut world = World2::new(Bounds::walls([20.0, 4.0]))?;
let door = world.add_obstacle(Obstacle::wall([[10.0, 0.0], [10.0, 4.0]]))?;
assert!(!world.find_route([2.0, 2.0], [18.0, 2.0], 0.5)?.reaches_goal());
world.set_blocks(door, Blocks::Nothing)?;
assert!(world.find_route([2.0, 2.0], [18.0, 2.0], 0.5)?.reaches_goal());
Ok::<(), dunlin::Error>(())
};
}
