fn main() {
let _ = || {
use dunlin::{Bounds, Kind, Obstacle, Seek, Spawn, World2};

let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
let door = world.add_obstacle(Obstacle::wall([[20.0, 0.0], [20.0, 20.0]]))?;
let bull = world.add_kind(Kind::new().with_max_speed(500.0).with_behavior(Seek::new()))?;
let bull = world.spawn(Spawn::at(bull, [5.0, 10.0]).with_goal([35.0, 10.0]))?;
world.step(1.0)?;
assert_eq!(world.agent(bull)?.position(), [19.5, 10.0]);

assert!(world.obstacles().ray([5.0, 10.0], [35.0, 10.0])?.is_some());
world.remove_obstacle(door)?;
Ok::<(), dunlin::Error>(())
};
}
