//! The checksums that every platform must reach.

use dunlin::tiles::TileWorld;
use dunlin::{SIMULATION_VERSION, Simd, World2, World3};

use crate::{Chance, Game};

/// What [`pins`] must give.
pub const PINNED: &str = include_str!("../pins.txt");

fn digest(sum: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(sum, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3).rotate_left(7)
    })
}

/// The checksum at the end of a game, and hashes of its events and of its saved state. Halfway, the
/// game moves to another world through a saved state.
fn pin<G: Game>(
    name: &str,
    [variant, agents, ticks]: [u32; 3],
    (simd, threads): (Simd, usize),
    heard: &mut Vec<String>,
) -> String {
    let mut chance = Chance(u64::from(variant + agents));
    let (mut first, mut second) = (G::begin(&mut chance, variant, agents), G::empty());
    [&mut first, &mut second].into_iter().for_each(|world| world.run_on(simd, threads));
    let mut history = first.play(&mut chance, ticks / 2);
    second.load(&first.save()).expect("a game can be loaded");
    history.extend(second.play(&mut chance, ticks / 2));
    let events: Vec<_> = history.into_iter().flat_map(|tick| tick.0).collect();
    let [told, saved] =
        [events.concat().into_bytes(), second.save()].map(|bytes| digest(1, &bytes));
    heard.extend(events.iter().filter_map(|event| Some(event.split_once(' ')?.0.to_owned())));
    format!("{name:<12} {:016x} {told:016x} {saved:016x}\n", second.checksum())
}

/// Plays the pinned games on these vector instructions and threads.
pub fn pins(simd: Simd, threads: usize) -> String {
    let (on, mut heard) = ((simd, threads), Vec::new());
    let lines = [
        pin::<World2>("2d-open", [0, 120, 400], on, &mut heard),
        pin::<World2>("2d-walls", [1, 120, 400], on, &mut heard),
        pin::<World2>("2d-wrap", [2, 120, 400], on, &mut heard),
        pin::<World2>("2d-crowded", [1, 4200, 12], on, &mut heard),
        pin::<World3>("3d-baked", [0, 100, 200], on, &mut heard),
        pin::<World3>("3d-ground", [3, 100, 200], on, &mut heard),
        pin::<World3>("3d-walls", [1, 100, 200], on, &mut heard),
        pin::<World3>("3d-crowded", [2, 4200, 8], on, &mut heard),
        pin::<TileWorld>("tiles-eight", [0, 80, 200], on, &mut heard),
        pin::<TileWorld>("tiles-corner", [1, 80, 200], on, &mut heard),
        pin::<TileWorld>("tiles-four", [2, 80, 200], on, &mut heard),
        pin::<TileWorld>("tiles-hex", [3, 80, 200], on, &mut heard),
    ];
    heard.sort();
    heard.dedup();
    format!(
        "simulation version {SIMULATION_VERSION}\n{}events: {}\n",
        lines.concat(),
        heard.join(" ")
    )
}

/// Byte `nth` of the pins on each set of vector instructions in turn, or 0 after the last. This is how
/// node reads them, with no bindings.
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, reason = "the module has no other symbol of this name")]
#[unsafe(no_mangle)]
extern "C" fn pins_byte(nth: usize) -> u8 {
    static TEXT: std::sync::OnceLock<String> = std::sync::OnceLock::new();
    assert_eq!(Simd::best(), Simd::Wasm);
    let text = TEXT.get_or_init(|| Simd::available().map(|simd| pins(simd, 1)).collect());
    text.as_bytes().get(nth).copied().unwrap_or(0)
}
