//! Any bytes as a saved state: it is refused, or else it steps, and can be saved and loaded again.

#![no_main]

use dunlin::tiles::TileWorld;
use dunlin::{Error, World2, World3};
use dunlin_fuzz::keep_if_quick;
use dunlin_trials::{Chance, Game};
use libfuzzer_sys::{Corpus, fuzz_target};

/// Where a file has its length, and then the sort of its world.
const LENGTH: usize = 16;
const SPACE: usize = 24;

fuzz_target!(|bytes: &[u8]| -> Corpus {
    keep_if_quick(|| match bytes.get(SPACE) {
        Some(2) => load_and_step::<World2>(bytes),
        Some(3) => load_and_step::<World3>(bytes),
        _ => load_and_step::<TileWorld>(bytes),
    })
});

/// Mends the length and the checksum, or next to no input would get past them.
fn reseal(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if let Some(end) = bytes.len().checked_sub(4).filter(|&end| end >= SPACE) {
        bytes[LENGTH..SPACE].copy_from_slice(&(end as u64 + 4).to_le_bytes());
        let checksum = crc32fast::hash(&bytes[..end]);
        bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    }
    bytes
}

fn load_and_step<G: Game>(bytes: &[u8]) {
    let mut world = G::empty();
    if world.load(&reseal(bytes)).is_ok() {
        let mut chance = Chance(bytes.len() as u64);
        (0..3).for_each(|_| drop(world.step(&mut chance)));
        // Loading refuses every number that is not finite. A forged count may have just passed its limit.
        let outcome = world.load(&world.save());
        assert!(
            matches!(
                outcome,
                Ok(()) | Err(Error::DamagedSave { problem: "it has counted too far", .. })
            ),
            "{outcome:?}"
        );
    }
}
