use dunlin::{Avoid, Bounds, Error, Kind, Navigate, Obstacle, Separation, Spawn, World2};

fn main() -> Result<(), Error> {
    let mut world = World2::new(Bounds::walls([120.0, 60.0]))?;
    world.add_obstacle(Obstacle::box_between([40.0, 0.0], [46.0, 36.0]))?;
    world.add_obstacle(Obstacle::box_between([72.0, 24.0], [78.0, 60.0]))?;
    let human = world.add_kind(Kind::new().with_radius(1.0))?;
    let player = world.spawn(Spawn::at(human, [102.0, 44.0]))?;
    let zombie = Kind::new()
        .with_radius(0.3)
        .with_max_speed(4.0)
        .with_avoid(Avoid::new())
        .with_behavior(Navigate::new().with_distance(2.0))
        .with_behavior(Separation::new().with_radius(1.5).with_weight(2.0));
    let zombie = world.add_kind(zombie)?;
    let horde = Spawn::within(zombie, [0.0, 0.0], [36.0, 60.0]).with_goal(player);
    world.spawn_many(horde, 2_000)?;

    for _ in 0..900 {
        world.step(1.0 / 30.0)?;
    }
    let past_both_walls = world.agents().filter(|agent| agent.position()[0] > 78.0);
    assert!(past_both_walls.count() > 400);
    Ok(())
}
