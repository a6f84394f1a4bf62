fn main() {
let _ = || {
use dunlin::{Avoid, Bounds, Event, Kind, Navigate, Spawn, Whom, World2};

let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
let soldier = Kind::new()
    .with_avoid(Avoid::new())
    .with_touch(Whom::enemies())
    .with_behavior(Navigate::new().with_target(Whom::enemies()));
let soldier = world.add_kind(soldier)?;
world.spawn_many(Spawn::within(soldier, [1.0, 5.0], [6.0, 15.0]).with_team(1), 8)?;
world.spawn_many(Spawn::within(soldier, [34.0, 5.0], [39.0, 15.0]).with_team(2), 8)?;

let mut clashes = 0;
for _ in 0..360 {
    world.step(1.0 / 30.0)?;
    let touches: Vec<_> = world.events().collect();
    for event in touches {
        if let Event::Touched { agent, other, .. } = event {
            let [x, y] = world.agent(agent)?.heading();
            world.impulse(other, [x * 8.0, y * 8.0])?;
            clashes += 1;
        }
    }
}
assert!(clashes > 0);
Ok::<(), dunlin::Error>(())
};
}
