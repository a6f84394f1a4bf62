//! Random games that use every feature of the engine, through its public API alone.
//!
//! A game is a world and a seeded sequence of calls. Tests replay games across snapshots and saves,
//! and [`pins`] holds a few of them to the same checksums on every platform.

#![warn(clippy::disallowed_methods)]

mod cast;
mod chance;
mod continuous;
mod fights;
mod pins;
mod stage;
mod tiles;

pub use chance::Chance;
use dunlin::{Error, Simd};
pub use pins::{PINNED, pins};

/// A world that games can be played in.
pub trait Game: Sized {
    /// What it goes back to.
    type Snapshot;

    /// A level, kinds and about this many agents. `variant` chooses the edges, the ground or the moves.
    fn begin(chance: &mut Chance, variant: u32, agents: u32) -> Self;
    /// An empty world with the code that a saved game needs.
    fn empty() -> Self;
    /// Steps it in this way, if it has the choice.
    fn run_on(&mut self, simd: Simd, threads: usize);

    /// Makes one random edit, or tries a bad one. The numbers of agents and obstacles stay bounded.
    fn meddle(&mut self, chance: &mut Chance);
    /// Makes a step of a random length, and lists its events.
    fn step(&mut self, chance: &mut Chance) -> Vec<String>;
    /// What a game can ask about the last step, and about the level.
    fn answers(&mut self) -> String;
    /// Says which promise is broken after a step, if any.
    fn fault(&self) -> Option<String>;

    /// As the world's own.
    fn checksum(&self) -> u64;
    /// As the world's own.
    fn snapshot(&self) -> Self::Snapshot;
    /// As the world's own.
    fn restore(&mut self, snapshot: &Self::Snapshot);
    /// As the world's own.
    fn save(&self) -> Vec<u8>;
    /// As the world's own.
    fn load(&mut self, bytes: &[u8]) -> Result<(), Error>;

    /// Plays some ticks with edits between them. Gives the events and the checksum of each.
    fn play(&mut self, chance: &mut Chance, ticks: u32) -> Vec<(Vec<String>, u64)> {
        let tick = |_| {
            while chance.one_in(2) {
                self.meddle(chance);
            }
            (self.step(chance), self.checksum())
        };
        (0..ticks).map(tick).collect()
    }
}

/// Implements the methods of [`Game`] that a world has of its own.
macro_rules! own_methods {
    () => {
        fn checksum(&self) -> u64 {
            self.checksum()
        }

        fn snapshot(&self) -> Self::Snapshot {
            self.snapshot()
        }

        fn restore(&mut self, snapshot: &Self::Snapshot) {
            self.restore(snapshot);
        }

        fn save(&self) -> Vec<u8> {
            self.save()
        }

        fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
            self.load(bytes)
        }
    };
}
use own_methods;
