use dunlin::{Bounds, Error, Kind, Seek, Spawn, World2};

fn main() -> Result<(), Error> {
    let mut world = World2::new(Bounds::walls([40.0, 20.0]))?;
    let zombie = Kind::new().with_max_speed(6.0).with_max_force(4.0).with_behavior(Seek::new());
    let zombie = world.add_kind(zombie)?;
    let start = Spawn::at(zombie, [4.0, 4.0]).with_velocity([0.0, 6.0]);
    let zed = world.spawn(start.with_goal([26.0, 8.0]))?;

    for _ in 0..600 {
        world.step(1.0 / 60.0)?;
        let zed = world.agent(zed)?;
        println!("at {:?}, facing {:?}", zed.position(), zed.heading()); // Draw it here.
    }
    Ok(())
}
