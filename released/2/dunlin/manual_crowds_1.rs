fn main() {
let _ = || {
use dunlin::{Avoid, Bounds, Formation, Kind, Navigate, Order, Spawn, Status, World2};

let mut world = World2::new(Bounds::walls([60.0, 30.0]))?;
let soldier = Kind::new().with_avoid(Avoid::new()).with_behavior(Navigate::new());
let soldier = world.add_kind(soldier)?;
let squad = world.spawn_many(Spawn::within(soldier, [2.0, 10.0], [12.0, 20.0]), 10)?;
world.order(squad, Order::to([45.0, 15.0]).with_formation(Formation::Wedge))?;
for _ in 0..2400 {
    world.step(1.0 / 60.0)?;
}
assert!(world.agents().all(|soldier| soldier.status() == Status::Arrived));
Ok::<(), dunlin::Error>(())
};
}
