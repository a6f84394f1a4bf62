//! Changing the kinds of a scene while it runs.

use dunlin::World;
use dunlin::tiles::TileWorld;

use crate::{Loader, Scene, SceneError};

impl<const D: usize> Scene<World<D>> {
    /// Adds or replaces each kind that `content` lists, by its name, and ignores the other sections. Agents go
    /// on from where they are. Errors call the text `name`, and change nothing.
    ///
    /// ```
    /// use dunlin_scene::{AnyScene, Loader};
    ///
    /// let loader = Loader::new();
    /// let AnyScene::TwoD(mut scene) = loader.load("pond.toml", "[kinds.frog]")? else { return Ok(()) };
    /// scene.retune(&loader, "pond.toml", "kinds.frog.max_speed = 7")?;
    /// let frog = scene.kind_named("frog").unwrap();
    /// assert_eq!(scene.world().kind(frog)?.max_speed(), 7.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn retune(
        &mut self,
        loader: &Loader,
        name: &str,
        content: impl AsRef<[u8]>,
    ) -> Result<(), SceneError> {
        loader.retune(self, name, content.as_ref())
    }
}

impl Scene<TileWorld> {
    /// As in 2D and 3D.
    pub fn retune(
        &mut self,
        loader: &Loader,
        name: &str,
        content: impl AsRef<[u8]>,
    ) -> Result<(), SceneError> {
        loader.retune(self, name, content.as_ref())
    }
}
