fn main() {
let _ = || {
use dunlin::{Bounds, Kind, Obstacle, Probe, Spawn, Whom, World2};

let mut world = World2::new(Bounds::open())?;
let soldier = world.add_kind(Kind::new())?;
let mut spawn = |x, team| world.spawn(Spawn::at(soldier, [x, 0.0]).with_team(team));
let (archer, _friend, near, far) = (spawn(0.0, 1)?, spawn(2.0, 1)?, spawn(5.0, 2)?, spawn(9.0, 2)?);
world.add_obstacle(Obstacle::wall([[7.0, -3.0], [7.0, 3.0]]))?;

let arrow = Probe::sweep([0.0, 0.0], [20.0, 0.0], 0.25).by(archer).among(Whom::enemies());
let bomb = Probe::ball([8.0, 0.0], 3.0);
let mut hits = Vec::new();
world.probe(&[arrow, bomb], &mut hits)?;

let news: Vec<_> = hits.iter().map(|hit| (hit.probe(), hit.agent(), hit.is_behind_wall())).collect();
assert_eq!(news, [(0, Some(near), false), (1, Some(far), false), (1, Some(near), true)]);
assert_eq!(hits[0].distance(), 4.25);
Ok::<(), dunlin::Error>(())
};
}
