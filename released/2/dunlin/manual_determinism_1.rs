fn main() {
let _ = || {
use dunlin::{Bounds, Kind, Spawn, Wander, World2};

let mut world = World2::new(Bounds::wrap([50.0, 50.0]))?;
let moth = world.add_kind(Kind::new().with_behavior(Wander::new()))?;
let first = world.spawn_many(Spawn::anywhere(moth), 100)?[0];

let earlier = world.snapshot();
world.remove(first)?;
world.step(0.1)?;
world.restore(&earlier);
assert!(world.contains(first) && world.ticks() == 0);
Ok::<(), dunlin::Error>(())
};
}
