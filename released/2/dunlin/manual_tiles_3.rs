fn main() {
let _ = || {
use dunlin::tiles::{self, Moves, TileMap, TileWorld};

let mut world = TileWorld::new(TileMap::new(&tiles::grid([99, 99], Moves::Eight, |[x, y]| u8::from(x != 50 || y == 9)))?);
assert!(world.prepare_routes());
assert!(world.find_route([0, 98], [98, 98])?.is_some());
world.set_cost([50, 9], 0)?; // searches are by jump points again, until the next `prepare_routes`
assert!(world.find_route([0, 98], [98, 98])?.is_none());
Ok::<(), dunlin::Error>(())
};
}
