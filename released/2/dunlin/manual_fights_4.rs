fn main() {
let _ = || {
use dunlin::{Bounds, Kind, Navigate, Obstacle, Spawn, Status, Whom, World2};

let mut world = World2::new(Bounds::walls([20.0, 6.0]))?;
world.add_obstacle(Obstacle::wall([[10.0, 0.0], [10.0, 6.0]]).open_to(Whom::team(1)))?;
let unit = world.add_kind(Kind::new().with_behavior(Navigate::new().with_target([15.0, 3.0])))?;
let ours = world.spawn(Spawn::at(unit, [5.0, 2.0]).with_team(1))?;
let theirs = world.spawn(Spawn::at(unit, [5.0, 4.0]).with_team(2))?;
for _ in 0..300 {
    world.step(1.0 / 30.0)?;
}
assert_eq!(world.agent(ours)?.status(), Status::Arrived);
assert_eq!(world.agent(theirs)?.status(), Status::Unreachable);
Ok::<(), dunlin::Error>(())
};
}
