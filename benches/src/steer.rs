//! STEER: agents wander, pursue one of ten moving targets, and feel their way among obstacles.

use dunlin::{AvoidObstacles, Bounds, Error, Obstacle, Pursue, Spawn, Wander, World2};

use crate::flock::ours::{Setup, body, time};
use crate::flock::workload::{self, DT};
use crate::race::{Entrant, race};

const TARGETS: usize = 10;
/// How far across each obstacle is.
const ACROSS: f32 = 4.0;
/// The agents that FLOCK's density puts on the ground of one obstacle.
const AGENTS_PER_OBSTACLE: usize = 100;

#[derive(Clone, Copy)]
pub struct Course {
    pub agents: usize,
    /// They are always equally dense, so more of them make a larger world.
    pub obstacles: usize,
    /// Each agent pursues the nearest target, and not one that it was given.
    pub nearest: bool,
}

impl Course {
    pub const STEER: Self = Self { agents: 100_000, obstacles: 1_000, nearest: false };

    pub fn world(self) -> World2 {
        self.build().expect("the workload is valid")
    }

    fn build(self) -> Result<World2, Error> {
        let side = workload::side(self.obstacles * AGENTS_PER_OBSTACLE, 2);
        let (mut world, mut random) =
            (World2::new(Bounds::wrap([side; 2]))?, fastrand::Rng::with_seed(2));
        world.set_threads(1)?;
        for nth in 0..self.obstacles {
            let at = [random.f32() * side, random.f32() * side];
            world.add_obstacle(match nth % 2 {
                0 => Obstacle::circle(at, ACROSS / 2.0),
                _ => Obstacle::box_between(at, at.map(|c| c + ACROSS)),
            })?;
        }
        let roamer = body()
            .with_behavior(Wander::new())
            .with_behavior(AvoidObstacles::new().with_priority(1));
        let prey = world.add_kind(roamer.clone())?;
        let targets = world.spawn_many(Spawn::anywhere(prey).with_speed(4.0), TARGETS)?;
        let pursue = if self.nearest { Pursue::new().with_target(prey) } else { Pursue::new() };
        let hunter = world.add_kind(roamer.with_behavior(pursue))?;
        for &target in targets.iter().cycle().take(self.agents) {
            world.spawn(Spawn::anywhere(hunter).with_speed(2.0).with_goal(target))?;
        }
        Ok(world)
    }
}

pub fn tables(rounds: u32) {
    let entrant =
        |name: &str, course: Course| Entrant::new(name, move || time(&mut course.world()));
    let mut later = Course::STEER.world();
    (0..600).for_each(|_| later.step(DT).expect("a valid step"));
    let entrants = vec![
        Entrant::new("FLOCK", || time(&mut Setup::FLOCK.world::<2>())),
        entrant("STEER", Course::STEER),
        entrant("STEER, pursuing the nearest target", Course { nearest: true, ..Course::STEER }),
        Entrant::new("STEER, after 600 ticks", || time(&mut later)),
    ];
    race("100000 agents", rounds, entrants);

    let few = Course { agents: 10_000, obstacles: 100, nearest: false };
    let entrants = vec![
        entrant("100 obstacles, 10,000 agents", few),
        entrant(
            "10,000 obstacles, 1,000,000 agents",
            Course { agents: 1_000_000, obstacles: 10_000, ..few },
        ),
        entrant("10,000 obstacles, the same 10,000 agents", Course { obstacles: 10_000, ..few }),
    ];
    race("STEER, with obstacles equally dense", rounds, entrants);
}
