//! A scene's blows, and the ticks in which they are struck.

use dunlin::{AgentId, Error, World};

/// It keeps no state, so a world that was saved or copied gets the same blows.
pub(crate) struct Impulse {
    pub agent: AgentId,
    /// In 2D its z is 0.
    pub velocity: [f32; 3],
    /// It is struck before the step that begins here.
    pub tick: u64,
}

impl Impulse {
    /// Strikes it if it is due, unless the game has removed the agent.
    pub fn strike<const D: usize>(&self, world: &mut World<D>) -> Result<(), Error> {
        if self.tick == world.ticks() && world.contains(self.agent) {
            let velocity: [f32; D] = std::array::from_fn(|axis| self.velocity[axis]);
            world.impulse(self.agent, velocity)?;
        }
        Ok(())
    }
}
