//! A 2D or 3D world as a [`Simulation`].

use std::any::Any;

use dunlin::{Agent, AgentId, Error, Event, LinkId, Simd, World};
use dunlin_scene::Scene;

use super::{Happening, Simulation, State, widen};

impl<const D: usize> Simulation for World<D> {
    const SPACE: &str = if D == 2 { "2D" } else { "3D" };
    const AXES: usize = D;
    const ON_TILES: bool = false;

    fn run_on(&mut self, simd: Simd, threads: Option<usize>) -> Result<(Simd, usize), Error> {
        self.set_simd(simd)?;
        threads.map_or(Ok(()), |count| self.set_threads(count))?;
        Ok((self.simd(), self.threads()))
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
            let placed = |name| Happening {
                position: self.state(event.agent()).ok().map(|agent| agent.position),
                ..named(name)
            };
            match event {
                Event::Waypoint { index, .. } => {
                    Happening { index: Some(index), ..named("waypoint") }
                }
                Event::Arrived { .. } => named("arrived"),
                Event::Departed { .. } => named("departed"),
                Event::Unreachable { .. } => named("unreachable"),
                Event::Stuck { .. } => named("stuck"),
                Event::Link { link, exit, .. } => Happening {
                    index: (link != LinkId::FOUND).then(|| link.index()),
                    position: Some(widen(exit)),
                    ..named("link")
                },
                Event::Hit { target, position, time, .. } => Happening {
                    other: target,
                    time: Some(time),
                    position: Some(widen(position)),
                    ..named("hit")
                },
                Event::Noticed { target, .. } => named("noticed").with_other(target),
                Event::Lost { target, .. } => named("lost").with_other(target),
                Event::GaveUp { .. } => named("gave_up"),
                Event::Heard { position, caller, .. } => {
                    Happening { other: caller, position: Some(widen(position)), ..named("heard") }
                }
                Event::Caught { target, .. } => placed("caught").with_other(target),
                Event::Touched { other, .. } => placed("touched").with_other(other),
                Event::Fault { behavior, .. } => {
                    Happening { index: Some(behavior), ..named("fault") }
                }
                Event::Fell { .. } => placed("fell"),
                Event::Landed { .. } => placed("landed"),
                Event::Adrift { .. } => placed("adrift"),
                Event::Formed { .. } => named("formed"),
                _ => named("other"),
            }
        })
    }
}

fn state_of<const D: usize>(world: &World<D>, agent: Agent<D>) -> State {
    let in_3d = (&agent as &dyn Any).downcast_ref::<Agent<3>>();
    State {
        tile: None,
        id: agent.id(),
        kind: agent.kind(),
        team: agent.team(),
        position: widen(agent.position()),
        velocity: widen(agent.velocity()),
        heading: widen(agent.heading()),
        // Adding zero turns -0.0 into 0.0, which reads better in a trace.
        up: in_3d.map(|agent| agent.up().map(|part| part + 0.0)),
        awareness: world.perception(agent.id()).map(|own| own.awareness()).unwrap_or_default(),
        status: agent.status(),
    }
}
