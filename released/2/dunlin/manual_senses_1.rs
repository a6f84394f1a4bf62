fn main() {
let _ = || {
use dunlin::{Awareness::*, Bounds, FollowPath, Kind, Navigate, Path, Spawn, Target, Watch, World2};

let mut world = World2::new(Bounds::open())?;
let thief = world.add_kind(Kind::new())?;
let beat = Path::ping_pong([[0.0, 0.0], [20.0, 0.0]])?;
let guard = Kind::new()
    .with_view_range(12.0)
    .with_view_angle(100.0)
    .with_watch(Watch::new().with_target(thief).with_delay(0.5).with_call(20.0))
    .with_behavior(FollowPath::new(beat).when([Idle]))
    .with_behavior(Navigate::new().with_target(Target::Noticed).when([Alert, Searching]));
let guard = world.add_kind(guard)?;
let guard = world.spawn(Spawn::at(guard, [0.0, 0.0]))?;

world.make_noise([0.0, 9.0], 15.0)?;
world.step(1.0 / 60.0)?;
let mind = world.perception(guard)?;
assert_eq!((mind.awareness(), mind.last_position()), (Searching, Some([0.0, 9.0])));
Ok::<(), dunlin::Error>(())
};
}
