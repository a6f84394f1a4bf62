//! Changes to text that keep its syntax. Most changes of single bytes end in the parser.

use std::ops::Range;

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.5",
    "0.001",
    "1e-6",
    "1e-30",
    "1e-45",
    "60",
    "90",
    "255",
    "360",
    "1e6",
    "1e9",
    "-1e9",
    "3e38",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
];

/// A mutator for `fuzz_mutator!`: it replaces a number, drops a line, or leaves it to libFuzzer.
pub fn mutate_text(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let (choice, place) = (seed as usize % 256, seed as usize / 256);
    let text = &data[..size];
    let edit = match choice % 4 {
        0 | 1 => run_from(text, place, is_in_number)
            .map(|run| (run, NUMBERS[choice / 4 % NUMBERS.len()])),
        2 => run_from(text, place, |byte| byte != b'\n').map(|line| (line, "")),
        _ => None,
    };
    match edit.map(|(old, new)| [&text[..old.start], new.as_bytes(), &text[old.end..]].concat()) {
        Some(edited) if edited.len() <= max_size => {
            data[..edited.len()].copy_from_slice(&edited);
            edited.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn is_in_number(byte: u8) -> bool {
    byte.is_ascii_digit() || matches!(byte, b'-' | b'.')
}

/// The first run of bytes that `belong` at or after `place`, which wraps round.
fn run_from(text: &[u8], place: usize, belong: fn(u8) -> bool) -> Option<Range<usize>> {
    let inside = (place.checked_rem(text.len())?..text.len()).find(|&at| belong(text[at]))?;
    let start = (0..inside).rfind(|&at| !belong(text[at])).map_or(0, |before| before + 1);
    Some(start..(inside..text.len()).find(|&at| !belong(text[at])).unwrap_or(text.len()))
}
