fn main() {
let _ = || {
use dunlin::{Bounds, Ground, GroundOptions, GroundPiece, World3};

let bank = GroundPiece::heightmap([10.0, 10.0], 2, [0.0; 4])?;
let mut ground = Ground::new(&GroundOptions::new(0.5))?;
ground.set_pieces([(0, Some(bank.clone())), (1, Some(bank.placed([20.0, 0.0, 0.0], 0.0)?))])?;
let mut world = World3::new(Bounds::open())?;
world.set_ground(Some(ground.clone()))?;

let bridge = GroundPiece::heightmap([10.0, 3.0], 2, [0.0; 4])?.placed([10.0, 0.0, 4.0], 0.0)?;
let building = std::thread::spawn(move || ground.set_pieces([(2, Some(bridge))]).map(|()| ground));
// The game goes on, until the tick at which the bridge is to stand.
world.set_ground(Some(building.join().expect("it does not panic")?))?;
assert!(world.find_route([5.0, 0.0, 5.0], [25.0, 0.0, 5.0], 0.5)?.reaches_goal());
Ok::<(), dunlin::Error>(())
};
}
