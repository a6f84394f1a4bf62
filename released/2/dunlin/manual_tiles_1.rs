fn main() {
let _ = || {
use dunlin::tiles::{Behavior, Event, Kind, Moves, Spawn, Style, TileMap, TileWorld};

let rows = ["....#....", "....#....", ".99.#....", "........."];
let level = TileMap::from_rows(rows, Moves::Eight, |mark| match mark {
    '#' => 0,
    '9' => 9,
    _ => 1,
})?;
let mut world = TileWorld::new(level);
let human = world.add_kind(Kind::new())?;
let player = world.spawn(Spawn::at(human, [8, 0]).driven())?;
let orc = Kind::new().with_behavior(Behavior::chase(Style::Path).with_target(player));
let orc = world.add_kind(orc)?;
let orc = world.spawn(Spawn::at(orc, [0, 0]))?;

world.drive(player, [0, 1])?;
assert_eq!(world.next_tile(orc)?, [1, 0]); // asks, and does not move
while !world.events().any(|event| matches!(event, Event::Caught { .. })) {
    world.step();
}
Ok::<(), dunlin::Error>(())
};
}
