//! A scene's doors: obstacles that are there only at times.

use std::any::Any;

use dunlin::{Error, Obstacle, ObstacleId, World};

/// When a door is shut, in ticks, which need not be whole: rounding `every` would drift.
pub(crate) struct Hours {
    pub from: f64,
    pub until: f64,
    pub every: Option<f64>,
}

impl Hours {
    /// Each time counts from the tick that is nearest to it.
    fn include(&self, tick: u64) -> bool {
        let since = tick as f64 + 0.5 - self.from;
        since >= 0.0 && self.every.map_or(since, |every| since % every) < self.until - self.from
    }
}

pub(crate) struct Door {
    /// An `Obstacle<D>`, whose `D` a scene of any world cannot name.
    obstacle: Box<dyn Any + Send + Sync>,
    hours: Hours,
    /// What it was in the world when it last shut.
    id: ObstacleId,
}

impl Door {
    /// Puts it in the world, which checks its shape, and opens it again unless it starts shut.
    pub fn hang<const D: usize>(
        obstacle: Obstacle<D>,
        hours: Hours,
        world: &mut World<D>,
    ) -> Result<Self, Error> {
        let id = world.add_obstacle(obstacle.clone())?;
        let mut door = Self { obstacle: Box::new(obstacle), hours, id };
        door.keep_hours(world)?;
        Ok(door)
    }

    pub fn obstacle<const D: usize>(&self) -> &Obstacle<D> {
        self.obstacle.downcast_ref().expect("a door has the dimensions of its scene")
    }

    /// Its handle in the world, while it is shut.
    pub fn id_in<const D: usize>(&self, world: &World<D>) -> Option<ObstacleId> {
        world.obstacles().get(self.id).is_ok().then_some(self.id)
    }

    /// Opens or shuts it for the world's next step.
    pub fn keep_hours<const D: usize>(&mut self, world: &mut World<D>) -> Result<(), Error> {
        match (self.hours.include(world.ticks()), self.id_in(world)) {
            (true, None) => self.id = world.add_obstacle(self.obstacle::<D>().clone())?,
            (false, Some(id)) => world.remove_obstacle(id)?,
            _ => {}
        }
        Ok(())
    }
}
