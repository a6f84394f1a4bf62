fn main() {
let _ = || {
use dunlin::{Bounds, Kind, Seek, Spawn, Wander, World2};

let mut world = World2::new(Bounds::open())?;
let drunk = Kind::new().with_behavior(Seek::new()).with_behavior(Wander::new());
let drunk = world.add_kind(drunk)?;
let agent = world.spawn(Spawn::at(drunk, [0.0, 0.0]).with_goal([9.0, 9.0]))?;
world.step(1.0 / 60.0)?;
for part in world.explain(agent)?.contributions {
    println!("{} pulled with {:?}", part.behavior, part.force);
}
Ok::<(), dunlin::Error>(())
};
}
