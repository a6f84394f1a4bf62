//! Stepping the world when a step is due.

use super::bevy::bevy_ecs::prelude::*;
use super::bevy::bevy_time::{Fixed, Time};
use super::messages::AgentEvent;
use super::simulation::{News, Simulation};
use crate::space::Space;

/// A step takes a whole number of fixed ticks, so that interpolation is even.
pub struct Pace {
    pub paused: bool,
    pub requests: u32,
    /// Fixed ticks from one step to the next.
    period: u32,
    /// Fixed ticks since the last step.
    waited: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { paused: false, requests: 0, period: 1, waited: u32::MAX }
    }
}

impl Pace {
    /// Counts a fixed tick, and tells whether a step falls in it.
    fn tick(&mut self) -> bool {
        self.waited = self.waited.saturating_add(1);
        if self.requests > 0 || (!self.paused && self.waited >= self.period) {
            self.requests = self.requests.saturating_sub(1);
            self.waited = 0;
        }
        self.just_stepped()
    }

    pub fn just_stepped(&self) -> bool {
        self.waited == 0
    }

    /// How far a frame is from the last step to the next, where 1 is all the way.
    pub fn fraction(&self, time: &Time<Fixed>) -> f32 {
        (self.waited as f32 + time.overstep_fraction()) / self.period as f32
    }
}

/// Ends the catching up, and sets the clock for a new simulation.
pub fn settle<W: Space>(mut simulation: ResMut<Simulation<W>>, mut time: ResMut<Time<Fixed>>) {
    let rate = simulation.scene.tick_rate();
    // A few turns a second would be too slow a clock for the rest of the game.
    if simulation.news.began && !W::TURN_BASED {
        time.set_timestep_hz(rate);
    }
    simulation.pace.period = ((rate * time.timestep().as_secs_f64()).recip().round() as u32).max(1);
    simulation.news = News::default();
}

pub fn step<W: Space>(
    mut simulation: ResMut<Simulation<W>>,
    mut messages: MessageWriter<AgentEvent<W>>,
) {
    if !simulation.pace.tick() {
        return;
    }
    let stepped = W::step(&mut simulation.scene);
    if simulation.check(None, stepped).is_some() {
        messages.write_batch(simulation.world().events().filter_map(|(event, agent, other)| {
            let other = other.and_then(|other| simulation.entity(other));
            Some(AgentEvent { entity: simulation.entity(agent)?, other, event })
        }));
    }
}
