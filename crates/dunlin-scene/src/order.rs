//! A scene's group orders, and the ticks in which they are given.

use std::any::Any;

use dunlin::{AgentId, Error, Order, World};

/// It keeps no state, so a world that was saved or copied gets the same orders.
pub(crate) struct Command {
    /// An `Order<D>`, whose `D` a scene of any world cannot name.
    order: Box<dyn Any + Send + Sync>,
    members: Vec<AgentId>,
    /// It is given before the step that begins here.
    pub tick: u64,
}

impl Command {
    pub fn new<const D: usize>(order: Order<D>, members: Vec<AgentId>, tick: u64) -> Self {
        Self { order: Box::new(order), members, tick }
    }

    /// Gives it to the members that the game has not removed.
    pub fn give<const D: usize>(&self, world: &mut World<D>) -> Result<(), Error> {
        let order: &Order<D> =
            self.order.downcast_ref().expect("an order has the dimensions of its scene");
        let left: Vec<_> = self.members.iter().copied().filter(|&id| world.contains(id)).collect();
        world.order(left, order.clone())
    }
}
