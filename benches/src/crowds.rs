//! The scorecard of crowds, and TRIPS.

use std::error::Error;
use std::path::Path;

use dunlin::{Avoid, Bounds, GroundOptions, World3};
use dunlin_scene::Mesh;
use dunlin_scorecard::{Family, Layout, Rect, Score, Setting, play, trips};

use crate::map::Map;
use crate::race::is_wanted;

/// In tiles, the side of the part of a map that a scene is played on.
const WINDOW: i32 = 48;

/// Prints a row for each family, and for errands on parts of each of `maps`.
pub fn scorecard(seeds: u64, maps: &[Map]) -> Result<(), dunlin::Error> {
    println!(
        "\n| {seeds} seeds of | Arrived | False statuses | Ever stuck | Time over unhindered | Deepest overlap | Turning, °/s | ns | Slowest seed | Failed seeds |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|---|");
    for family in Family::ALL {
        print_row(&format!("{family:?}"), seeds, |seed| family.layout(seed))?;
    }
    maps.iter().try_for_each(|map| print_row(&map.name, seeds, |seed| part_of(map, seed)))
}

fn print_row(name: &str, seeds: u64, layout: impl Fn(u64) -> Layout) -> Result<(), dunlin::Error> {
    if !is_wanted(name) {
        return Ok(());
    }
    let scores = (0..seeds).map(|seed| play(&layout(seed), Setting::of(seed), |_| {}));
    let scores = scores.collect::<Result<Vec<_>, _>>()?;
    let (all, by_seed) = (scores.iter().copied().sum::<Score>(), scores.iter().enumerate());
    let slowest =
        by_seed.clone().max_by(|one, other| one.1.slowdown().total_cmp(&other.1.slowdown()));
    let failed: Vec<_> =
        by_seed.filter(|(_, score)| !score.is_clean()).map(|(seed, _)| seed).collect();
    println!(
        "| {name} | {} of {} | {} | {} | {:.2} | {:.3} | {:.0} | {:.0} | {} | {failed:?} |",
        all.arrivals,
        all.travelers,
        all.liars,
        all.ever_stuck,
        all.slowdown(),
        all.overlap,
        all.jitter(),
        all.cost.as_secs_f64() * 1e9 / all.agent_ticks as f64,
        slowest.map_or(0, |own| own.0),
    );
    Ok(())
}

/// Errands in a square round one of a map's places. A tile is a meter and a half.
fn part_of(map: &Map, seed: u64) -> Layout {
    const TILE: f32 = 1.5;
    let [left, top] =
        map.any_place(&mut fastrand::Rng::with_seed(seed)).map(|part| part as i32 - WINDOW / 2);
    let is_floor = |x: i32, y: i32| {
        (0..map.size[0]).contains(&x)
            && (0..map.size[1]).contains(&y)
            && map.floor[(y * map.size[0] + x) as usize]
    };
    let (columns, mut walls): (Vec<_>, _) = ((0..WINDOW).collect(), Vec::new());
    for row in 0..WINDOW {
        let is_wall = |column: i32| !is_floor(left + column, top + row);
        let runs = columns
            .chunk_by(|&one, &next| is_wall(one) == is_wall(next))
            .filter(|run| is_wall(run[0]));
        let meters = |ends: [i32; 2]| ends.map(|end| end as f32 * TILE);
        walls.extend(runs.map(|run| {
            Rect::new(meters([run[0], run[run.len() - 1] + 1]), meters([row, row + 1]))
        }));
    }
    Layout::new([WINDOW as f32 * TILE; 2], walls, seed).with_errands(150)
}

/// TRIPS on a 3D level, with three seeds.
pub fn trips_table(level: &Path) -> Result<(), Box<dyn Error>> {
    let ground = bake(level)?;
    println!(
        "\n| TRIPS on {} | Trips | The last minute's over the first's |\n|---|--:|--:|",
        level.display()
    );
    for (count, squeezes) in [(100, false), (150, false), (300, false), (300, true)] {
        let mut minutes = [0.0; 3];
        for seed in 0..3 {
            let mut world = World3::new(Bounds::open())?;
            world.set_ground(Some(ground.clone()))?;
            let own = trips(world, Avoid::new().with_squeeze(squeezes), count, seed, |_| {})?;
            minutes.iter_mut().zip(own).for_each(|(sum, own)| *sum += own as f32 / 3.0);
        }
        let name = if squeezes { "squeezing" } else { "solid" };
        println!(
            "| {count}, {name} | {:.0} | {:.2} |",
            minutes.iter().sum::<f32>(),
            minutes[2] / minutes[0]
        );
    }
    Ok(())
}

/// A 3D level, for walkers of the size of TRIPS.
pub fn bake(level: &Path) -> Result<dunlin::Ground, Box<dyn Error>> {
    Ok(Mesh::open(level)?.bake(&GroundOptions::new(0.4).with_height(2.0).with_climb(0.9))?)
}
