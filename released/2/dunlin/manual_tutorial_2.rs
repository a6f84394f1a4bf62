use dunlin::{Arrive, Bounds, Error, Event, Kind, Spawn, World2};

fn main() -> Result<(), Error> {
    let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
    let human = world.add_kind(Kind::new())?;
    let player = world.spawn(Spawn::at(human, [30.0, 4.0]))?;
    let zombie = Kind::new().with_max_speed(4.0).with_behavior(Arrive::new().with_distance(2.0));
    let zombie = world.add_kind(zombie)?;
    world.spawn(Spawn::at(zombie, [4.0, 4.0]).with_goal(player))?;

    let mut bitten = false;
    for frame in 0..600 {
        let stick = if frame < 360 { [0.0, 2.0] } else { [0.0, 0.0] }; // Your input.
        world.drive(player, stick)?;
        world.step(1.0 / 60.0)?;
        bitten |= world.events().any(|event| matches!(event, Event::Arrived { .. }));
    }
    assert!(bitten);
    Ok(())
}
