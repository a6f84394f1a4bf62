fn main() {
let _ = || {
use dunlin::Whom;
use dunlin::tiles::{self, Behavior, Kind, Moves, Probe, Spawn, Style, TileMap, TileWorld};

let mut world = TileWorld::new(TileMap::new(&tiles::grid([20, 9], Moves::Eight, |_| 1))?);
let shoot = Behavior::chase(Style::Path).with_target(Whom::enemies()).with_range(5.0);
let archers = world.add_kind(Kind::new().with_behavior(shoot))?;
let ours = world.spawn(Spawn::at(archers, [0, 4]).with_team(1))?;
let theirs = world.spawn(Spawn::at(archers, [15, 4]).with_team(2).holding())?;

(0..20).for_each(|_| world.step());
let arrow = Probe::ray(world.agent(ours)?.position(), [15, 4]).by(ours).among(Whom::enemies());
assert_eq!(world.probe(arrow)?.and_then(|hit| hit.agent()), Some(theirs));
assert_eq!(world.impulse(theirs, [1, 0], 9)?, [19, 4]); // knocked back to the wall
Ok::<(), dunlin::Error>(())
};
}
