//! Saved states that are not sound are refused, and change nothing.

use dunlin::tiles::TileWorld;
use dunlin::{
    Bounds, Custom, Error, Kind, Navigate, Obstacle, Spawn, World2, World3, steer::Steering,
};
use dunlin_trials::{Chance, Game};

use crate::for_each_world;

/// Gives a changed file the checksum that fits it.
pub fn reseal(mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 4;
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn cut_flipped_and_padded_files_change_nothing<G: Game>(mut world: G, mut chance: Chance) {
    let good = world.save();
    world.play(&mut chance, 3);
    let before = world.save();
    for at in (0..30).chain([good.len() / 2, good.len() - 1]) {
        let mut flipped = good.clone();
        flipped[at] ^= 1 << chance.below(8);
        for bad in [&good[..at], &flipped, &[&good[..], &good[..=at]].concat()] {
            assert!(matches!(
                world.load(bad),
                Err(Error::DamagedSave { .. } | Error::NewerSave { .. })
            ));
        }
    }
    assert!(world.save() == before);
}
for_each_world!(cut_flipped_and_padded_files_change_nothing);

fn a_forged_file_is_refused_or_runs<G: Game>(mut world: G, mut chance: Chance) {
    world.play(&mut chance, 10);
    let (good, mut other) = (world.save(), G::empty());
    let mut outcomes = [0; 2];
    while outcomes.contains(&0) || outcomes[0] + outcomes[1] < 30 {
        let mut forged = good.clone();
        forged[24 + chance.below(good.len() as u32 - 28) as usize] = chance.below(256) as u8;
        let loads = other.load(&reseal(forged)).is_ok();
        if loads {
            (0..2).for_each(|_| drop(other.step(&mut chance)));
            assert!(other.load(&other.save()).is_ok());
        }
        outcomes[usize::from(loads)] += 1;
        assert!(outcomes[0] + outcomes[1] < 1000, "{outcomes:?} were refused and loaded");
        other = G::empty();
    }
}
for_each_world!(a_forged_file_is_refused_or_runs);

#[test]
fn a_forged_memory_that_overflows_can_be_saved_again() {
    let mut world = World2::empty();
    world.load(include_bytes!("../fixtures/overflowing.save")).unwrap();
    for _ in 0..3 {
        world.step(0.05).unwrap();
        World2::empty().load(&world.save()).unwrap();
    }
}

#[test]
fn a_forged_count_of_ticks_is_refused_long_before_it_could_overflow() {
    let mut world = World3::empty();
    world.load(include_bytes!("../fixtures/last_tick.save")).unwrap();
    (0..3).for_each(|_| world.step(0.05).unwrap());
    let outcome = world.load(&world.save());
    assert!(matches!(outcome, Err(Error::DamagedSave { problem: "it has counted too far", .. })));
}

/// Routes are listed by their agents' slots, and an edit on one wakes its agent.
#[test]
fn a_forged_route_of_nobody_wakes_nobody() {
    let mut world = World2::new(Bounds::walls([20.0; 2])).unwrap();
    let kind = world.add_kind(Kind::new().with_behavior(Navigate::new())).unwrap();
    // Nobody is woken until somebody has slept.
    world.spawn(Spawn::at(kind, [18.0, 2.0])).unwrap();
    world.spawn(Spawn::at(kind, [2.0; 2]).with_goal([18.0; 2])).unwrap();
    (0..3).for_each(|_| world.step(0.05).unwrap());
    let good = world.save();
    for at in 24..good.len() - 4 {
        // If this byte is the length of that list, the route moves to a slot that never was.
        let mut forged = [&good[..at], &[good[at].wrapping_add(1), 0], &good[at + 1..]].concat();
        forged[16..24].copy_from_slice(&(good.len() as u64 + 1).to_le_bytes());
        let mut loaded = World2::new(Bounds::open()).unwrap();
        if loaded.load(&reseal(forged)).is_ok() {
            (0..3).for_each(|_| loaded.step(0.05).unwrap());
            loaded.add_obstacle(Obstacle::circle([10.0; 2], 1.0)).unwrap();
            (0..3).for_each(|_| loaded.step(0.05).unwrap());
        }
    }
}

#[test]
fn the_cause_is_named() {
    let mut world = World2::new(Bounds::open()).unwrap();
    let good = world.save();
    let mut newer = good.clone();
    newer[8] += 1;
    let mut labelled = World2::new(Bounds::open()).unwrap();
    labelled.set_label("level 3").unwrap();
    let mut coded = World2::new(Bounds::open()).unwrap();
    coded
        .add_kind(Kind::new().with_behavior(Custom::from_fn(1, |_| Ok(Steering::none()))))
        .unwrap();
    let refusals = [
        (world.load(b""), "empty"),
        (world.load(b"seed = 7"), "does not begin"),
        (world.load(&good[..good.len() - 1]), "cut short"),
        (world.load(&newer), "upgrade"),
        (world.load(&World3::empty().save()), "a 3D world"),
        (world.load(&TileWorld::empty().save()), "a tile world"),
        (world.load(&coded.save()), "custom behavior"),
        (labelled.load(&good), "level 3"),
    ];
    for (refusal, cause) in refusals {
        let said = refusal.unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
    world.load(&labelled.save()).unwrap();
    assert_eq!(world.label(), "level 3");
}
