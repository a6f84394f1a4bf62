fn main() {
let _ = || {
use dunlin::{Bounds, Ground, GroundOptions, GroundPiece, Kind, Navigate, Spawn, Status, World3};

let hill = (0..81).map(|nth| if nth == 40 { 2.0 } else { 0.0 });
let mut ground = Ground::new(&GroundOptions::new(0.5))?;
ground.set_pieces([(0, Some(GroundPiece::heightmap([4.0, 4.0], 9, hill)?))])?;

let mut world = World3::new(Bounds::open())?;
world.set_ground(Some(ground))?;
let hiker = world.add_kind(Kind::new().with_behavior(Navigate::new()))?;
let hiker = world.spawn(Spawn::at(hiker, [2.0, 0.0, 2.0]).with_goal([16.0, 2.0, 16.0]))?;
while world.agent(hiker)?.status() != Status::Arrived {
    world.step(1.0 / 30.0)?;
}
assert!(world.agent(hiker)?.position()[1] > 1.9);
Ok::<(), dunlin::Error>(())
};
}
