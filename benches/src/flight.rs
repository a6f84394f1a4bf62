//! FLIGHT: flyers with far goals of their own in a 3D level, who get new ones as they arrive. It runs on one thread.

use std::path::Path;

use dunlin::{Avoid, Bounds, Error, Ground, Kind, Navigate, Spawn, Status, World3};

use crate::flock::workload::DT;
use crate::map::Map;
use crate::race::{median, seconds};
use crate::targets::{Row, report};
use crate::walkers::{Crowd, SPEED};
use crate::{crowds, errands};

const FLYERS: usize = 1000;
const TICKS: usize = 600;

fn round(ground: &Ground, map: &Map) -> Result<Vec<Row>, Error> {
    let (mut world, mut random) = (World3::new(Bounds::open())?, fastrand::Rng::with_seed(11));
    world.set_threads(1)?;
    world.set_ground(Some(ground.clone()))?;
    let body = Kind::new().with_radius(0.4).with_max_speed(SPEED).with_max_force(24.0);
    // Walkers find the places, so that those are indoors.
    let (walker, mut places) = (world.add_kind(body.clone())?, Vec::new());
    for id in world.spawn_many(Spawn::anywhere(walker), FLYERS * 2)? {
        let [x, y, z] = world.agent(id)?.position();
        places.push([x, y + 0.5 + random.f32(), z]);
        world.remove(id)?;
    }
    let flyer = body.with_flies(true).with_avoid(Avoid::new()).with_behavior(Navigate::new());
    let flyer = world.add_kind(flyer)?;
    let flyers =
        places.chunks(2).map(|own| world.spawn(Spawn::at(flyer, own[0]).with_goal(own[1])));
    let flyers = flyers.collect::<Result<Vec<_>, _>>()?;
    let (mut times, mut under_way, mut waiting) = (Vec::new(), TICKS, flyers.clone());
    for tick in 1..=TICKS {
        times.push(seconds(|| world.step(DT))?);
        waiting.retain(|&id| world.agent(id).is_ok_and(|own| own.status() == Status::Planning));
        under_way = if waiting.is_empty() { under_way.min(tick) } else { under_way };
        for &id in &flyers {
            if world.agent(id)?.status() == Status::Arrived {
                world.set_goal(id, places[random.usize(..places.len())])?;
            }
        }
    }
    let cost = times.iter().sum::<f64>() * 1e9 / (TICKS * FLYERS) as f64;
    let walking = errands::cost(map, &mut Crowd::new(map, 1)?)?;
    let unreachable = world.agents().filter(|own| own.status() == Status::Unreachable).count();
    Ok(vec![
        Row::new("Ticks until all are under way", under_way as f64).at_most(60.0),
        Row::new("Of 1,000, those with no way", unreachable as f64),
        Row::new("A flyer's mean step, ns", cost),
        Row::new("Times that of ERRANDS", cost / walking).at_most(3.0),
        Row::new("The worst tick, ms", times.iter().copied().fold(0.0, f64::max) * 1e3),
        Row::new("The median tick, ms", median(times) * 1e3),
    ])
}

pub fn table(rounds: u32, level: &Path, map: &Map) -> Result<(), Box<dyn std::error::Error>> {
    let ground = crowds::bake(level)?;
    let title = format!("FLIGHT on {}, beside ERRANDS on {}", level.display(), map.name);
    report(&title, rounds, || round(&ground, map).expect("the workload is valid"));
    Ok(())
}
