//! Levels: the walls, terrain and named places in the files that level editors save.

mod continuous;
mod conventions;
mod files;
mod format;
mod grid;
mod json;
mod landmarks;
mod layout;
mod ldtk;
mod limits;
mod mesh;
mod moving_ai;
mod options;
mod stamp;
mod tiled;

use std::path::{Path, PathBuf};

use dunlin::Shape;
use dunlin::tiles::Tile;

use crate::SceneError;
use format::Format;
use landmarks::Landmarks;
pub use mesh::Mesh;
pub use moving_ai::PathQuery;
pub use options::LevelOptions;

/// A position in tiles. Tile (x, y) is the square from (x, y) to (x + 1, y + 1).
type Point = [f32; 2];

/// What is on a tile, from the least solid to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fill {
    Floor,
    /// Wall on a grid; in a continuous world only the shape is solid.
    UnderShape,
    Wall,
}

/// A grid of walls and floor, with the shapes and named places that were drawn on it.
///
/// Tile (x, y) is column x of line y, from 0. Shapes, points and polylines are in tiles too,
/// where that tile is the square from (x, y) to (x + 1, y + 1).
///
/// ```
/// let level = dunlin_scene::Level::from_layout("#.3\n#A.")?;
/// assert!(level.is_wall([0, 1]) && !level.is_wall([1, 1]));
/// assert_eq!(level.cost([2, 0]), 3);
/// assert_eq!(level.points().next(), Some(("A", [1.5, 1.5])));
/// # Ok::<(), dunlin_scene::SceneError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    width: usize,
    height: usize,
    fills: Vec<Fill>,
    costs: Vec<u8>,
    shapes: Vec<Shape<2>>,
    landmarks: Landmarks,
    warnings: Vec<String>,
    /// All that it was read from.
    files: Vec<PathBuf>,
}

impl Level {
    /// Reads a level file: a text layout, or a Moving AI, Tiled or LDtk map.
    pub fn open(path: impl AsRef<Path>, options: &LevelOptions) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let name = path.display().to_string();
        if Mesh::is_obj(path) {
            return Err(SceneError::of_file(&name, format::NOT_TILES));
        }
        let text = files::read_text(path)?;
        let of_file = |message| SceneError::of_file(&name, message);
        let mut level = match Format::of(path, &text) {
            Format::Layout => Self::from_text(&name, &text, options).map_err(|error| {
                if format::is_prose(&text) { of_file(format::UNKNOWN.into()) } else { error }
            }),
            Format::MovingAi => {
                moving_ai::read_map(&text, options).map_err(|mistake| mistake.locate(&name, &text))
            }
            Format::Tiled => tiled::read(path, &text, options).map_err(of_file),
            Format::Ldtk => ldtk::read(path, &text, options).map_err(of_file),
        }?;
        level.warnings.iter_mut().for_each(|warning| *warning = format!("{name}: {warning}"));
        level.files.push(path.into());
        Ok(level)
    }

    /// Reads a text layout: `#` is wall, `.` is floor, a digit from 1 to 9 is floor of that cost,
    /// and a letter is a named point on the floor.
    pub fn from_layout(text: &str) -> Result<Self, SceneError> {
        let text = crate::encoding::decode("layout", text.as_bytes())?;
        Self::from_text("layout", &text, &LevelOptions::new())
    }

    pub(crate) fn from_text(
        name: &str,
        text: &str,
        options: &LevelOptions,
    ) -> Result<Self, SceneError> {
        layout::read(text, options).map_err(|mistake| mistake.locate(name, text))
    }

    /// All floor. Refuses a size beyond the limits before it allocates.
    pub(crate) fn floor(width: i64, height: i64) -> Result<Self, String> {
        let [width, height] = limits::map_size(width, height)?;
        Ok(Self {
            width,
            height,
            fills: vec![Fill::Floor; width * height],
            costs: vec![1; width * height],
            shapes: Vec::new(),
            landmarks: Landmarks::default(),
            warnings: Vec::new(),
            files: Vec::new(),
        })
    }

    /// Its columns and lines.
    pub fn size(&self) -> [i32; 2] {
        [self.width as i32, self.height as i32]
    }

    /// Whether this tile blocks on a grid: it is a wall, lies under one of the
    /// [`shapes`](Self::shapes), or is outside the level.
    pub fn is_wall(&self, tile: impl Into<Tile>) -> bool {
        self.index(tile.into()).is_none_or(|index| self.fills[index] != Fill::Floor)
    }

    /// What a step onto this tile costs, against 1 for plain floor. Never 0.
    pub fn cost(&self, tile: impl Into<Tile>) -> u8 {
        self.index(tile.into()).map_or(1, |index| self.costs[index])
    }

    /// The solid shapes that are not whole tiles.
    pub fn shapes(&self) -> impl Iterator<Item = &Shape<2>> {
        self.shapes.iter()
    }

    /// The named points, in the order of the file. A name may repeat.
    pub fn points(&self) -> impl Iterator<Item = (&str, [f32; 2])> {
        self.landmarks.points.iter().map(|(name, point)| (name.as_str(), *point))
    }

    /// The named polylines, in the order of the file. A name may repeat.
    pub fn polylines(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = [f32; 2]>)> {
        self.landmarks
            .polylines
            .iter()
            .map(|(name, points)| (name.as_str(), points.iter().copied()))
    }

    /// What was guessed or left out in reading, to be shown to the user.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The files that it was read from: the map, and those that it refers to.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    fn index(&self, [x, y]: Tile) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    fn has_walls(&self) -> bool {
        !self.shapes.is_empty() || self.fills.contains(&Fill::Wall)
    }
}
