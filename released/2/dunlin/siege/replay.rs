//! Shows that the game has the same future after a rollback and after a save.

use dunlin::{Bounds, Error, Snapshot, World3};

use crate::game::Game;
use crate::rules;

pub struct Checkpoint {
    game: Game,
    world: Snapshot<3>,
}

impl Checkpoint {
    pub fn new(game: &Game, world: &World3) -> Self {
        Self { game: game.clone(), world: world.snapshot() }
    }

    /// Plays from here to the present of `world` twice more: rolled back, and loaded into a new world.
    /// Panics unless both end with the bytes that it has now.
    pub fn replay(&self, world: &mut World3) -> Result<(), Error> {
        let (end, present) = (world.ticks(), world.save());
        world.restore(&self.world);
        let mut loaded = World3::new(Bounds::open())?;
        loaded.load(&world.save())?;
        for (world, after) in [(world, "a rollback"), (&mut loaded, "a save")] {
            let mut game = self.game.clone();
            while world.ticks() < end {
                rules::tick(&mut game, world)?;
            }
            assert!(
                world.save() == present,
                "seed {}: tick {end} differs after {after}",
                world.seed()
            );
        }
        Ok(())
    }
}
