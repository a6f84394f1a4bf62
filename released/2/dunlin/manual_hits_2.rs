fn main() {
let _ = || {
use dunlin::{Bounds, Fog, Kind, Obstacle, Spawn, World2};

let mut world = World2::new(Bounds::walls([64.0, 32.0]))?;
world.add_obstacle(Obstacle::box_between([14.0, 8.0], [16.0, 12.0]))?;
let scout = world.add_kind(Kind::new().with_view_range(12.0))?;
world.spawn(Spawn::at(scout, [10.0, 10.0]).with_team(1))?;
let mut fog = Fog::new([0.0, 0.0], [64.0, 32.0], 1.0)?;
let [columns, rows] = fog.size();
let mut texture = vec![0; columns * rows];

// Each frame:
world.reveal(1, &mut fog)?;
fog.read(&mut texture)?;
assert!(fog.is_visible([10.0, 18.0]) && !fog.is_visible([18.0, 10.0]));
assert_eq!(texture[18 * columns + 10], 1);
Ok::<(), dunlin::Error>(())
};
}
