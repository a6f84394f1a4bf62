//! A tile world as a [`Simulation`].

use std::f32::consts::FRAC_1_SQRT_2;

use dunlin::tiles::{Agent, Event, Grid, Kind, Moves, TileWorld};
use dunlin::{AgentId, Error, Simd};
use dunlin_scene::Scene;

use super::{Happening, Simulation, State, Vector, widen};

impl Simulation for TileWorld {
    const SPACE: &str = "tiles";
    const AXES: usize = 2;
    const ON_TILES: bool = true;

    fn run_on(&mut self, _: Simd, _: Option<usize>) -> Result<(Simd, usize), Error> {
        Ok((Simd::Scalar, 1))
    }

    fn advance(scene: &mut Scene<Self>) -> Result<(), Error> {
        scene.step()
    }

    fn saved(&self) -> Vec<u8> {
        self.save()
    }

    fn resume(&mut self, saved: &[u8]) -> Result<(), Error> {
        self.load(saved)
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
        self.agent(agent).map(|agent| state_of(self, agent))
    }

    fn states(&self) -> impl Iterator<Item = State> {
        self.agents().map(|agent| state_of(self, agent))
    }

    fn happenings(&self) -> impl Iterator<Item = Happening> {
        self.events().map(|event| {
            let named = |name| Happening::new(name, event.agent());
            match event {
                Event::Waypoint { index, .. } => {
                    Happening { index: Some(index), ..named("waypoint") }
                }
                Event::Arrived { .. } => named("arrived"),
                Event::Unreachable { .. } => named("unreachable"),
                Event::Caught { agent, target, .. } => Happening {
                    position: self.state(agent).ok().and_then(|chaser| chaser.tile),
                    ..named("caught").with_other(target)
                },
                Event::Noticed { target, .. } => named("noticed").with_other(target),
                Event::Lost { target, .. } => named("lost").with_other(target),
                Event::GaveUp { .. } => named("gave_up"),
                Event::Heard { position, caller, .. } => {
                    Happening { other: caller, position: Some(vector(position)), ..named("heard") }
                }
                _ => named("other"),
            }
        })
    }
}

fn state_of(world: &TileWorld, agent: Agent) -> State {
    let (moves, heading) = (world.map().moves(), vector(agent.heading()));
    let [x, y] = match moves {
        _ if agent.heading().contains(&0) => [1.0; 2],
        Moves::Hex | Moves::HexEven => [0.5, 0.75_f32.sqrt()],
        Moves::HexFlat | Moves::HexFlatEven => [0.75_f32.sqrt(), 0.5],
        _ => [FRAC_1_SQRT_2; 2],
    };
    let covered = moves.footprint(agent.position(), world.kind(agent.kind()).map_or(1, Kind::size));
    let [first, last] = [agent.position(), covered.last().unwrap_or(agent.position())]
        .map(|tile| moves.center(tile));
    State {
        id: agent.id(),
        kind: agent.kind(),
        team: agent.team(),
        position: widen([0, 1].map(|axis| first[axis].midpoint(last[axis]))),
        tile: Some(vector(agent.position())),
        velocity: vector(agent.velocity()),
        heading: [heading[0] * x, heading[1] * y, 0.0],
        up: None,
        awareness: world.perception(agent.id()).map(|own| own.awareness()).unwrap_or_default(),
        status: agent.status(),
    }
}

fn vector([x, y]: [i32; 2]) -> Vector {
    [x as f32, y as f32, 0.0]
}
