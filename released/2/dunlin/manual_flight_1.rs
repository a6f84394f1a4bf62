fn main() {
let _ = || {
use dunlin::{Avoid, Bounds, Kind, Navigate, Obstacle, Spawn, Status, World3};

let mut world = World3::new(Bounds::walls([30.0, 20.0, 30.0]))?;
world.add_obstacle(Obstacle::box_between([14.0, 0.0, 0.0], [16.0, 12.0, 30.0]))?;
let drone = Kind::new().with_flies(true).with_max_speed(6.0).with_avoid(Avoid::new());
let drone = world.add_kind(drone.with_behavior(Navigate::new()))?;
let scout = world.spawn(Spawn::at(drone, [5.0, 2.0, 15.0]).with_goal([25.0, 2.0, 15.0]))?;

let route = world.find_route_for(drone, [5.0, 2.0, 15.0], [25.0, 2.0, 15.0])?;
assert!(route.points().any(|point| point[1] > 12.0));
for _ in 0..300 {
    world.step(1.0 / 30.0)?;
}
assert_eq!(world.agent(scout)?.status(), Status::Arrived);
Ok::<(), dunlin::Error>(())
};
}
