//! What the fuzz targets share.

mod mutate;

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use dunlin_scene::{GroundFile, LevelOptions};
use libfuzzer_sys::Corpus;
pub use mutate::mutate_text;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/dunlin-scene/tests/samples");

/// A short file may rightly ask for a vast world. Its mutants would take all of the fuzzer's time.
const SLOW: Duration = Duration::from_millis(30);

/// Where a saved state or baked ground has its length, and where its contents begin.
const LENGTH: usize = 16;
const CONTENTS: usize = 24;

/// A temporary folder with copies of the sample levels: all that an input may refer to.
pub static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = tempfile::Builder::new().prefix("dunlin-fuzz-").tempdir().unwrap().keep();
    for sample in fs::read_dir(SAMPLES).unwrap().map(Result::unwrap) {
        fs::copy(sample.path(), folder.join(sample.file_name())).unwrap();
    }
    folder
});

/// Tries an input, and keeps it out of the corpus if that took long.
pub fn keep_if_quick(attempt: impl FnOnce()) -> Corpus {
    let start = Instant::now();
    attempt();
    if start.elapsed() < SLOW { Corpus::Keep } else { Corpus::Reject }
}

/// Whatever went wrong, it must be possible to say so.
pub fn check_error(error: &dunlin_scene::SceneError) {
    assert!(!error.message().is_empty() && error.to_string().contains(error.message()));
    if let Some(place) = error.place() {
        assert!(place.line_text().get(place.span()).is_some());
    }
}

/// Mends the length and the checksum, or next to no input would get past them.
pub fn reseal(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if let Some(end) = bytes.len().checked_sub(4).filter(|&end| end >= CONTENTS) {
        bytes[LENGTH..CONTENTS].copy_from_slice(&(end as u64 + 4).to_le_bytes());
        let checksum = crc32fast::hash(&bytes[..end]);
        bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    }
    bytes
}

/// Reads a 3D level of this `name`. The engine must take whatever a reader lets through.
pub fn check_mesh(name: &str, bytes: &[u8]) {
    let file = FOLDER.join(name);
    // Some file systems wait for the disk when a file is overwritten.
    let _ = fs::remove_file(&file);
    fs::write(&file, bytes).unwrap();
    match GroundFile::open(file, &LevelOptions::new().with_root(&*FOLDER)) {
        Ok(GroundFile::Mesh(mesh)) => drop(mesh.piece().unwrap()),
        Ok(_) => {}
        Err(error) => check_error(&error),
    }
}
