fn main() {
let _ = || {
use dunlin::{Avoid, Bounds, Kind, Navigate, Spawn, Status, World2};

// A lane that is narrower than the car's turning circle.
let mut world = World2::new(Bounds::walls([40.0, 8.0]))?;
let van = Kind::new().with_radius(1.0).with_max_speed(6.0).with_turn_radius(5.0).with_reverse_speed(2.0);
let van = world.add_kind(van.with_avoid(Avoid::new()).with_behavior(Navigate::new()))?;
let van = world.spawn(Spawn::at(van, [30.0, 4.0]).with_heading([1.0, 0.0]).with_goal([5.0, 4.0]))?;
world.set_facing(van, Some([-1.0, 0.0]))?;
while world.agent(van)?.status() != Status::Arrived {
    world.step(1.0 / 60.0)?;
}
assert!(world.agent(van)?.heading()[0] < -0.99);
Ok::<(), dunlin::Error>(())
};
}
