//! PLAY: bullets among a horde, and an army's fog of war, each beside the step of its world on one thread.

use dunlin::{
    Avoid, Bounds, Error, Fog, Kind, Navigate, Obstacle, Probe, Seek, Spawn, Whom, World2,
};
use fastrand::Rng;

use crate::race::{median, seconds};
use crate::targets::{Row, report};

const DT: f32 = 1.0 / 60.0;
const SIDE: f32 = 256.0;
const ENEMIES: usize = 20_000;
const BULLETS: usize = 1000;
const UNITS: usize = 1000;
/// Ticks before any is timed, and ticks that are.
const WARM_UP: usize = 60;
const TICKS: usize = 120;

fn point(random: &mut Rng) -> [f32; 2] {
    [(); 2].map(|()| random.f32() * SIDE)
}

fn field(houses: usize, random: &mut Rng) -> Result<World2, Error> {
    let mut world = World2::new(Bounds::walls([SIDE; 2]))?;
    world.set_threads(1)?;
    for _ in 0..houses {
        let min = point(random);
        world.add_obstacle(Obstacle::box_between(
            min,
            min.map(|at| at + 2.0 + random.f32() * 6.0),
        ))?;
    }
    Ok(world)
}

/// The median microseconds of a step, and of the `work` after it.
fn time(
    world: &mut World2,
    mut work: impl FnMut(&World2) -> Result<f64, Error>,
) -> Result<[f64; 2], Error> {
    let tick = |_| Ok([seconds(|| world.step(DT))?, work(world)?]);
    let ticks = (0..WARM_UP + TICKS).map(tick).collect::<Result<Vec<_>, Error>>()?;
    Ok([0, 1].map(|nth| median(ticks[WARM_UP..].iter().map(|own| own[nth] * 1e6).collect())))
}

fn bullets() -> Result<[f64; 2], Error> {
    let mut random = Rng::with_seed(1);
    let mut world = field(50, &mut random)?;
    let enemy = Kind::new().with_avoid(Avoid::new()).with_behavior(Seek::new());
    let enemy = world.add_kind(enemy)?;
    world.spawn_many(Spawn::anywhere(enemy).with_team(2).with_goal([SIDE * 0.5; 2]), ENEMIES)?;
    let mut hits = Vec::new();
    time(&mut world, |world| {
        let bullet = |_| {
            let ([x, y], (sine, cosine)) = (point(&mut random), (random.f32() * 7.0).sin_cos());
            Probe::sweep([x, y], [x + cosine, y + sine], 0.2).among(Whom::enemies_of(1))
        };
        let probes: Vec<_> = (0..BULLETS).map(bullet).collect();
        seconds(|| world.probe(&probes, &mut hits))
    })
}

/// The units are spread over the whole map and all on the move, so that they share little of their sight.
fn fog() -> Result<[f64; 2], Error> {
    let mut random = Rng::with_seed(1);
    let mut world = field(300, &mut random)?;
    let unit = Kind::new().with_max_speed(3.0).with_view_range(10.0).with_avoid(Avoid::new());
    let unit = world.add_kind(unit.with_behavior(Navigate::new()))?;
    for unit in world.spawn_many(Spawn::anywhere(unit).with_team(1), UNITS)? {
        world.set_goal(unit, point(&mut random))?;
    }
    let mut fog = Fog::new([0.0; 2], [SIDE; 2], 1.0)?;
    time(&mut world, |world| seconds(|| world.reveal(1, &mut fog)))
}

pub fn table(rounds: u32) {
    report("PLAY", rounds, || {
        let [horde, sweeps] = bullets().expect("the workload is valid");
        let [army, reveal] = fog().expect("the workload is valid");
        vec![
            Row::new("A step of 20,000 enemies, µs", horde),
            Row::new("1,000 sweeps among them, µs", sweeps),
            Row::new("The sweeps over the step", sweeps / horde).at_most(0.1),
            Row::new("A step of 1,000 units, µs", army),
            Row::new("Their fog of war, µs", reveal),
            Row::new("The fog over the step", reveal / army).at_most(2.0),
        ]
    });
}
