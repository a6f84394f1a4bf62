use dunlin::Awareness::{Alert, Idle, Searching};
use dunlin::{Bounds, Error, Kind, Navigate, Obstacle, Spawn, Target, Wander, Watch, World2};

fn main() -> Result<(), Error> {
    let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
    world.add_obstacle(Obstacle::box_between([18.0, 0.0], [20.0, 12.0]))?;
    let human = world.add_kind(Kind::new())?;
    world.spawn(Spawn::at(human, [30.0, 6.0]))?;
    let chase = Navigate::new().with_target(Target::Noticed).with_distance(2.0);
    let zombie = Kind::new()
        .with_max_speed(4.0)
        .with_view_range(14.0)
        .with_view_angle(100.0)
        .with_watch(Watch::new().with_target(human))
        .with_behavior(Wander::new().with_speed(1.0).when([Idle]))
        .with_behavior(chase.when([Alert, Searching]));
    let zombie = world.add_kind(zombie)?;
    let zed = world.spawn(Spawn::at(zombie, [6.0, 6.0]))?;

    for frame in 0..600 {
        if frame == 180 {
            world.make_noise([30.0, 6.0], 60.0)?;
        }
        world.step(1.0 / 60.0)?;
    }
    assert_eq!(world.perception(zed)?.awareness(), Alert);
    Ok(())
}
