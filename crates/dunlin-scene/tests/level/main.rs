//! The level readers, through their public API.

mod as_saved;
mod both_forms;
mod given_files;
mod gltf;
mod ground_files;
mod heightmaps;
mod ldtk;
mod no_room;
mod obj;
mod paths;
mod scenes;
mod text;
mod tiled;
mod tiled_marks;
mod tiled_pictures;
mod tiled_refusals;
mod tiled_shapes;
mod tiled_staggered;

use std::fs;
use std::path::PathBuf;

use dunlin_scene::{GroundFile, Level, LevelOptions, Mesh, SceneError};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a copy of each text file in `tests/samples/`, as `save` writes its text.
    fn of_samples(save: impl Fn(&str) -> Vec<u8>) -> Self {
        let folder = Self::new();
        for sample in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap() {
            let sample = sample.unwrap();
            if sample.path().extension().is_none_or(|extension| extension != "r16") {
                let text = fs::read_to_string(sample.path()).unwrap().replace("\r\n", "\n");
                folder.write(sample.file_name().to_str().unwrap(), save(&text));
            }
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }
}

fn open(name: &str, content: impl AsRef<[u8]>, options: LevelOptions) -> Result<Level, SceneError> {
    Level::open(Folder::new().write(name, content), &options)
}

#[track_caller]
fn unaided(name: &str, content: impl AsRef<[u8]>) -> Level {
    open(name, content, LevelOptions::new()).unwrap()
}

/// The file must be refused with an error that names it and says `words`.
#[track_caller]
fn refused(name: &str, content: impl AsRef<[u8]>, words: &str) {
    let error = open(name, content, LevelOptions::new()).unwrap_err().to_string();
    assert!(error.contains(name) && error.contains(words), "{error}");
}

#[track_caller]
fn mesh(name: &str, content: impl AsRef<[u8]>, options: LevelOptions) -> Mesh {
    match GroundFile::open(Folder::new().write(name, content), &options).unwrap() {
        GroundFile::Mesh(mesh) => mesh,
        _ => panic!("it is no mesh"),
    }
}

/// As [`refused`], for a 3D level.
#[track_caller]
fn refused_in_3d(name: &str, content: impl AsRef<[u8]>, options: LevelOptions, words: &str) {
    let error = GroundFile::open(Folder::new().write(name, content), &options).unwrap_err();
    let error = error.to_string();
    assert!(error.contains(name) && error.contains(words), "{words}: {error}");
}

/// The rows, with a space between them.
fn walls(level: &Level) -> String {
    let [width, height] = level.size();
    let tile = |x, y| if level.is_wall([x, y]) { '#' } else { '.' };
    let row = |y| (0..width).map(|x| tile(x, y)).collect::<String>();
    (0..height).map(row).collect::<Vec<_>>().join(" ")
}

fn warnings(level: &Level) -> String {
    level.warnings().collect::<Vec<_>>().join("\n")
}

/// A Tiled map of 3 by 2 tiles of 10 pixels.
fn tmx(body: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='3' height='2' tilewidth='10' tileheight='10'>{body}</map>"
    )
}

fn layer(name: &str, csv: &str) -> String {
    format!("<layer name='{name}' width='3' height='2'><data encoding='csv'>{csv}</data></layer>")
}

fn tileset(tiles: &str) -> String {
    format!("<tileset firstgid='1' tilewidth='10' tileheight='10'>{tiles}</tileset>")
}

fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}
