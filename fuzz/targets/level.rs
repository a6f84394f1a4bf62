//! Any bytes as each sort of level file, and as each sort of file that a level refers to.

#![no_main]

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use dunlin::GroundOptions;
use dunlin::tiles::Moves;
use dunlin_fuzz::{FOLDER, check_error, keep_if_quick, mutate_text};
use dunlin_scene::{Level, LevelOptions, Mesh, PathQuery};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

/// It has no extension, so its content chooses the format.
const INPUT: &str = "input";
const MOST_BUILT_TILES: i32 = 1 << 16;

/// Samples in which the input takes the place of a file that they refer to, each with a word that
/// such a file holds.
static HOSTS: LazyLock<[(&str, PathBuf); 3]> = LazyLock::new(|| {
    [
        ("tile", "room.tmx", "walls.tsx"),
        ("object", "room.tmx", "crate.tx"),
        ("identifier", "room.ldtk", "cellar.ldtkl"),
    ]
    .map(|(word, sample, linked)| {
        let host = FOLDER.join(format!("{word}-in-{sample}"));
        let text = fs::read_to_string(FOLDER.join(sample)).unwrap();
        fs::write(&host, text.replace(linked, INPUT)).unwrap();
        (word, host)
    })
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_text(data, size, max_size, seed)
});
fuzz_target!(|bytes: &[u8]| -> Corpus { keep_if_quick(|| read_in_every_way(bytes)) });

fn read_in_every_way(bytes: &[u8]) {
    let input = FOLDER.join(INPUT);
    // Some file systems wait for the disk when a file is overwritten.
    let _ = fs::remove_file(&input);
    fs::write(&input, bytes).unwrap();
    let text = String::from_utf8_lossy(bytes);
    let hosts = HOSTS.iter().filter(|(word, _)| text.contains(word)).map(|(_, host)| host);
    for file in hosts.chain([&input]) {
        for options in [LevelOptions::new(), choices(bytes.len())] {
            match Level::open(file, &options.with_root(&*FOLDER)) {
                Ok(level) => build(&level),
                Err(error) => check_error(&error),
            }
        }
    }
    match Mesh::open(&input) {
        Ok(mesh) => lay(&mesh),
        Err(error) => check_error(&error),
    }
    if let Err(error) = PathQuery::read_all(&input) {
        check_error(&error);
    }
}

/// The length chooses, so that any level file is a seed as it is.
fn choices(length: usize) -> LevelOptions {
    match length % 4 {
        0 => LevelOptions::new().with_level("Cellar"),
        1 => LevelOptions::new().with_layer("Walls"),
        2 => LevelOptions::new().with_property("solid"),
        _ => LevelOptions::new().with_walls(["1", "T"]),
    }
}

fn build(level: &Level) {
    if level.size().iter().product::<i32>() <= MOST_BUILT_TILES {
        level.tile_map(Moves::Eight);
        // The engine may refuse a shape.
        drop(level.world(1.0));
    }
}

fn lay(mesh: &Mesh) {
    // Cells of a fixed size make the engine refuse a vast level, which it would sample for seconds.
    let options = GroundOptions::new(0.5);
    drop(mesh.ready_ground(&options));
    drop(mesh.bake(&options.with_cell_size(0.5)));
}
