use dunlin::{Alignment, Bounds, Cohesion, Error, Kind, Separation, Spawn, World2};

fn main() -> Result<(), Error> {
    let mut world = World2::new(Bounds::wrap([200.0, 120.0]))?;
    let bird = Kind::new().with_view_angle(270.0).with_behavior(Separation::new().with_weight(2.0));
    let bird = world.add_kind(bird.with_behavior(Alignment::new()).with_behavior(Cohesion::new()))?;
    let birds = world.spawn_many(Spawn::anywhere(bird).with_speed(2.0), 1_000)?;
    for _ in 0..300 {
        world.step(1.0 / 60.0)?;
    }
    println!("the first is at {:?}", world.agent(birds[0])?.position());
    Ok(())
}
