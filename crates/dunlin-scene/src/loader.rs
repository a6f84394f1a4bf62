//! The way in: from a file or its bytes to a scene.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use dunlin::Custom;

use crate::customs::Customs;
use crate::sections::{self, Request};
use crate::{AnyScene, SceneError, encoding};

/// Room for about a million `[[agents]]` entries. Parsing takes some 50 times a file's size.
const MAX_FILE_BYTES: usize = 64 << 20;

/// Loads scenes.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    seed: Option<u64>,
    customs: Customs,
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

    /// Lets scenes use a game's own behavior as `{ type = "name" }`, with the keys `of`, `weight`,
    /// `priority`, `speed` and `when`.
    ///
    /// A name may have one behavior for 2D and one for 3D. It goes before a built-in behavior of
    /// the same name, so new ones in the engine cannot change a game's scenes.
    ///
    /// ```
    /// use dunlin::{Custom, steer::Steering};
    /// use dunlin_scene::Loader;
    ///
    /// let sink = Custom::<2>::from_fn(0, |_| Steering::push([0.0, 1.0]));
    /// let loader = Loader::new().with_behavior("sink", sink);
    /// loader.load("pond.toml", "kinds.stone.behaviors = [{ type = 'sink', weight = 2 }]")?;
    /// # Ok::<(), dunlin_scene::SceneError>(())
    /// ```
    #[must_use]
    pub fn with_behavior<const D: usize>(
        mut self,
        name: impl Into<String>,
        behavior: Custom<D>,
    ) -> Self {
        self.customs.insert(name.into(), behavior);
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

    /// Loads a scene from text, or from bytes in UTF-8 or UTF-16. Errors call it `name`,
    /// and its `map` is looked for beside a file of that name.
    pub fn load(&self, name: &str, content: impl AsRef<[u8]>) -> Result<AnyScene, SceneError> {
        let bytes = content.as_ref();
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(SceneError::of_file(name, format!("a scene may be {limit} MiB at most")));
        }
        let text = encoding::decode(name, bytes)?;
        let request = Request { file: Path::new(name), seed: self.seed, customs: &self.customs };
        sections::read(&text, &request).map_err(|mistake| mistake.locate(name, &text))
    }
}
