//! Memory stays flat while agents come and go and the level keeps changing.
//!
//! The allocator counts for the whole process, so this is one test in a program of its own.

use std::alloc::System;

use dunlin::World2;
use dunlin::tiles::TileWorld;
use dunlin_trials::{Chance, Game};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The most bytes that a game holds in each quarter of a run.
fn peaks<G: Game>(ticks: u32) -> [usize; 4] {
    let (start, mut chance) = (Region::new(HEAP), Chance(7));
    let mut world = G::begin(&mut chance, 1, 40);
    [(); 4].map(|()| {
        let tick = |_| {
            world.meddle(&mut chance);
            world.step(&mut chance);
            start.change().bytes_allocated - start.change().bytes_deallocated
        };
        (0..ticks / 4).map(tick).max().unwrap()
    })
}

/// `TICKS` in the environment makes it longer.
#[test]
fn memory_is_flat_under_churn() {
    let ticks = std::env::var("TICKS").map_or(12_000, |ticks| ticks.parse().unwrap());
    for peaks in [peaks::<World2>(ticks), peaks::<TileWorld>(ticks)] {
        println!("bytes in each quarter of {ticks} ticks: {peaks:?}");
        assert!(peaks[3] < peaks[0].max(peaks[1]) * 5 / 4, "{peaks:?}");
    }
}
