//! Comparing states and going back to one, for rollback and replays.

use std::fmt;
use std::sync::Arc;

use super::compiled::Compiled;
use super::state::World;
use crate::state::Checkpoint;

/// A world as it was at one moment. It shares with that world all that has not changed since, such
/// as the level, and clones share all of it.
///
/// ```
/// use dunlin::{Bounds, Kind, Spawn, Wander, World2};
///
/// let mut world = World2::new(Bounds::wrap([50.0, 50.0]))?;
/// let moth = world.add_kind(Kind::new().with_behavior(Wander::new()))?;
/// world.spawn_many(Spawn::anywhere(moth), 100)?;
///
/// let earlier = world.snapshot();
/// world.step(0.1)?;
/// let first_time = world.checksum();
/// world.restore(&earlier);
/// world.step(0.1)?;
/// assert_eq!(world.checksum(), first_time);
/// # Ok::<(), dunlin::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot<const D: usize>(Arc<Checkpoint<D>>);

impl<const D: usize> World<D> {
    /// A hash of the seed, the tick and the obstacles and every agent's state, bit for bit, except tags.
    ///
    /// Worlds that were given the same calls have the same checksum, on any number of threads and
    /// with any vector instructions. Peers in a lockstep game can compare it. It leaves out areas,
    /// links and ground, so worlds that differ in those agree until somebody moves differently.
    pub fn checksum(&self) -> u64 {
        (Compiled::get().checksum)(&self.state)
    }

    /// Its whole state, to [`restore`](Self::restore) later. It copies the agents and shares the level.
    pub fn snapshot(&self) -> Snapshot<D> {
        Snapshot(Arc::new((Compiled::get().checkpoint)(&self.state)))
    }

    /// Becomes the world that `snapshot` was taken of, but keeps its threads and vector instructions.
    /// From there the same calls give the same bits, the same events and the same handles.
    ///
    /// So a handle that was given out after the snapshot will be given out again, perhaps for
    /// something else. Roll the game's own handles back with the world.
    pub fn restore(&mut self, snapshot: &Snapshot<D>) {
        (Compiled::get().restore)(&mut self.state, &snapshot.0);
    }
}

impl<const D: usize> fmt::Debug for Snapshot<D> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Snapshot");
        fields
            .field("ticks", &self.0.counters.ticks)
            .field("agents", &self.0.registry.len())
            .finish_non_exhaustive()
    }
}
