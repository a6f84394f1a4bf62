//! Threads, vector width and the history of the index never change a bit.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dunlin::*;

use crate::support::*;

/// Runs the world that `build` makes in every way, and returns the one checksum.
pub fn one_checksum<const D: usize>(ticks: usize, build: impl Fn() -> World<D>) -> u64 {
    let checksum = |simd: Simd, threads: usize| {
        let mut world = build();
        world.set_simd(simd).unwrap();
        world.set_threads(threads).unwrap();
        (0..ticks).for_each(|_| world.step(DT * 2.0).unwrap());
        world.checksum()
    };
    let wanted = checksum(Simd::best(), 2);
    for simd in Simd::available() {
        assert_eq!(checksum(simd, 1), wanted, "{simd:?}");
    }
    assert_eq!(checksum(Simd::best(), 7), wanted);
    wanted
}

#[test]
fn flocks() {
    let flat = |seed| move || crowd(Bounds::wrap([170.0, 170.0]), boid(270.0), 7411, seed);
    let sums = [one_checksum(8, flat(0)), one_checksum(9, flat(0)), one_checksum(8, flat(1))];
    assert!(sums[0] != sums[1] && sums[0] != sums[2]);
    one_checksum(6, || crowd(Bounds::wrap([50.0; 3]), boid(270.0), 4999, 0));
    one_checksum(6, || crowd(Bounds::walls([60.0, 20.0, 70.0]), boid(360.0), 3001, 0));
}

#[test]
fn piles_of_uneven_density_and_cramped_worlds() {
    for size in [[80.0, 80.0], [80.0, 7.0]] {
        one_checksum(3, || {
            let mut world = crowd(Bounds::wrap(size), boid(300.0), 500, 0);
            let kind = world.agents().next().unwrap().kind();
            for (side, count) in [(0.0, 30), (3.0, 1500), (14.0, 1700)] {
                world
                    .spawn_many(Spawn::within(kind, [-side; 2], [side; 2]).with_speed(1.0), count)
                    .unwrap();
            }
            world
        });
    }
}

#[test]
fn mixed_kinds_with_targets() {
    one_checksum(8, || {
        let mut world = World2::new(Bounds::walls([120.0, 90.0])).unwrap();
        let kinds: Vec<_> = (0..5).map(|_| world.add_kind(Kind::new()).unwrap()).collect();
        for (nth, &id) in kinds.iter().enumerate() {
            let kind = boid(200.0 + 40.0 * nth as f32)
                .with_behavior(Separation::new().with_radius(1.0).of(kinds[1..].iter().copied()))
                .with_behavior(
                    Flee::new().with_target(kinds[(nth + 1) % 5]).with_radius(3.0).with_priority(1),
                )
                .with_behavior(Seek::new().with_weight(0.3));
            world.update_kind(id, kind).unwrap();
            let spawn = Spawn::anywhere(id).with_speed(2.0).with_goal(kinds[0]);
            world.spawn_many(spawn.clone(), 7 + 401 * nth).unwrap();
            world.spawn(spawn.driven()).unwrap();
        }
        world
    });
}

#[test]
fn the_order_of_the_index_has_no_memory() {
    let [plain, shaken] = [false, true].map(|shake| {
        let mut world = crowd(Bounds::wrap([60.0, 60.0]), boid(270.0), 900, 0);
        for _ in 0..10 {
            world.step(DT).unwrap();
            for agent in world.agents().step_by(3).filter(|_| shake).collect::<Vec<_>>() {
                world.set_kind(agent.id(), agent.kind()).unwrap();
            }
        }
        world.checksum()
    });
    assert_eq!(plain, shaken);
}

#[test]
fn a_hosts_job_system_is_used_for_large_worlds_only() {
    struct Scoped(Arc<AtomicUsize>);
    impl JobSystem for Scoped {
        fn threads(&self) -> usize {
            3
        }
        fn run(&self, workers: usize, work: &(dyn Fn(usize) + Sync)) {
            self.0.fetch_add(1, Ordering::Relaxed);
            std::thread::scope(|scope| {
                (0..workers).for_each(|nth| drop(scope.spawn(move || work(nth))))
            });
        }
    }
    for (count, wakes) in [(500, false), (6000, true)] {
        let calls = Arc::new(AtomicUsize::new(0));
        let [mut own, mut hosted] =
            [0, 1].map(|_| crowd(Bounds::wrap([150.0, 150.0]), boid(270.0), count, 0));
        hosted.set_job_system(Scoped(calls.clone()));
        run(&mut own, 0.1, 60.0);
        run(&mut hosted, 0.1, 60.0);
        assert_eq!(own.checksum(), hosted.checksum());
        assert_eq!(calls.load(Ordering::Relaxed) > 0, wakes);
    }
}
