//! A custom behavior that uses neighbors and keeps state: news spreads through a crowd by word of
//! mouth, and whoever has heard it hurries to the square.

use dunlin::steer::{self, Steering};
use dunlin::{Batch, Bounds, Custom, CustomBehavior, Error, Kind, Separation, Spawn, World2};

const SQUARE: [f32; 2] = [20.0, 20.0];

/// Somebody who sees a neighbor running for long enough is convinced, and runs too.
struct Gossip {
    /// Seconds of seeing others run that convince an agent.
    patience: f32,
}

impl CustomBehavior<2> for Gossip {
    /// The seconds for which it has seen others run.
    fn state_len(&self) -> usize {
        1
    }

    fn steer(&self, batch: &mut Batch<'_, '_, 2>) {
        batch.each(|member| {
            let runs = |[x, y]: [f32; 2]| x.hypot(y) > 1.0;
            if member.neighbors().iter().any(|other| runs(other.body().velocity())) {
                member.state()[0] += member.dt();
            }
            // The town crier needs no convincing.
            if member.tag() == 1 || member.state()[0] > self.patience {
                steer::arrive(member.body(), SQUARE, 3.0, member.dt())
            } else {
                Ok(Steering::none())
            }
        });
    }
}

/// How many of 400 are near the square after each ten seconds.
fn gathering() -> Result<Vec<usize>, Error> {
    let mut world = World2::new(Bounds::walls([80.0, 80.0]))?;
    let townsfolk = Kind::new()
        .with_view_range(8.0)
        .with_drag(1.0)
        .with_behavior(Custom::new(Gossip { patience: 0.5 }))
        .with_behavior(Separation::new().with_radius(1.2).with_weight(2.0));
    let townsfolk = world.add_kind(townsfolk)?;
    world.spawn_many(Spawn::anywhere(townsfolk), 399)?;
    world.spawn(Spawn::at(townsfolk, [75.0, 75.0]).with_tag(1))?;

    let mut counts = Vec::new();
    for _ in 0..6 {
        for _ in 0..300 {
            world.step(1.0 / 30.0)?;
        }
        counts.push(world.find(dunlin::Query::around(SQUARE).within(15.0))?.len());
    }
    Ok(counts)
}

fn main() -> Result<(), Error> {
    println!("near the square, every ten seconds: {:?}", gathering()?);
    Ok(())
}

#[test]
fn the_news_reaches_the_whole_town() {
    let counts = gathering().unwrap();
    assert!(counts[0] < 150 && counts[5] > 380, "{counts:?}");
}
