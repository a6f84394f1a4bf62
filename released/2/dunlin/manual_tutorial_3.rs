use dunlin::{Bounds, Error, Kind, Navigate, Obstacle, Spawn, Status, World2};

fn main() -> Result<(), Error> {
    let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
    world.add_obstacle(Obstacle::box_between([12.0, 0.0], [14.0, 14.0]))?;
    world.add_obstacle(Obstacle::box_between([24.0, 6.0], [26.0, 20.0]))?;
    let human = world.add_kind(Kind::new())?;
    let player = world.spawn(Spawn::at(human, [34.0, 16.0]))?;
    let zombie = Kind::new().with_max_speed(4.0).with_behavior(Navigate::new().with_distance(2.0));
    let zombie = world.add_kind(zombie)?;
    let zed = world.spawn(Spawn::at(zombie, [4.0, 4.0]).with_goal(player))?;

    for _ in 0..840 {
        world.step(1.0 / 60.0)?;
    }
    assert_eq!(world.agent(zed)?.status(), Status::Arrived);
    Ok(())
}
