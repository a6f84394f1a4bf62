//! 3D levels, from Wavefront OBJ.

mod convex;
mod faces;
mod obj;

use std::path::Path;

use dunlin::{Error, Ground, GroundOptions};

use super::limits::FILE_SIZE;
use crate::{SceneError, encoding};
pub use faces::Mesh;

impl Mesh {
    /// Whether a file's name says that it is OBJ.
    pub fn is_obj(path: impl AsRef<Path>) -> bool {
        path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj"))
    }

    /// Reads an OBJ file. Its materials are not needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let name = path.as_ref().display().to_string();
        let bytes = FILE_SIZE.read(path.as_ref())?;
        // Modeling programs write names and comments in the system's code page. Only numbers matter.
        obj::read(&name, &encoding::decode_any_code_page(&name, &bytes)?)
    }

    /// Reads the text of an OBJ file.
    pub fn from_obj(text: &str) -> Result<Self, SceneError> {
        obj::read("layout", &encoding::decode("layout", text.as_bytes())?)
    }

    /// Finds where the body that `options` describe can walk.
    pub fn bake(&self, options: &GroundOptions) -> Result<Ground, Error> {
        let fans = self
            .faces
            .iter()
            .flat_map(|face| face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]));
        Ground::bake(self.vertices.iter().copied(), fans, options)
    }

    /// Takes the faces as a navigation mesh that is ready, as [`Ground::from_polygons`] does.
    pub fn ready_ground(&self, options: &GroundOptions) -> Result<Ground, Error> {
        Ground::from_polygons(self.vertices.iter().copied(), &self.faces, options)
    }
}
