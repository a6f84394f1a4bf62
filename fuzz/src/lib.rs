//! What the fuzz targets share.

mod mutate;

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use libfuzzer_sys::Corpus;
pub use mutate::mutate_text;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/dunlin-scene/tests/samples");

/// A short file may rightly ask for a vast world. Its mutants would take all of the fuzzer's time.
const SLOW: Duration = Duration::from_millis(30);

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
