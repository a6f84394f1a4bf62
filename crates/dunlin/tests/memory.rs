//! What a world allocates. Unlike a time, that is the same in every run.
//!
//! The allocator counts for the whole process, so this is one test in a program of its own.

use std::alloc::System;

use dunlin::{
    Alignment, Bounds, Cohesion, Kind, Navigate, Obstacle, Probe, Separation, Spawn, World2,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn memory_is_small_and_steady() {
    a_flock_is_small_and_neither_allocates_nor_leaks();
    an_edit_and_a_snapshot_copy_little_of_a_large_level();
}

/// The bytes that these allocate among so many pillars each way: a snapshot, an edit, the step after it, and a restore.
fn costs_among_pillars(side: u16) -> [usize; 4] {
    let mut world = World2::new(Bounds::walls([f32::from(side) * 5.0; 2])).unwrap();
    world.set_threads(1).unwrap();
    for nth in 0..side * side {
        let min = [nth % side, nth / side].map(|part| f32::from(part) * 5.0 + 2.0);
        world.add_obstacle(Obstacle::box_between(min, min.map(|part| part + 1.0))).unwrap();
    }
    let kind = world.add_kind(Kind::new().with_behavior(Navigate::new())).unwrap();
    world.spawn_many(Spawn::within(kind, [0.0; 2], [9.0; 2]).with_goal([40.0; 2]), 10).unwrap();
    (0..10).for_each(|_| world.step(0.02).unwrap());

    let mut region = Region::new(HEAP);
    let mut allocated = || region.change_and_reset().bytes_allocated;
    let (snapshot, of_snapshot) = (world.snapshot(), allocated());
    world.add_obstacle(Obstacle::circle([20.0; 2], 1.0)).unwrap();
    let of_edit = allocated();
    world.step(0.02).unwrap();
    let of_step = allocated();
    world.restore(&snapshot);
    [of_snapshot, of_edit, of_step, allocated()]
}

fn an_edit_and_a_snapshot_copy_little_of_a_large_level() {
    let [small, large] = [12, 120].map(costs_among_pillars);
    // A hundred times the obstacles. The tables of pages and of tiles grow, but nothing else.
    let growth = [1, 5, 3, 1];
    assert!((0..4).all(|nth| large[nth] <= small[nth] * growth[nth]), "{small:?} to {large:?}");
}

fn a_flock_is_small_and_neither_allocates_nor_leaks() {
    const AGENTS: usize = 30_000;
    let start = Region::new(HEAP);
    let held = || start.change().bytes_allocated - start.change().bytes_deallocated;
    let mut world = World2::new(Bounds::wrap([340.0, 340.0])).unwrap();
    world.set_threads(1).unwrap();
    let boid = Kind::new().with_behavior(Separation::new()).with_behavior(Alignment::new());
    let kind = world.add_kind(boid.with_behavior(Cohesion::new())).unwrap();
    let spawn = Spawn::anywhere(kind).with_speed(2.0);
    let mut agents = world.spawn_many(spawn.clone(), AGENTS).unwrap();
    (0..3).for_each(|_| world.step(0.02).unwrap());
    assert!(held() / AGENTS < 200, "{} bytes for each agent", held() / AGENTS);

    let steady = Region::new(HEAP);
    for _ in 0..30 {
        world.step(0.02).unwrap();
        world.events().for_each(drop);
    }
    assert_eq!(steady.change().allocations + steady.change().reallocations, 0);

    let probes = [
        Probe::sweep([5.0, 5.0], [300.0, 400.0], 0.2).with_max_hits(20),
        Probe::ball([0.0, 0.0], 30.0).with_max_hits(20),
        Probe::turned_box([50.0, 50.0], [40.0, 9.0], 30.0).with_max_hits(20),
        Probe::cone([90.0, 50.0], [1.0, 1.0], 30.0, 60.0).with_max_hits(20),
    ];
    let mut hits = Vec::with_capacity(80);
    let probing = Region::new(HEAP);
    world.probe(&probes, &mut hits).unwrap();
    assert_eq!(
        (hits.len(), probing.change().allocations + probing.change().reallocations),
        (80, 0)
    );

    let [early, late] = [10, 60].map(|ticks| {
        for _ in 0..ticks {
            for agent in agents.iter_mut().step_by(10) {
                world.remove(*agent).unwrap();
                *agent = world.spawn(spawn.clone()).unwrap();
            }
            world.step(0.02).unwrap();
        }
        held()
    });
    assert!(late < early + 10_000, "{early} bytes grew to {late}");
}
