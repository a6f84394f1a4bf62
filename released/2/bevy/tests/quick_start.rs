//! The manual's program in 2D is the one that runs here.

#![cfg(feature = "v0_19")]

use std::sync::mpsc;
use std::time::Duration;

mod program {
    use bevy_0_19 as bevy;

    include!("../windowed/src/bin/quick_start.rs");
}

#[test]
fn the_hound_finds_the_bone() {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(program::main().is_ok()));
    assert_eq!(receiver.recv_timeout(Duration::from_secs(120)), Ok(true));
}

#[test]
fn the_manual_shows_this_program() {
    let program = include_str!("../windowed/src/bin/quick_start.rs");
    assert!(include_str!("../../../docs/bevy.md").contains(program));
}
