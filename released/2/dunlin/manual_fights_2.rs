fn main() {
let _ = || {
use dunlin::{Bounds, Kind, Spawn, Whom, World2};

let mut world = World2::new(Bounds::open())?;
let imp = world.add_kind(Kind::new().with_response(0.25))?;
let (one, other) = (world.spawn(Spawn::at(imp, [0.0, 0.0]))?, world.spawn(Spawn::at(imp, [0.0, 20.0]))?);
world.impulse(one, [20.0, 0.0])?;
let caught = world.blast([0.0, 18.0], 4.0, 30.0, Whom::anybody())?;
assert_eq!(caught, [other]);
for _ in 0..120 {
    world.step(1.0 / 60.0)?;
}
assert!((world.agent(one)?.position()[0] - 5.0).abs() < 0.05);
assert!(world.agent(other)?.position()[1] > 24.0);
Ok::<(), dunlin::Error>(())
};
}
