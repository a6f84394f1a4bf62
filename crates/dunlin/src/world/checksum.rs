//! One number for the state of a world.

use super::state::World;
use crate::math::random::stir;
use crate::steer::target::Target;

impl<const D: usize> World<D> {
    /// A hash of the seed, the tick and every agent's state, bit for bit, except tags.
    ///
    /// Worlds that were given the same calls have the same checksum, on any number of threads and
    /// with any vector instructions. Peers in a lockstep game can compare it.
    pub fn checksum(&self) -> u64 {
        let pair = |high: u32, low: u32| (u64::from(high) << 32) | u64::from(low);
        let numbers = |sum: u64, numbers: [f32; D]| {
            numbers.iter().fold(sum, |sum, x| stir(sum, x.to_bits().into()))
        };
        let mut sum = [self.seed, self.ticks, self.spawned].into_iter().fold(0, stir);
        for agent in self.agents() {
            let (id, driven) = (agent.id(), agent.is_driven());
            sum = stir(sum, pair(id.slot, id.generation));
            sum = stir(
                sum,
                pair(
                    u32::from(agent.kind().0) * 2 + u32::from(driven),
                    agent.max_speed().to_bits(),
                ),
            );
            sum = [agent.position(), agent.velocity(), agent.heading()]
                .into_iter()
                .fold(sum, numbers);
            sum = match agent.goal() {
                None => sum,
                Some(Target::Point(point)) => numbers(stir(sum, 1), point),
                Some(Target::Agent(other)) => {
                    stir(stir(sum, 2), pair(other.slot, other.generation))
                }
                Some(Target::Nearest(kind)) => stir(stir(sum, 3), kind.0.into()),
            };
            if driven {
                sum = numbers(sum, self.registry.records[id.index()].drive.0);
            }
        }
        sum
    }
}
