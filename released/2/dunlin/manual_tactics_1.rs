fn main() {
let _ = || {
use dunlin::tiles::{Kind, Moves, Spawn, TileMap, TileWorld};

let rows = ["..33...", "..33...", "......."];
let mut world = TileWorld::new(TileMap::from_rows(rows, Moves::Hex, |mark| if mark == '3' { 3 } else { 1 })?);
let elves = world.add_kind(Kind::new().with_cost(3, 1))?; // woods do not slow them
let pikemen = world.add_kind(Kind::new().with_zone_of_control(9))?;
let elf = world.spawn(Spawn::at(elves, [0, 0]).with_team(1))?;
world.spawn(Spawn::at(pikemen, [4, 0]).with_team(2))?;

let reach = world.reachable(elf, 5)?;
assert!(reach.tiles().any(|(tile, points)| (tile, points) == ([3, 0], 3)));
assert!(reach.route([5, 0]).is_none()); // the pikeman stops it
Ok::<(), dunlin::Error>(())
};
}
