fn main() {
let _ = || {
use dunlin::{Bounds, Kind, Navigate, Spawn, World2};

let mut world = World2::new(Bounds::walls([20.0, 20.0]))?;
let unit = world.add_kind(Kind::new().with_behavior(Navigate::new()))?;
let scout = world.spawn(Spawn::at(unit, [2.0, 2.0]))?;
world.set_goal(scout, [10.0, 2.0])?;
world.add_waypoint(scout, [10.0, 10.0])?;
assert_eq!(world.waypoints(scout)?, [[10.0, 2.0], [10.0, 10.0]]);

world.set_facing(scout, Some([-1.0, 0.0]))?;
for _ in 0..360 {
    world.step(1.0 / 30.0)?;
}
assert!(world.agent(scout)?.heading()[0] < -0.99);
Ok::<(), dunlin::Error>(())
};
}
