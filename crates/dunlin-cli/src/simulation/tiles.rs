//! A tile world as a [`Simulation`].

use std::f32::consts::FRAC_1_SQRT_2;

use dunlin::tiles::{Agent, Event, TileWorld};
use dunlin::{AgentId, Error, Simd};

use super::{Happening, Simulation, State, Vector};

impl Simulation for TileWorld {
    const SPACE: &str = "tiles";
    const AXES: usize = 2;
    const ON_TILES: bool = true;

    fn run_on(&mut self, _: Simd, _: Option<usize>) -> Result<(Simd, usize), Error> {
        Ok((Simd::Scalar, 1))
    }

    fn advance(&mut self, _: f32) -> Result<(), Error> {
        self.step();
        Ok(())
    }

    fn tick(&self) -> u64 {
        self.ticks()
    }

    fn population(&self) -> usize {
        self.len()
    }

    fn seed_and_checksum(&self) -> (u64, u64) {
        (self.seed(), self.checksum())
    }

    fn state(&self, agent: AgentId) -> Result<State, Error> {
        self.agent(agent).map(state_of)
    }

    fn states(&self) -> impl Iterator<Item = State> {
        self.agents().map(state_of)
    }

    fn happenings(&self) -> impl Iterator<Item = Happening> {
        self.events().filter_map(|event| match event {
            Event::Waypoint { agent, index, .. } => {
                Some(Happening { index: Some(index), ..Happening::new("waypoint", agent) })
            }
            Event::Arrived { agent, .. } => Some(Happening::new("arrived", agent)),
            Event::Caught { agent, target, .. } => Some(Happening {
                target: Some(target),
                position: self.agent(agent).ok().map(|chaser| vector(chaser.position())),
                ..Happening::new("caught", agent)
            }),
            _ => None,
        })
    }
}

fn state_of(agent: Agent) -> State {
    let shortening = if agent.heading().contains(&0) { 1.0 } else { FRAC_1_SQRT_2 };
    State {
        id: agent.id(),
        kind: agent.kind(),
        position: vector(agent.position()),
        velocity: vector(agent.velocity()),
        heading: vector(agent.heading()).map(|part| part * shortening),
        up: None,
        status: agent.status(),
    }
}

fn vector([x, y]: [i32; 2]) -> Vector {
    [x as f32, y as f32, 0.0]
}
