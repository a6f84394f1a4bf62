//! Workloads on 1, 2, 4 and more threads, up to the machine's.

use std::hash::{DefaultHasher, Hash, Hasher};

use dunlin::{Error, World2};
use glam::Vec2;

use crate::countryside::Region;
use crate::flock::ours::{Setup, time};
use crate::heap::uncounted;
use crate::horde::ours::{Horde, ZOMBIES};
use crate::map::Map;
use crate::race::{is_wanted, median};
use crate::targets::{Row, report};
use crate::walkers::Crowd;
use crate::{errands, orders, terrain};

/// HORDE's first 5 s.
const HORDE_TICKS: usize = 300;

struct Run {
    milliseconds: f64,
    checksum: u64,
}

impl Run {
    fn of(world: &World2, milliseconds: f64) -> Self {
        Self { milliseconds, checksum: world.checksum() }
    }
}

fn flock(agents: usize, threads: usize) -> Result<Run, Error> {
    let mut world = Setup { agents, threads, ..Setup::FLOCK }.world::<2>();
    let each = time(&mut world);
    Ok(Run::of(&world, each * 1e-6 * agents as f64))
}

fn horde(map: &Map, threads: usize) -> Result<Run, Error> {
    let mut horde = Horde::new(map, ZOMBIES)?;
    horde.world.set_threads(threads)?;
    let each = median(horde.run(HORDE_TICKS, |_| {})?);
    Ok(Run::of(&horde.world, each * 1e-6 * horde.world.len() as f64))
}

fn orders(map: &Map, threads: usize) -> Result<Run, Error> {
    let mut crowd = Crowd::new(map, threads)?;
    let seconds = orders::ours(&mut crowd)?.planning;
    Ok(Run::of(&crowd.world, seconds * 1e3))
}

fn errands(map: &Map, threads: usize) -> Result<Run, Error> {
    let mut crowd = Crowd::new(map, threads)?;
    let each = errands::cost(map, &mut crowd)?;
    Ok(Run::of(&crowd.world, each * 1e-6 * crowd.world.len() as f64))
}

fn baking(region: &Region, threads: usize) -> Result<Run, Error> {
    let ((ground, seconds), mut hasher) = (terrain::bake(region, threads)?, DefaultHasher::new());
    ground.save().hash(&mut hasher);
    Ok(Run { milliseconds: seconds * 1e3, checksum: hasher.finish() })
}

/// Two threads should be `on_two` times as fast as one, if the workload has such a target.
fn table(title: &str, on_two: Option<f64>, rounds: u32, run: impl Fn(usize) -> Result<Run, Error>) {
    if !is_wanted(title) {
        return;
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let run = |threads| uncounted(|| run(threads)).expect("the workload is valid");
    report(title, rounds, || {
        let (one, mut differing) = (run(1), 0);
        let mut rows = vec![Row::new("One thread, ms", one.milliseconds)];
        for threads in (1..=cores.ilog2()).map(|power| 1 << power) {
            let more = run(threads);
            let gain = one.milliseconds / more.milliseconds;
            let row = Row::new(format!("{threads} threads, times as fast"), gain);
            rows.push(match on_two {
                Some(target) if threads == 2 => row.at_least(target),
                _ => row,
            });
            differing += u32::from(more.checksum != one.checksum);
        }
        rows.push(Row::new("Of those, with another checksum", differing.into()).at_most(0.0));
        rows
    });
}

pub fn flock_tables(rounds: u32) {
    for agents in [100_000, 1_000_000] {
        table(&format!("A step of FLOCK, {agents} agents"), Some(1.7), rounds, |count| {
            flock(agents, count)
        });
    }
}

pub fn horde_table(rounds: u32, map: &Map) {
    table(&format!("A step of HORDE on {}", map.name), None, rounds, |count| horde(map, count));
}

pub fn errand_tables(rounds: u32, map: &Map) {
    table(&format!("Planning all ORDERS on {}", map.name), None, rounds, |count| {
        orders(map, count)
    });
    table(&format!("A step of ERRANDS on {}", map.name), None, rounds, |count| errands(map, count));
}

pub fn baking_table(rounds: u32) {
    let region = Region::new(Vec2::ZERO, 1000.0);
    table("Baking TERRAIN", Some(1.8), rounds, |count| baking(&region, count));
}
