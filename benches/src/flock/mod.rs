//! The FLOCK tables.

#[cfg(feature = "krabmaga")]
mod krab;
pub mod ours;
mod plain;
mod sorted;
pub mod workload;

use std::path::PathBuf;

use dunlin::{Simd, World};
use stats_alloc::Region;

use crate::heap::HEAP;
use crate::race::{Entrant, race, time_ticks};
use ours::{Heed, Setup, time};
use workload::DT;

pub fn peers(rounds: u32, beside: &[PathBuf]) {
    for agents in [100, 10_000, 100_000] {
        let setup = Setup { agents, ..Setup::FLOCK };
        let mut entrants = vec![
            Entrant::new("Dunlin", || time(&mut setup.world::<2>())),
            Entrant::new("Plain Rust", || time_ticks(agents, plain::stepper(agents))),
            Entrant::new("Tuned Rust", || time_ticks(agents, sorted::stepper(agents))),
            #[cfg(feature = "krabmaga")]
            Entrant::new("krabmaga 0.6.2", || time_ticks(agents, krab::stepper(agents))),
        ];
        entrants.extend(beside.iter().map(|program| Entrant::program(program, agents)));
        race(&format!("FLOCK, {agents} agents"), rounds, entrants);
    }
}

pub fn variants(rounds: u32) {
    let base = Setup::FLOCK;
    let flat = |name: &str, setup: Setup| Entrant::new(name, move || time(&mut setup.world::<2>()));
    let mut settled = base.world::<2>();
    (0..600).for_each(|_| settled.step(DT).expect("a valid step"));
    let entrants = vec![
        flat("As it is", base),
        flat("Two threads", Setup { threads: 2, ..base }),
        Entrant::new("Two worlds side by side, a thread each", side_by_side),
        flat("270° cone", Setup { angle: 270.0, ..base }),
        Entrant::new("3D", || time(&mut base.world::<3>())),
        flat("8 kinds, each heeding its own", Setup { kinds: 8, ..base }),
        flat("8 kinds, all heeding all", Setup { kinds: 8, heed: Heed::All, ..base }),
        flat(
            "8 kinds, separating from all",
            Setup { kinds: 8, heed: Heed::AllForSeparation, ..base },
        ),
        flat("1,000,000 agents", Setup { agents: 1_000_000, ..base }),
        flat("All inside one view radius", Setup { piled: true, ..base }),
        Entrant::new("Settled, after 600 ticks", || time(&mut settled)),
    ];
    race("FLOCK, 100000 agents", rounds, entrants);
}

/// What two threads that share nothing achieve. That is the most that this machine gives.
fn side_by_side() -> f64 {
    let worlds = [Setup::FLOCK.world::<2>(), Setup::FLOCK.world()];
    let times = std::thread::scope(|scope| {
        worlds
            .map(|mut world| scope.spawn(move || time(&mut world)))
            .map(|thread| thread.join().expect("it steps"))
    });
    1.0 / (1.0 / times[0] + 1.0 / times[1])
}

pub fn lanes(rounds: u32, beside: &[PathBuf]) {
    let entrant = |simd: Simd| {
        Entrant::new(simd.name(), move || {
            let mut world = Setup::FLOCK.world::<2>();
            world.set_simd(simd).expect("it is available");
            time(&mut world)
        })
    };
    let mut entrants: Vec<_> = Simd::available().map(entrant).collect();
    entrants.reverse();
    entrants.extend(beside.iter().map(|program| Entrant::program(program, Setup::FLOCK.agents)));
    race("FLOCK, 100000 agents", rounds, entrants);
}

pub fn memory() {
    fn row<const D: usize>(setup: Setup) {
        let run = |world: &mut World<D>, ticks: usize| {
            (0..ticks).for_each(|_| world.step(DT).expect("a valid step"))
        };
        let whole = Region::new(HEAP);
        let mut world = setup.world::<D>();
        run(&mut world, 10);
        let held = whole.change();
        let steady = Region::new(HEAP);
        run(&mut world, 100);
        let calls = steady.change();
        let bytes = (held.bytes_allocated - held.bytes_deallocated) / setup.agents;
        println!(
            "| {D}D | {} | {bytes} | {} |",
            setup.threads,
            calls.allocations + calls.reallocations
        );
    }
    println!(
        "\n| FLOCK, 1000000 agents | Threads | Bytes per agent | Allocations in 100 steps |\n|---|--:|--:|--:|"
    );
    let million = Setup { agents: 1_000_000, ..Setup::FLOCK };
    row::<2>(million);
    row::<2>(Setup { threads: 2, ..million });
    row::<3>(million);
}
