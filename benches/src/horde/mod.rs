//! HORDE: a crowd that finds its way to one agent that walks between far points.

pub mod ours;
mod peer;
pub mod tiles;

use dunlin::{Error, Spawn, Status};
use glam::Vec2;

use crate::flock::workload::DT;
use crate::map::Map;
use crate::race::{median, seconds, time_each};
use crate::serial::SerialShare;
use crate::targets::{Row, report};
use crate::walkers::walker;
use ours::{Horde, RADIUS, ZOMBIES};
use peer::Peer;

const TICKS: usize = 1200;
/// The peer is slow, and so runs only the first so many.
const PEER_TICKS: usize = 300;

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The nanoseconds of each tick for each agent, in a horde that `prepare` has seen.
fn ticks(
    map: &Map,
    prepare: impl FnOnce(&mut Horde) -> Result<(), Error>,
) -> Result<Vec<f64>, Error> {
    let mut horde = Horde::new(map, ZOMBIES)?;
    prepare(&mut horde)?;
    horde.run(TICKS, |_| {})
}

fn beside_peer(map: &Map) -> Result<[Row; 3], Error> {
    let (mut horde, mut track) = (Horde::new(map, ZOMBIES)?, Vec::new());
    let starts = horde.positions();
    let ours = horde.run(PEER_TICKS, |horde| {
        track.extend(horde.world.agent(horde.prey).map(|prey| prey.position()))
    })?;
    let (mut peer, turns) = (
        Peer::new(map, starts.iter().map(Vec2::to_array)),
        Vec::from_iter(track.into_iter().enumerate()),
    );
    let theirs = time_each(&turns, |&(tick, prey)| peer.step(tick, prey)) * 1e3 / ZOMBIES as f64;
    let gone = |ends: Vec<Vec2>| {
        mean(&Vec::from_iter(
            starts.iter().zip(ends).map(|(start, end)| start.distance(end).into()),
        ))
    };
    Ok([
        Row::new("A Dijkstra map and dodgy_2d, for 5 s: times as long", theirs / mean(&ours)),
        Row::new("How far our agents get in that time", gone(horde.positions())),
        Row::new("How far the peer's do", gone(peer.positions().map(Vec2::from).collect())),
    ])
}

/// The median nanoseconds for each of as many agents, of whom only the first so many `walkers` have goals.
fn at_rest(map: &Map, walkers: usize) -> Result<f64, Error> {
    let (mut world, mut random) = (map.world(), fastrand::Rng::with_seed(11));
    let kind = world.add_kind(walker(RADIUS))?;
    let (agents, mut times) = (world.spawn_many(Spawn::anywhere(kind), ZOMBIES)?, Vec::new());
    for _ in 0..PEER_TICKS {
        for &agent in &agents[..walkers] {
            if world
                .agent(agent)
                .is_ok_and(|own| own.goal().is_none() || own.status() == Status::Arrived)
            {
                world.set_goal(agent, map.any_place(&mut random))?;
            }
        }
        times.push(seconds(|| world.step(DT))? * 1e9 / ZOMBIES as f64);
    }
    Ok(median(times))
}

fn round(map: &Map) -> Result<Vec<Row>, Error> {
    let (mut times, dodgy) = (ticks(map, |_| Ok(()))?, crate::avoid::dodgy());
    times.sort_by(f64::total_cmp);
    let cost = times[TICKS / 2];
    let far = |interval: f32| {
        let times = ticks(map, |horde| {
            horde.far_interval = Some(interval);
            Ok(())
        });
        times.map(|times| median(times) / cost)
    };
    let (mut horde, serial) = (Horde::new(map, ZOMBIES)?, SerialShare::default());
    // The first tick makes the navmesh.
    horde.world.step(DT)?;
    horde.world.set_job_system(serial.clone());
    let whole =
        horde.run(PEER_TICKS, |_| {})?.iter().sum::<f64>() * 1e-9 * horde.world.len() as f64;
    let mut rows = vec![
        Row::new("An agent's median step, ns", cost),
        Row::new("Over dodgy_2d's in AVOID", cost / dodgy).at_most(0.35),
        Row::new("The 99th-percentile tick over the median", times[TICKS * 99 / 100] / cost)
            .at_most(2.0),
        Row::new(
            "Two threads, times as fast",
            cost / median(ticks(map, |horde| horde.world.set_threads(2))?),
        )
        .at_least(1.8),
        Row::new("The share of a tick that only one thread can do", serial.of(whole)).at_most(0.03),
        Row::new("A resting agent over a moving one", at_rest(map, 0)? / cost).at_most(0.1),
        Row::new(
            "The same, while one in a hundred walks among them",
            at_rest(map, ZOMBIES / 100)? / cost,
        ),
        Row::new("Nine in ten think every 0.1 s, share of the cost", far(0.1)?).at_most(0.33),
        Row::new("The same at 0.25 s", far(0.25)?).at_most(0.33),
    ];
    rows.extend(beside_peer(map)?);
    Ok(rows)
}

pub fn table(rounds: u32, map: &Map) {
    report(&format!("HORDE on {}", map.name), rounds, || {
        round(map).expect("the workload is valid")
    });
}
