//! The way in: from a file or its bytes to a scene.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{AnyScene, SceneError, encoding, sections};

/// Room for about a million `[[agents]]` entries. Parsing takes some 50 times a file's size.
const MAX_FILE_BYTES: usize = 64 << 20;

/// Loads scenes.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    seed: Option<u64>,
}

impl Loader {
    /// A loader that takes every setting from the scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this seed in place of the scene's own.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Loads the scene file at `path`.
    pub fn load_file(&self, path: impl AsRef<Path>) -> Result<AnyScene, SceneError> {
        let name = path.as_ref().display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| SceneError::of_file(&name, format!("cannot be read: {cause}")))?;
        self.load(&name, bytes)
    }

    /// Loads a scene from text, or from bytes in UTF-8 or UTF-16. Errors call it `name`.
    pub fn load(&self, name: &str, content: impl AsRef<[u8]>) -> Result<AnyScene, SceneError> {
        let bytes = content.as_ref();
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(SceneError::of_file(name, format!("a scene may be {limit} MiB at most")));
        }
        let text = encoding::decode(name, bytes)?;
        sections::read(&text, self.seed).map_err(|mistake| mistake.locate(name, &text))
    }
}
