fn main() {
let _ = || {
use dunlin::{Bounds, Kind, Spawn, World2};

let mut world = World2::new(Bounds::walls([50.0, 50.0]))?;
let crate_kind = world.add_kind(Kind::new())?;
let agent = world.spawn(Spawn::at(crate_kind, [3.0, 4.0]))?;
let bytes = world.save();

let mut later = World2::new(Bounds::open())?;
assert!(later.load(&bytes[..bytes.len() - 1]).is_err());
later.load(&bytes)?;
assert_eq!(later.agent(agent)?.position(), [3.0, 4.0]);
Ok::<(), dunlin::Error>(())
};
}
