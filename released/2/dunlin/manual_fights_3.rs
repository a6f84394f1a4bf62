fn main() {
let _ = || {
use dunlin::{Avoid, Bounds, Kind, Navigate, Obstacle, Spawn, Status, World2};

let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
let tower = world.add_obstacle(Obstacle::circle([30.0, 10.0], 2.0))?;
let unit = world.add_kind(Kind::new().with_avoid(Avoid::new()).with_behavior(Navigate::new()))?;
let archer = world.spawn(Spawn::at(unit, [5.0, 10.0]))?;

world.set_goal(archer, tower)?;
world.set_range(archer, Some([3.0, 8.0]))?; // `None` again for an order to move.
for _ in 0..360 {
    world.step(1.0 / 30.0)?;
}
let archer = world.agent(archer)?;
assert_eq!(archer.status(), Status::Arrived);
assert!((20.0..22.0).contains(&archer.position()[0]));
Ok::<(), dunlin::Error>(())
};
}
