//! Opening a 3D level with the reader of its format.

use std::path::Path;

use dunlin::Ground;

use super::format::{self, Format};
use super::heightmap::Samples;
use super::model::Mesh;
use super::{gltf, obj};
use crate::level::limits::{BINARY_SIZE, FILE_SIZE};
use crate::level::options::LevelOptions;
use crate::storage::Storage;
use crate::{SceneError, encoding};

/// What the file of a 3D level holds.
///
/// ```no_run
/// use dunlin_scene::{GroundFile, LevelOptions};
///
/// let ground = match GroundFile::open("village.glb", &LevelOptions::new())? {
///     GroundFile::Mesh(mesh) => mesh.bake(&dunlin::GroundOptions::new(0.5))?,
///     GroundFile::Baked(ground) => ground,
///     _ => return Err("this sort of level is not known".into()),
/// };
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum GroundFile {
    /// OBJ, glTF, GLB or a heightmap, which is yet to be baked.
    Mesh(Mesh),
    /// What `dunlin bake` or [`Ground::save`] wrote.
    Baked(Ground),
}

impl GroundFile {
    /// Whether a file's name or first bytes say that it is meant as a 3D level, and not as tiles.
    pub fn recognizes(path: impl AsRef<Path>) -> bool {
        Self::recognizes_in(path.as_ref(), &Storage::default())
    }

    pub(crate) fn recognizes_in(path: &Path, storage: &Storage) -> bool {
        Format::of(path, &format::opening(path, storage)).is_some()
            || format::foreign_by_name(path).is_some()
    }

    /// Reads a 3D level of any format. Of the `options`, it takes the root, and for a heightmap the
    /// spacing and elevation.
    pub fn open(path: impl AsRef<Path>, options: &LevelOptions) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let bytes = match Format::of(path, &format::opening(path, &options.storage)) {
            Some(Format::Glb | Format::Baked) => options.storage.read(path, &BINARY_SIZE)?,
            _ => options.storage.read(path, &FILE_SIZE)?,
        };
        Self::read(path, &name, &bytes, options).map_err(|error| {
            format::why_foreign(path, &bytes).map_or(error, |why| SceneError::of_file(&name, why))
        })
    }

    fn read(
        path: &Path,
        name: &str,
        bytes: &[u8],
        options: &LevelOptions,
    ) -> Result<Self, SceneError> {
        let of_file = |message: String| SceneError::of_file(name, message);
        let format = Format::of(path, bytes).unwrap_or(Format::Obj);
        options.allow("a 3D level", &[]).map_err(of_file)?;
        if options.names_walls() {
            return Err(of_file("a 3D level has no `walls` to choose".into()));
        }
        if !matches!(format, Format::Png | Format::Raw) {
            options.refuse_scale().map_err(of_file)?;
        }
        let scaled = |samples: Result<Samples, String>| {
            let (heightmap, warnings) = samples?.scaled(options)?;
            Ok(Mesh { heightmap: Some(heightmap.into()), warnings, ..Mesh::default() })
        };
        let mesh = match format {
            // Modeling programs write names and comments in the system's code page.
            Format::Obj => obj::read(name, &encoding::decode_any_code_page(name, bytes)?),
            Format::Gltf => {
                let text = encoding::decode(name, bytes)?;
                gltf::read(&text, None, options.referrer(path)).map_err(of_file)
            }
            Format::Glb => {
                let (text, binary) = gltf::split_glb(bytes).map_err(of_file)?;
                gltf::read(&encoding::decode(name, text)?, binary, options.referrer(path))
                    .map_err(of_file)
            }
            Format::Png => scaled(Samples::of_png(bytes)).map_err(of_file),
            Format::Raw => scaled(Samples::of_raw(bytes)).map_err(of_file),
            Format::Baked => {
                let ground = Ground::load(bytes).map_err(|error| of_file(error.to_string()));
                return ground.map(Self::Baked);
            }
        };
        mesh.map(|mesh| Self::Mesh(mesh.named(name)))
    }
}

impl Mesh {
    /// Whether a file's name says that it is OBJ.
    pub fn is_obj(path: impl AsRef<Path>) -> bool {
        path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj"))
    }

    /// Reads an OBJ, glTF or GLB file, or a heightmap. [`GroundFile::open`] also takes options and
    /// baked ground.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        match GroundFile::open(&path, &LevelOptions::new())? {
            GroundFile::Mesh(mesh) => Ok(mesh),
            GroundFile::Baked(_) => Err(SceneError::of_file(
                &path.as_ref().display().to_string(),
                "this is baked ground and no mesh: `GroundFile::open` reads it",
            )),
        }
    }

    /// Reads the text of an OBJ file.
    pub fn from_obj(text: &str) -> Result<Self, SceneError> {
        Ok(obj::read("layout", &encoding::decode("layout", text.as_bytes())?)?.named("layout"))
    }

    fn named(mut self, name: &str) -> Self {
        self.warnings.iter_mut().for_each(|warning| *warning = format!("{name}: {warning}"));
        self
    }
}
