//! FLOCK and its variants in Dunlin, through the public API.

use dunlin::{Alignment, Bounds, Cohesion, Error, Kind, KindId, Separation, Spawn, World};

use super::workload::{self, DT, MAX_FORCE, MAX_SPEED, RESPONSE, SEPARATION, VIEW};
use crate::race::time_ticks;

/// Whom each of several kinds counts as neighbors.
#[derive(Clone, Copy, PartialEq)]
pub enum Heed {
    Own,
    AllForSeparation,
    All,
}

#[derive(Clone, Copy)]
pub struct Setup {
    pub agents: usize,
    pub threads: usize,
    pub angle: f32,
    pub kinds: usize,
    pub heed: Heed,
    /// All start in a square whose diagonal is the view range, so each sees all.
    pub piled: bool,
}

/// FLOCK's body, with no behaviors.
pub fn body<const D: usize>() -> Kind<D> {
    Kind::new()
        .with_max_speed(MAX_SPEED)
        .with_max_force(MAX_FORCE)
        .with_response(RESPONSE)
        .with_view_range(VIEW)
}

impl Setup {
    pub const FLOCK: Self =
        Self { agents: 100_000, threads: 1, angle: 360.0, kinds: 1, heed: Heed::Own, piled: false };

    pub fn world<const D: usize>(self) -> World<D> {
        self.build().expect("the workload is valid")
    }

    fn build<const D: usize>(self) -> Result<World<D>, Error> {
        let side = workload::side(self.agents, D);
        let mut world = World::new(Bounds::wrap([side; D]))?;
        world.set_threads(self.threads)?;
        let kinds: Vec<KindId> =
            (0..self.kinds).map(|_| world.add_kind(body())).collect::<Result<_, _>>()?;
        for &own in &kinds {
            let heeded = |all: bool| if all { kinds.clone() } else { vec![own] };
            let boid = body()
                .with_view_angle(self.angle)
                .with_behavior(
                    Separation::new().with_radius(SEPARATION).of(heeded(self.heed != Heed::Own)),
                )
                .with_behavior(Alignment::new().of(heeded(self.heed == Heed::All)))
                .with_behavior(Cohesion::new().of(heeded(self.heed == Heed::All)));
            world.update_kind(own, boid)?;
        }
        let pile =
            |x: f32| if self.piled { side / 2.0 + x / side * VIEW / (D as f32).sqrt() } else { x };
        for ((position, velocity), &kind) in workload::start(self.agents).zip(kinds.iter().cycle())
        {
            world.spawn(Spawn::at(kind, position.map(pile)).with_velocity(velocity))?;
        }
        Ok(world)
    }
}

pub fn time<const D: usize>(world: &mut World<D>) -> f64 {
    time_ticks(world.len(), || world.step(DT).expect("a valid step"))
}
